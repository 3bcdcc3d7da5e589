// Trigger suites and snapshots in format 1. These tests drive only the built command.
import { describe, expect, it, onTestFinished } from "vitest";
import { mockMessagesApi } from "../support/released-formats-mocks.ts";
import { loadFixture } from "../support/released-formats.ts";

const SUITE_FILE = "notes.skillcheck.yaml";
const SNAPSHOTS_FILE = "notes.skillcheck.snapshots.json";
const NOTES_TRIGGERS = [
  { prompt: "help with my notes", expect: "load" },
  { prompt: "write a haiku", expect: "skip" },
];

/** Runs the suite against a model that replies with `text` and calls `tools`. */
async function runWithModel(sandbox, text, tools, ...flags) {
  const { requests, close } = await mockMessagesApi(sandbox, () => [
    { type: "text", text },
    ...tools.map((name) => ({ type: "tool_use", id: name, name, input: {} })),
  ]);
  onTestFinished(close);
  const { json } = await sandbox.runJson(["test", "run", SUITE_FILE, "--engine", "claude", "--runs", "1", ...flags]);
  const statuses = json.suites[0].cases.filter(({ kind }) => kind === "behavior").map(({ status }) => status);
  return { requests, statuses };
}

describe("trigger suites", () => {
  it.each([
    {
      args: [SUITE_FILE],
      skill: "notes",
      cases: [...NOTES_TRIGGERS, { prompt: "summarise notes.txt" }, { prompt: "archive notes.txt" }],
    },
    { args: ["queries.json", "--skill", "./skills/notes"], skill: "notes", cases: NOTES_TRIGGERS },
    { args: ["skillcheck"], skill: "calendar", cases: [{ expect: "load" }, { expect: "skip" }] },
  ])("runs every case of $args.0", async ({ args, skill, cases }) => {
    const { json } = await loadFixture("triggers").runJson(["test", "run", ...args]);
    expect(json.suites).toMatchObject([{ skill, path: `skills/${skill}`, cases }]);
  });

  it("sends both forms of decoy to the model", async () => {
    const { requests } = await runWithModel(loadFixture("triggers"), "", []);
    const request = JSON.stringify(requests.find(({ messages }) => messages[0].content[0].text === "write a haiku"));
    expect(request).toContain("Helps with calendar.");
    expect(request).toContain("Takes backups.");
  });
});

describe("snapshots", () => {
  it.each([
    ["A summary.", ["Read", "Bash"], ["passed", "passed"]],
    // The first case requires only Read, so its failure comes from the snapshot.
    ["A summary.", ["Read"], ["failed", "failed"]],
    ["Nothing.", ["Read", "Bash"], ["failed", "failed"]],
  ])("compares the reply %j with calls %j", async (text, tools, expectedStatuses) => {
    const { statuses } = await runWithModel(loadFixture("triggers"), text, tools);
    expect(statuses).toEqual(expectedStatuses);
  });

  it("preserves the snapshot of a failed case through a rewrite", async () => {
    const sandbox = loadFixture("triggers");
    await runWithModel(sandbox, "A summary.", ["Read"], "--update-snapshots");
    const [first, second] = sandbox.getStoredJson(SNAPSHOTS_FILE).snapshots;
    expect(sandbox.readJson(SNAPSHOTS_FILE).snapshots).toEqual([{ ...first, tools: ["Read"] }, second]);
  });
});
