/** Renders the issues of a check, with links to their lines in the editor. */
import type { FileCheck, Issue } from "../src/check/index.ts";
import { renderBadge } from "../src/report/html-parts.ts";
import { html, type Html, type HtmlValue } from "../src/report/html-template.ts";

export function renderLineLink(file: string, line: number | null, label: string): Html {
  return html`<button data-jump="${encodeURIComponent(file.toWellFormed())}" data-line="${line ?? 1}">
    ${label}
  </button>`;
}

export function renderIssues({ path }: FileCheck, colorClass: string, label: string, issues: readonly Issue[]): Html[] {
  return issues.map(
    ({ line, message }) =>
      html`<li>
        ${renderBadge(colorClass, label)} ${line !== null && renderLineLink(path, line, `line ${line}`)} ${message}
      </li>`,
  );
}

export function renderIssueList(items: readonly Html[]): HtmlValue {
  return (
    items.length > 0 &&
    html`<ul class="issues">
      ${items}
    </ul>`
  );
}
