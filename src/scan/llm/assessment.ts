/** Derives the `llm` engine's assessment from a stored review and the record's earlier verdict. */
import { createAssessment } from "../../skill-scan.ts";
import { SEVERITIES, type Assessment, type Finding, type Severity } from "../../skill/assessment.ts";
import { isModelFindingId } from "../../skill/finding-id.ts";
import { LLM_ENGINE } from "../../skill/rules-version.ts";
import type { Environment } from "../../storage/environment.ts";
import type { ScanEntry } from "../../trust/entry.ts";
import type { StoredFinding, StoredReview } from "./store.ts";

/** Coding agents set these in the shells that they start. */
const AGENT_VARIABLES = [
  "AI_AGENT",
  "CLAUDECODE",
  "CLAUDE_CODE_SESSION_ID",
  "CODEX_SANDBOX",
  "CODEX_THREAD_ID",
  "COPILOT_CLI",
  "CURSOR_AGENT",
  "GEMINI_CLI",
  "OPENCODE",
];
const WITHHELD_MESSAGE = "Reported by the model review. Its reason is shown only in your own terminal, not to an agent";
const RECORDED_MESSAGE =
  "Reported by an earlier model review, whose text is not on this machine. scan --no-cache repeats it";

export function isAgentShell({ variables }: Environment): boolean {
  return AGENT_VARIABLES.some((name) => variables[name]);
}

/** A hostile skill can dictate the model's words, so `includeModelText` must be false for output that an agent reads. */
export function buildAssessment(
  review: StoredReview,
  recordedScan: ScanEntry | undefined,
  includeModelText: boolean,
): Assessment {
  const storedIds = new Set(review.findings.map(({ id }) => id));
  const listRecordedFindings = (severity: Severity, ids: readonly string[] = []): Finding[] =>
    ids
      // A repository writes its own record, so an id there could be any text.
      .filter((id) => isModelFindingId(id) && !storedIds.has(id))
      .map((id) => ({ id, rule: LLM_ENGINE, severity, file: ".", line: null, message: RECORDED_MESSAGE, text: "" }));
  const findings = [
    ...review.findings.map((finding) => convertFinding(finding, includeModelText)),
    ...listRecordedFindings("blocker", recordedScan?.blockers),
    ...listRecordedFindings("caution", recordedScan?.cautions),
  ].sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  return {
    ...createAssessment(findings, review.unscanned),
    notAssessed: review.notAssessed,
    summary: includeModelText ? review.summary : undefined,
  };
}

function convertFinding(
  { id, category, severity, file, line, quote, reason }: StoredFinding,
  includeModelText: boolean,
): Finding {
  const label = line === null ? "untrusted text, with a quote that is not in the file" : "untrusted text";
  const message = includeModelText ? `The model's reason (${label}): ${reason}` : WITHHELD_MESSAGE;
  // The model chose the quote, and an agent that may not load the skill should not read its worst line either.
  return { id, rule: `${LLM_ENGINE}/${category}`, severity, file, line, message, text: includeModelText ? quote : "" };
}
