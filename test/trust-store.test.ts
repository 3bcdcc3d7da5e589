import { readFileSync, writeFileSync } from "node:fs";
import { execa } from "execa";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { mergeScans } from "../src/skill-scan.ts";
import { VERDICTS } from "../src/skill/assessment.ts";
import { sha256 } from "../src/storage/sha256.ts";
import { openRecord, readRecord, updateRecord } from "../src/trust-store.ts";
import { createEntryLookup, findEntry, formatRecord, parseRecord } from "../src/trust/record-text.ts";
import { CLI, createSandbox, interruptWrite, NO_COVERAGE } from "./support/sandbox.ts";

const AT = "2027-01-02T00:00:00.000Z";
const createKey = (seed) => `sha256:${sha256(String(seed))}`;
const cleared = { name: "x", scans: { builtin: { verdict: "NO-BLOCKER-FOUND", rules: 1, at: AT } } };
const createRecord = (size) => new Map(Array.from({ length: size }, (_, index) => [createKey(index), cleared]));

// Text that imitates the record's own layout.
const text = fc.oneof(
  fc.string({ unit: "grapheme" }),
  fc.constantFrom(`\n      "${createKey(1)}": {`, "\n      }", `"${createKey(1)}":`, '    "a": {}'),
);
const attribution = fc.record({ by: text, at: fc.constant(AT), reason: text }, { requiredKeys: ["by", "at"] });
const scan = fc.record({
  verdict: fc.constantFrom(...VERDICTS),
  at: fc.constant(AT),
  blockers: fc.array(text, { maxLength: 2 }),
});
const entry = fc.record(
  { name: text, scans: fc.record({ builtin: scan }), vouch: attribution, block: attribution },
  { requiredKeys: ["name"] },
);
const key = fc.oneof(
  fc.nat(40).map(createKey),
  fc.nat(40).map((seed) => `identity:${sha256(`identity ${seed}`)}`),
);
const entries = fc.array(fc.tuple(key, entry), { maxLength: 25 }).map((pairs) => new Map(pairs));
const seeded = { seed: 20270102, numRuns: 100 };

describe("the record's text", () => {
  test("reads back whole, whatever order it was built in", async () => {
    await fc.assert(
      fc.property(entries, (written) => {
        expect(parseRecord(formatRecord(written))).toEqual(written);
        expect(formatRecord(new Map([...written].reverse()))).toBe(formatRecord(written));
      }),
      seeded,
    );
  });

  test("gives a search the same answer as a full parse", async () => {
    await fc.assert(
      fc.property(entries, key, (written, other) => {
        const bytes = Buffer.from(formatRecord(written));
        for (const each of [...written.keys(), other]) {
          expect([findEntry(bytes, each), createEntryLookup(bytes)(each)]).toEqual([
            written.get(each),
            written.get(each),
          ]);
        }
      }),
      seeded,
    );
  });

  test("is damaged when cut short anywhere", async () => {
    const whole = formatRecord(createRecord(3)).trimEnd();
    await fc.assert(
      fc.property(fc.nat(whole.length - 1), (length) => {
        expect(() => parseRecord(whole.slice(0, length))).toThrow(expect.objectContaining({ code: "record-damaged" }));
      }),
      seeded,
    );
  });

  test("opens a record of format 1, as released", () => {
    const stored = readFileSync(new URL("fixtures/record-format-1.json", import.meta.url), "utf8");
    const opened = parseRecord(stored);
    expect([...opened.values()].map((each) => Object.keys(each).join())).toEqual([
      "name,block",
      "name,scans,vouch,accepted,source",
    ]);
    expect(JSON.parse(formatRecord(opened))).toEqual(JSON.parse(stored));
  });
});

describe("a verdict in an entry", () => {
  const scanned = (verdict, rules) => ({ builtin: { verdict, rules, at: "2027-02-02T00:00:00.000Z" } });

  test("is not rewritten when it says nothing new", () => {
    expect(mergeScans(cleared, "y", scanned("NO-BLOCKER-FOUND", 1))).toBe(cleared);
  });

  test("is replaced by newer rules, and never by older ones", () => {
    const newer = mergeScans(cleared, "x", scanned("REJECT", 2));
    expect(newer.scans.builtin.verdict).toBe("REJECT");
    expect(mergeScans(newer, "x", scanned("NO-BLOCKER-FOUND", 1))).toBe(newer);
  });

  test("keeps a blocker that a later run failed to read", () => {
    const rejected = mergeScans(undefined, "x", scanned("REJECT", 1));
    expect(mergeScans(rejected, "x", scanned("INCOMPLETE", 1))).toBe(rejected);
  });
});

describe("the record on disk", () => {
  const whole = formatRecord(createRecord(1));
  const damages = {
    "is empty": "",
    "is not JSON": whole.slice(0, 100),
    "merge conflict": `<<<<<<< ours\n${whole}`,
    "newer than this skilltrust": whole.replace('"format": 1', '"format": 2'),
    "is not valid": whole.replace("NO-BLOCKER-FOUND", "SAFE"),
    "unknown key, future": whole.replace('"name"', '"future": 1, "name"'),
    "one hash twice": whole.replace(`"${createKey(0)}"`, `"${createKey(0)}": {"name": "x"}, $&`),
  };

  test.each(Object.entries(damages))(
    "that is damaged (%s) trusts nothing and is never overwritten",
    async (cause, damaged) => {
      const sandbox = createSandbox();
      sandbox.write({ [sandbox.environment.recordFile]: damaged });
      const record = { file: sandbox.environment.recordFile };
      expect(openRecord(record).damage).toContain(cause);
      await expect(updateRecord(record, (all) => all.clear())).rejects.toThrow(cause);
      expect(readFileSync(record.file, "utf8")).toBe(damaged);
    },
  );

  test("that is damaged makes every command exit 2, with the remedy", async () => {
    const sandbox = createSandbox();
    sandbox.addSkill(".claude/skills/a");
    await sandbox.run(["scan"]);
    writeFileSync(sandbox.environment.recordFile, "{");
    for (const args of [["scan"], ["trust", "a", "--yes"], ["block", "a"], ["forget", "a"]]) {
      expect(await sandbox.run(args)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("move it aside") });
    }
    expect(await sandbox.runJson(["list"])).toMatchObject({ exitCode: 2, json: { skills: [{ trusted: false }] } });
    expect(readFileSync(sandbox.environment.recordFile, "utf8")).toBe("{");
  });

  test("is validated again after any change, even one that keeps its size", async () => {
    const { environment } = createSandbox();
    const record = { file: environment.recordFile, cacheDir: environment.cacheDir };
    await updateRecord(record, (all) =>
      all.set(createKey(0), cleared).set(createKey(1), { ...cleared, name: "other" }),
    );
    expect(openRecord(record).getEntry(createKey(0))).toEqual(cleared);
    writeFileSync(record.file, readFileSync(record.file, "utf8").replace('"other"', "'other'"));
    expect(openRecord(record).damage).toContain("not JSON");
  });

  test("opens with a byte-order mark and CRLF", () => {
    const sandbox = createSandbox();
    sandbox.write({ "r.json": `\uFEFF${whole.replaceAll("\n", "\r\n")}` });
    const record = { file: sandbox.path("r.json"), cacheDir: sandbox.environment.cacheDir };
    expect([openRecord(record), openRecord(record)].map((reader) => reader.getEntry(createKey(0)))).toEqual([
      cleared,
      cleared,
    ]);
  });

  test("loses no entry to 20 writers at once, even beside a killed writer's lock file", async () => {
    const sandbox = createSandbox();
    sandbox.write({ [`${sandbox.environment.recordFile}.write-lock`]: "" });
    const names = Array.from({ length: 20 }, (_, index) => `s${index}`);
    const runs = await Promise.all(names.map((name) => sandbox.run(["scan", sandbox.addSkill(name)])));
    expect(runs.map(({ exitCode }) => exitCode)).toEqual(Array(20).fill(0));
    expect([...readRecord(sandbox.environment.recordFile).values()].map(({ name }) => name).sort()).toEqual(
      names.sort(),
    );
  });

  test.each([
    ["half-written", 5000],
    ["before-rename", 5000],
    ["after-rename", 5002],
  ])("is whole after a kill at the step %s, and the next run works", async (step, expectedSize) => {
    const sandbox = createSandbox();
    const file = sandbox.environment.recordFile;
    sandbox.write({ [file]: formatRecord(createRecord(5000)) });
    sandbox.addSkill("a");
    const env = interruptWrite(sandbox, step, "SIGKILL");
    const { signal } = await sandbox.run(["block", "./a"], { env });
    expect([signal, readFileSync(env.INTERRUPT_MARKER, "utf8")]).toEqual(["SIGKILL", step]);
    expect(readRecord(file).size).toBe(expectedSize);
    expect((await sandbox.run(["block", "./a"])).exitCode).toBe(0);
    expect(readRecord(file).size).toBe(5002);
  });

  test.skipIf(process.platform === "win32")("is the old one when there is no room for the new", async () => {
    const sandbox = createSandbox();
    const old = formatRecord(createRecord(200));
    sandbox.write({ [sandbox.environment.recordFile]: old });
    sandbox.addSkill("a");
    const options = { cwd: sandbox.project, env: { ...sandbox.env, ...NO_COVERAGE }, extendEnv: false, reject: false };
    const sizeLimited = await execa(
      "sh",
      ["-c", 'ulimit -f 16; exec "$@"', "sh", process.execPath, CLI, "scan", "a"],
      options,
    );
    expect(sizeLimited).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("could not write") });
    expect(readFileSync(sandbox.environment.recordFile, "utf8")).toBe(old);
    expect((await sandbox.run(["scan", "a"])).exitCode).toBe(0);
  });
});
