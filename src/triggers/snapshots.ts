/** The baseline of each behavior case, stored beside the suite: a reply's structure, never its wording. */
import { dirname } from "node:path";
import type { ToolReply } from "../llm/protocol.ts";
import { STORED_FILES, type Stored } from "../storage/formats.ts";
import { SkilltrustError } from "../util/errors.ts";
import { compareCodePoints } from "../util/text.ts";
import { findEnclosingSkill } from "./fixtures.ts";
import type { Behavior, Suite } from "./suite.ts";

/** The tools that a reply called, and the required content that it held. */
export type ReplyStructure = Omit<Stored<"triggerSnapshots">["snapshots"][number], "prompt">;

/** By prompt. */
export type Snapshots = ReadonlyMap<string, ReplyStructure>;

const sortUnique = (items: readonly string[]): string[] => [...new Set(items)].sort(compareCodePoints);

export function extractStructure({ text, calls }: ToolReply, { contains }: Behavior): ReplyStructure {
  const inputs = calls.flatMap(({ input }) => Object.values(input ?? {}));
  const replyText = [text, ...inputs.map((value) => (typeof value === "string" ? value : JSON.stringify(value)))]
    .join("\n")
    .toLowerCase();
  return {
    tools: sortUnique(calls.map(({ name }) => name)),
    contains: sortUnique(contains.filter((expected) => replyText.includes(expected.toLowerCase()))),
  };
}

export function readSnapshots(suite: Suite): Snapshots {
  const stored = suite.behavior.length > 0 ? STORED_FILES.triggerSnapshots(suite.file).read() : undefined;
  return new Map(stored?.snapshots.map(({ prompt, tools, contains }) => [prompt, { tools, contains }]));
}

export function assertSnapshotsWritable(suite: Suite): void {
  if (suite.behavior.length === 0 || findEnclosingSkill(dirname(suite.file)) === undefined) return;
  throw new SkilltrustError("suite-in-skill", `a snapshot beside ${suite.file} would change a skill's hash`, {
    hint: "Move the suite out of the skill's directory.",
  });
}

/** A case absent from `updated` retains its baseline. Baselines of cases removed from the suite are deleted. */
export async function writeSnapshots(suite: Suite, updated: Snapshots): Promise<void> {
  if (updated.size === 0) return;
  await STORED_FILES.triggerSnapshots(suite.file).update((stored) => ({
    format: 1,
    snapshots: suite.behavior.flatMap(({ prompt }) => {
      const structure = updated.get(prompt) ?? stored?.snapshots.find((snapshot) => snapshot.prompt === prompt);
      return structure ? { prompt, tools: structure.tools, contains: structure.contains } : [];
    }),
  }));
}
