/** Checks a tool call, according to the effect that the agent's profile gives the tool. */
import { statSync } from "node:fs";
import { SkilltrustError } from "../../util/errors.ts";
import { ignoreErrors } from "../../util/ignore-errors.ts";
import type { Tool } from "../agent-profile.ts";
import type { FileAccess, Search } from "./access-model.ts";
import type { HookContext } from "./context.ts";
import type { Refusal } from "./file-access.ts";
import { listNestedProjects } from "./inventory.ts";
import { expandGlob, resolvePhysically } from "./paths.ts";

export type ToolInput = Readonly<Record<string, unknown>>;

/** `bypassesFilter`: the output of this call will not pass through `filterToolOutput`. */
export async function refuseToolCall(
  context: HookContext,
  toolName: string,
  input: ToolInput,
  { bypassesFilter = false } = {},
): Promise<Refusal | undefined> {
  const tool = findTool(context, toolName);
  if (!tool) return undefined;
  if (tool.effect === "load") {
    const [name] = getStrings(input, tool.keys);
    if (name === undefined) throw new SkilltrustError("guard-input", "the tool input has no skill name");
    const reason = await context.refuseName(name);
    return reason === undefined ? undefined : { kind: "deny", reason };
  }
  const access = await getFileAccess(context, tool, input);
  const written = tool.effect === "write" ? access.writes : [];
  recordNestedProjects(context, [access.reads ?? [], access.opens ?? [], written ?? []].flat());
  const { refuseAccess } = await import("./file-access.ts");
  return refuseAccess(context, access, !bypassesFilter && isOutputFiltered(context, tool));
}

function isOutputFiltered({ agent }: HookContext, { effect, bypassesFilter }: Tool): boolean {
  return agent.filtersToolOutput === true && !bypassesFilter && (effect === "search" || effect === "shell");
}

/** Returns `output` without the text that the agent may not read. An agent calls it after a tool has run. */
export async function filterToolOutput(
  context: HookContext,
  toolName: string,
  input: ToolInput,
  output: string,
): Promise<string> {
  const tool = findTool(context, toolName);
  if (!tool || tool.effect === "load") return output;
  const { searches = [], reads = [], opens = [] } = await getFileAccess(context, tool, input);
  const { savedOutputPattern } = context.agent;
  const readsSavedOutput = [...reads, ...opens].some((path) => savedOutputPattern?.test(path));
  return filterSearchOutput(context, readsSavedOutput ? [...searches, createGlobalSearch(context)] : searches, output);
}

/** For text of unknown origin, such as the output of a plugin's hook. */
export function filterText(context: HookContext, text: string): Promise<string> {
  return filterSearchOutput(context, [{ ...createGlobalSearch(context), ignoresNestedSkills: true }], text);
}

/** With `followsLinks`, a search reaches every skill. */
function createGlobalSearch({ environment: { cwd } }: HookContext): Search {
  return { roots: [cwd], cwd, followsLinks: true, use: "unknown" };
}

async function filterSearchOutput(context: HookContext, searches: readonly Search[], output: string): Promise<string> {
  if (searches.length === 0 || output === "") return output;
  const filtered = await (await import("./tool-output.ts")).removeProtectedLines(context, searches, output);
  if (filtered !== output)
    context.audit.addRefusal("output-filtered", "lines of an untrusted skill were removed from a tool's output");
  return filtered;
}

function findTool({ agent: { tools } }: HookContext, name: string): Tool | undefined {
  return Object.hasOwn(tools, name) ? tools[name] : undefined;
}

function getStrings(input: ToolInput, keys: readonly string[]): string[] {
  return keys.flatMap((key) => input[key]).filter((value) => typeof value === "string");
}

async function getFileAccess(context: HookContext, tool: Tool, input: ToolInput): Promise<FileAccess> {
  const { effect, keys, directoryKey } = tool;
  const values = getStrings(input, keys);
  const { cwd } = context;
  const expandHome = (path: string): string => path.replace(/^~(?=[\\/]|$)/, () => context.environment.home);
  const resolvePath = (path: string): string => resolvePhysically(cwd, expandHome(path));
  if (effect === "shell") {
    const { analyzeShellCommand } = await import("./shell/analyze.ts");
    const script = tool.usesBackslashPaths ? values.join(" ").replaceAll("\\", "/") : values.join(" ");
    const [directory = "."] = getStrings(input, directoryKey === undefined ? [] : [directoryKey]);
    return analyzeShellCommand(script, resolvePath(directory), context.environment);
  }
  if (effect === "patch") {
    const headers = values.join("\n").matchAll(/^\*\*\* (?:\w+ File|Move to): (.+)$/gm);
    return { writes: [...headers].map(([, file = ""]) => resolvePath(file.trim())) };
  }
  const paths = values.map(resolvePath);
  if (effect === "write") return { writes: paths };
  if (effect === "search") {
    const roots = paths.length > 0 ? paths : [cwd];
    const [pattern] = getStrings(input, ["pattern"]);
    return { reads: roots, searches: [{ roots, cwd, pattern, use: "lines" }] };
  }
  // Some read tools take globs.
  const directories = tool.readsDirectories
    ? paths.filter((path) => ignoreErrors(() => statSync(path).isDirectory()))
    : [];
  const globs = [
    ...values.map((value) => expandGlob(cwd, expandHome(value), true)),
    ...directories.map((directory) => expandGlob(directory, "**", true)),
  ];
  return {
    reads: [...paths, ...globs.flatMap((glob) => glob.paths)],
    writes: effect === "edit" ? paths : [],
    searches: globs.flatMap(({ scope }) => (scope ? { ...scope, use: "lines" as const } : [])),
  };
}

function recordNestedProjects(context: HookContext, paths: readonly string[]): void {
  const { nestedSkillDirectory } = context.agent;
  if (nestedSkillDirectory === undefined) return;
  const directories = [...new Set(paths)].flatMap((path) =>
    listNestedProjects(path, context.environment.cwd, nestedSkillDirectory),
  );
  context.conversation.append({ folders: [...new Set(directories)] });
}
