/** Warns of what keeps a planned skill from working: a missing sibling skill, or a file that an agent skips. */
import { dirname, join, posix } from "node:path";
import { listAgentNotes } from "../check/agents.ts";
import { findEntryFile, getEntryText, type SkillContent } from "../skill/content.ts";
import { readMetadata } from "../skill/metadata.ts";
import { isSkillFileName } from "../skill/skill-file.ts";
import { pathExists } from "../storage/copy.ts";
import type { Environment } from "../storage/environment.ts";
import { decodeText } from "../util/decode.ts";
import { quoteShellPath } from "../util/escape.ts";
import type { InstallStep } from "./plan.ts";
import { formatSource } from "./source.ts";

const PARENT_REFERENCE = /(?<![\w./-])(?:\.\.\/){1,8}\w[\w.-]{0,127}(?:\/[\w./-]{0,256})?/g;

export function addPlanNotes(environment: Environment, steps: readonly InstallStep[]): InstallStep[] {
  const destinations = new Set(steps.map(({ destination }) => destination));
  const isInstalled = (path: string): boolean => destinations.has(path) || pathExists(path);
  return steps.map((step) => ({
    ...step,
    notes: [
      ...(step.notes ?? []),
      ...listSkipNotes(step.content),
      ...listRequiredSiblings(step)
        .filter((name) => !isInstalled(join(dirname(step.destination), name)))
        .map((name) => describeMissingSibling(environment, step, name)),
    ],
  }));
}

function listSkipNotes(content: SkillContent): string[] {
  const { path: fileName = "", bytes = new Uint8Array() } = findEntryFile(content) ?? {};
  return listAgentNotes(readMetadata(getEntryText(content)), { fileName, bytes })
    .filter(({ effect }) => effect === "skips")
    .map(({ message }) => message);
}

/** Code samples are full of `../` paths, so one counts only if it leads to a SKILL.md or into a skill of the source. */
function listRequiredSiblings({ content, source, siblingNames = [] }: InstallStep): string[] {
  const names = new Set<string>();
  for (const { path, bytes } of content.files) {
    if (!bytes || !Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes("../")) continue;
    for (const [reference] of decodeText(bytes).matchAll(PARENT_REFERENCE)) {
      const target = posix.join(posix.dirname(path), reference.replace(/(?<!\.)\.+$/, ""));
      const [parent, name = "", child = ""] = target.split("/");
      if (parent === ".." && name !== ".." && (siblingNames.includes(name) || isSkillFileName(child))) names.add(name);
    }
  }
  names.delete(posix.basename(source.path ?? ""));
  return [...names];
}

function describeMissingSibling(environment: Environment, { source, siblingNames }: InstallStep, name: string): string {
  const problem = `needs ../${name}, which is not installed`;
  if (source.path === undefined) return problem;
  if (siblingNames?.includes(name) === false) return `${problem}, and is missing from the source`;
  if (siblingNames) return `${problem}. To install it too: --skill ${name}`;
  const sibling = formatSource(environment, { ...source, path: posix.join(source.path, "..", name) });
  return `${problem}. If the source has it: skilltrust install ${quoteShellPath(sibling)}`;
}
