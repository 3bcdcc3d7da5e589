/** A temporary home directory and project, in which an agent has none of the user's settings or credentials. */
import { mkdirSync, mkdtempDisposableSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Environment } from "../../storage/environment.ts";
import type { AgentProfile } from "../agent-profile.ts";
import type { Probe, ProbeContext } from "../setup/agent-setup.ts";
import { runAgent } from "../setup/programs.ts";

/** What a process needs in order to start. The last three let a version manager's shim find its installations. */
const INHERITED_VARIABLES = "PATH PATHEXT SystemRoot ComSpec LANG VOLTA_HOME ASDF_DATA_DIR MISE_DATA_DIR".split(" ");

export function createSandbox(live: Environment): { readonly environment: Environment } & Disposable {
  const temporary = mkdtempDisposableSync(join(realpathSync(tmpdir()), "skilltrust-"));
  const createDirectory = (path: string): string => {
    mkdirSync(join(temporary.path, path), { recursive: true });
    return join(temporary.path, path);
  };
  const [home, cwd, temporaryFiles] = [createDirectory("home"), createDirectory("project"), createDirectory("tmp")];
  const [config, cache, data] = [join(home, ".config"), join(home, ".cache"), join(home, ".local", "share")];
  const variables = {
    ...Object.fromEntries(INHERITED_VARIABLES.map((name) => [name, live.variables[name]])),
    ...Object.fromEntries(["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"].map((name) => [name, home])),
    ...Object.fromEntries(["TMPDIR", "TEMP", "TMP"].map((name) => [name, temporaryFiles])),
    XDG_CONFIG_HOME: config,
    XDG_CACHE_HOME: cache,
    XDG_DATA_HOME: data,
    PWD: cwd,
  };
  const environment: Environment = {
    cwd,
    home,
    systemRoot: join(temporary.path, "system"),
    variables,
    recordFile: join(config, "agent", "skills.trust.json"),
    configFile: join(config, "skilltrust", "config.json"),
    cacheDir: join(cache, "skilltrust"),
    dataDir: join(data, "skilltrust"),
  };
  return { environment, [Symbol.dispose]: temporary.remove };
}

/** `files` maps absolute paths to their text. */
export function writeFiles(files: Readonly<Record<string, string>>): void {
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
}

/** Writes the agent's settings for the mock model, and returns the variables to add. */
export function configureMockModel(probe: Probe, context: ProbeContext): Record<string, string> {
  const { variables, files } = probe.configure(context);
  writeFiles(files);
  // The mock is also the proxy for every other host, and it serves no such request.
  const { modelUrl } = context;
  return { ...variables, HTTP_PROXY: modelUrl, HTTPS_PROXY: modelUrl, NO_PROXY: "127.0.0.1,localhost" };
}

/** Undefined when the agent is not on PATH, or prints no version. Some agents write files even for `--version`. */
export async function getAgentVersion(live: Environment, agent: AgentProfile): Promise<string | undefined> {
  using sandbox = createSandbox(live);
  const result = await runAgent(sandbox.environment, agent, ["--version"]);
  return /(?<![\d.])\d+\.\d+\.\d+/.exec(result?.stdout ?? "")?.[0];
}
