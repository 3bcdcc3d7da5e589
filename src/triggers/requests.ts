/** All that is sent to a model: names and descriptions, a skill's body for its behavior cases, and the prompts. */
import type { ToolRequest } from "../llm/protocol.ts";
import { maskSecrets } from "../util/mask.ts";
import { compareCodePoints } from "../util/text.ts";
import { splitFrontmatter } from "../skill/frontmatter-block.ts";
import type { Fixtures } from "./fixtures.ts";
import { filterListedDecoys } from "./heuristic.ts";
import type { Behavior } from "./suite.ts";

export const SKILL_TOOL = "Skill";

// Offered so that the model can show what it would do. No call is ever carried out.
const DEFAULT_TOOLS = new Map([
  ["Bash", "Runs a shell command."],
  ["Edit", "Replaces text in a file."],
  ["Glob", "Finds files by name."],
  ["Grep", "Searches the text of files."],
  ["Read", "Reads a file."],
  ["WebFetch", "Fetches a web page."],
  ["Write", "Writes a file."],
]);

export function buildTriggerRequest({ skill, decoys }: Fixtures, prompt: string): ToolRequest {
  // In name order, so that the position does not reveal which skill is under test.
  const listing = [skill, ...filterListedDecoys(decoys)]
    .sort((a, b) => compareCodePoints(a.name, b.name))
    .map(({ name, description }) => `- ${name}: ${description.replace(/\s+/g, " ")}`);
  const system = [
    "You are a coding agent. A skill holds instructions for one kind of task.",
    `When one of these fits the user's request, load it with the ${SKILL_TOOL} tool before you do anything else.`,
    "When none fits, say in one sentence how you would start.",
    "",
    ...listing,
  ].join("\n");
  return buildRequest(
    system,
    [{ name: SKILL_TOOL, description: "Loads a skill by its name.", parameter: "skill" }],
    prompt,
  );
}

export function buildBehaviorRequest({ skill }: Fixtures, { prompt, tools }: Behavior): ToolRequest {
  const system = `You are a coding agent. You have loaded the skill ${skill.name}. Follow it.\n\n${splitFrontmatter(skill.text).body}`;
  const offered = [...new Set([...DEFAULT_TOOLS.keys(), ...tools])]
    .sort(compareCodePoints)
    .map((name) => ({ name, description: DEFAULT_TOOLS.get(name), parameter: "input" }));
  return buildRequest(system, offered, prompt);
}

function buildRequest(system: string, tools: ToolRequest["tools"], prompt: string): ToolRequest {
  return { system: maskSecrets(system), tools, prompt: maskSecrets(prompt) };
}
