/** Reads the prompts that the authors of microsoft/GitHub-Copilot-for-Azure labelled. Their tests are parsed, never run. */
import { execFileSync } from "node:child_process";
import { parseSync, Visitor, type ESTree } from "rolldown/utils";

const COMMIT = "ce00d3280a";

export interface LabeledSkill {
  readonly directoryName: string;
  readonly text: string;
  /** Whether each prompt should load it. */
  readonly prompts: ReadonlyMap<string, boolean>;
  /** Every other skill, in name order, was kept out of tuning. */
  readonly heldOut: boolean;
}

export function readLabeledSkills(clone: string): LabeledSkill[] {
  const git = (...args: string[]): string => execFileSync("git", ["-C", clone, ...args], { encoding: "utf8" });
  const files = git("ls-tree", "-r", "--name-only", COMMIT).split("\n");
  const bySkill = new Map<string, Map<string, boolean>>();
  for (const file of files.filter((file) => /^tests\/[^_].*\/triggers\.test\.ts$/.test(file))) {
    const source = git("show", `${COMMIT}:${file}`);
    const name = /const SKILL_NAME =\s*"([^"]+)"/.exec(source)?.[1];
    const entry = files.find((file) => file.startsWith("plugin/skills/") && file.endsWith(`/${name}/SKILL.md`));
    if (!entry) throw new Error(`${file} tests a skill that is not in the repository`);
    bySkill.set(entry, new Map([...(bySkill.get(entry) ?? []), ...readLabels(source)]));
  }
  return [...bySkill.keys()].sort().map((entry, index) => ({
    directoryName: entry.split("/").at(-2) ?? "",
    text: git("show", `${COMMIT}:${entry}`),
    prompts: bySkill.get(entry) ?? new Map(),
    heldOut: index % 2 === 1,
  }));
}

/** From each `test.each(prompts)(title, body)` whose body expects `triggered` to be true or false. */
function readLabels(source: string): [string, boolean][] {
  const arrays = new Map<string, string[]>();
  const labels: [string, boolean][] = [];
  const readStrings = (node: ESTree.Node | null | undefined): string[] => {
    if (node?.type === "Literal") return typeof node.value === "string" ? [node.value] : [];
    if (node?.type === "TemplateLiteral")
      return node.expressions.length === 0 ? [node.quasis[0]?.value.cooked ?? ""] : [];
    if (node?.type === "Identifier") return arrays.get(node.name) ?? [];
    if (node?.type === "SpreadElement") return readStrings(node.argument);
    return node?.type === "ArrayExpression" ? node.elements.flatMap(readStrings) : [];
  };
  const getText = ({ start, end }: ESTree.Node): string => source.slice(start, end);
  new Visitor({
    VariableDeclarator({ id, init }) {
      if (id.type === "Identifier") arrays.set(id.name, readStrings(init));
    },
    CallExpression(call) {
      const { callee } = call;
      if (callee.type !== "CallExpression" || getText(callee.callee) !== "test.each") return;
      const expected = /triggered\)\.toBe\((true|false)\)/.exec(getText(call))?.[1];
      if (expected) for (const prompt of readStrings(callee.arguments[0])) labels.push([prompt, expected === "true"]);
    },
  }).visit(parseSync("triggers.test.ts", source).program);
  return labels;
}
