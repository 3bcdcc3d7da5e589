import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { buildProfile, splitClauses } from "../../src/search/profile.ts";
import { MIN_FIT, Ranking } from "../../src/search/rank.ts";
import { extractTerms } from "../../src/search/terms.ts";

const createSkill = (name, description) => ({ name, profile: buildProfile(name, description) });
const SKILLS = [
  createSkill(
    "postgres-perf",
    "Tunes slow PostgreSQL queries and indexes. Do not use for schema migrations or backups.",
  ),
  createSkill("pdf", "Fills, merges and splits PDF files."),
  createSkill("aws-costs", "Finds savings in an AWS bill."),
  createSkill("cpp-style", "Formats C++ sources."),
  createSkill("kbo", "프로야구 경기 결과를 조회한다"),
  createSkill("cv", "Rédige un résumé professionnel."),
];
const ranking = new Ranking(SKILLS);
const searchNames = (request) => ranking.search(request, MIN_FIT.loaded).map(({ item }) => item.name);

describe("the ranking", () => {
  it.each([
    ["this query is slow, can you optimize it", "postgres-perf"],
    ["my database is sluggish", "postgres-perf"],
    ["MERGING two pdfs", "pdf"],
    ["tidy this c++ file", "cpp-style"],
    ["어제 프로야구 결과", "kbo"],
    ["resume professionnel".normalize("NFD"), "cv"],
  ])("finds the skill for %s", (request, name) => expect(searchNames(request)).toEqual([name]));

  it.each(["write me a haiku about the ocean", "please help me create a new file", "", "?!", "constructor __proto__"])(
    "finds nothing for %j",
    (request) => expect(searchNames(request)).toEqual([]),
  );

  it.each([
    ["Pull-Requests", "PR"],
    ["virtual machines", "VMs"],
    ["optimisation", "optimizes"],
    ["deployment", "deploying"],
    ["set\nup", "setup"],
  ])("indexes %j like %j", (text, alias) => expect(extractTerms(text)).toEqual(extractTerms(alias)));

  it("matches a symptom to the task, but not the task to a symptom", () => {
    const skills = [createSkill("debugging", "Finds root causes."), createSkill("segfault", "Reads core dumps.")];
    const search = (request) => new Ranking(skills).search(request, MIN_FIT.loaded).map(({ item }) => item.name);
    expect([search("it keeps crashing"), search("debug it")]).toEqual([["debugging"], ["debugging"]]);
  });

  it("does not index a referral to another skill", () => {
    const { about } = buildProfile("plan", "Writes plans. Use bug-hunter for crashes; prefer idea-board when unsure.");
    expect(about).toBe(extractTerms("Writes plans").join(" "));
  });

  it("reports a phrase as the query spells it", () => {
    expect(ranking.match("open a pull request", createSkill("pr", "Opens a PR.")).matched).toEqual([
      "open",
      "pull request",
    ]);
  });

  it("penalizes a query that the description excludes", () => {
    expect(ranking.match("write a postgres schema migration", SKILLS[0]).penalty).toBe("excluded");
    expect(searchNames("write a postgres schema migration")).toEqual([]);
  });

  it("penalizes a skill for a competing product", () => {
    expect(searchNames("reduce my AWS bill")).toEqual(["aws-costs"]);
    expect(searchNames("reduce my Azure bill")).toEqual([]);
  });

  it("indexes the triggers that follow an exclusion", () => {
    expect(splitClauses("Deploys. DO NOT USE FOR: logs (use other) WHEN: ship it")).toEqual({
      included: ["Deploys.", "", "WHEN: ship it"],
      excluded: [" FOR: logs (use other)"],
    });
  });

  it("ignores words past the listing limit, and caps the weight of repeats", () => {
    const stuffed = [
      createSkill("a", `${"lorem ".repeat(300)} merge pdf`),
      createSkill("b", "merge pdf ".repeat(150)),
      SKILLS[1],
    ];
    const names = new Ranking(stuffed).search("merge a pdf", MIN_FIT.listed).map(({ item }) => item.name);
    expect(names).toEqual(["pdf", "b"]);
  });

  it("normalizes spelling variants of a query", () => {
    expect(extractTerms("\uFEFFＳｌｏｗ\u00A0queries\r\n")).toEqual(extractTerms("slow query"));
  });

  it("gives fits from 0 to 1, in order, that do not depend on the order of the skills", async () => {
    const word = fc.oneof(
      fc.constantFrom("pdf", "slow", "aws", "azure", "not for", "create", "結果"),
      fc.string({ unit: "binary" }),
    );
    const text = fc.array(word).map((words) => words.join(" "));
    await fc.assert(
      fc.property(fc.array(fc.tuple(text, text)), text, (pairs, request) => {
        const skills = pairs.map(([name, description]) => createSkill(name, description));
        const fits = (some) => new Ranking(some).search(request, 0).map(({ fit }) => fit);
        expect(fits(skills).every((fit) => fit > 0 && fit < 1)).toBe(true);
        expect(fits(skills.toReversed())).toEqual(fits(skills).toSorted((a, b) => b - a));
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});
