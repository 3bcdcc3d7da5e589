import { execFileSync, spawn } from "node:child_process";
import { cpSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { onTestFinished } from "vitest";

export const linkTo = (target) => ({ target });
export const createScript = (text) => ({ text, mode: 0o755 });

/** Values are text, bytes, `linkTo(…)`, `script(…)`, or null to delete. */
export function writeTree(directory, files) {
  for (const [path, value] of Object.entries(files)) {
    const file = join(directory, path);
    mkdirSync(dirname(file), { recursive: true });
    rmSync(file, { force: true, recursive: true });
    if (value?.target) symlinkSync(value.target, file);
    else if (value !== null) writeFileSync(file, value.text ?? value, { mode: value.mode });
  }
  return directory;
}

/** A repository at `repos/<name>` in the sandbox, made with none of the sandbox user's git settings. */
export function createRepository(sandbox, name, files, objectFormat = "sha1") {
  const directory = join(sandbox.root, "repos", name);
  mkdirSync(directory, { recursive: true });
  const env = { PATH: sandbox.env.PATH, HOME: directory, GIT_CONFIG_NOSYSTEM: "1" };
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], { cwd: directory, env })
      .toString()
      .trim();
  function commit(changes) {
    writeTree(directory, changes);
    git("add", "--all", "--force");
    git("commit", "--quiet", "--allow-empty", "--message", "Change");
    return git("rev-parse", "HEAD");
  }
  git("init", "--quiet", "--initial-branch=main", "--template=", `--object-format=${objectFormat}`);
  return { directory: directory, git, commit, first: commit(files), url: pathToFileURL(directory).href };
}

/** Serves the sandbox's repositories on loopback through git's own HTTP backend, and counts the bytes sent. */
export async function serveRepositories(sandbox, { login = undefined, filter = true } = {}) {
  const served = { url: "", bytes: 0, requestCount: 0 };
  const server = createServer((request, response) => {
    served.requestCount++;
    if (login && request.headers.authorization !== `Basic ${btoa(login)}`)
      return response.writeHead(401, { "WWW-Authenticate": "Basic" }).end();
    const { pathname, search } = new URL(request.url, "http://127.0.0.1");
    const backend = spawn("git", ["-c", `uploadpack.allowFilter=${filter}`, "http-backend"], {
      env: {
        PATH: sandbox.env.PATH,
        GIT_CONFIG_NOSYSTEM: "1",
        GIT_PROJECT_ROOT: join(sandbox.root, "repos"),
        GIT_HTTP_EXPORT_ALL: "1",
        GIT_PROTOCOL: request.headers["git-protocol"] ?? "",
        HTTP_CONTENT_ENCODING: request.headers["content-encoding"] ?? "",
        CONTENT_TYPE: request.headers["content-type"] ?? "",
        REQUEST_METHOD: request.method,
        PATH_INFO: pathname.replace(".git/", "/"),
        QUERY_STRING: search.slice(1),
      },
      stdio: ["pipe", "pipe", "ignore"],
    });
    request.pipe(backend.stdin).on("error", () => undefined);
    void backend.stdout.toArray().then((chunks) => {
      const output = Buffer.concat(chunks);
      const end = output.indexOf("\r\n\r\n");
      const headers = Object.fromEntries(
        String(output.subarray(0, end))
          .split("\r\n")
          .map((line) => line.split(": ")),
      );
      served.bytes += output.length;
      response.writeHead(parseInt(headers.Status ?? "200"), headers).end(output.subarray(end + 4));
    });
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close().closeAllConnections());
  served.url = `http://127.0.0.1:${server.address().port}`;
  return served;
}

/** Sends the sandbox user's GitHub URLs to a loopback server. */
export function mockGitHub(sandbox, { url }) {
  sandbox.write({
    "~/.gitconfig": `[url "${url}/"]\n\tinsteadOf = https://github.com/\n\tinsteadOf = git@github.com:\n`,
  });
}

/** The variables that make the command obey `STOP_AT` and `STOP_WITH`. */
export const PRELOAD_KILL_AT = {
  NODE_OPTIONS: `--require ${JSON.stringify(join(import.meta.dirname, "kill-at.cjs"))}`,
};

/** Copies the sandbox's home and data directories, and returns a function that restores them. */
export function saveState(sandbox) {
  const directories = [sandbox.home, sandbox.environment.dataDir];
  const getCopyPath = (index) => join(sandbox.root, `saved-${index}`);
  for (const [index, directory] of directories.entries()) cpSync(directory, getCopyPath(index), { recursive: true });
  return () => {
    for (const directory of directories) rmSync(directory, { recursive: true, force: true });
    for (const [index, directory] of directories.entries()) cpSync(getCopyPath(index), directory, { recursive: true });
  };
}
