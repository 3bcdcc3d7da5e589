import type { HeldUpdate, ScannedChanges } from "../trust/automatic-scan.ts";
import { escapeLine, quoteShellPath } from "../util/escape.ts";
import { joinLines, renderNextStep, renderSkill, type TextOptions } from "./text.ts";

export function renderChanges({ skills, held }: ScannedChanges, options: TextOptions): string {
  return joinLines([
    ...skills.flatMap((skill) => [renderSkill(skill, options), renderNextStep(skill, options)]),
    ...held.map((update) => renderHeldUpdate(update, options)),
  ]);
}

function renderHeldUpdate(
  { name, path, gained, isNew }: HeldUpdate,
  { colorize, recordFlags = "" }: TextOptions,
): string {
  const renderGainedItems = (label: string, items: readonly string[]): string | false =>
    items.length > 0 && `  new ${label}: ${escapeLine(items.join(", "))}`;
  return joinLines([
    `${colorize("yellow", "WAITING")}  ${colorize("bold", escapeLine(name))}  ${colorize("dim", escapeLine(path))}`,
    renderGainedItems("capabilities", gained.capabilities),
    renderGainedItems("hosts", gained.hosts),
    renderGainedItems("tools", gained.tools),
    !isNew && `  To see the change: skilltrust diff ${quoteShellPath(path)}`,
    `  To scan it yourself: skilltrust scan ${quoteShellPath(path)}${recordFlags}`,
  ]);
}
