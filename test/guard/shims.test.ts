import { existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { refreshGuards } from "../../src/guard/refresh.ts";
import { createGuardSandbox, DIST } from "./support.ts";

const PRINT_ARGUMENTS = `
  const args = process.argv.slice(2);
  if (args[0] === "--version") console.log("unknown");
  else console.log(JSON.stringify({ args, stdin: require("fs").readFileSync(0, "utf8") }));
  process.exitCode = 7;`;

async function createShimSandbox(files = {}) {
  const sandbox = createGuardSandbox();
  sandbox.write(files);
  await sandbox.install();
  sandbox.addProgram("claude", PRINT_ARGUMENTS);
  const guardDirectory = join(sandbox.environment.dataDir, "guard");
  const runPlain = (args, env = {}) =>
    execa("/bin/sh", ["-c", '. ~/.profile && claude "$@"', "sh", ...args], {
      cwd: sandbox.project,
      env: { ...sandbox.env, ...env },
      extendEnv: false,
      reject: false,
      input: "piped",
    });
  return { ...sandbox, guardDirectory, shim: join(guardDirectory, "bin/claude"), runPlain };
}

test("a plain command gets the guard's settings, with its arguments, stdin and exit code intact", async () => {
  const sandbox = await createShimSandbox();
  const userArgs = ["-p", `it's "$(echo x)"\n\n`, "", "--", "--settings"];
  const { exitCode, stdout, stderr } = await sandbox.runPlain(userArgs);
  const { args, stdin } = JSON.parse(stdout);
  expect([exitCode, stderr, stdin, args[0], args.slice(2)]).toEqual([7, "", "piped", "--settings", userArgs]);
  expect(JSON.parse(readFileSync(args[1], "utf8"))).toMatchObject({ disableAllHooks: false });
  rmSync(join(sandbox.env.PATH, "claude"));
  await sandbox.uninstall();
  expect(existsSync(args[1])).toBe(false);
});

test("a management command, and a profile without the guard, get their arguments unchanged", async () => {
  const sandbox = await createShimSandbox();
  expect(JSON.parse((await sandbox.runPlain(["mcp", "list"])).stdout).args).toEqual(["mcp", "list"]);
  const { stdout } = await sandbox.runPlain(["-c"], { CLAUDE_CONFIG_DIR: sandbox.path("~/other") });
  expect(JSON.parse(stdout).args).toEqual(["-c"]);
});

test.each([
  ["missing", (sandbox, file) => rmSync(file)],
  ["damaged", (sandbox, file) => sandbox.write({ [file]: "{" })],
])("the agent still starts when the launcher is %s", async (_state, damage) => {
  const sandbox = await createShimSandbox();
  damage(sandbox, join(sandbox.guardDirectory, "launcher/launcher.cjs"));
  const { exitCode, stdout, stderr } = await sandbox.runPlain(["-c"]);
  expect([exitCode, JSON.parse(stdout).args]).toEqual([7, ["-c"]]);
  expect(stderr).toContain("To repair it: skilltrust guard install");
});

test("a refused launch starts nothing, and names the agent's executable", async () => {
  const sandbox = await createShimSandbox();
  const { exitCode, stdout, stderr } = await sandbox.runPlain(["--settings", "missing.json"]);
  expect([exitCode, stdout]).toEqual([2, ""]);
  expect(stderr).toContain(`run: ${sandbox.env.PATH}/claude`);
});

test("the shim never runs itself, even through a link", async () => {
  const sandbox = await createShimSandbox();
  rmSync(join(sandbox.env.PATH, "claude"));
  symlinkSync(sandbox.shim, join(sandbox.env.PATH, "claude"));
  expect(await sandbox.runPlain([])).toMatchObject({ exitCode: 127, stderr: expect.stringContaining("not found") });
});

test("uninstalling restores the bytes of each startup file, and removes those that the install created", async () => {
  const files = {
    "~/.bashrc": Buffer.from("# caf\xE9\r\nalias l=ls", "latin1"),
    "~/.zshrc": Buffer.alloc(0),
    "~/.config/fish/config.fish": Buffer.from("set x 1\n"),
  };
  const sandbox = await createShimSandbox(files);
  rmSync(join(sandbox.env.PATH, "claude"));
  await sandbox.install();
  for (const file of [...Object.keys(files), "~/.profile"])
    expect(readFileSync(sandbox.path(file), "utf8").split(dirname(sandbox.shim)), file).toHaveLength(2);
  await sandbox.uninstall();
  for (const [file, bytes] of Object.entries(files)) expect(readFileSync(sandbox.path(file)), file).toEqual(bytes);
  expect([sandbox.path("~/.profile"), dirname(sandbox.shim)].filter(existsSync)).toEqual([]);
});

test("install shows the shim and the startup files, --no-shim skips them, and another profile keeps the shim", async () => {
  const sandbox = createGuardSandbox();
  const shim = join(sandbox.environment.dataDir, "guard/bin/claude");
  await sandbox.run(["guard", "install", "claude", "--yes", "--no-shim"]);
  expect([shim, sandbox.path("~/.bashrc")].filter(existsSync)).toEqual([]);
  const { stdout } = await sandbox.run(["guard", "install", "claude", "--yes"]);
  expect(stdout).toContain(`The shim ${shim}`);
  expect(stdout).toContain(`Append to ${sandbox.path("~/.bashrc")}:\n+export PATH=`);

  const otherProfile = { env: { CLAUDE_CONFIG_DIR: sandbox.path("~/other") } };
  await sandbox.run(["guard", "install", "claude", "--yes"], otherProfile);
  await sandbox.run(["guard", "uninstall"]);
  expect(existsSync(shim)).toBe(true);
  await sandbox.run(["guard", "uninstall"], otherProfile);
  expect(existsSync(shim)).toBe(false);
});

test("refreshGuards rewrites an outdated copy, plugin and shim, but no copy with newer rules", async () => {
  const sandbox = await createShimSandbox();
  await sandbox.run(["guard", "install", "opencode", "--yes"]);
  const refresh = () => refreshGuards(sandbox.environment, DIST);
  expect(await refresh()).toEqual({ refreshed: [], failures: [] });

  const hook = join(dirname(sandbox.pin), "hook/hook.cjs");
  const files = [hook, sandbox.shim, sandbox.path("~/.config/opencode/plugins/skilltrust-guard.js")];
  const readFiles = () => files.map((file) => readFileSync(file, "utf8"));
  const current = readFiles();
  sandbox.write(Object.fromEntries(files.map((file) => [file, "old"])));
  expect(await refresh()).toEqual({ refreshed: ["claude-code", "opencode"], failures: [] });
  expect(readFiles()).toEqual(current);

  sandbox.write({ [hook]: "newer", [join(dirname(sandbox.pin), "rules-version")]: "1000" });
  expect((await refresh()).refreshed).toEqual([]);
  expect(readFiles()[0]).toBe("newer");
});
