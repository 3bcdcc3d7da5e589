/** HTML components shared by the report and the playground. */
import { findRule } from "../engine/rules/documentation.ts";
import type { Assessment, Finding } from "../skill/assessment.ts";
import type { ReportedFinding } from "../trust/scan-report.ts";
import { describeOverride } from "./decision-details.ts";
import { formatFindingLocation, listUnassessed, SUMMARY_LABEL } from "./evidence.ts";
import type { ContextLookup } from "./html-context.ts";
import { html, type Html, type HtmlValue } from "./html-template.ts";
import type { Label } from "./summary.ts";

export const LABEL_CLASSES: Record<Label, string> = {
  DENIED: "error",
  REJECT: "error",
  BLOCKED: "error",
  "NOT-ALLOWED": "error",
  INCOMPLETE: "incomplete",
  CAUTION: "warning",
  UNTRUSTED: "warning",
  "NO-BLOCKER-FOUND": "success",
};

export function renderBadge(colorClass: string, label: string): Html {
  return html`<span class="badge ${colorClass}">${label}</span>`;
}

export function renderList(items: readonly HtmlValue[]): Html {
  return html`<ul>
    ${items.map((item) => html`<li>${item}</li>`)}
  </ul>`;
}

/** Renders text that comes from the skill. The report's search matches only elements of the class `quoted`. */
export function renderQuoted(text: string): Html {
  return html`<code class="quoted">${text}</code>`;
}

export function renderChips(items: readonly string[], className = "quoted"): HtmlValue {
  return items.map((item) => html`<code class="chip ${className}">${item}</code> `);
}

/** Renders a row of a `<dl class="facts">`, or nothing if `value` is empty. */
export function renderFact(label: string, value: HtmlValue): HtmlValue {
  const isEmpty = !value || (Array.isArray(value) && value.length === 0);
  return (
    !isEmpty &&
    html`<dt>${label}</dt>
      <dd>${value}</dd>`
  );
}

/** A rule's documentation marks code with backticks. */
function renderCodeSpans(text: string): HtmlValue {
  return text.split("`").map((part, index) => (index % 2 === 0 ? part : html`<code>${part}</code>`));
}

export function renderFindingHtml(
  finding: Finding & Partial<ReportedFinding>,
  getContextLines: ContextLookup,
  renderLink: (location: string) => HtmlValue = String,
): Html {
  const { severity, accepted, message, line, text, decoded, id } = finding;
  const colorClass = accepted || severity === "note" ? "neutral" : severity === "blocker" ? "error" : "warning";
  const rule = findRule(finding.rule);
  const context = getContextLines(finding);
  const renderRow = (label: string | number, lineText: string, isMatch: boolean): Html =>
    html`<div class="${isMatch ? "line match" : "line"}"><span>${label}</span>${renderQuoted(lineText)}</div>`;
  const rows = [
    ...context.map(({ number, text: lineText }) => renderRow(number, lineText, number === line)),
    context.length === 0 && text !== "" && renderRow(line ?? "", text, true),
    decoded !== undefined && renderRow("decoded", decoded, true),
  ].filter(Boolean);

  return html`<article class="finding ${colorClass}">
    <h3>
      ${renderBadge(colorClass, accepted ? "accepted" : severity)} <span>${message}</span>
      <code class="location quoted">${renderLink(formatFindingLocation(finding))}</code>
    </h3>
    ${rows.length > 0 && html`<div class="source">${rows}</div>`}
    ${rule && html`<p>${renderCodeSpans(`${rule.reason} ${rule.advice}`)}</p>`}
    ${finding.override && html`<p>${describeOverride(finding)}</p>`}
    <p class="muted"><code>${id}</code>${rule && ` · OWASP ${rule.owasp}`}</p>
  </article>`;
}

/** Renders the unscanned files, the unassessed parts and the capabilities. */
export function renderAssessmentFacts(assessment: Assessment): HtmlValue {
  const unscanned = assessment.unscanned.map(({ file, reason }) => html`${renderQuoted(file)}: ${reason}`);
  const unassessed = listUnassessed(assessment);
  return [
    renderFact(SUMMARY_LABEL, assessment.summary ?? false),
    renderFact("Unscanned", unscanned.length > 0 && renderList(unscanned)),
    renderFact("Not assessed", unassessed.length > 0 && renderList(unassessed)),
    renderFact("Capabilities", renderChips(assessment.capabilities, "")),
    renderFact("Hosts", renderChips(assessment.hosts)),
    renderFact("Tools granted", renderChips(assessment.tools)),
  ];
}
