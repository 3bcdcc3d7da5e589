import { createSourceFinder } from "../discovery/provenance.ts";
import type { SkillLocation } from "../skill/location.ts";
import type { Environment } from "../storage/environment.ts";
import { STORED_FILES } from "../storage/formats.ts";
import { sha256 } from "../storage/sha256.ts";
import type { Entry, Source } from "../trust/entry.ts";
import { computeTraits, type Trait } from "../trust/traits.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";
import { readEntryText } from "./entry-text.ts";

/** `entries` are the records' entries for the skill's hash. */
export type TraitReader = (location: SkillLocation, entries: readonly Entry[]) => Trait[];

/** It reads nothing until it is called, and then each lock file once. */
export function createTraitReader(environment: Environment): TraitReader {
  const findSource = createSourceFinder(environment);
  let installs: Readonly<Record<string, { source: Source }>> | undefined;
  return (location, entries) => {
    if (location.kind === "plugin") return [];
    installs ??= ignoreErrors(() => STORED_FILES.installs(environment).read()?.folders) ?? {};
    // A plugin is the source of all its skills, and a block on one must not withhold the rest.
    const discovered = location.plugin ? undefined : findSource(location, entries);
    const sources = [location.source, installs[location.realPath]?.source, discovered].flatMap(
      (source) => source ?? [],
    );
    return computeTraits(readEntryText(location), sources, sha256);
  };
}
