import { getDisplayName, type SkillLocation } from "../skill/location.ts";
import { readMetadata, getScalarText, type SkillMetadata } from "../skill/metadata.ts";
import { MAX_LISTED_DESCRIPTION_LENGTH, buildProfile, type Profile } from "./profile.ts";

/** A skill as an agent's listing shows it. */
export interface DescribedSkill {
  readonly name: string;
  /** With `when_to_use`, and truncated to Claude Code's limit. */
  readonly description: string;
  readonly profile: Profile;
  readonly metadata: SkillMetadata;
}

export function describeSkill(location: SkillLocation, entryText: string): DescribedSkill {
  const metadata = readMetadata(entryText);
  const name = getDisplayName(location, metadata.name);
  const whenToUse = getScalarText(metadata.frontmatter.fields["when_to_use"]);
  const description = (whenToUse ? `${metadata.description} ${whenToUse}` : metadata.description).slice(
    0,
    MAX_LISTED_DESCRIPTION_LENGTH,
  );
  return { name, description, profile: buildProfile(name, description), metadata };
}
