import { findEntryFile, type SkillContent, type SkillHash } from "../skill/content.ts";
import type { SkillLocation } from "../skill/location.ts";
import type { Environment } from "../storage/environment.ts";
import { readSkill } from "../storage/read-skill.ts";
import { decide, type Decision, type Subject } from "../trust/decide.ts";
import { createHoldExplainer } from "./held-updates.ts";
import type { RecordResolver } from "./records.ts";
import { createSubjectFactory } from "./subject.ts";

export interface Evaluation {
  readonly location: SkillLocation;
  /** The bytes that the decision is about. */
  readonly content: SkillContent;
  readonly subject: Subject;
  readonly decision: Decision;
}

export type Evaluator = (location: SkillLocation) => Evaluation;

/** Hashes and decides. Make one for each listing or load: it reads a plugin's own files once, for all its skills. */
export function createEvaluator(
  environment: Environment,
  resolveRecords: RecordResolver,
  now: Date = new Date(),
): Evaluator {
  const createSubject = createSubjectFactory(environment);
  const explainHold = createHoldExplainer(environment);
  const pluginHashes = new Map<SkillLocation, SkillHash | null>();
  const getPluginHash = (unit: SkillLocation): SkillHash | null =>
    pluginHashes.getOrInsertComputed(unit, () => readSkill(unit).hash);
  return (location) => {
    const content = readSkill(location);
    const subject = createSubject(location, content.hash, getPluginHash, findEntryFile(content)?.bytes);
    if (location.kind === "plugin") pluginHashes.set(location, content.hash);
    return {
      location,
      content,
      subject,
      decision: explainHold(subject, decide(subject, resolveRecords(location), now)),
    };
  };
}
