import { getRecordFile, type RecordOptions } from "../load/records.ts";
import { createTraitReader } from "../load/traits.ts";
import type { SkillHash } from "../skill/content.ts";
import { getDeclaredName } from "../skill/declared-name.ts";
import { getDisplayName, type SkillLocation } from "../skill/location.ts";
import type { Environment } from "../storage/environment.ts";
import { readSkill } from "../storage/read-skill.ts";
import { createIdentityKeyMapper, updateRecord } from "../trust-store.ts";
import type { Attribution } from "../trust/entry.ts";
import { SkilltrustError } from "../util/errors.ts";
import { createAttribution, type AttributionOptions, type SigningOptions } from "./attribution.ts";

export interface Blocked {
  readonly name: string;
  readonly hash: SkillHash | null;
  readonly block: Attribution;
}

export interface BlockOptions extends RecordOptions, AttributionOptions, SigningOptions {}

export interface BlockRequest {
  readonly location: SkillLocation;
  /** Block only the hash, for a skill that has no identity on this machine. */
  readonly bytesOnly?: boolean;
}

interface PendingBlock extends Blocked {
  readonly keys: string[];
  /** Holds the content that `hash` belongs to. */
  readonly location: SkillLocation;
}

/**
 * Blocks each skill's bytes wherever they are copied to, and the skill whatever it is edited into, in one write. The
 * results are in the order of `requests`.
 */
export async function blockSkills(
  environment: Environment,
  requests: readonly BlockRequest[],
  options: BlockOptions = {},
): Promise<Blocked[]> {
  const attribution = createAttribution(options, new Date());
  const record = getRecordFile(environment, options);
  const getIdentityKey = createIdentityKeyMapper(record.file);
  const prepareBlock = async ({ location, bytesOnly }: BlockRequest): Promise<PendingBlock> => {
    const content = readSkill(location);
    const name = getDisplayName(location, await getDeclaredName(content));
    if (bytesOnly && content.hash === null)
      throw new SkilltrustError("unhashable", `${name} has no hash to block, and is never trusted without one`);
    const keys = [content.hash ?? [], bytesOnly ? [] : getIdentityKey(location.identity)].flat();
    return { name, hash: content.hash, block: attribution, keys, location: { ...location, content } };
  };
  const unsigned = await Promise.all(requests.map(prepareBlock));
  const blocks = options.sign ? await signBlocks(environment, unsigned, options) : unsigned;

  const readTraits = createTraitReader(environment);
  await updateRecord(record, (entries) => {
    for (const { name, hash, block, keys, location } of blocks) {
      const traits = readTraits(location, [entries.get(hash ?? "") ?? []].flat());
      for (const key of keys) {
        const entry = entries.get(key);
        entries.set(key, { name, ...entry, block, traits: [...new Set([...(entry?.traits ?? []), ...traits])] });
      }
    }
  });
  return blocks.map(({ name, hash, block }) => ({ name, hash, block }));
}

export async function blockSkill(
  environment: Environment,
  location: SkillLocation,
  options?: BlockOptions,
): Promise<Blocked> {
  return (await blockSkills(environment, [{ location }], options))[0] as Blocked;
}

/** One signature covers both keys of a block, so that a security key needs one touch. */
async function signBlocks(
  environment: Environment,
  blocks: readonly PendingBlock[],
  { signingKey }: SigningOptions,
): Promise<PendingBlock[]> {
  const { signDecisions } = await import("../team/sign.ts");
  const requests = blocks.map(({ keys, block }) => ({
    decision: "block" as const,
    key: keys[0] ?? "",
    attribution: block,
    scope: { keys },
  }));
  const signed = await signDecisions(environment, requests, signingKey);
  return blocks.map((pending, index) => ({ ...pending, block: signed[index] as Attribution }));
}
