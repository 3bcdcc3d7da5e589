/** A self-contained page. Its Content Security Policy allows only its inline script and style. */
import { sha256 } from "@noble/hashes/sha2.js";
import { getEntryText, type SkillContent } from "../skill/content.ts";
import { groupCopies } from "../skill/group.ts";
import { readMetadata } from "../skill/metadata.ts";
import type { ScanReport, SkillReport } from "../trust/scan-report.ts";
import { summarizeWithheld } from "../trust/withheld.ts";
import { encodeText } from "../util/decode.ts";
import { maskSecrets } from "../util/mask.ts";
import { formatCount } from "../util/text.ts";
import { listDecisionDetails } from "./decision-details.ts";
import { listUnassessed, sortBySeverity } from "./evidence.ts";
import { createContextLookup } from "./html-context.ts";
import { REPORT_SCRIPT, REPORT_STYLE } from "./html-page.ts";
import {
  LABEL_CLASSES,
  renderAssessmentFacts,
  renderBadge,
  renderFact,
  renderFindingHtml,
  renderList,
  renderQuoted,
} from "./html-parts.ts";
import { BASE_STYLE } from "./html-style.ts";
import { html, Html, type HtmlValue } from "./html-template.ts";
import { listNextSteps } from "./next-steps.ts";
import type { RenderContext } from "./render-context.ts";
import { countLabels, formatHeadline, formatWithheldReason, getLabel, LABELS } from "./summary.ts";

const COLUMNS = { rank: "Verdict", name: "Skill", path: "Path", findings: "Findings", status: "Status" };
const STATUSES = ["blocked", "untrusted", "trusted"] as const;
const MAX_EXPANDED_ROWS = 5;
/** The limit of the Agent Skills specification. */
const MAX_DESCRIPTION_LENGTH = 1024;

export async function renderHtml(report: ScanReport, context: RenderContext): Promise<string> {
  const copyGroups = groupCopies(sortBySeverity(report));
  const skills = copyGroups.map(([skill]) => skill);
  // With more than MAX_EXPANDED_ROWS untrusted skills, every row starts collapsed.
  const shouldExpand = skills.filter(({ trusted }) => !trusted).length <= MAX_EXPANDED_ROWS;
  const rows: Html[] = [];
  // Sequential, so that only one skill's content is in memory at a time.
  for (const group of copyGroups) rows.push(await renderSkillRow(group, shouldExpand && !group[0].trusted, context));

  const rules = [...new Set(skills.flatMap(listRuleIds))].sort();
  const unassessedCount = skills.filter((skill) => skill.unscanned.length + listUnassessed(skill).length > 0).length;
  const style = BASE_STYLE + REPORT_STYLE;
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${formatCspHash(style)}; script-src ${formatCspHash(REPORT_SCRIPT)}`;
  const withheld = summarizeWithheld(skills);
  const outcome = report.passed ? "passed" : "failed";

  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${policy}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>skilltrust: ${formatHeadline(withheld)}</title>
        ${new Html(`<style>${style}</style>`)}
      </head>
      <body>
        <main class="stack">
          <header>
            <h1>skilltrust: ${formatHeadline(withheld)}</h1>
            ${withheld.count > 0 && renderList(withheld.reasons.map(formatWithheldReason))}
            <p class="muted">The gate ${outcome} · version ${report.version} · rules ${report.rules}</p>
          </header>
          <div class="tiles" role="group" aria-label="Filter by verdict">
            ${countLabels(skills).map(
              ({ label, count }) =>
                html`<button
                  class="${count > 0 ? LABEL_CLASSES[label] : "neutral"}"
                  value="${label}"
                  aria-pressed="false"
                >
                  <b>${count}</b>${label}
                </button>`,
            )}
          </div>
          <p id="limits">
            <b>Not assessed:</b>
            ${report.notAssessed.join("; ")}${unassessedCount > 0 && `; parts of ${formatCount(unassessedCount, "skill")}, listed under each`}.
          </p>
          ${renderCard("Warnings", report.warnings)}
          <div class="controls">
            <input
              id="search"
              type="search"
              autocomplete="off"
              placeholder="Search the skills' text"
              aria-label="Filter by text"
            />
            <select id="status" autocomplete="off" aria-label="Filter by trust status">
              <option value="">Any status</option>
              ${STATUSES.map((status) => html`<option value="${status}">${status} (${skills.filter((skill) => skill.status === status).length})</option>`)}
            </select>
            <select id="rule" autocomplete="off" aria-label="Filter by rule">
              <option value="">Any rule</option>
              ${rules.map((rule) => html`<option>${rule}</option>`)}
            </select>
            <button id="expand">Expand all</button>
            <output id="shown" class="muted"></output>
          </div>
          <section class="card table">
            <div class="row headings" role="group" aria-label="Sort by">
              ${Object.entries(COLUMNS).map(([key, label]) => html`<button data-sort="${key}">${label}</button>`)}
            </div>
            <div id="skills">${rows}</div>
            <p id="no-match" hidden>No skill matches. <button id="reset">Clear the filters</button></p>
          </section>
          ${renderCard(
            "These share a name, so one may shadow another",
            report.shadowing.map(({ name, paths }) => html`<b>${name}</b>: <code>${paths.join(", ")}</code>`),
          )}
        </main>
        ${new Html(`<script>${REPORT_SCRIPT}</script>`)}
      </body>
    </html>`.source;
}

function formatCspHash(inline: string): string {
  return `'sha256-${btoa(String.fromCharCode(...sha256(encodeText(inline))))}'`;
}

function renderCard(title: string, items: readonly HtmlValue[]): HtmlValue {
  return (
    items.length > 0 &&
    html`<section class="card stack">
      <h2>${title}</h2>
      ${renderList(items)}
    </section>`
  );
}

function listRuleIds({ findings }: SkillReport): string[] {
  return [...new Set(findings.map(({ rule }) => rule))];
}

async function renderSkillRow(
  [skill, ...copies]: [SkillReport, ...SkillReport[]],
  open: boolean,
  context: RenderContext,
): Promise<Html> {
  const { name, path, status, findings } = skill;
  const label = getLabel(skill);
  const content = context.readContent(skill);
  const getContextLines = await createContextLookup(findings.some(({ line }) => line !== null) ? content : undefined);
  const description = content && readDescription(content);
  const steps = listNextSteps(skill, context).map(
    ({ text, command }) => html`<p>${text} ${command && html`<code class="command">${command}</code>`}</p>`,
  );
  return html`<details
    class="skill"
    data-verdict="${label}"
    data-rank="${LABELS.indexOf(label)}"
    data-name="${name}"
    data-path="${path}"
    data-findings="${findings.length}"
    data-status="${status}"
    data-rules="${listRuleIds(skill).join(" ")}"
    ${open && "open"}
  >
    <summary class="row">
      <span>${renderBadge(LABEL_CLASSES[label], label)}</span>
      <b class="quoted">${name}</b>
      <span class="muted path"
        >${renderQuoted(path)} ${copies.length > 0 && `and ${formatCount(copies.length, "copy", "copies")}`}</span
      >
      <span>${formatCount(findings.length, "finding")}</span>
      <span>${status}</span>
    </summary>
    <div class="stack">
      <dl class="facts">
        ${[
          renderFact("Description", description && html`<span class="quoted">${description}</span>`),
          renderFact("Status", skill.reason),
          listDecisionDetails(skill).map(({ label, text }) =>
            renderFact(label, html`<span class="quoted">${text}</span>`),
          ),
          renderFact("Copies", copies.length > 0 && renderList(copies.map(({ path }) => renderQuoted(path)))),
          renderFact("Scan verdict", label !== skill.verdict && skill.verdict),
        ]}
      </dl>
      ${findings.map((finding) => renderFindingHtml(finding, getContextLines))}
      <dl class="facts">
        ${[
          renderAssessmentFacts(skill),
          renderFact("Hash", html`<code class="hash">${skill.hash ?? "none"}</code>`),
          renderFact("Next", steps.length > 0 && html`<div class="steps">${steps}</div>`),
        ]}
      </dl>
    </div>
  </details>`;
}

/** Masks before it truncates, since a truncated secret is no longer recognized. */
function readDescription(content: SkillContent): string {
  const description = maskSecrets(readMetadata(getEntryText(content)).description).replace(/\s+/g, " ");
  return description.length > MAX_DESCRIPTION_LENGTH
    ? `${description.slice(0, MAX_DESCRIPTION_LENGTH).toWellFormed()}…`
    : description;
}
