/** Refuses a source that a policy denies, before anything is fetched from it. `decide()` applies the rest of the policy. */
import { findSourceDenial, readPolicies } from "../load/policy.ts";
import type { Environment } from "../storage/environment.ts";
import type { Source } from "../trust/entry.ts";
import { formatPolicyEntry } from "../trust/policy-reference.ts";
import { getErrorCode, SkilltrustError } from "../util/errors.ts";

const SOURCE_DENIED = "source-denied";

/** Undefined unless a policy denies `source`. Throws `record-damaged` if a policy cannot be used. */
export function findSourceDenialError(environment: Environment, { url, path }: Source): SkilltrustError | undefined {
  const denial = findSourceDenial(environment, { url, path });
  if (!denial) return undefined;
  const { file } = denial;
  return new SkilltrustError(
    SOURCE_DENIED,
    `${url} is denied by ${formatPolicyEntry(denial)} in ${file}, and was not fetched`,
    {
      hint: `No vouch lifts a denial. Use another source, or ask who maintains ${file}`,
    },
  );
}

/**
 * Hosts serve a fork's or a pull request's commits from the upstream URL, so anyone can publish one under an allowed
 * source. Returns the handler that refuses such a commit, or undefined if no policy has `allow.sources`.
 */
export function createUnreachableCommitHandler(
  environment: Environment,
  url: string,
): ((commit: string) => never) | undefined {
  const policy = readPolicies(environment).find(({ allowedSources }) => allowedSources !== undefined);
  if (!policy) return undefined;
  return (commit) => {
    const message = `no branch or tag of ${url} contains commit ${commit}, so allow.sources in ${policy.file} does not cover it`;
    throw new SkilltrustError(SOURCE_DENIED, message, { hint: "Name a branch, a tag, or a commit in one of them." });
  };
}

/** A denial is a refusal, with exit code 1, and not a failure to do the job. */
export function isSourceDenial(error: unknown): boolean {
  return getErrorCode(error) === SOURCE_DENIED;
}
