import { appendFileSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { hostname, userInfo } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import {
  appendAuditEvents,
  findAuditLogError,
  MAX_ROTATED_BYTES,
  ROTATION_BYTES,
} from "../../src/storage/audit-log.ts";
import { createSandbox, ROOT } from "../support/sandbox.ts";
import { getLogDirectory, readAuditLog } from "./support.ts";

const EVENT = { event: "load", agent: "codex", hash: null, reason: "test" } as const;
const getCurrentFile = (sandbox) => join(getLogDirectory(sandbox), "current.jsonl");

test("writes one private line for each event, with the machine, the user and the time", () => {
  const sandbox = createSandbox();
  appendAuditEvents(sandbox.environment, [EVENT, { ...EVENT, path: "a\nb\u009b\u202e", name: "x".repeat(5000) }]);
  const [first, second] = readAuditLog(sandbox);
  expect(first).toMatchObject({ ...EVENT, machine: hostname(), user: userInfo().username });
  expect(Date.now() - Date.parse(first.time)).toBeLessThan(60_000);
  expect(second).toMatchObject({ path: "a\nb\u009b\u202e", name: "x".repeat(1024) });
  expect(readFileSync(getCurrentFile(sandbox), "utf8")).toMatch(/^(?:[\x20-\x7E]+\n){2}$/);
  expect(statSync(getCurrentFile(sandbox)).mode & 0o777).toBe(0o600);
  expect(statSync(getLogDirectory(sandbox)).mode & 0o777).toBe(0o700);
});

test("starts a new line after a truncated one", () => {
  const sandbox = createSandbox();
  appendAuditEvents(sandbox.environment, [EVENT]);
  appendFileSync(getCurrentFile(sandbox), '{"format":1,"ti');
  appendAuditEvents(sandbox.environment, [EVENT]);
  expect(JSON.parse(readFileSync(getCurrentFile(sandbox), "utf8").split("\n")[2])).toMatchObject(EVENT);
});

test("stays within its size limit, and deletes only its own oldest files", () => {
  const sandbox = createSandbox();
  const directory = getLogDirectory(sandbox);
  sandbox.write({ [join(directory, "collector.offset")]: "0" });
  const appendBatch = (name) =>
    appendAuditEvents(sandbox.environment, Array(1000).fill({ ...EVENT, name, path: "p".repeat(1000) }));
  for (let index = 0; index < 45; index++) appendBatch(`batch-${index}.`);
  const texts = readdirSync(directory).map((name) => readFileSync(join(directory, name), "latin1"));
  const totalBytes = texts.reduce((sum, { length }) => sum + length, 0);
  expect(totalBytes).toBeLessThanOrEqual(MAX_ROTATED_BYTES + ROTATION_BYTES);
  expect(totalBytes).toBeGreaterThan(MAX_ROTATED_BYTES - 2 * ROTATION_BYTES);
  const hasText = (expected) => texts.some((text) => text.includes(expected));
  expect([hasText("batch-0."), hasText("batch-30."), hasText("batch-44.")]).toEqual([false, true, true]);
  expect(readdirSync(directory)).toContain("collector.offset");
});

test("concurrent processes lose and interleave no line, across rotations", async () => {
  const sandbox = createSandbox();
  const script = `
    const { appendAuditEvents } = await import(${JSON.stringify(join(ROOT, "src/storage/audit-log.ts"))});
    for (let index = 0; index < 2500; index++)
      appendAuditEvents({ dataDir: process.argv[1] }, [
        { ...${JSON.stringify(EVENT)}, name: process.pid + "-" + index, path: "p".repeat(1000) },
      ]);`;
  await Promise.all(
    Array.from({ length: 4 }, () =>
      execa(process.execPath, ["--input-type=module", "-e", script, sandbox.environment.dataDir]),
    ),
  );
  expect(readdirSync(getLogDirectory(sandbox)).length).toBeGreaterThan(2);
  expect(new Set(readAuditLog(sandbox).map(({ name }) => name)).size).toBe(10_000);
});

test("neither follows a link nor blocks on a FIFO", async () => {
  const linked = createSandbox();
  linked.write({ target: "unchanged" });
  mkdirSync(getLogDirectory(linked), { recursive: true });
  symlinkSync(linked.path("target"), getCurrentFile(linked));
  appendAuditEvents(linked.environment, [EVENT]);
  expect(readFileSync(linked.path("target"), "utf8")).toBe("unchanged");
  expect(findAuditLogError(linked.environment)).toMatchObject({ code: "ELOOP" });

  const piped = createSandbox();
  mkdirSync(getLogDirectory(piped), { recursive: true });
  await execa("mkfifo", [getCurrentFile(piped)]);
  expect(() => appendAuditEvents(piped.environment, Array(1000).fill(EVENT))).not.toThrow();
});
