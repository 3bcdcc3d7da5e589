/**
 * A shim is a script with an agent's name, earlier on PATH than the agent, that starts it with settings which a project
 * cannot override. One shim serves every profile of its agent. Windows has none.
 */
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isShim, listExecutables, SHIM_MARKER } from "../../discovery/executables.ts";
import { STORED_DIRECTORIES } from "../../storage/directories.ts";
import type { Environment } from "../../storage/environment.ts";
import { readFileIfPresent } from "../../storage/read-file.ts";
import { writeAtomically } from "../../storage/write.ts";
import type { AgentProfile } from "../agent-profile.ts";
import { formatPosixCommand } from "./hook-groups.ts";
import { appendPathLine, listPathEdits, removePathLines, type PathEdit } from "./shell-startup.ts";

const LAUNCHER = join("launcher", "launcher.cjs");

export interface ShimPlan {
  readonly file: string;
  readonly isNew: boolean;
  readonly pathEdits: readonly PathEdit[];
}

const getShimDirectory = (environment: Environment): string => join(STORED_DIRECTORIES.guard(environment), "bin");
const getLauncherFile = (environment: Environment): string => join(STORED_DIRECTORIES.guard(environment), LAUNCHER);

export function getShimFile(environment: Environment, { program }: AgentProfile): string {
  return join(getShimDirectory(environment), program);
}

/** Whether the agent's name resolves to a shim on `environment`'s PATH. */
export function isShimActive(environment: Environment, agent: AgentProfile): boolean {
  const [first] = listExecutables(environment, agent);
  return first !== undefined && isShim(first);
}

/**
 * The launcher prints shell code that replaces the shim's process with the agent's, so signals and the terminal work as
 * usual. A project can make the launcher fail, so the shim falls back to the plain agent only when the launcher cannot
 * run at all; the hooks in the agent's settings still apply then.
 */
function renderShim(environment: Environment, { id, program }: AgentProfile, node: string): string {
  return `#!/bin/sh
# Written by \`skilltrust guard install\`. To remove it: skilltrust guard uninstall
find_agent() (
  set -f
  IFS=:
  for directory in $PATH; do
    file=\${directory:-.}/${program}
    if [ -f "$file" ] && [ -x "$file" ] && [ ! "$file" -ef "$0" ] && [ ! -e "$directory/${SHIM_MARKER}" ]; then
      printf '%s\\n' "$file"
      return 0
    fi
  done
  return 1
)
run_launcher() (
  unset NODE_OPTIONS
  exec ${formatPosixCommand([node, getLauncherFile(environment)])} "$@" </dev/null
)

if ! skilltrust_agent=$(find_agent); then
  echo "${program}: command not found (only skilltrust's shim is on PATH)" >&2
  exit 127
fi
if skilltrust_script=$(run_launcher ${id} "$skilltrust_agent" "$@"); then
  eval "$skilltrust_script"
elif run_launcher >/dev/null 2>&1; then
  printf '%s\\n' "skilltrust did not start ${program}. To start it without the shim, run: $skilltrust_agent" >&2
  exit 2
fi
echo "skilltrust: the shim's launcher cannot run, so ${program} starts without it. To repair it: skilltrust guard install" >&2
exec "$skilltrust_agent" "$@"
`;
}

export function planShim(environment: Environment, agent: AgentProfile): ShimPlan | undefined {
  if (process.platform === "win32") return undefined;
  const file = getShimFile(environment, agent);
  return { file, isNew: !existsSync(file), pathEdits: listPathEdits(environment, getShimDirectory(environment)) };
}

/** Writes the shim and its launcher. Returns whether either was outdated. */
export function updateShim(environment: Environment, agent: AgentProfile, node: string, dist: string): boolean {
  const files = [
    { file: getLauncherFile(environment), bytes: readFileSync(join(dist, LAUNCHER)), mode: 0o644 },
    { file: join(getShimDirectory(environment), SHIM_MARKER), bytes: Buffer.alloc(0), mode: 0o644 },
    { file: getShimFile(environment, agent), bytes: Buffer.from(renderShim(environment, agent, node)), mode: 0o755 },
  ].filter(({ file, bytes }) => !readFileIfPresent(file)?.equals(bytes));
  for (const { file, bytes, mode } of files) writeAtomically(file, bytes, { mode });
  return files.length > 0;
}

export function installShim(environment: Environment, agent: AgentProfile, node: string, dist: string): void {
  updateShim(environment, agent, node, dist);
  for (const edit of listPathEdits(environment, getShimDirectory(environment)))
    if (edit.isWritable) appendPathLine(edit);
}

/** The launcher and the lines in startup files go with the last shim. Returns the files that it changed. */
export function removeShim(environment: Environment, agent: AgentProfile): string[] {
  const file = getShimFile(environment, agent);
  const directory = getShimDirectory(environment);
  const removed = existsSync(file) ? [file] : [];
  rmSync(file, { force: true });
  if (existsSync(directory) && readdirSync(directory).some((name) => name !== SHIM_MARKER)) return removed;
  const startupFiles = removePathLines(environment, directory);
  for (const path of [directory, join(getLauncherFile(environment), "..")])
    rmSync(path, { recursive: true, force: true });
  return [...removed, ...startupFiles];
}
