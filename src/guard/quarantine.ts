/** Moves untrusted skills out of every agent's reach, and back. Nothing is deleted, and nothing is overwritten. */
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { getNonUtf8Reason } from "../discovery/unread.ts";
import { runGit } from "../git/run-git.ts";
import { createEvaluator } from "../load/evaluate.ts";
import { readDeclaredName } from "../load/names.ts";
import { readOwnWork } from "../load/own-work.ts";
import { openRecords } from "../load/records.ts";
import { getDisplayName, type SkillLocation } from "../skill/location.ts";
import { movePath, pathExists } from "../storage/copy.ts";
import { STORED_DIRECTORIES } from "../storage/directories.ts";
import type { Environment } from "../storage/environment.ts";
import { STORED_FILES } from "../storage/formats.ts";
import { withLock } from "../storage/lock.ts";
import { findRepositoryRoot, isInside, resolveRealPath } from "../storage/paths.ts";
import { createDamagedRecordError } from "../trust-store.ts";
import { getErrorMessage, SkilltrustError } from "../util/errors.ts";
import type { AgentProfile } from "./agent-profile.ts";
import { GUARDED_AGENTS } from "./agents/registry.ts";

export interface MovableSkill {
  readonly name: string;
  readonly paths: readonly string[];
}
export interface QuarantinedSkill extends MovableSkill {
  readonly folder: string;
}
export interface SkippedSkill extends MovableSkill {
  readonly why: string;
  /** The skill is skipped by design, so the command still succeeds. */
  readonly expected: boolean;
}

const OWN_WORK = "it is your own work";

/** Partitions the untrusted skills in `selected` into those that can be moved and those that are skipped. */
export async function planQuarantine(
  environment: Environment,
  selected: readonly SkillLocation[],
  all: readonly SkillLocation[] = selected,
): Promise<{ movable: MovableSkill[]; left: SkippedSkill[] }> {
  const evaluate = createEvaluator(environment, openRecords(environment));
  const getOwnWorkMark = readOwnWork(environment);
  const isOutermost = (location: SkillLocation, among: readonly SkillLocation[]): boolean =>
    !among.some(
      (other) =>
        other.kind === "skill" && other.realPath !== location.realPath && isInside(location.realPath, other.realPath),
    );
  const untrusted = selected.filter((location) => {
    const { decision } = evaluate(location);
    // A damaged record makes every skill untrusted, and moving them all would not repair it.
    if (decision.code === "record-damaged") throw createDamagedRecordError(decision.reason);
    return location.kind !== "plugin" && !decision.trusted;
  });

  const findSkipReason = async (location: SkillLocation, paths: readonly string[]): Promise<string | undefined> => {
    if (getOwnWorkMark(location.realPath)) return OWN_WORK;
    if (location.plugin) return "it is part of a plugin: use the guard, or uninstall the plugin";
    const nonUtf8Reason = getNonUtf8Reason(location);
    if (nonUtf8Reason) return nonUtf8Reason;
    if (location.discoveredPaths.some(({ scope }) => scope === "system")) return "it is in a system directory";
    const bundlingAgent = findBundlingAgent(environment, location);
    if (bundlingAgent) return `it comes with ${bundlingAgent.label}`;
    if (!isOutermost(location, all)) return "it is inside another skill";
    if (all.some(({ realPath }) => isInside(realPath, location.realPath) && getOwnWorkMark(realPath)))
      return "it contains your own work";
    for (const path of paths) if (await isTracked(environment, path)) return "git tracks it";
    return undefined;
  };
  const plan = { movable: [] as MovableSkill[], left: [] as SkippedSkill[] };
  for (const location of untrusted.filter((each) => isOutermost(each, untrusted))) {
    const name = getDisplayName(location, await readDeclaredName(location));
    // A link is moved as a link. Two paths through a linked parent are one.
    const paths = [
      ...new Set(
        location.discoveredPaths.map(({ path }) => join(resolveRealPath(dirname(path)) ?? "", basename(path))),
      ),
    ];
    const why = await findSkipReason(location, paths);
    if (why === undefined) plan.movable.push({ name, paths });
    else
      plan.left.push({
        name,
        paths,
        why,
        expected: why === OWN_WORK || findBundlingAgent(environment, location) !== undefined,
      });
  }
  return plan;
}

/** The agent that has the skill among its built-in ones. */
function findBundlingAgent(environment: Environment, location: SkillLocation): AgentProfile | undefined {
  return GUARDED_AGENTS.find((agent) => agent.isBuiltIn?.(environment, location));
}

/** Also true when git fails. */
async function isTracked(environment: Environment, path: string): Promise<boolean> {
  if (findRepositoryRoot(dirname(path)) === undefined) return false;
  const args = ["--literal-pathspecs", "ls-files", "--", basename(path)];
  return runGit(environment, args, { cwd: dirname(path) }).then(
    ({ length }) => length > 0,
    () => true,
  );
}

export function quarantineSkill(environment: Environment, { name, paths }: MovableSkill): Promise<QuarantinedSkill> {
  return withLock(STORED_DIRECTORIES.quarantine(environment), async () => {
    const directory = join(STORED_DIRECTORIES.quarantine(environment), randomUUID());
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    // The note is written first, so that `restoreSkill` knows each original path after a kill.
    await STORED_FILES.quarantineNote(directory).write({
      format: 1,
      name,
      at: new Date().toISOString(),
      paths: [...paths],
    });
    for (const [index, path] of paths.entries()) moveEntry(path, join(directory, String(index)));
    return { name, paths, folder: directory };
  });
}

/** Newest first. */
export function listQuarantined(environment: Environment): QuarantinedSkill[] {
  const root = STORED_DIRECTORIES.quarantine(environment);
  return (existsSync(root) ? readdirSync(root) : [])
    .flatMap((entry) => {
      const note = STORED_FILES.quarantineNote(join(root, entry)).read();
      return note ? { ...note, folder: join(root, entry) } : [];
    })
    .sort((a, b) => (a.at < b.at ? 1 : -1))
    .map(({ name, paths, folder: directory }) => ({ name, paths, folder: directory }));
}

export function findQuarantined(environment: Environment, query: string): QuarantinedSkill[] {
  const given = resolve(environment.cwd, query);
  const path = join(resolveRealPath(dirname(given)) ?? dirname(given), basename(given));
  const found = listQuarantined(environment).filter(
    ({ name, paths }) => name === query || paths.some((each) => each === path || basename(each) === query),
  );
  if (found.length > 0) return found;
  throw new SkilltrustError("unknown-skill", `${query} is not in quarantine`, {
    hint: "To see what is: skilltrust restore --list",
  });
}

/** Returns the reason when the skill cannot be restored. */
export function restoreSkill(
  environment: Environment,
  { paths, folder: directory }: QuarantinedSkill,
): Promise<string | undefined> {
  return withLock(STORED_DIRECTORIES.quarantine(environment), () => {
    const parts = paths
      .map((path, index) => ({ path, storedPath: join(directory, String(index)) }))
      .filter(({ storedPath }) => pathExists(storedPath));
    const conflict = parts.find(({ path }) => pathExists(path));
    if (conflict) return `something else is now at ${conflict.path}. It is stored at ${conflict.storedPath}`;
    for (const { path, storedPath } of parts) moveEntry(storedPath, path);
    rmSync(directory, { recursive: true, force: true });
    return undefined;
  });
}

function moveEntry(from: string, to: string): void {
  try {
    mkdirSync(dirname(to), { recursive: true });
    movePath(from, to);
  } catch (cause) {
    throw new SkilltrustError("move-failed", `could not move ${from}: ${getErrorMessage(cause)}`, {
      hint: "Nothing was lost. To see what is in quarantine: skilltrust restore --list",
      cause,
    });
  }
}
