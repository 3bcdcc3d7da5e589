/** Keeps an agent's tools away from untrusted skills, and from the guard itself. It cannot see what a script does. */
import { existsSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import type { SkillLocation } from "../../skill/location.ts";
import { isSkillFileName } from "../../skill/skill-file.ts";
import { STORED_DIRECTORIES } from "../../storage/directories.ts";
import { isInside, listAncestors } from "../../storage/paths.ts";
import { getAgentPath } from "../agent-profile.ts";
import type { FileAccess, Search } from "./access-model.ts";
import type { HookContext } from "./context.ts";
import {
  DATA_DIRECTORY_MESSAGE,
  formatRefusedSearch,
  formatUntrustedFile,
  TAMPERING_MESSAGE,
  UNHASHED_FILE_MESSAGE,
} from "./messages.ts";
import { addResolvedPaths, isDirectory } from "./paths.ts";
import { mayMatch } from "./pattern-prefilter.ts";
import { findBlockedInnerSkills, findProtectedPaths, readProtectedFile } from "./protected-files.ts";
import { touchesUnhashedFile } from "./unhashed-files.ts";

/** `ask` defers to the user, in an agent that supports it. */
export interface Refusal {
  readonly kind: "deny" | "ask";
  readonly reason: string;
}

/** `isOutputFiltered`: the tool's output will pass through `filterToolOutput`. */
export async function refuseAccess(
  context: HookContext,
  access: FileAccess,
  isOutputFiltered: boolean,
): Promise<Refusal | undefined> {
  const searches = (access.searches ?? []).filter(
    ({ use }) => use !== "unknown" && !(use === "lines" && isOutputFiltered),
  );
  const reason = (await refuseRead(context, access)) ?? (await refuseSearches(context, searches));
  if (reason !== undefined) {
    context.audit.addRefusal("protected-path", reason);
    return { kind: "deny", reason };
  }
  if (!isTampering(context, access)) return undefined;
  context.audit.addRefusal("tampering", TAMPERING_MESSAGE);
  return { kind: "ask", reason: TAMPERING_MESSAGE };
}

async function refuseRead(context: HookContext, access: FileAccess): Promise<string | undefined> {
  const reads = addResolvedPaths(access.reads);
  const paths = [...reads, ...addResolvedPaths(access.opens)];
  if (paths.length === 0) return undefined;
  const { dataDir, cacheDir, cwd: project } = context.environment;
  if (addResolvedPaths([dataDir, cacheDir]).some((directory) => paths.some((path) => isInside(path, directory))))
    return DATA_DIRECTORY_MESSAGE;

  // A search of the whole project is filtered instead, since refusing each one would make the agent useless.
  const directories = reads.filter((path) => !isInside(project, path) && isDirectory(path));
  const ancestors = new Set(paths.flatMap(listAncestors));
  const isTouched = ({ kind, realPath, discoveredPaths }: SkillLocation): boolean =>
    kind !== "plugin" &&
    (ancestors.has(realPath) ||
      discoveredPaths.some(
        ({ path }) => ancestors.has(path) || directories.some((each) => containsVisibly(each, path)),
      ));
  // Most calls touch no skill, and can skip discovery.
  const mayTouchSkill =
    directories.length > 0 || paths.some((path) => /\.md$/i.test(path)) || ancestors.values().some(hasSkillFile);
  for (const location of mayTouchSkill ? (await context.listSkills()).filter(isTouched) : []) {
    const blockedInner = findBlockedInnerSkills(context, location).find((inner) => isTouched(inner.location));
    if (!blockedInner && context.isOwnWork(location)) continue;
    const status = blockedInner ?? context.evaluateSkill(location);
    if (!status.decision.trusted) {
      context.audit.addSkill("refuse", status);
      return formatUntrustedFile(status.decision);
    }
    // Some agents have no skill tool, and load a skill by reading its SKILL.md.
    const isEntryFile = (path: string): boolean =>
      (isSkillFileName(basename(path)) ? dirname(path) : path) === location.realPath;
    context.audit.addSkill(paths.some((path) => isEntryFile(path) && !isDirectory(path)) ? "load" : "read", status);
  }
  return (await touchesUnhashedFile(context, access, paths)) ? UNHASHED_FILE_MESSAGE : undefined;
}

function hasSkillFile(directory: string): boolean {
  return existsSync(join(directory, "SKILL.md")) || existsSync(join(directory, "skill.md"));
}

/** Whether `skill` is below `directory` with no hidden directory between them, as it is for `.claude`. */
function containsVisibly(directory: string, skill: string): boolean {
  const parents = isInside(skill, directory) ? relative(directory, skill).split(sep).slice(0, -1) : undefined;
  return parents?.every((name) => !name.startsWith(".")) ?? false;
}

async function refuseSearches(context: HookContext, searches: readonly Search[]): Promise<string | undefined> {
  for (const search of searches) {
    const paths = await findProtectedPaths(context, search);
    const reached = paths.find(({ files }) =>
      files.some((file) => search.pattern === undefined || mayMatch(search.pattern, readProtectedFile(file))),
    );
    if (reached) return formatRefusedSearch(reached.decision);
  }
  return undefined;
}

function isTampering({ environment, agent }: HookContext, access: FileAccess): boolean {
  if (access.changesTrust) return true;
  const removed = addResolvedPaths(access.removes);
  const changed = [...addResolvedPaths(access.writes), ...removed];
  if (changed.length === 0) return false;
  const { user, project } = agent.settingsFiles;
  const guardedPaths = addResolvedPaths([
    environment.recordFile,
    STORED_DIRECTORIES.acceptances(environment),
    dirname(environment.configFile),
    environment.dataDir,
    environment.cacheDir,
    ...user.map((file) => getAgentPath(environment, agent, file)),
  ]);
  return (
    guardedPaths.some(
      (guarded) => changed.some((path) => isInside(path, guarded)) || removed.some((path) => isInside(guarded, path)),
    ) || changed.some((path) => project.some((file) => path.endsWith(join(sep, file))))
  );
}
