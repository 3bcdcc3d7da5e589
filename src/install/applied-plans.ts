/** What each confirmed plan changed, for `rollback --plan`. */
import { readdirSync } from "node:fs";
import { pathExists } from "../storage/copy.ts";
import { STORED_DIRECTORIES } from "../storage/directories.ts";
import type { Environment } from "../storage/environment.ts";
import { STORED_FILES, type Stored } from "../storage/formats.ts";
import { SkilltrustError } from "../util/errors.ts";

const MAX_PLANS_SUGGESTED = 5;

export interface AppliedPlanEntry extends Stored<"appliedPlan"> {
  readonly id: string;
}

/** Without `id`, the latest plan that has not been rolled back. Throws `no-plan`. */
export function findAppliedPlan(environment: Environment, id?: string): AppliedPlanEntry {
  const plans = listAppliedPlans(environment);
  const plan = id === undefined ? plans[0] : plans.find((candidate) => candidate.id === id);
  if (plan) return plan;
  const latest = plans.slice(0, MAX_PLANS_SUGGESTED).map((candidate) => `${candidate.id} (${candidate.at})`);
  const message =
    id === undefined ? "there is no plan to roll back" : `plan ${id} was never applied, or has been rolled back`;
  throw new SkilltrustError("no-plan", message, {
    hint:
      latest.length > 0 ? `The latest plans are ${latest.join(", ")}.` : "For one skill: skilltrust rollback <skill>",
  });
}

/** Sorted newest first. */
function listAppliedPlans(environment: Environment): AppliedPlanEntry[] {
  const directory = STORED_DIRECTORIES.appliedPlans(environment);
  return (pathExists(directory) ? readdirSync(directory) : [])
    .flatMap((name) => {
      const id = /^([0-9a-f]{16})\.json$/.exec(name)?.[1];
      const plan = id === undefined ? undefined : STORED_FILES.appliedPlan(environment, id).read();
      return id !== undefined && plan ? { ...plan, id } : [];
    })
    .sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
}
