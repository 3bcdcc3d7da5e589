/** The options and arguments that the commands which record a person's decision share. */
import { Option, type Command } from "commander";
import { findSkillInSource } from "../install/source-skill.ts";
import type { RecordOptions } from "../load/records.ts";
import { createAttribution, type AttributionOptions, type SigningOptions } from "../review/attribution.ts";
import type { SkillLocation } from "../skill/location.ts";
import type { Environment } from "../storage/environment.ts";
import { quoteShellWord } from "../util/escape.ts";
import { locateSkill } from "./locate.ts";

export function addSigningOptions(command: Command): Command {
  return command
    .option("--sign", "sign the decision with the SSH key that git signs with")
    .addOption(
      new Option("--signing-key <file>", "sign with this SSH key in place of user.signingkey").implies({ sign: true }),
    );
}

/** What a suggested command needs in order to sign alike. */
export function formatSigningFlags({ sign, signingKey }: SigningOptions): string {
  if (signingKey !== undefined) return ` --signing-key ${quoteShellWord(signingKey)}`;
  return sign ? " --sign" : "";
}

/** Throws for an invalid reason or expiry, or a missing signing key. Call it before the user reads a skill. */
export async function validateDecisionFlags(
  environment: Environment,
  flags: AttributionOptions & SigningOptions,
): Promise<void> {
  createAttribution(flags, new Date());
  if (flags.sign) await (await import("../team/sign.ts")).assertSigningKey(environment, flags.signingKey);
}

export interface DecisionTarget {
  readonly location: SkillLocation;
  /** It is in an archive or a remote repository, so it has no identity on this machine. */
  readonly isFromSource: boolean;
}

/** Resolves names, paths and sources. A skill that is named twice is returned once. */
export async function locateTargets(
  environment: Environment,
  queries: readonly string[],
  options: RecordOptions,
): Promise<DecisionTarget[]> {
  const targets = new Map<string, DecisionTarget>();
  for (const query of queries) {
    const sourceSkill = await findSkillInSource(environment, query);
    const location = sourceSkill ?? (await locateSkill(environment, query, options));
    const key = sourceSkill ? query : `${location.kind}\0${location.realPath}`;
    targets.getOrInsert(key, { location, isFromSource: sourceSkill !== undefined });
  }
  return [...targets.values()];
}
