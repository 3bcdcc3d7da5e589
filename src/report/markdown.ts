/** For a pull request comment or a job summary. Text from a skill is rendered only inside code spans. */
import { groupCopies } from "../skill/group.ts";
import type { ReportedFinding, ScanReport, SkillReport } from "../trust/scan-report.ts";
import { summarizeWithheld } from "../trust/withheld.ts";
import { escapeLine } from "../util/escape.ts";
import { formatCount } from "../util/text.ts";
import { describeOverride, listDecisionDetails } from "./decision-details.ts";
import { formatFindingLocation, listUnassessed, sortBySeverity, SUMMARY_LABEL } from "./evidence.ts";
import { listNextSteps, type NextStep } from "./next-steps.ts";
import type { RenderContext } from "./render-context.ts";
import { countLabels, formatHeadline, formatWithheldReason, getLabel } from "./summary.ts";
import { joinLines, joinParagraphs } from "./text.ts";

const MAX_ITEMS_SHOWN = 20;

export function renderMarkdown(report: ScanReport, context: RenderContext): string {
  const renderList = <Item>(items: readonly Item[], render: (item: Item) => string): string => {
    const shown = context.verbose ? items : items.slice(0, MAX_ITEMS_SHOWN);
    const omittedCount = items.length - shown.length;
    return joinLines([
      ...shown.map((item) => `- ${render(item)}`),
      omittedCount > 0 && `- and ${omittedCount} more (\`--verbose\` lists them)`,
    ]);
  };
  const renderSection = (title: string, body: string): string => body && `### ${title}\n\n${body}`;

  const renderSkill = ([skill, ...copies]: [SkillReport, ...SkillReport[]]): string => {
    // The suggested command accepts every blocker, so every blocker is shown.
    const blockers = skill.findings.filter(({ severity }) => severity === "blocker");
    return joinParagraphs([
      `### ${getLabel(skill)} ${renderCodeSpan(skill.name)}`,
      `${renderCodeSpan(skill.path)}: ${escapeMessage(skill.reason)}.`,
      copies.length > 0 && `Copies: ${copies.map(({ path }) => renderCodeSpan(path)).join(", ")}`,
      listDecisionDetails(skill)
        .map(({ label, text }) => `${label}: ${renderCodeSpan(text)}.`)
        .join(" "),
      skill.summary && `${SUMMARY_LABEL}: ${renderCodeSpan(skill.summary)}`,
      joinLines([
        ...blockers.map((finding) => `- ${renderFinding(finding)}`),
        renderList(
          skill.findings.filter(({ severity }) => severity !== "blocker"),
          renderFinding,
        ),
        renderList(
          skill.unscanned,
          ({ file, reason }) => `**unscanned** ${renderCodeSpan(file)}: ${renderCodeSpan(reason)}`,
        ),
      ]),
      ...listNextSteps(skill, context).map(renderStep),
    ]);
  };

  const copyGroups = groupCopies(sortBySeverity(report));
  const skills = copyGroups.map(([skill]) => skill);
  const isCleared = (skill: SkillReport): boolean => getLabel(skill) === "NO-BLOCKER-FOUND";
  const withheld = summarizeWithheld(skills);
  const columns = countLabels(skills);
  const unassessed = skills.flatMap((skill) =>
    listUnassessed(skill).map((note) => `${renderCodeSpan(skill.path)}: ${renderCodeSpan(note)}`),
  );
  return joinParagraphs([
    `## skilltrust: ${formatHeadline(withheld)}`,
    joinLines(withheld.reasons.map((reason) => `- ${escapeMessage(formatWithheldReason(reason))}`)),
    context.markdownPreface,
    `${formatCount(skills.length, "skill")}, scanned by skilltrust ${report.version} with rules ${report.rules}: the gate ${report.passed ? "passed" : "failed"}.`,
    joinLines(
      [columns.map(({ label }) => label), columns.map(() => "--:"), columns.map(({ count }) => count)].map(
        (cells) => `| ${cells.join(" | ")} |`,
      ),
    ),
    ...copyGroups.filter(([skill]) => !isCleared(skill)).map(renderSkill),
    renderSection(
      "No known pattern matched",
      renderList(skills.filter(isCleared), ({ name, path }) => `${renderCodeSpan(name)} at ${renderCodeSpan(path)}`),
    ),
    renderSection(
      "Notes",
      renderList(
        skills.filter(isCleared).flatMap(({ path, findings }) => findings.map((finding) => ({ path, finding }))),
        ({ path, finding }) => `${renderCodeSpan(path)}: ${renderFinding(finding)}`,
      ),
    ),
    renderSection(
      "Shared names",
      renderList(
        report.shadowing,
        ({ name, paths }) => `${renderCodeSpan(name)}: ${paths.map(renderCodeSpan).join(", ")}`,
      ),
    ),
    renderSection("Warnings", renderList(report.warnings, renderCodeSpan)),
    renderSection(
      "Not assessed",
      joinLines([...report.notAssessed.map((note) => `- ${escapeMessage(note)}`), renderList(unassessed, String)]),
    ),
  ]);
}

function renderFinding(finding: ReportedFinding): string {
  const { accepted, severity, rule, message, text, decoded } = finding;
  const override = describeOverride(finding);
  return joinLines([
    `**${accepted ? "accepted" : severity}** ${renderCodeSpan(rule)} at ${renderCodeSpan(formatFindingLocation(finding))}: ${escapeMessage(message)}`,
    text && `  - ${renderCodeSpan(text)}`,
    decoded && `  - decoded: ${renderCodeSpan(decoded)}`,
    override && `  - policy: ${renderCodeSpan(override)}`,
  ]);
}

function renderStep({ text, command }: NextStep): string {
  return command === undefined ? escapeMessage(text) : `${escapeMessage(text)} ${renderCodeSpan(command)}`;
}

export function renderCodeSpan(text: string): string {
  const escaped = escapeLine(text);
  const longestRun = (escaped.match(/`+/g) ?? []).reduce((maxLength, run) => Math.max(maxLength, run.length), 0);
  const fence = "`".repeat(longestRun + 1);
  return longestRun > 0 || escaped === "" ? `${fence} ${escaped} ${fence}` : fence + escaped + fence;
}

/** Escapes a message of ours. It can contain a path or another engine's rule name, and then becomes a code span. */
function escapeMessage(text: string): string {
  return /[@`*_<>[\]\\&~|#$]|:\/\/|www\./i.test(text) ? renderCodeSpan(text) : escapeLine(text);
}
