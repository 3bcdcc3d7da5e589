/** Restricts what is sent to a model. A suite can come from a cloned repository, but uses the user's key and files. */
import { dirname, join } from "node:path";
import { createEvaluator } from "../load/evaluate.ts";
import { openRecords, type RecordOptions } from "../load/records.ts";
import { findEntryFile, getEntryText, type SkillContent } from "../skill/content.ts";
import type { SkillLocation } from "../skill/location.ts";
import type { Environment } from "../storage/environment.ts";
import { findRepositoryRoot, getRelativePath, isInside, resolveRealPath } from "../storage/paths.ts";
import { createDamagedRecordError } from "../trust-store.ts";
import { SkilltrustError } from "../util/errors.ts";
import type { Fixtures } from "./fixtures.ts";

export interface SendPolicyOptions extends RecordOptions {
  /** Let a suite name skills outside its own project, such as installed ones. */
  readonly allowOutside?: boolean;
}

export function assertSendable(
  environment: Environment,
  suiteFixtures: readonly Fixtures[],
  options: SendPolicyOptions,
): void {
  const evaluate = createEvaluator(environment, openRecords(environment, options));
  for (const { suite, skill, isSkillExplicit, decoys } of suiteFixtures) {
    const project = findProjectRoot(environment, suite.file);
    for (const { name, location, text } of [skill, ...decoys]) {
      if (!location) continue;
      const { content, decision } = evaluate(location);
      const { status, code, reason } = decision;
      if (getEntryText(content) !== text)
        throw new SkilltrustError("skill-changed", `${name} changed while it was being read`);
      if (code === "record-damaged") throw createDamagedRecordError(reason);
      // Without a hash, a block in the record cannot be ruled out.
      if (status === "blocked" || code === "unhashable") {
        throw new SkilltrustError("blocked", `nothing was sent, because of ${name}: ${reason}`, {
          hint: "`skilltrust scan` says more. The default engine sends nothing, and can still test it.",
        });
      }
      if (options.allowOutside || (isSkillExplicit && location === skill.location)) continue;
      if (project === undefined || !isInside(resolveEntryPath(location, content), project)) {
        const file = getRelativePath(environment.cwd, suite.file);
        throw new SkilltrustError("outside-project", `nothing was sent: ${file} names ${name}, outside its project`, {
          hint: `To send ${resolveEntryPath(location, content)} to the model anyway, add --allow-outside.`,
        });
      }
    }
  }
}

/** The suite's repository, else the working directory that holds it, else its own directory. Never the home directory. */
function findProjectRoot({ cwd, home }: Environment, suiteFile: string): string | undefined {
  const directory = resolveRealPath(dirname(suiteFile)) ?? dirname(suiteFile);
  const realHome = resolveRealPath(home) ?? home;
  return [findRepositoryRoot(directory), resolveRealPath(cwd), directory].find(
    (candidate) => candidate !== undefined && isInside(directory, candidate) && !isInside(realHome, candidate),
  );
}

/** A SKILL.md may be a link to another. */
function resolveEntryPath({ kind, realPath }: SkillLocation, content: SkillContent): string {
  const entry = kind === "skill" ? findEntryFile(content) : undefined;
  return (entry && resolveRealPath(join(realPath, entry.path))) ?? realPath;
}
