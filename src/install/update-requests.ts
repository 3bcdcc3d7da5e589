/** Builds the install requests of `update`. */
import { basename } from "node:path";
import { createEvaluator } from "../load/evaluate.ts";
import { readDeclaredName } from "../load/names.ts";
import { openRecords } from "../load/records.ts";
import { formatTruncatedList } from "../report/summary.ts";
import type { Environment } from "../storage/environment.ts";
import { readSkill } from "../storage/read-skill.ts";
import { SkilltrustError } from "../util/errors.ts";
import { acquireSkills, deduplicateSkills } from "./acquire.ts";
import { createInstalledSourceLookup } from "./installed-source.ts";
import { findInstalledCopies, listInstalled } from "./installed.ts";
import { mergeLocalFiles } from "./local-changes.ts";
import { checkForUpdates, compareWithSources, isForeign, type ComparedSkill, type UpdateOptions } from "./outdated.ts";
import type { InstallRequest } from "./plan.ts";
import { createRequest, type InstallRequests, type RequestFailure, type SkippedSkill } from "./requests.ts";
import { narrowSource, parseSource } from "./source.ts";

export interface UpdateRequestOptions extends UpdateOptions {
  /** Install exactly the source's files. Local files move to the backup. */
  readonly discardLocal?: boolean;
}

const MAX_PATHS_SHOWN = 5;
const INSTALLER_NOTES = {
  "skills-lock": "the source is from the lock file of the skills CLI, which is not updated",
  "gh-skill": "the source is from the metadata of gh skill, which the update removes from SKILL.md",
};

/** With no `queries`, every installed skill whose source is known. */
export async function buildUpdateRequests(
  environment: Environment,
  queries: readonly string[],
  options: UpdateRequestOptions,
): Promise<InstallRequests> {
  const statuses = await checkForUpdates(environment, await listInstalled(environment, queries), options);
  const isNamed = queries.length > 0;
  const evaluate = createEvaluator(environment, openRecords(environment, options));
  // `allow.sources` ignores another installer's claim, so such a skill must be installed from its source once.
  const needsOwnFetch = ({ location }: ComparedSkill): boolean =>
    evaluate(location).decision.code === "policy-not-allowed";
  const requests: InstallRequest[] = [];
  const failures: RequestFailure[] = [];
  const skipped: SkippedSkill[] = [];
  for (const skill of statuses) {
    const { name, destination } = skill;
    if (skill.status === "pinned") skipped.push({ name, destination, pinnedRef: skill.installed?.source.ref });
    else if ("error" in skill) {
      if (isNamed || skill.status !== "no-source") failures.push({ name, error: skill.error });
    } else if (needsPlan(skill, isNamed, options) || (skill.changes.edited.length === 0 && needsOwnFetch(skill)))
      requests.push(createUpdateRequest(skill, options));
    else skipped.push({ name, destination });
  }
  return { requests, failures, skipped };
}

function needsPlan(skill: ComparedSkill, isNamed: boolean, { ref, discardLocal }: UpdateRequestOptions): boolean {
  const { added, edited } = skill.changes;
  if (skill.status === "outdated" || ref !== undefined || (discardLocal && added.length + edited.length > 0))
    return true;
  // Only a named skill is restored: `--all` must not revert an edit when the source has nothing new.
  if (edited.length > 0) return isNamed;
  // The plan omits skilltrust's own skill unless it has moved or lost its trust.
  return added.length === 0 && !isForeign(skill);
}

function createUpdateRequest(skill: ComparedSkill, { discardLocal }: UpdateRequestOptions): InstallRequest {
  const { destination, current, installed, latest, changes, hasBaseline } = skill;
  const { content, localFiles } = mergeLocalFiles(latest.content, current, discardLocal ? [] : changes.added);
  const latestDigests = new Map(latest.content.files.map(({ path, sha256 }) => [path, sha256]));
  const changedPaths = new Set([...changes.edited, ...changes.added]).difference(new Set(localFiles));
  const lostPaths = current.files
    .filter(({ path, sha256 }) => changedPaths.has(path) && latestDigests.get(path) !== sha256)
    .map(({ path }) => path);
  const [oldPath, newPath = "."] = [installed?.source.path, latest.origin.path];
  const localLabel = hasBaseline ? "keeps local files" : "keeps files that are local, or that the source has deleted";
  const notes = [
    lostPaths.length > 0 &&
      `replaces your local changes, which stay in the backup: ${formatTruncatedList(lostPaths, MAX_PATHS_SHOWN)}`,
    localFiles.length > 0 && `${localLabel}: ${formatTruncatedList(localFiles, MAX_PATHS_SHOWN)}`,
    oldPath !== undefined && oldPath !== newPath && `moved in the source from ${oldPath} to ${newPath}`,
    installed !== undefined && installed.from !== "record" && INSTALLER_NOTES[installed.from],
  ].filter((note) => note !== false);
  return { ...createRequest(latest, destination), content, localFiles, notes: [...notes, ...latest.notes] };
}

/** Sets the source of a skill that has none, or whose source has moved. */
export async function buildSourceChangeRequests(
  environment: Environment,
  query: string,
  source: string,
  options: UpdateRequestOptions,
): Promise<InstallRequests> {
  const copies = await findInstalledCopies(environment, query);
  const [{ location, entries }] = copies;
  if (location.kind !== "skill")
    throw new SkilltrustError("unknown-skill", `${query} is a command, not a skill's directory`);
  const spec = narrowSource(parseSource(environment, source), { ref: options.ref });
  const { skills } = await acquireSkills(environment, spec);
  const names = [basename(entries[0]), await readDeclaredName(location)];
  const nameMatches = skills.filter(
    ({ name, location }) => names.includes(name) || names.includes(location.discoveredPaths[0].name),
  );
  const [latest, competingSkill] = deduplicateSkills(nameMatches.length > 0 ? nameMatches : skills);
  if (!latest || competingSkill) {
    const message = `that source holds several skills, and no single one is named ${query}`;
    throw new SkilltrustError("ambiguous-skill", message, {
      hint: "Name its directory, as in --source <source>#:skills/name.",
    });
  }
  const findSource = createInstalledSourceLookup(environment, options);
  const current = readSkill(location);
  const fetched = copies.map((copy) => {
    const installed = findSource(copy, current);
    const [destination] = copy.entries;
    return {
      name: basename(destination),
      destination,
      location: copy.location,
      current,
      latest,
      ...("source" in installed && { installed }),
    };
  });
  // The earlier source gives only the baseline, so the notes about it are omitted.
  const requests = (await compareWithSources(environment, fetched)).map((skill) =>
    createUpdateRequest({ ...skill, installed: undefined }, options),
  );
  return { requests, failures: [] };
}
