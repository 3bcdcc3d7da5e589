/** Shows what installing the guard will change, for `guard install` and `setup`. */
import { structuredPatch } from "diff";
import type { Agent } from "../guard/agent.ts";
import type { InstallPlan } from "../guard/install.ts";
import type { FileChange } from "../guard/setup/installation.ts";
import type { ShimPlan } from "../guard/setup/shims.ts";
import { joinLines, joinParagraphs } from "../report/text.ts";
import { escapeLine } from "../util/escape.ts";
import { maskSecrets } from "../util/mask.ts";
import { colorize } from "./output.ts";

/** A plan that only refreshes the guard's own copy needs no confirmation. */
export function changesUserFiles({ changes, shim }: InstallPlan): boolean {
  return (
    changes.length > 0 || (shim !== undefined && (shim.isNew || shim.pathEdits.some(({ isWritable }) => isWritable)))
  );
}

export function renderInstallPlans(plans: readonly InstallPlan[]): string {
  return joinParagraphs([...plans.map(renderPlan), renderPathEdits(plans)]);
}

function renderPlan({ agent, changes, steps, shim }: InstallPlan): string {
  return joinLines([
    colorize("bold", agent.label),
    ...(changes.length === 0 ? ["Its settings need no change."] : changes.map(renderChange)),
    ...steps.map((step) => `The guard will ${escapeLine(step)}.`),
    shim && renderShim(agent, shim),
  ]);
}

function renderShim({ program }: Agent, { file }: ShimPlan): string {
  return `The shim ${escapeLine(file)} will keep a project from disabling the guard for \`${program}\`.`;
}

/** All shims share one directory, so each startup file is shown once. */
function renderPathEdits(plans: readonly InstallPlan[]): string {
  const edits = plans.find(({ shim }) => shim)?.shim?.pathEdits ?? [];
  if (edits.length === 0) return "";
  return joinLines([
    colorize("bold", "PATH for the shims (to skip them: --no-shim)"),
    ...edits.flatMap(({ file, line, isWritable }) => [
      isWritable ? `Append to ${escapeLine(file)}:` : `${escapeLine(file)} is read-only. Add this line yourself:`,
      colorize("green", `+${escapeLine(line)}`),
    ]),
  ]);
}

/** Puts each hook on one line, which keeps the diff short. */
function collapseHooks(text: string): string {
  return text.replace(
    /\{\s{1,40}"(?:type|name)": "(?:command|skilltrust-guard)",[\s\S]{1,4000}?\n[ \t]{0,40}\}/g,
    (hook) =>
      hook
        .split("\n")
        .map((line) => line.trim())
        .join(" "),
  );
}

function renderChange({ file, before, after, isGenerated }: FileChange): string {
  if (isGenerated) return `Write a plugin to ${escapeLine(file)}`;
  // Without context lines, the diff shows none of the user's other settings, which may include keys.
  const { hunks } = structuredPatch("", "", collapseHooks(before), collapseHooks(after), "", "", { context: 0 });
  const changed = hunks.flatMap((hunk) => hunk.lines).filter((line) => !line.startsWith("\\"));
  return joinLines([
    `${before === "" ? "Create" : "Change"} ${escapeLine(file)}:`,
    ...changed.map((line) => colorize(line.startsWith("+") ? "green" : "red", escapeLine(maskSecrets(line.trimEnd())))),
  ]);
}
