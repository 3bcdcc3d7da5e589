/** SARIF 2.1.0, shaped for GitHub code scanning. */
import type { Location, Log, Notification, ReportingDescriptor, Result } from "sarif";
import { findRule } from "../engine/rules/documentation.ts";
import { findEntryFile, type SkillContent } from "../skill/content.ts";
import { SKILL_FILE } from "../skill/skill-file.ts";
import { LLM_ENGINE } from "../skill/rules-version.ts";
import type { ScanReport, SkillReport } from "../trust/scan-report.ts";
import { summarizeWithheld, type WithheldSummary } from "../trust/withheld.ts";
import { escapeLine, formatEscapedJson } from "../util/escape.ts";
import { LINE_TERMINATORS } from "../util/lines.ts";
import { portableSha256 } from "../util/sha256.ts";
import { formatCount } from "../util/text.ts";
import { formatFindingLocation, listUnassessed, sortBySeverity } from "./evidence.ts";
import type { RenderContext } from "./render-context.ts";
import {
  LEVELS_DESCENDING,
  MAX_RESULTS,
  selectAlerts,
  type Alert,
  type AlertSelection,
  type Level,
} from "./sarif-alerts.ts";
import { formatHeadline, formatWithheldReason } from "./summary.ts";

// GitHub reads 7.0 to 8.9 as high, which fails a pull request's check by default, and 4.0 to 6.9 as medium.
const SECURITY_SEVERITY: Record<Level, string> = { error: "8.0", warning: "5.0", note: "2.0" };

interface RuleText {
  readonly title: string;
  readonly reason: string;
  readonly advice: string;
  readonly owasp?: string;
}

/** Descriptors for results that do not come from a built-in rule. */
const OTHER_RULES: Readonly<Record<string, RuleText>> = {
  unscanned: {
    title: "Has a file that was not scanned",
    reason: "A skill is cleared only when every file in it was read, and none that it needs is missing.",
    advice: "Remove the file or ship it as text, or read it yourself and run skilltrust trust.",
  },
  untrusted: {
    title: "Is held back by the trust record",
    reason: "A block made by hand, an earlier scan or a damaged record keeps this skill from loading.",
    advice: "The result's message gives the cause and the next step.",
  },
  policy: {
    title: "Is withheld by the organization's policy",
    reason: "A policy entry, or a damaged policy, keeps this skill from loading. A user cannot override the policy.",
    advice: "The result's message names the policy file and entry, and gives the next step.",
  },
};

const MODEL_REVIEW: RuleText = {
  title: "Is flagged by the model review",
  reason: "A language model read the skill and reported this. Its reason is untrusted text.",
  advice: "Read the quoted line. If it is a false positive, accept the finding with skilltrust trust --accept.",
};

const OTHER_ENGINE: RuleText = {
  title: "Is flagged by another engine",
  reason: "A YARA rule that mcp-scanner ran matched this file.",
  advice: "Read the file. If it is a false positive, accept the finding with skilltrust trust --accept.",
};

export function renderSarif(report: ScanReport, context: RenderContext): string {
  const { selected, omitted } = selectAlerts(sortBySeverity(report), context);
  const withheld = summarizeWithheld(report.skills);
  const alerts = selected.flatMap((group) => group.alerts);
  const ruleIds = [...new Set(alerts.map((alert) => alert.rule))].sort();
  const getHighestLevel = (rule: string): Level =>
    LEVELS_DESCENDING.find((level) => alerts.some((alert) => alert.rule === rule && alert.level === level)) ?? "note";

  const log: Log = {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        properties: {
          withheld,
          omitted,
          rules: report.rules,
          passed: report.passed,
          summary: report.summary,
          notAssessed: report.notAssessed,
        },
        invocations: [
          { executionSuccessful: true, toolExecutionNotifications: listNotifications(report, withheld, omitted) },
        ],
        tool: {
          driver: {
            name: "skilltrust",
            semanticVersion: report.version,
            rules: ruleIds.map((id) => describeRule(id, getHighestLevel(id))),
          },
        },
        newlineSequences: [...LINE_TERMINATORS],
        results: selected.flatMap((group) => createResults(group.skill, group.alerts, ruleIds, context)),
      },
    ],
  };
  return formatEscapedJson(log);
}

/** GitHub takes severity from the rule and not from the result, so a rule is as severe as its worst result here. */
function describeRule(id: string, level: Level): ReportingDescriptor {
  const { title, reason, advice, owasp }: RuleText =
    findRule(id) ?? OTHER_RULES[id] ?? (id.split("/")[0] === LLM_ENGINE ? MODEL_REVIEW : OTHER_ENGINE);
  return {
    id,
    shortDescription: { text: title },
    fullDescription: { text: reason },
    help: { text: `${reason}\n\n${advice}` },
    defaultConfiguration: { level },
    properties: {
      tags: ["security", ...(owasp ? [`external/owasp/${owasp}`] : [])],
      "security-severity": SECURITY_SEVERITY[level],
    },
  };
}

function createResults(
  skill: SkillReport,
  alerts: readonly Alert[],
  ruleIds: readonly string[],
  context: RenderContext,
): Result[] {
  // Only archive members and findings without a line need the skill's file list.
  const needsContent = alerts.some(({ file, line }) => line === null || file.includes("!/"));
  const content = needsContent ? context.readContent(skill) : undefined;
  const directory = joinPaths(context.cwdInRepository, skill.path);
  return alerts.map((alert) => ({
    ruleIndex: ruleIds.indexOf(alert.rule),
    ...createResult(skill, alert, directory, resolveDiskFile(alert.file, content)),
  }));
}

function createResult(skill: SkillReport, alert: Alert, directory: string, file: string): Result {
  const isIndirect = alert.file !== "." && file !== alert.file;
  const location: Location = {
    physicalLocation: {
      artifactLocation: {
        uri: encodeUriPath(skill.kind === "command" ? directory : joinPaths(directory, file)),
        uriBaseId: "%SRCROOT%",
      },
      // GitHub needs a line, and a member's line is not a line of its archive.
      region: {
        startLine: (!isIndirect && alert.line) || 1,
        ...(alert.snippet && { snippet: { text: alert.snippet } }),
      },
    },
  };
  return {
    ruleId: alert.rule,
    level: alert.level,
    message: escapeMessage(
      `${skill.name}${isIndirect ? `, at ${formatFindingLocation(alert)}` : ""}: ${alert.message}`,
    ),
    locations: [location],
    // GitHub's upload action adds its own `primaryLocationLineHash`, and warns if another is there.
    partialFingerprints: { "skilltrust/v1": portableSha256(`${directory}\0${alert.id}`) },
    properties: { skill: skill.name, hash: skill.hash, verdict: skill.verdict, id: alert.id },
  };
}

/** Returns the containing file of an archive or notebook member, or the entry file if `file` is not in the skill. */
function resolveDiskFile(file: string, content: SkillContent | undefined): string {
  if (!content) return file === "." ? SKILL_FILE : (file.split("!/", 1)[0] ?? file);
  // A real directory's name can end in `!` too.
  const container = content.files.find(({ path }) => path === file || file.startsWith(`${path}!/`));
  return (container ?? findEntryFile(content) ?? content.files[0])?.path ?? SKILL_FILE;
}

function joinPaths(...paths: string[]): string {
  const parts: string[] = [];
  for (const part of paths.join("/").split("/")) {
    if (part === ".." && (parts.at(-1) ?? "..") !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

function encodeUriPath(path: string): string {
  return path.toWellFormed().split("/").map(encodeURIComponent).join("/");
}

/** In a SARIF message, brackets make a link and braces a placeholder. */
function escapeMessage(text: string): { text: string } {
  return {
    text: escapeLine(text)
      .replace(/[[\]\\]/g, "\\$&")
      .replace(/[{}]/g, "$&$&"),
  };
}

function listNotifications(
  report: ScanReport,
  withheld: WithheldSummary,
  omitted: AlertSelection["omitted"],
): Notification[] {
  const createNotification = (level: Level, text: string): Notification => ({ level, message: escapeMessage(text) });
  const summary = [formatHeadline(withheld), ...withheld.reasons.map(formatWithheldReason)].join(". ");
  const overLimit = LEVELS_DESCENDING.filter((level) => omitted.overLimit[level] > 0)
    .map((level) => formatCount(omitted.overLimit[level], level))
    .join(", ");
  const notifyOmission = (level: Level, description: string): Notification =>
    createNotification(level, `Left out: ${description}. --format json lists everything.`);
  return [
    createNotification(withheld.count > 0 ? "warning" : "note", `${summary}.`),
    ...(overLimit
      ? [notifyOmission("warning", `${overLimit}, over the limit of ${formatCount(MAX_RESULTS, "result")}`)]
      : []),
    ...(omitted.accepted > 0
      ? [notifyOmission("note", `${formatCount(omitted.accepted, "result")} that a person accepted or vouched for`)]
      : []),
    createNotification("note", `Not assessed: ${report.notAssessed.join("; ")}.`),
    ...report.warnings.map((warning) => createNotification("warning", warning)),
    ...report.shadowing.map(({ name, paths }) =>
      createNotification("warning", `These share the name ${name}: ${paths.join(", ")}`),
    ),
    ...report.skills.flatMap((skill) => {
      const notes = listUnassessed(skill);
      return notes.length > 0 ? createNotification("note", `Not assessed in ${skill.path}: ${notes.join("; ")}`) : [];
    }),
  ];
}
