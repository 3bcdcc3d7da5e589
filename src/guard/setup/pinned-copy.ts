/** The pinned copy of the hook, which keeps working when the package is upgraded or leaves a package manager's cache. */
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { listTree } from "../../skill/file-tree.ts";
import { RULES_VERSION } from "../../skill/rules-version.ts";
import { DISK } from "../../storage/disk-tree.ts";
import type { Environment } from "../../storage/environment.ts";
import { STORED_FILES } from "../../storage/formats.ts";
import { readFileIfPresent } from "../../storage/read-file.ts";
import { writeAtomically } from "../../storage/write.ts";
import type { AgentProfile } from "../agent-profile.ts";
import type { Agent } from "../agent.ts";
import type { CommandLine, HookCommands } from "../hook/protocol.ts";
import { formatManagedArgument, getCopyDirectory, getPinFile, isManagedArgument, type Pin } from "../pin.ts";
import type { Installation } from "./agent-setup.ts";

const HOOK_ENTRY = join("hook", "hook.cjs");
const CLI_ENTRY = join("cli", "skilltrust.cjs");
const WRAPPER_FILE = "run-hook";
const RULES_VERSION_FILE = "rules-version";

export function readPin(environment: Environment, agent: AgentProfile): Pin | undefined {
  return STORED_FILES.guardPin(getCopyDirectory(environment, agent)).read();
}

export function createInstallation(
  environment: Environment,
  agent: AgentProfile,
  dist: string,
  pin: Pin,
): Installation {
  const commands = createCommands(getCopyDirectory(environment, agent), agent, getPinFile(environment, agent), pin);
  return { environment, dist, commands };
}

export function getManagedCommands(agent: AgentProfile, dist: string, pin: Pin): HookCommands {
  return createCommands(dist, agent, formatManagedArgument(pin.folders.systemRoot), pin);
}

function createCommands(
  directory: string,
  { id, hookWrapper }: AgentProfile,
  pinArgument: string,
  pin: Pin,
): HookCommands {
  // A project's settings can set NODE_OPTIONS, and Node would run the code that it names before the hook.
  let node: CommandLine = existsSync("/usr/bin/env") ? ["/usr/bin/env", "-u", "NODE_OPTIONS", pin.node] : [pin.node];
  if (hookWrapper !== undefined && !isManagedArgument(pinArgument) && process.platform !== "win32")
    node = [join(directory, WRAPPER_FILE), pin.node];
  const hook: CommandLine = [...node, join(directory, HOOK_ENTRY), id, pinArgument];
  return pin.autoScan
    ? { hook, scan: [...node, join(directory, CLI_ENTRY), "guard", "auto-scan", "--", id, pinArgument] }
    : { hook };
}

/** The text of `sourceFile`, preceded by a declaration of `PINNED`. */
export function renderPinnedModule(pinned: object, sourceFile: string): string {
  const header = "// Written by `skilltrust guard install`. To remove it: skilltrust guard uninstall";
  return `${header}\nconst PINNED = ${JSON.stringify(pinned)};\n${readFileSync(sourceFile, "utf8")}`;
}

/** Relative to `directory`. */
function listFiles(directory: string, subdirectory: string): string[] {
  if (!existsSync(join(directory, subdirectory))) return [];
  return listTree(DISK, join(directory, subdirectory)).flatMap(({ kind, path }) =>
    kind === "file" ? relative(directory, path) : [],
  );
}

/** The files of the copy that are missing or differ, with their expected bytes. */
export async function listOutdatedFiles(
  environment: Environment,
  agent: Agent,
  pin: Pin,
  dist: string,
): Promise<[file: string, bytes: Buffer][]> {
  const directory = getCopyDirectory(environment, agent);
  const { pinnedModules = [] } = await agent.loadSetup();
  const { commands } = createInstallation(environment, agent, dist, pin);
  const readExpected = (file: string): [string, Buffer] => [
    file,
    pinnedModules.includes(file)
      ? Buffer.from(renderPinnedModule(commands, join(dist, file)))
      : readFileSync(join(dist, file)),
  ];
  const expected: [string, Buffer][] = [
    ...[...listFiles(dist, "hook"), ...(pin.autoScan ? listFiles(dist, "cli") : [])].map(readExpected),
    [RULES_VERSION_FILE, Buffer.from(String(RULES_VERSION))],
  ];
  if (agent.hookWrapper !== undefined) expected.unshift([WRAPPER_FILE, Buffer.from(agent.hookWrapper)]);
  return expected.filter(([file, bytes]) => !readFileIfPresent(join(directory, file))?.equals(bytes));
}

/** Whether a version with newer rules than this one wrote the copy. */
export function hasNewerRules(environment: Environment, agent: AgentProfile): boolean {
  const file = join(getCopyDirectory(environment, agent), RULES_VERSION_FILE);
  return Number(readFileIfPresent(file)?.toString()) > RULES_VERSION;
}

/** Returns whether any file was outdated. */
export async function updateCopy(environment: Environment, agent: Agent, pin: Pin, dist: string): Promise<boolean> {
  const directory = getCopyDirectory(environment, agent);
  const outdated = await listOutdatedFiles(environment, agent, pin, dist);
  if (outdated.length === 0) return false;
  // An agent may be running, so each entry file is written after the chunks that it names.
  const getWriteOrder = ([file]: [string, Buffer]): number => Number(file === HOOK_ENTRY || file === CLI_ENTRY);
  for (const [file, bytes] of outdated.toSorted((a, b) => getWriteOrder(a) - getWriteOrder(b)))
    writeAtomically(join(directory, file), bytes, { fsync: false, mode: file === WRAPPER_FILE ? 0o755 : undefined });
  rmSync(join(directory, "compiled"), { recursive: true, force: true });
  for (const file of [...listFiles(directory, "hook"), ...listFiles(directory, "cli")])
    if (file.endsWith(".cjs") && !existsSync(join(dist, file))) rmSync(join(directory, file), { force: true });
  return true;
}

export async function writeCopy(environment: Environment, agent: Agent, pin: Pin, dist: string): Promise<void> {
  await updateCopy(environment, agent, pin, dist);
  await STORED_FILES.guardPin(getCopyDirectory(environment, agent)).write(pin);
}
