/** Filters search results. The index may be stale, so each skill is read, ranked and scanned again. */
import { mergeLocations } from "../discovery/discover.ts";
import type { RecordOptions } from "../load/records.ts";
import { scanSkills } from "../scan/scan.ts";
import { describeSkill, type DescribedSkill } from "../search/describe.ts";
import type { Profile } from "../search/profile.ts";
import { MIN_FIT, type Match, type Ranking } from "../search/rank.ts";
import { getEntryText, type SkillContent } from "../skill/content.ts";
import type { Environment } from "../storage/environment.ts";
import { readSkill } from "../storage/read-skill.ts";
import { findRecommendObstacle } from "../trust/acceptance.ts";
import type { SkillReport } from "../trust/scan-report.ts";
import type { SourcedEntry } from "./sources.ts";

export interface ScannedCandidate {
  readonly entry: SourcedEntry;
  readonly content: SkillContent;
  readonly match: Match<DescribedSkill>;
  /** The skill's trust status if this scan were recorded. */
  readonly report: SkillReport;
}

/** Naming an installed skill costs the user less than advising an install, so it needs a lower fit. */
export function getMinFit({ source }: SourcedEntry): number {
  return source.kind === "installed" ? MIN_FIT.loaded : MIN_FIT.recommended;
}

/** Equal for copies of one skill, such as an installed plugin's and its marketplace's. */
export function getDuplicateKey({ name, about }: Profile): string {
  return `${name}|${about}`;
}

export class CandidateFilter {
  /** The skills that were excluded although their fit is sufficient, keyed by hash. */
  readonly exclusions = new Map<string, "rejected" | "incomplete">();
  readonly #environment: Environment;
  readonly #options: RecordOptions;
  readonly #matchSkill: (skill: DescribedSkill) => Match<DescribedSkill>;

  constructor(environment: Environment, options: RecordOptions, ranking: Ranking<SourcedEntry>, goal: string) {
    this.#environment = environment;
    this.#options = options;
    this.#matchSkill = (skill) => ranking.match(goal, skill);
  }

  /** The first `maxCount` distinct skills that pass. It consumes `entries` lazily. */
  async selectCandidates(maxCount: number, entries: Iterator<SourcedEntry>): Promise<ScannedCandidate[]> {
    const passed = new Map<string, ScannedCandidate>();
    // Each scan opens the records again, so the batch size doubles while skills are excluded.
    for (let batchFactor = 1; passed.size < maxCount; batchFactor *= 2) {
      const batch = takeItems(entries, (maxCount - passed.size) * batchFactor);
      if (batch.length === 0) break;
      for (const candidate of await this.#scanBatch(batch)) {
        passed.getOrInsert(getDuplicateKey(candidate.match.item.profile), candidate);
      }
    }
    return [...passed.values()].slice(0, maxCount).sort((a, b) => b.match.fit - a.match.fit);
  }

  async #scanBatch(entries: readonly SourcedEntry[]): Promise<ScannedCandidate[]> {
    const readEntries = entries.map((entry) => ({
      entry,
      location: { ...entry.location, content: readSkill(entry.location) },
    }));
    // This adds the files of each skill's plugin, whose hooks would come with it.
    const locations = mergeLocations(readEntries.map(({ location }) => location));
    const { skills } = await scanSkills(this.#environment, locations, {
      ...this.#options,
      recording: "read",
      cache: true,
    });
    return readEntries.flatMap(({ entry, location }) => {
      const { content } = location;
      const report = skills[locations.indexOf(location)] as SkillReport;
      const match = this.#matchSkill(describeSkill(location, getEntryText(content)));
      const obstacle = findRecommendObstacle(report);
      if (!obstacle) return { entry, content, match, report };
      if (match.fit >= getMinFit(entry)) this.exclusions.set(content.hash ?? location.realPath, obstacle);
      return [];
    });
  }
}

function takeItems<Item>(items: Iterator<Item>, maxCount: number): Item[] {
  const taken: Item[] = [];
  while (taken.length < maxCount) {
    const next = items.next();
    if (next.done) break;
    taken.push(next.value);
  }
  return taken;
}
