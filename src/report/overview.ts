/** The one screen that `skilltrust` prints without arguments. `setup` ends with its list of withheld skills. */
import { groupSkills, type SkillGroup } from "../skill/group.ts";
import type { DecisionCode } from "../trust/decide.ts";
import type { ListedSkill, TeamStatus } from "../trust/listing.ts";
import { escapeLine } from "../util/escape.ts";
import { formatCount } from "../util/text.ts";
import type { Color, Colorize } from "./color.ts";
import { describeTeamStatus } from "./listing.ts";
import { formatTruncatedList } from "./summary.ts";
import { joinLines, joinParagraphs } from "./text.ts";

export interface GuardState {
  readonly label: string;
  /** `disabled`: a setting outside the guard turns it off in the working directory. */
  readonly state: "installed" | "outdated" | "disabled" | "broken" | "missing";
  readonly autoScan?: boolean;
  readonly problem?: string;
}

type GroupedSkill = ListedSkill & { readonly group: SkillGroup };

export interface SkillOverview {
  /** One item for each set of identical copies. */
  readonly skills: readonly GroupedSkill[];
  readonly team: TeamStatus | null;
}

export interface Overview extends SkillOverview {
  readonly guards: readonly GuardState[];
  readonly unsupportedAgents: readonly string[];
  readonly modelProvider: string | undefined;
}

const MAX_GROUPS_SHOWN = 8;
const MAX_CAUSES_SHOWN = 5;
const MAX_NAMES_SHOWN = 2;

export function renderOverview(overview: Overview, colorize: Colorize): string {
  const { skills, guards, unsupportedAgents, modelProvider, team } = overview;
  return joinParagraphs([
    skills.length === 0 ? "No skills found." : renderTrusted(overview, colorize),
    renderWithheld(overview, colorize),
    joinLines([
      ...guards.map((guard) => renderGuardState(guard, colorize)),
      renderUnsupportedAgents(unsupportedAgents),
      guards.length + unsupportedAgents.length === 0 && "No agent found.",
      `Model review: ${modelProvider === undefined ? "off" : escapeLine(modelProvider)}`,
      describeTeamStatus(team),
    ]),
    `${suggestGuardCommand(guards) ?? suggestSkillCommand(overview) ?? "Nothing to do."}  ${colorize("dim", "(all commands: skilltrust --help)")}`,
  ]);
}

export function formatTrustedCount({ skills }: SkillOverview): string {
  const trustedCount = skills.filter(({ trusted }) => trusted).length;
  return `${formatCount(trustedCount, "of", "of")} ${formatCount(skills.length, "skill")} can load`;
}

function renderTrusted(overview: SkillOverview, colorize: Colorize): string {
  const groups = groupSkills(
    overview.skills.filter(({ trusted }) => trusted),
    ({ group }) => group,
  );
  const counts = groups
    .toSorted((a, b) => b.skills.length - a.skills.length)
    // A plugin's marketplace would double the length of the line.
    .map(
      ({ kind, name, skills }) =>
        `${escapeLine(kind === "plugin" ? name.replace(/@[^@]+$/, "") : name)} ${skills.length}`,
    );
  return joinLines([
    colorize("bold", `${formatTrustedCount(overview)}${counts.length > 0 ? ":" : "."}`),
    counts.length > 0 && `  ${formatTruncatedList(counts, MAX_GROUPS_SHOWN)}`,
  ]);
}

/** One row for each cause, blocked skills first. Empty if every skill is trusted. */
export function renderWithheld({ skills }: SkillOverview, colorize: Colorize): string {
  const withheld = skills.filter(({ trusted }) => !trusted);
  if (withheld.length === 0) return "";
  const isBlocked = (members: readonly ListedSkill[]): number => Number(members[0]?.status === "blocked");
  const causes = [...Map.groupBy(withheld, describeCause)].toSorted(
    ([, a], [, b]) => isBlocked(b) - isBlocked(a) || b.length - a.length,
  );
  const rows = causes.slice(0, MAX_CAUSES_SHOWN).map(([cause, members]) => {
    const names = formatTruncatedList(
      members.map(({ name }) => name),
      MAX_NAMES_SHOWN,
    );
    return `  ${escapeLine(names)}: ${colorize(isBlocked(members) ? "red" : "yellow", escapeLine(cause))}`;
  });
  const omittedCount = causes.slice(MAX_CAUSES_SHOWN).reduce((sum, [, members]) => sum + members.length, 0);
  return joinLines([
    colorize("bold", `${formatCount(withheld.length, "is", "are")} withheld:`),
    ...rows,
    omittedCount > 0 && `  and ${omittedCount} more (skilltrust list shows them)`,
  ]);
}

/** Names the rules behind a verdict, which a decision's `reason` does not. */
function describeCause({ code, reason, scans, accepted, policy }: ListedSkill): string {
  if (code === "plugin-blocked" || code === "plugin-untrusted") return "waiting for the plugin's own files";
  if (policy || (code !== "rejected" && code !== "needs-review")) return reason;
  const [severity, key] = code === "rejected" ? (["blocker", "blockers"] as const) : (["caution", "cautions"] as const);
  const entries = Object.values(scans);
  const rules = entries
    .flatMap((scan) => scan[key] ?? [])
    .flatMap((id) => (Object.hasOwn(accepted, id) ? [] : id.slice(0, id.lastIndexOf(":"))));
  const isIncomplete = code === "needs-review" && entries.some(({ verdict }) => verdict === "INCOMPLETE");
  if (rules.length === 0 || isIncomplete) return reason;
  return `${severity} ${formatTruncatedList([...new Set(rules)].sort(), MAX_NAMES_SHOWN)}`;
}

const GUARD_STATES: Readonly<Record<GuardState["state"], readonly [Color, string]>> = {
  installed: ["green", "guarded"],
  outdated: ["yellow", "guard is out of date"],
  disabled: ["red", "guard is disabled here"],
  broken: ["red", "guard is not working"],
  missing: ["red", "not guarded, so it loads withheld skills too"],
};

function renderGuardState({ label, state, autoScan, problem }: GuardState, colorize: Colorize): string {
  const detail = state === "installed" ? `, automatic scans ${autoScan ? "on" : "off"}` : "";
  return `${label}: ${colorize(...GUARD_STATES[state])}${problem === undefined ? detail : ` (${escapeLine(problem)})`}`;
}

export function renderUnsupportedAgents(agentIds: readonly string[]): string {
  if (agentIds.length === 0) return "";
  return `No guard exists for ${agentIds.join(", ")}. To remove withheld skills from there: skilltrust quarantine`;
}

function suggestGuardCommand(guards: readonly GuardState[]): string | undefined {
  if (guards.some(({ state }) => state !== "installed" && state !== "disabled")) return "Next: skilltrust setup";
  return guards.some(({ state }) => state === "disabled") ? "Next: skilltrust guard status" : undefined;
}

const SKILL_COMMANDS: readonly (readonly [command: string, codes: readonly DecisionCode[]])[] = [
  ["scan", ["not-scanned", "not-reviewed"]],
  ["review", ["needs-review", "rejected", "unhashable"]],
];

/** Undefined if no command would change a decision, as for a manual block or a policy's denial. */
export function suggestSkillCommand({ skills }: SkillOverview): string | undefined {
  const [command] = SKILL_COMMANDS.find(([, codes]) => skills.some(({ code }) => codes.includes(code))) ?? [];
  return command && `Next: skilltrust ${command}`;
}
