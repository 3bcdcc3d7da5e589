/** Validates a model's answer against the text that it was sent, and turns it into findings. */
import { computeFindingId } from "../../skill/finding-id.ts";
import { LLM_ENGINE } from "../../skill/rules-version.ts";
import { SkilltrustError } from "../../util/errors.ts";
import { getLineNumber } from "../../util/lines.ts";
import { maskSecrets } from "../../util/mask.ts";
import type { ReviewInput } from "./documents.ts";
import type { ReviewRequest, Slice } from "./requests.ts";
import { answerSchema, type Answer } from "./rubric.ts";
import { getFileDigest, type StoredFinding } from "./store.ts";

const MAX_QUOTE_LENGTH = 240;
const MAX_REASON_LENGTH = 600;
const MAX_SUMMARY_LENGTH = 300;

export interface ParsedAnswer {
  readonly summary: string;
  readonly findings: readonly StoredFinding[];
}

/** Throws `llm-malformed`, with none of the answer's text. */
export function parseAnswer(answer: unknown, request: ReviewRequest, input: ReviewInput): ParsedAnswer {
  const { data, error } = answerSchema.safeParse(answer);
  if (!data) {
    const path = error.issues[0]?.path.join(".") || "the top level";
    throw new SkilltrustError("llm-malformed", `the model's answer does not match the schema at ${path}`);
  }
  return {
    summary: shortenText(data.summary, MAX_SUMMARY_LENGTH),
    findings: data.findings.map((finding) => createFinding(finding, request.slices, input)),
  };
}

function createFinding(
  { category, severity: statedSeverity, file: statedFile, quote, reason }: Answer["findings"][number],
  slices: readonly Slice[],
  { content, files }: ReviewInput,
): StoredFinding {
  const namedSlices = slices.filter(({ path }) => path === statedFile.normalize("NFC").replace(/^\.\//, ""));
  // A path that the model invented is its own text, so it is never reported.
  const file = (namedSlices[0] ?? slices[0])?.path ?? ".";
  const fileDigest = getFileDigest(content, file);
  const line =
    namedSlices
      .values()
      .map((slice) => findQuoteLine(slice, quote))
      .find(Boolean) ?? null;
  const severity = line === null && statedSeverity === "blocker" ? "caution" : statedSeverity;
  // The id omits the category, the reason and the extent of the quote, which vary between answers. It includes the
  // severity, so that a vouch for a caution never accepts a blocker.
  const evidence =
    line === null ? fileDigest : files.find(({ path }) => path === file)?.sourceText.split("\n", line)[line - 1];
  return {
    id: computeFindingId(LLM_ENGINE, file, `${severity}\0${evidence}`),
    category,
    severity,
    file,
    fileDigest,
    line,
    quote: line === null ? "" : shortenText(quote, MAX_QUOTE_LENGTH),
    reason: shortenText(reason, MAX_REASON_LENGTH),
  };
}

/** The line of the file at which `quote` starts. Differences in whitespace are ignored. */
function findQuoteLine({ text, firstLine = 1, decodedFromLine }: Slice, quote: string): number | undefined {
  const expected = quote.replace(/\s+/g, "");
  let remainingCount = expected === "" ? -1 : text.replace(/\s+/g, "").indexOf(expected);
  if (remainingCount === -1) return undefined;
  const match = text.matchAll(/\S+/g).find(([word]) => (remainingCount -= word.length) < 0);
  return decodedFromLine ?? firstLine + getLineNumber(text, match?.index ?? 0) - 1;
}

function shortenText(text: string, maxLength: number): string {
  const masked = maskSecrets(text).replace(/\s+/g, " ").trim();
  return masked.length > maxLength ? `${masked.slice(0, maxLength).toWellFormed()}…` : masked;
}
