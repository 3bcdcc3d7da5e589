import type { FileCheck, ParseResult } from "../src/check/index.ts";
import { getHost } from "../src/check/sources.ts";
import { listUnassessed } from "../src/report/evidence.ts";
import { renderBadge, renderChips, renderFact, renderFindingHtml, renderList } from "../src/report/html-parts.ts";
import { html, type Html, type HtmlValue } from "../src/report/html-template.ts";
import { formatCount } from "../src/util/text.ts";
import type { Analysis, PlaygroundReport } from "./analyze.ts";
import { renderHeadline } from "./headline.ts";
import { renderIssueList, renderIssues, renderLineLink } from "./issues.ts";

export function renderResults(analysis: Analysis): Html {
  const { report, getContextLines } = analysis;
  const { check, scan } = report;
  const unscanned = scan.unscanned.map(
    ({ file, reason }) => html`<li>${renderBadge("incomplete", "unscanned")} <code>${file}</code>: ${reason}</li>`,
  );
  const notes = [
    ...renderIssues(check, "warning", "agents", check.agentNotes),
    ...renderIssues(check, "neutral", "upload", check.uploadNotes),
    ...renderIssues(check, "neutral", "spec", check.specDepartures),
  ];
  const findings = scan.findings.map((finding) => {
    const renderLocation = (label: string): Html => renderLineLink(finding.file, finding.line, label);
    return renderFindingHtml(finding, getContextLines, renderLocation);
  });
  return html`${[
    renderHeadline(analysis),
    renderCard("findings", formatCount(findings.length, "finding"), findings.length > 0 && findings),
    renderCard("unscanned", "Not scanned", renderIssueList(unscanned)),
    check.strict &&
      check.lenient &&
      html`<div class="pair">
        ${renderParseResult("Strict", check.strict, check)}${renderParseResult("Lenient", check.lenient, check)}
      </div>`,
    renderCard("notes", "Agents, upload services and the specification", renderIssueList(notes)),
    renderCard("capabilities", "Capabilities", renderCapabilities(report)),
    renderCard("limits", "Not assessed", renderList([...listUnassessed(scan), ...report.notAssessed])),
  ]}`;
}

function renderCard(id: string, title: HtmlValue, body: HtmlValue): HtmlValue {
  return (
    body &&
    html`<section id="${id}" class="card stack">
      <h2>${title}</h2>
      ${body}
    </section>`
  );
}

function renderParseResult(mode: string, { ok, skill, errors, repairs }: ParseResult, check: FileCheck): HtmlValue {
  const outcome = !ok
    ? renderBadge("error", "rejected")
    : repairs.length > 0
      ? renderBadge("warning", "repaired")
      : renderBadge("success", "accepted");
  const invokers = [skill?.modelInvocable && "the model", skill?.userInvocable && "the user"].filter(Boolean);
  return renderCard(mode.toLowerCase(), html`${mode} parsing ${outcome}`, [
    skill &&
      html`<dl class="facts">
        ${[
          renderFact("Name", html`<code>${skill.name}</code>`),
          renderFact("Description", skill.description.replace(/\s+/g, " ")),
          renderFact("Invoked by", invokers.join(" and ") || "no one"),
        ]}
      </dl>`,
    renderIssueList([
      ...renderIssues(check, "error", "error", errors),
      ...renderIssues(check, "warning", "repair", repairs),
    ]),
  ]);
}

function renderCapabilities({ check, scan }: PlaygroundReport): Html {
  const unpinned = new Set(check.unpinnedSources);
  const sources = check.externalSources.map(
    (url) =>
      html`${unpinned.has(url) ? renderBadge("warning", "unpinned") : renderBadge("success", "pinned")}
        <code>${url}</code>`,
  );
  const hosts = [...new Set([...check.externalSources.map(getHost), ...scan.hosts])].sort();
  const none = html`<span class="muted">none</span>`;
  const notChecked = check.error && html`<span class="muted">not checked</span>`;
  const toolsNote = html`<p class="muted">
    <code>allowed-tools</code> skips permission prompts. It does not stop a skill from using other tools.
  </p>`;
  return html`<dl class="facts">
    ${[
      renderFact("Hosts", hosts.length > 0 ? renderChips(hosts) : none),
      renderFact(`URLs in ${check.path}`, notChecked ?? (sources.length > 0 ? renderList(sources) : none)),
      renderFact(
        "Declared tools",
        notChecked ?? [check.declaredTools.length > 0 ? renderChips(check.declaredTools) : none, toolsNote],
      ),
      renderFact("Capabilities", renderChips(scan.capabilities)),
    ]}
  </dl>`;
}
