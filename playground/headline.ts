/** The first card of the results: the verdict, and everything that qualifies it. */
import { LABEL_CLASSES, renderBadge, renderChips } from "../src/report/html-parts.ts";
import { html, type Html, type HtmlValue } from "../src/report/html-template.ts";
import type { Verdict } from "../src/skill/assessment.ts";
import { formatCount } from "../src/util/text.ts";
import type { Analysis } from "./analyze.ts";
import { renderIssueList, renderIssues } from "./issues.ts";

const VERDICT_DESCRIPTIONS: Record<Verdict, string> = {
  REJECT: "The scan found a blocker. skilltrust would not let this skill load.",
  INCOMPLETE: "A file was not scanned. The skill would not load until a person vouches for it.",
  CAUTION: "The scan found a risk to review. The skill would not load until a person vouches for it.",
  "NO-BLOCKER-FOUND": "No known pattern matched. That does not prove that the skill is harmless.",
};
const MAX_PATHS_SHOWN = 20;

export function renderHeadline(analysis: Analysis): Html {
  const { check, scan, files, outsideFiles } = analysis.report;
  const problems = [
    describeCheckProblem(analysis),
    check.missingFiles.length > 0 &&
      `${formatCount(check.missingFiles.length, "referenced file is", "referenced files are")} missing`,
    outsideFiles.length > 0 && `${formatCount(outsideFiles.length, "file was", "files were")} left out`,
  ].filter(Boolean);
  const conjunction = scan.verdict === "NO-BLOCKER-FOUND" ? "but" : "and";
  return html`<section id="verdict" class="card stack ${selectColorClass(analysis, problems.length > 0)}">
    <h2>${scan.verdict}${problems.length > 0 && `, ${conjunction} ${problems.join(" and ")}`}</h2>
    <p>${VERDICT_DESCRIPTIONS[scan.verdict]}</p>
    ${[
      check.status === "passed" && html`<p>${renderBadge("success", "frontmatter valid")}</p>`,
      check.error &&
        html`<p>
          ${renderBadge("warning", "not checked")} <code>${check.path}</code>: ${check.error.message}.
          ${check.error.hint}
        </p>`,
      renderIssueList([
        ...renderIssues(check, "error", "error", check.rejections),
        ...renderIssues(check, "warning", "missing", check.missingFiles),
      ]),
      renderPaths(
        "Not scanned:",
        scan.unscanned.map(({ file }) => file),
      ),
      renderPaths("Left out, because they are outside the skill's directory:", outsideFiles),
      analysis.skill.source === "directory" && [
        renderPaths(`The browser provided ${formatCount(files.length, "file")}:`, files),
        html`<p>
          A browser hides symbolic links and some other files from a page. If a file is missing from this list, run
          <code>skilltrust scan</code> for the complete verdict and hash.
        </p>`,
      ],
    ]}
    <code id="hash" class="muted" title="The hash of the whole skill">${scan.hash ?? "no hash"}</code>
  </section>`;
}

function describeCheckProblem({ skill, report: { check } }: Analysis): string | false {
  if (skill.files.get(skill.entry)?.length === 0) return `${skill.entry} is empty`;
  if (check.error) return "the frontmatter was not checked";
  if (check.status === "rejected") return "the frontmatter is invalid";
  return check.agentNotes.length > 0 && "some agents would skip or misread it";
}

/** Green means that the check passed and that no file can have been left out. */
function selectColorClass({ skill, report: { check, scan } }: Analysis, hasProblem: boolean): string {
  if (check.status === "rejected") return "error";
  if (scan.verdict !== "NO-BLOCKER-FOUND") return LABEL_CLASSES[scan.verdict];
  if (hasProblem) return "warning";
  return skill.source === "directory" ? "neutral" : "success";
}

function renderPaths(label: string, paths: readonly string[]): HtmlValue {
  const omittedCount = paths.length - MAX_PATHS_SHOWN;
  return (
    paths.length > 0 &&
    html`<p>
      ${label} ${renderChips(paths.slice(0, MAX_PATHS_SHOWN))}
      ${omittedCount > 0 && `and ${omittedCount} more, which the downloaded report lists.`}
    </p>`
  );
}
