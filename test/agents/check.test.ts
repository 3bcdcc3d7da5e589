// Compares what `check` says of each agent with what the real agent lists to its model.
import { expect, test } from "vitest";
import { checkFile, DEFAULT_POLICY } from "../../src/check/index.ts";
import { TARGETS } from "../../src/check/targets.ts";
import { portableSha256 } from "../../src/util/sha256.ts";
import { claudeDriver } from "./claude-code/driver.ts";
import { codexDriver } from "./codex/driver.ts";
import { geminiDriver } from "./gemini-cli/driver.ts";
import { copilotDriver } from "./github-copilot/driver.ts";
import { version1Driver, version2Driver } from "./opencode/driver.ts";
import { piDriver } from "./pi/driver.ts";
import { createAgentSandbox, installAgent } from "./support/sandbox.ts";

const createSkillFile = (yaml) => `---\n${yaml}\n---\nBody.\n`;
const VALID = "name: ID\ndescription: About ID";

/** `ID` becomes a marker, which the agent sends only if it lists the skill. */
const VARIANTS = {
  crlf: createSkillFile(VALID).replaceAll("\n", "\r\n"),
  bom: `\uFEFF${createSkillFile(VALID)}`,
  absent: "About ID\n",
  unclosed: `---\n${VALID}\n\nBody.\n`,
  misplaced: `\n${createSkillFile(VALID)}`,
  lowercase: createSkillFile(VALID),
  noname: createSkillFile("description: About ID"),
  longname: createSkillFile(`name: ID${"a".repeat(64)}\ndescription: About ID`),
  unicodename: createSkillFile("name: ID-技能\ndescription: About ID"),
  numbername: createSkillFile("name: 12345\ndescription: About ID"),
  nodescription: createSkillFile("name: ID"),
  emptydescription: createSkillFile('name: ID\ndescription: ""'),
  numberdescription: createSkillFile("name: ID\ndescription: 12345"),
  listdescription: createSkillFile("name: ID\ndescription: [a]"),
  longdescription: createSkillFile(VALID + " x".repeat(520)),
  colon: createSkillFile(`${VALID}: more`),
  unindented: createSkillFile(`${VALID}\nmore`),
  duplicate: createSkillFile(`${VALID}\nlicense: a\nlicense: b`),
  twolists: createSkillFile(`${VALID}\nargument-hint: [a] [b]`),
  listhint: createSkillFile(`${VALID}\nargument-hint: [a]`),
  tab: createSkillFile(`${VALID}\nmetadata:\n\ta: b`),
  textmetadata: createSkillFile(`${VALID}\nmetadata: text`),
};

// Other systems usually have a case-insensitive file system, which changes the result for `lowercase`.
test.runIf(process.platform === "linux").each([
  ["claude-code", ".claude", claudeDriver],
  ["codex", ".agents", codexDriver],
  ["gemini-cli", ".gemini", geminiDriver],
  ["github-copilot", ".copilot", copilotDriver],
  ["opencode", ".agents", version1Driver],
  ["pi", ".agents", piDriver],
  // opencode 2 names a skill by its directory.
  ["opencode", ".agents", version2Driver, ["noname"]],
])("%s skips exactly the skills that check says it skips: %#", async (target, directory, driver, exceptions = []) => {
  await installAgent(driver);
  const sandbox = await createAgentSandbox(driver);
  const variants = Object.keys(VARIANTS).filter((variant) => !exceptions.includes(variant));
  const predicted = variants.filter((variant) => {
    const directoryName = `z${variant}z`;
    const fileName = variant === "lowercase" ? "skill.md" : "SKILL.md";
    const bytes = Buffer.from(VARIANTS[variant].replaceAll("ID", directoryName));
    sandbox.write({ [`~/${directory}/skills/${directoryName}/${fileName}`]: bytes });
    const { agentNotes } = checkFile(
      { path: fileName, fileName, directoryName, bytes },
      DEFAULT_POLICY,
      portableSha256,
    );
    return agentNotes.some(({ effect, agents }) => effect === "skips" && agents.includes(TARGETS[target]));
  });
  const { sent } = await sandbox.sendPrompt("hello");
  expect(sent).toContain("zcrlfz");
  expect(variants.filter((variant) => !sent.includes(`z${variant}z`))).toEqual(predicted);
});
