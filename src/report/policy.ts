import type { CheckedPolicy, PolicyChange, PolicyDiff } from "../trust/policy-report.ts";
import { escapeLine } from "../util/escape.ts";
import { formatCount } from "../util/text.ts";
import type { Colorize } from "./color.ts";
import { joinLines, joinParagraphs } from "./text.ts";

const MAX_ITEMS_SHOWN = 10;
const ENTRY_WIDTH = 17;

export function renderPolicy({ file, entries, warnings }: CheckedPolicy, colorize: Colorize): string {
  const { deny, allow, require, rules, shared } = entries;
  const overrides = Object.entries(rules?.overrides ?? {});
  const rows: (readonly [entry: string, items: readonly string[] | string | null | undefined])[] = [
    ...Object.entries(deny ?? {}).map(([list, items]) => [`deny.${list}`, items] as const),
    ["allow.sources", allow && (allow.sources?.length ? allow.sources : "none")],
    ["require.engines", require?.engines],
    ["require.signers", require?.signers],
    ["rules.packs", rules?.packs],
    ...overrides.map(([id, { severity, reason }]) => ["rules.overrides", `${id}: ${severity} (${reason})`] as const),
    ["shared", shared],
  ];
  const lines = rows.flatMap(([entry, items]) =>
    items?.length ? `  ${entry.padEnd(ENTRY_WIDTH)}${escapeLine(formatItems([items].flat()))}` : [],
  );
  return joinLines([
    `${colorize("bold", escapeLine(file))} is valid${lines.length === 0 ? ", and has no entries" : ""}.`,
    ...lines,
    ...renderWarnings(warnings, colorize),
  ]);
}

function formatItems(items: readonly string[]): string {
  const omittedCount = items.length - MAX_ITEMS_SHOWN;
  return items.slice(0, MAX_ITEMS_SHOWN).join(", ") + (omittedCount > 0 ? `, and ${omittedCount} more` : "");
}

function renderWarnings(warnings: readonly string[], colorize: Colorize): string[] {
  return warnings.map((warning) => colorize("yellow", `Warning: ${escapeLine(warning)}`));
}

export function renderPolicyDiff(
  { changes, skillCount, rescanCount, warnings }: PolicyDiff,
  colorize: Colorize,
): string {
  const withheld = changes.filter(({ before, after }) => before.trusted && !after.trusted);
  const trusted = changes.filter(({ after }) => after.trusted);
  const others = changes.filter(({ before, after }) => !before.trusted && !after.trusted);
  const renderChange = ({ name, path, machine, user, after }: PolicyChange): string[] => [
    `  ${colorize("bold", escapeLine(name))}  ${colorize("dim", escapeLine(machine === undefined ? path : `${user}@${machine}: ${path}`))}`,
    `    ${escapeLine(after.reason)}`,
  ];
  const renderGroup = (heading: string, group: readonly PolicyChange[]): string =>
    group.length === 0 ? "" : joinLines([heading, ...group.flatMap(renderChange)]);
  return joinParagraphs([
    renderGroup(colorize("red", "Would stop loading:"), withheld),
    renderGroup(colorize("green", "Would start loading:"), trusted),
    renderGroup("Would stay withheld, for another reason:", others),
    joinLines([
      `${formatCount(skillCount, "skill")}: ${withheld.length} would stop loading, ${trusted.length} would start. Nothing was changed.`,
      rescanCount > 0 &&
        `${formatCount(rescanCount, "other skill")} would be withheld until the next \`skilltrust scan\`, so run it with the deployment.`,
      ...renderWarnings(warnings, colorize),
    ]),
  ]);
}
