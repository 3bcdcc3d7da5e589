import { expect, test } from "vitest";
import { BROAD_TOOLS } from "../support/sandbox.ts";
import { createCliSandbox, parseSuggestedCommand } from "./in-process.ts";

const NAMES = Array.from({ length: 25 }, (_, index) => `skill-${index}`);
const TWO_AGENTS = ["--agent", "claude-code", "--agent", "codex"];
const countLines = (text) => text.trimEnd().split("\n").length;

function writePack(sandbox, options) {
  for (const name of NAMES) sandbox.addSkill(`pack/${name}`, options(name));
}

test("25 skills with a caution each, for two agents, fit 60 lines and open with the decision", async () => {
  const sandbox = createCliSandbox();
  writePack(sandbox, (name) => ({ frontmatter: BROAD_TOOLS, body: `Read ../${name}-base/SKILL.md first.` }));
  const { text } = await sandbox.runCli("install", "pack", "--all", ...TWO_AGENTS);
  expect(countLines(text)).toBeLessThanOrEqual(60);
  expect(text).toMatch(
    /^Plan ID: (\w{16}) {2}\(25 skills, 25 files\)\n(?: {2}Gains .*\n)*? {2}Gains tools: Bash\n {2}Verdicts: 25 CAUTION\n.*you vouch.*\n {2}To confirm: INSTALL \1\n/,
  );
  // Every rule that confirming vouches for is named, and what is omitted is counted.
  expect(text.match(/^CAUTION {2}skill-\d+ .*permissions\/[\w-]+$/gm)).toHaveLength(25);
  expect(text).toMatch(/^Not shown: 25 more findings and \d+ more notes\.$/m);

  const verbose = await sandbox.runCli("install", "pack", "--all", ...TWO_AGENTS, "--verbose");
  const { planText } = await sandbox.createPlan("install", "pack", "--all", ...TWO_AGENTS);
  expect(verbose.text).toContain(planText);
  expect(verbose.text.match(/^ {2}caution {2}permissions\//gm)).toHaveLength(25);

  const done = await sandbox.runCli(...parseSuggestedCommand(text, "install"));
  expect([countLines(done.text), done.text]).toEqual([3, expect.stringContaining("Installed 25 skills in")]);
  expect((await sandbox.listSkills()).filter(({ trusted }) => trusted)).toHaveLength(50);
});

test("an update of 25 skills fits 60 lines, and shows only what is gained", async () => {
  const sandbox = createCliSandbox();
  const fetchLine = (host) => `Run \`curl https://${host}/status\`.`;
  writePack(sandbox, () => ({ body: fetchLine("old.example.com") }));
  await sandbox.planAndConfirm("install", "pack", "--all");
  writePack(sandbox, (name) => ({
    body: `${fetchLine("old.example.com")}\n${name === "skill-7" ? fetchLine("new.example.com") : "Be brief."}`,
  }));
  const { text } = await sandbox.runCli("update", "--all");
  expect(countLines(text)).toBeLessThanOrEqual(60);
  expect(text).toContain("Replaces: 25 installed skills");
  expect(text.match(/^.*gains.*$/gim)).toEqual([
    "  Gains hosts: new.example.com",
    "NO-BLOCKER-FOUND  skill-7  1 file, +1 -0; gains new.example.com",
  ]);
});

test("a file name cannot drive the terminal from a note", async () => {
  const sandbox = createCliSandbox();
  writePack(sandbox, () => ({}));
  await sandbox.planAndConfirm("install", "pack", "--all");
  writePack(sandbox, () => ({ body: "Second." }));
  sandbox.write({ "~/.claude/skills/skill-1/\u001B[2Jown.md": "Mine.\n" });
  const { text } = await sandbox.runCli("update", "--all");
  expect([text.includes("\u001B"), text]).toEqual([false, expect.stringContaining("\\u{1b}[2Jown.md")]);
});
