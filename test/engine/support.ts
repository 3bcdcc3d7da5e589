import { assessSkill } from "../../src/engine/index.ts";
import { createExampleContent } from "../../src/engine/rules/examples.ts";

export const CLEAR = "NO-BLOCKER-FOUND";

/** `example` is the text of a SKILL.md, or a map of files. */
export const assessExample = (example, kind) => assessSkill(createExampleContent(example, kind));
export const getVerdict = async (example, kind) => (await assessExample(example, kind)).verdict;
export const createFence = (code, tag = "sh") => `\`\`\`${tag}\n${code}\n\`\`\`\n`;

/** The rules of the findings that are not notes. */
export async function listRuleIds(example, kind) {
  const { findings } = await assessExample(example, kind);
  return findings.filter(({ severity }) => severity !== "note").map(({ rule }) => rule);
}
