/** Renders a plan: first what the decision depends on, then as much detail as fits one screen. */
import { VERDICTS } from "../skill/assessment.ts";
import { NO_CAPABILITIES, type Capabilities } from "../skill/capabilities.ts";
import { countChangedFiles, type SkillDiff } from "../skill/diff.ts";
import type { PlanStep, ShownPlan } from "../trust/plan.ts";
import type { ReportedFinding } from "../trust/scan-report.ts";
import { escapeLine, escapeLines } from "../util/escape.ts";
import { formatCount } from "../util/text.ts";
import { renderCapabilities } from "./candidate.ts";
import { renderDiff } from "./diff.ts";
import { formatFindingLocation } from "./evidence.ts";
import { formatTruncatedList, LABEL_COLORS } from "./summary.ts";
import { joinLines, joinParagraphs, renderSkill, type TextOptions } from "./text.ts";

/** With the lines that the command adds, a plan of 25 skills fits 60. */
const MAX_LINES = 54;
const MAX_ITEMS_SHOWN = 6;
const MAX_NAMES_SHOWN = 3;
const MAX_QUOTE_LENGTH = 60;
const MAX_GAINS_LENGTH = 40;
const COMMIT_PREFIX_LENGTH = 12;

export interface PlanOptions extends TextOptions {
  /** Keyed by destination, for the steps that replace different content. */
  readonly diffs: ReadonlyMap<string, SkillDiff>;
  /** The line that confirms the plan. Absent in a dry run. */
  readonly confirmation?: string;
  /** Returns the directory to show for a destination. */
  readonly formatDirectory: (destination: string) => string;
}

/** The steps that install the same change under one name, for several agents. */
export type SkillCopies<Step extends PlanStep = PlanStep> = readonly [Step, ...Step[]];

export function groupCopies<Step extends PlanStep>(steps: readonly Step[]): SkillCopies<Step>[] {
  const groups = Map.groupBy(steps, ({ name, content, replaces }) => JSON.stringify([name, content.hash, replaces]));
  return [...groups.values()] as [Step, ...Step[]][];
}

export function renderPlan(plan: ShownPlan, options: PlanOptions): string {
  const skills = groupCopies(plan.steps);
  const header = renderHeader(plan.id, skills, options);
  const details = joinParagraphs(skills.map((copies) => renderDetails(copies, options)));
  if (options.verbose) return joinParagraphs([header, escapeLines(plan.text.trimEnd()), details]);

  const availableLines = MAX_LINES - countLines(header) - 1;
  const fitsInFull = skills.length === 1 || countLines(details) <= availableLines;
  return joinParagraphs([header, fitsInFull ? details : renderSummary(skills, availableLines, options)]);
}

const countLines = (text: string): number => text.split("\n").length;
const listDistinct = (items: readonly string[]): string[] => [...new Set(items)];
const formatItems = (items: readonly string[], maxCount = MAX_ITEMS_SHOWN): string =>
  escapeLine(formatTruncatedList(listDistinct(items), maxCount));

function getGained({ destination, replaces, content, report }: PlanStep, { diffs }: PlanOptions): Capabilities {
  return replaces === content.hash ? NO_CAPABILITIES : (diffs.get(destination)?.gained ?? report);
}

function renderHeader(planId: string, skills: readonly SkillCopies[], options: PlanOptions): string {
  const { colorize, confirmation, formatDirectory } = options;
  const steps = skills.map(([step]) => step);
  const fileCount = steps.reduce((sum, { content }) => sum + content.files.length, 0);
  const gainLines = (["capabilities", "hosts", "tools"] as const).flatMap((kind) => {
    const items = steps.flatMap((step) => getGained(step, options)[kind]).sort();
    const maxCount = kind === "capabilities" || options.verbose ? Infinity : MAX_ITEMS_SHOWN;
    return items.length > 0 ? colorize("yellow", `  Gains ${kind}: ${formatItems(items, maxCount)}`) : [];
  });
  const verdictCounts = VERDICTS.toReversed().flatMap((verdict) => {
    const count = steps.filter(({ report }) => report.verdict === verdict).length;
    return count > 0 ? colorize(LABEL_COLORS[verdict], `${count} ${verdict}`) : [];
  });
  const vouchCount = steps.filter(({ vouches }) => vouches).length;
  const replacedCount = steps.filter(({ replaces, content }) => replaces !== null && replaces !== content.hash).length;
  const sources = steps.map(({ source: { url, ref, commit } }) =>
    [url, ref, commit?.slice(0, COMMIT_PREFIX_LENGTH)].filter(Boolean).join(" "),
  );
  return joinLines([
    `Plan ID: ${colorize("bold", planId)}  (${formatCount(steps.length, "skill")}, ${formatCount(fileCount, "file")})`,
    ...(gainLines.length > 0 ? gainLines : ["  Gains no capability, host or tool."]),
    `  Verdicts: ${verdictCounts.join(", ")}`,
    vouchCount > 0 &&
      colorize("yellow", `  By confirming, you vouch for the CAUTION findings of ${formatCount(vouchCount, "skill")}.`),
    confirmation !== undefined && `  To confirm: ${colorize("bold", confirmation)}`,
    `  From: ${formatItems(sources, MAX_NAMES_SHOWN)}`,
    `  Into: ${formatItems(skills.flat().map(({ destination }) => formatDirectory(destination)))}`,
    replacedCount > 0 && `  Replaces: ${formatCount(replacedCount, "installed skill")}, with a backup`,
  ]);
}

function renderDetails(copies: SkillCopies, options: PlanOptions): string {
  const { colorize, diffs } = options;
  const [{ report, content, destination, replaces }] = copies;
  const diff = diffs.get(destination);
  const destinations = escapeLine(copies.map((copy) => copy.destination).join(", "));
  return joinParagraphs([
    joinLines([
      renderSkill(report, { colorize, verbose: true }),
      renderCapabilities(report),
      ...listDistinct(copies.flatMap(({ notes = [] }) => notes)).map(
        (note) => `  ${colorize("yellow", "Note:")} ${escapeLine(note)}`,
      ),
      replaces === content.hash && `  These bytes are already in ${destinations}, and stay as they are.`,
    ]),
    diff && `It replaces ${destinations}, which moves to a backup.\n${renderDiff(diff, options)}`,
  ]);
}

/** Every skill gets one row, which names each rule that confirming vouches for. Notes, then findings, fill the other lines. */
function renderSummary(skills: readonly SkillCopies[], availableLines: number, options: PlanOptions): string {
  const { colorize } = options;
  const steps = skills.map(([step]) => step).sort((a, b) => Number(b.vouches) - Number(a.vouches));
  const notes = renderNotes(skills.flat(), options);
  // One line is for the count of what is omitted.
  let remainingLines = Math.max(availableLines - steps.length - 1, MAX_ITEMS_SHOWN);
  const shownNotes = notes.slice(0, remainingLines);
  remainingLines -= shownNotes.length;

  // Each skill shows its first finding before any shows its second.
  const findings = steps
    .flatMap((step) => listVouchedFindings(step).map((finding, index) => ({ step, finding, index })))
    .sort((a, b) => a.index - b.index);
  const shownFindings = Map.groupBy(findings.slice(0, remainingLines), ({ step }) => step);
  const omitted = [
    findings.length > remainingLines && formatCount(findings.length - remainingLines, "more finding"),
    notes.length > shownNotes.length && formatCount(notes.length - shownNotes.length, "more note"),
  ].filter(Boolean);
  return joinLines([
    ...steps.flatMap((step) => [
      renderRow(step, options),
      ...(shownFindings.get(step) ?? []).map(({ finding }) => renderFindingLine(finding)),
    ]),
    ...shownNotes,
    omitted.length > 0 && colorize("yellow", `Not shown: ${omitted.join(" and ")}.`),
  ]);
}

function listVouchedFindings({ vouches, report }: PlanStep): ReportedFinding[] {
  return vouches ? report.findings.filter(({ severity }) => severity === "caution") : [];
}

function renderRow(step: PlanStep, options: PlanOptions): string {
  const { colorize, diffs } = options;
  const { name, report, content, destination, replaces } = step;
  const diff = diffs.get(destination);
  const addition =
    replaces === content.hash ? "already installed" : `new, ${formatCount(content.files.length, "file")}`;
  const rules = listVouchedFindings(step).map(({ rule }) => rule);
  const facts = [
    diff ? `${formatCount(countChangedFiles(diff), "file")}, +${diff.linesAdded} -${diff.linesRemoved}` : addition,
    describeGains(getGained(step, options)),
    report.code === "vouched" && "already vouched for",
    rules.length > 0 && colorize("yellow", formatItems(rules, Infinity)),
  ].filter(Boolean);
  return `${colorize(LABEL_COLORS[report.verdict], report.verdict)}  ${colorize("bold", escapeLine(name))}  ${facts.join("; ")}`;
}

/** Counts what is too long to name, so that a row does not wrap. */
function describeGains({ capabilities, hosts, tools }: Capabilities): string {
  const names = formatItems([...tools, ...capabilities, ...hosts], Infinity);
  if (names.length <= MAX_GAINS_LENGTH) return names && `gains ${names}`;
  const counts = [
    capabilities.length > 0 && formatCount(capabilities.length, "capability", "capabilities"),
    hosts.length > 0 && formatCount(hosts.length, "host"),
    tools.length > 0 && formatCount(tools.length, "tool"),
  ];
  return `gains ${counts.filter(Boolean).join(", ")}`;
}

function renderFindingLine(finding: ReportedFinding): string {
  const text = finding.text || finding.message;
  const quote = text.length > MAX_QUOTE_LENGTH ? `${text.slice(0, MAX_QUOTE_LENGTH)}…` : text;
  return `  ${formatFindingLocation(finding)}  > ${escapeLine(quote)}`;
}

/** A note that several skills share takes one line. */
function renderNotes(steps: readonly PlanStep[], { colorize }: PlanOptions): string[] {
  const namesByNote = new Map<string, string[]>();
  for (const { name, notes = [] } of steps) for (const note of notes) namesByNote.getOrInsert(note, []).push(name);
  return [...namesByNote].map(
    ([note, names]) => `${colorize("yellow", "Note:")} ${formatItems(names, MAX_NAMES_SHOWN)}: ${escapeLine(note)}`,
  );
}
