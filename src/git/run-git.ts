/**
 * The one way that skilltrust runs git. The user's own configuration still applies, so that credential helpers and URL
 * rewrites reach private repositories. Filters run only where git reads or writes a work tree, so callers use only
 * commands that read objects and refs: no `checkout`, `status` or `diff`.
 */
import { devNull } from "node:os";
import { dirname } from "node:path";
import { HAS_PROCESS_GROUPS, superviseSubprocess } from "../storage/cleanup.ts";
import type { Environment } from "../storage/environment.ts";
import { SkilltrustError } from "../util/errors.ts";
import { MIB } from "../util/limits.ts";
import { maskSecrets } from "../util/mask.ts";

const SETTINGS = [
  `core.hooksPath=${devNull}`,
  "core.fsmonitor=false",
  "core.alternateRefsCommand=",
  "credential.interactive=false",
  "fetch.recurseSubmodules=false",
  "submodule.recurse=false",
  "gc.auto=0",
  "maintenance.auto=false",
];

const GIT_VARIABLES = {
  // Overrides every protocol setting, and also applies to a URL that has been rewritten or redirected.
  GIT_ALLOW_PROTOCOL: "file:git:http:https:ssh",
  GIT_TERMINAL_PROMPT: "0",
  GIT_ASKPASS: "",
  SSH_ASKPASS_REQUIRE: "never",
  GCM_INTERACTIVE: "never",
  GIT_NO_LAZY_FETCH: "1",
  GIT_NO_REPLACE_OBJECTS: "1",
  GIT_OPTIONAL_LOCKS: "0",
  LC_ALL: "C",
};

// Set when skilltrust runs inside a git hook, and would point git at that repository.
const REPOSITORY_VARIABLE =
  /^GIT_(?:DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|NAMESPACE|PREFIX|SHALLOW_FILE|GRAFT_FILE|QUARANTINE_PATH|DEFAULT_HASH|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES)$/;

const TIMEOUT_SECONDS = 300;

export interface GitOptions {
  /** Defaults to `environment.cwd`. */
  readonly cwd?: string;
  readonly input?: string;
  /** For this run only, each as `key=value`. */
  readonly settings?: readonly string[];
  /** More output than this throws `too-large`. */
  readonly maxBytes?: number;
}

/** Git's output. Throws `git-missing`, `git-failed` or `too-large`. Put `--` or `--end-of-options` before untrusted text. */
export async function runGit(
  environment: Environment,
  args: readonly string[],
  options: GitOptions = {},
): Promise<Buffer> {
  const { cwd = environment.cwd, input = "", settings = [], maxBytes = 128 * MIB } = options;
  const { execa } = await import("execa");
  const inherited = Object.entries(environment.variables).filter(([name]) => !REPOSITORY_VARIABLE.test(name));

  const git = execa("git", ["-C", cwd, ...[...settings, ...SETTINGS].flatMap((setting) => ["-c", setting]), ...args], {
    // Windows looks for a program in the working directory first, and a cloned repository could hold a git.exe.
    cwd: dirname(process.execPath),
    input,
    // In its own session, ssh has no terminal to prompt on, and git's helpers can be killed with it.
    detached: HAS_PROCESS_GROUPS,
    env: { ...Object.fromEntries(inherited), ...GIT_VARIABLES },
    extendEnv: false,
    encoding: "buffer",
    stripFinalNewline: false,
    maxBuffer: maxBytes,
    reject: false,
  });
  using supervisor = superviseSubprocess(git.pid, TIMEOUT_SECONDS, "SIGTERM");
  const result = await git;

  if (!result.failed) return Buffer.from(result.stdout.buffer, result.stdout.byteOffset, result.stdout.length);
  if (result.code === "ENOENT") {
    throw new SkilltrustError("git-missing", "git is not on PATH", {
      hint: "Install git, or name a directory or an archive on this machine.",
    });
  }
  if (result.isMaxBuffer) throw new SkilltrustError("too-large", `git ${args[0]} gave more than ${maxBytes / MIB} MiB`);
  // execa's own message quotes the command line, and with it any credential in a URL.
  const detail = supervisor.timedOut
    ? `it took more than ${TIMEOUT_SECONDS} seconds`
    : new TextDecoder().decode(result.stderr);
  throw new SkilltrustError("git-failed", `git ${args[0]} failed: ${removeCredentials(detail.trim().slice(-1000))}`);
}

function removeCredentials(text: string): string {
  return maskSecrets(text.replace(/:\/\/[^\s/]{1,1000}@/g, "://"));
}
