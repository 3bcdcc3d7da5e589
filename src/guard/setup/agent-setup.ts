/** How to install, check and launch one agent's guard. */
import { join } from "node:path";
import type { SkillLocation } from "../../skill/location.ts";
import type { Environment } from "../../storage/environment.ts";
import type { AgentState } from "../hook/conversation.ts";
import type { HookCommands } from "../hook/protocol.ts";
import type { ToolCall } from "../probe/model-protocols.ts";

/** An edit of one of the agent's files. Empty text means that the file does not exist. */
export interface FileEdit {
  readonly file: string;
  /** Idempotent: returns `text` unchanged when the guard in it is current. */
  add(text: string): string;
  remove(text: string): string;
  /** The whole file is the guard's own code: a plan names it without a diff, and `refreshGuards` rewrites it. */
  readonly isGenerated?: boolean;
}

export interface Installation {
  readonly environment: Environment;
  readonly commands: HookCommands;
  /** The built `dist` directory that copies are made from. */
  readonly dist: string;
}

export interface LaunchRequest extends Installation {
  /** The user's arguments. */
  readonly args: readonly string[];
  /** The guard is in the agent's settings, and is current. */
  readonly installed: boolean;
  /** The user typed the agent's own name, so the agent should behave as it usually does wherever that is safe. */
  readonly viaShim: boolean;
  /** Walks the whole project. `state` adds the directories that `args` make the agent load skills from. */
  listUntrusted(state?: AgentState): Promise<readonly SkillLocation[]>;
  /** Writes a file that outlives the agent's process, and returns its path. */
  saveFile(name: string, text: string): string;
}

export interface Launch {
  /** All arguments, including the user's. */
  readonly args: readonly string[];
  readonly variables?: Readonly<Record<string, string>>;
  /** The untrusted skills that `args` and `variables` disable. Undefined when the user's settings disable them. */
  readonly disabled?: readonly SkillLocation[];
  /** Files that had to be written outside the launch directory. `skilltrust run` removes them when the agent exits. */
  readonly temporaryFiles?: readonly string[];
  readonly warning?: string;
}

export interface ProbeContext {
  /** A temporary home directory and project, with none of the user's variables but PATH. */
  readonly environment: Environment;
  readonly modelUrl: string;
  /** The version of the agent that will run. */
  readonly version: string;
  /** The machine's managed settings are under test, so the agent must read them. */
  readonly isManaged?: boolean;
}

/** How to run the agent once, without a terminal, against the mock model. The real-CLI tests use it too. */
export interface Probe {
  /** The variables, and the files by absolute path, that point the agent at the mock model and at nothing else. */
  configure(context: ProbeContext): { variables: Record<string, string>; files: Record<string, string> };
  /** The arguments that send `prompt`, and that pre-approve the tools of `createLoadCalls`. */
  createArguments(prompt: string, context: ProbeContext): string[];
  /** The tool calls that load a skill. For an untrusted skill, the guard's refusal of at least one must reach the model. */
  createLoadCalls(name: string, directory: string, context: ProbeContext): ToolCall[];
}

export interface Shim {
  /** False for arguments that start no conversation, such as `--version`. The shim passes those on unchanged. */
  startsConversation(args: readonly string[]): boolean;
}

export interface DisablingSetting {
  readonly file: string;
  readonly setting: string;
}

/** The guard in the agent's administrator settings. */
export interface ManagedSetup {
  /** What it does not cover, in place of the `gaps` of a user's install. */
  readonly gaps: readonly string[];
  /** The first edit determines whether the guard counts as installed. */
  listEdits(installation: Installation): FileEdit[];
}

export interface AgentSetup {
  /** The versions that the real-CLI tests run: one for each supported major version. */
  readonly testedVersions: readonly string[];
  /** Earlier versions load a skill when a hook fails. */
  readonly minVersion?: string;
  readonly covered: readonly string[];
  readonly gaps: readonly string[];
  /** The modules in `dist` that get the `PINNED` constant in the pinned copy. */
  readonly pinnedModules?: readonly string[];
  /** Relative to a project. Canary skills are written here. */
  readonly projectSkillDirectory: string;
  /** The hook event for a load of the skill in `directory`. */
  createCanaryEvent(name: string, directory: string): object;
  readonly probe: Probe;

  /** The first edit determines whether the guard counts as installed. */
  listEdits(installation: Installation): FileEdit[];
  /** A step that runs after the edits are written. */
  readonly postInstall?: { readonly description: string; run(installation: Installation): Promise<void> };
  /** Absent for an agent that has no administrator settings. */
  readonly managed?: ManagedSetup;
  /** The settings that disable the guard in the working directory, unless `createLaunch` overrides them. */
  findDisablingSettings?(environment: Environment): DisablingSetting[];
  /** Any other reason why the installed guard does not work, as one sentence each. It must change no file of the user's. */
  findProblems(installation: Installation): string[] | Promise<string[]>;

  /** Flags that defeat `createLaunch`. `skilltrust run` refuses them, and a shim passes them on with a warning. */
  readonly conflictingFlags: readonly string[];
  createLaunch(request: LaunchRequest): Launch | Promise<Launch>;
  /** When present, `guard install` writes a shim that starts the agent through `createLaunch`. */
  readonly shim?: Shim;
}

export const BYTECODE_VARIABLE = "PYTHONPYCACHEPREFIX";

/** For managed settings, which cannot name a directory for each account. A shared one would let accounts swap bytecode. */
export const NO_BYTECODE_VARIABLES = { PYTHONDONTWRITEBYTECODE: "1" };

/** Python would otherwise write bytecode into a skill as it runs, which changes the skill's hash. */
export function getBytecodeDirectory({ cacheDir }: Environment): string {
  return join(cacheDir, "pycache");
}
