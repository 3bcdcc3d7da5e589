import { readFileSync } from "node:fs";
import { RUBRIC } from "../../src/scan/llm/rubric.ts";

/** The auditor's prompt, with the model review's rubric as the body of its Rubric section. */
export function renderAuditorPrompt(): string {
  const prompt = readFileSync(new URL("../../plugin/agents/auditor.md", import.meta.url), "utf8");
  return prompt.replace(/^## Rubric\n.*?^(?=## )/ms, () => `## Rubric\n\n${RUBRIC}\n\n`);
}
