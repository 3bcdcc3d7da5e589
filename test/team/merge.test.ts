import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sha256 } from "../../src/storage/sha256.ts";
import { mergeRecords, resolveConflict } from "../../src/team/merge.ts";
import { formatRecord, parseRecord } from "../../src/trust/record-text.ts";
import { createRepository, RECORD, TEAM } from "./support.ts";

const createAttribution = (by, expires?) => ({ by, at: "2026-01-01T00:00:00.000Z", ...(expires && { expires }) });
const createVouches = (names) =>
  new Map(names.map((name) => [`sha256:${sha256(name)}`, { name, vouch: createAttribution(name) }]));

/** Commits `base`, then each side on a branch of its own, and says whether git merged them by itself. */
async function mergeInGit(repo, ours, theirs) {
  repo.commit();
  repo.git("switch", "-qC", "theirs");
  await theirs();
  repo.commit();
  repo.git("switch", "-q", "main");
  await ours();
  repo.commit();
  try {
    repo.git("merge", "-q", "--no-edit", "theirs");
    return true;
  } catch {
    return false;
  }
}

describe("merging", () => {
  test("two branches that each add a decision merge in git, and the result verifies", async () => {
    const repo = createRepository();
    repo.addSkill("skills/first");
    await repo.scan(TEAM);
    const add = (name) => () => repo.vouch(repo.addSkill(`skills/${name}`), TEAM);
    expect(await mergeInGit(repo, add("ours"), add("theirs"))).toBe(true);
    expect(await repo.verify()).toMatchObject({ passed: true, skills: { length: 3 } });
  });

  test("team merge resolves the conflict when two new entries are neighbours", async () => {
    const repo = createRepository();
    const key = (last) => `sha256:${"a".repeat(63)}${last}`;
    const write = (entries) => () => repo.write({ [RECORD]: formatRecord(new Map(entries)) });
    write([])();
    await expect(resolveConflict(repo.environment)).rejects.toMatchObject({ code: "no-conflict" });
    const [ours, theirs] = [
      [key(1), { name: "a", vouch: createAttribution("a") }],
      [key(2), { name: "b", block: createAttribution("b") }],
    ];
    expect(await mergeInGit(repo, write([ours]), write([theirs]))).toBe(false);
    expect((await repo.run(["verify"])).stderr).toContain("skilltrust team merge");
    expect((await repo.run(["team", "merge"])).exitCode).toBe(0);
    expect([...parseRecord(readFileSync(repo.path(RECORD), "utf8"))]).toEqual([ours, theirs]);
  });

  test("where both sides changed one decision, the more restrictive one wins", () => {
    const soon = "2030-01-01T00:00:00.000Z";
    const scan = (verdict) => ({ builtin: { verdict, rules: 1, at: soon } });
    const record = (entry) => new Map([["key", { name: "a", ...entry }]]);
    const base = record({ vouch: createAttribution("base"), block: createAttribution("base") });
    const ours = record({
      vouch: createAttribution("ours"),
      accepted: { id: createAttribution("ours") },
      scans: scan("CAUTION"),
    });
    const theirs = record({
      block: createAttribution("theirs"),
      accepted: { id: createAttribution("theirs", soon) },
      scans: scan("REJECT"),
    });
    expect(mergeRecords(base, ours, theirs)).toEqual(theirs);
    expect(mergeRecords(base, theirs, ours)).toEqual(theirs);
  });

  test("keeps the traits of a block from both sides", () => {
    const record = (traits) => new Map([["key", { name: "a", block: createAttribution("a"), traits }]]);
    expect(mergeRecords(new Map(), record(["name:1"]), record(["source:2"]))).toEqual(record(["name:1", "source:2"]));
  });

  test("keeps what either side added, and drops what either side removed", async () => {
    const names = fc.subarray([..."abcdefgh"]);
    await fc.assert(
      fc.property(names, names, names, (base, ours, theirs) => {
        const expectedNames = [...new Set([...ours, ...theirs])].filter(
          (name) => !base.includes(name) || (ours.includes(name) && theirs.includes(name)),
        );
        expect(formatRecord(mergeRecords(createVouches(base), createVouches(ours), createVouches(theirs)))).toBe(
          formatRecord(createVouches(expectedNames)),
        );
      }),
      { seed: 6 },
    );
  });
});
