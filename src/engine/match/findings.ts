/** Turns rated matches into the findings of an assessment. */
import { SEVERITIES, type Finding } from "../../skill/assessment.ts";
import { computeFindingId } from "../../skill/finding-id.ts";
import { maskSecrets } from "../../util/mask.ts";
import { compareCodePoints, formatCount } from "../../util/text.ts";
import { expandToLines, findPartitionIndex, type Document, type Site } from "../document.ts";
import type { CompiledRule } from "../rules/rule.ts";
import { listOrigins, type RatedMatch } from "./index.ts";

const EXCERPT_LENGTH = 240;
const EVIDENCE_LENGTH = 2000;
const MAX_FINDINGS = 1000;

interface Candidate {
  readonly match: RatedMatch;
  /** In a file of the skill, and not in text that was derived from one. */
  readonly root: Site;
  readonly line: number | null;
  /** All that the finding rests on. Its id is a digest of this. */
  readonly evidence: string;
}

class LineIndex {
  readonly #lineBreaks = new Map<Document, number[]>();

  /** From 0. */
  getLine({ document, start }: Site): number {
    const breaks = this.#lineBreaks.getOrInsertComputed(document, () =>
      Array.from(document.text.matchAll(/\n/g), ({ index }) => index),
    );
    return findPartitionIndex(breaks.length, (index) => (breaks[index] as number) >= start);
  }
}

function getLines(site: Site, limit: number): string {
  const { start, end } = expandToLines(
    site.document.text,
    { start: site.start, end: Math.min(site.end, site.start + EVIDENCE_LENGTH * 4) },
    limit,
  );
  return site.document.text.slice(start, end);
}

function createExcerpt(site: Site): string {
  const { text } = site.document;
  const line = expandToLines(text, site, EXCERPT_LENGTH);
  const isCut = site.start - line.start > 80 && site.end - line.start > EXCERPT_LENGTH;
  const start = isCut ? Math.min(site.start, text.indexOf(" ", site.start - 40) + 1 || site.start) : line.start;
  return `${isCut ? "…" : ""}${shortenText(text.slice(start, Math.min(line.end, start + EXCERPT_LENGTH * 16)), site.document.path)}`;
}

function shortenText(text: string, path: string): string {
  // Masked before it is cut, or a secret could lose the shape that identifies it.
  const masked = maskSecrets(text.slice(0, EXCERPT_LENGTH * 16), path)
    .replace(/\s+/g, " ")
    .trim();
  return masked.length > EXCERPT_LENGTH ? `${masked.slice(0, EXCERPT_LENGTH).toWellFormed()}…` : masked;
}

/** Stored acceptances are keyed by a digest of this, so a change to it asks users to decide again. */
function getEvidence({ site, operation }: RatedMatch): string {
  if (operation?.kind === "grant") return `allowed-tools: ${operation.target}`;
  if (operation?.kind === "autorun") return operation.target;
  const lines = getLines(site, EVIDENCE_LENGTH);
  const isShownWhole = !site.document.origin && lines.length <= EXCERPT_LENGTH && !lines.includes("\n");
  if (isShownWhole) return `${lines}\n${lines}`;
  return [lines, operation?.target ?? site.document.text.slice(site.start, site.end), operation?.content].join("\0");
}

function createCandidate(match: RatedMatch, lines: LineIndex): Candidate {
  const { site, operation } = match;
  const origins = listOrigins(site);
  const root = origins.at(-1)?.site ?? site;
  const sites = [site, ...origins.map((origin) => origin.site)];
  // A normalized document has the lines of its source, so a line in it adds to the line at which that source starts.
  const line = sites.reduce((sum, inner, index) => {
    const isAligned = origins.slice(index).every(({ kind }) => kind === "normalized");
    return isAligned ? sum + lines.getLine(inner) : sum;
  }, 1);
  const evidence = getEvidence(match);
  return { match, root, line: operation?.kind === "link" ? null : line, evidence };
}

function createFinding({ match, root, line, evidence }: Candidate): Finding {
  const { rule, severity, site, operation, isQuoted } = match;
  const { path } = root.document;
  const isAutorun = site.document.origin?.kind === "autorun";
  const text =
    operation?.kind === "autorun" ? shortenText(operation.target, path) : createExcerpt(isAutorun ? site : root);
  const revealed =
    operation?.kind === "hide" || operation?.kind === "evaluate" ? shortenText(operation.content, path) : "";
  const decoded = site !== root && !isAutorun ? createExcerpt(site) : revealed;
  const detail = operation?.kind === "autorun" ? `: ${operation.content.replace(/^plugin /, "")}` : "";
  return {
    id: computeFindingId(rule.id, path, evidence),
    rule: rule.id,
    severity,
    file: path,
    line,
    message: `${rule.title}${detail}${isQuoted ? " (it seems to be quoted or taught)" : ""}`,
    text,
    ...(decoded.length > 1 && decoded !== text && { decoded }),
  };
}

/** One act is one finding: several matchers of a rule may see it, and a lesser rule may see a part of it. */
function removeDuplicates(sorted: readonly Candidate[]): Candidate[] {
  const keptByLine = new Map<string, Candidate[]>();
  const evidences = new Set<string>();
  return sorted.filter((candidate) => {
    const { match, root, line, evidence } = candidate;
    const kept = keptByLine.getOrInsert(`${line}\0${root.document.path}`, []);
    const isCovered = kept.slice(-8).some((other) => {
      const overlaps = other.root.start <= root.end && root.start <= other.root.end;
      if (other.match.rule === match.rule)
        return overlaps || (Math.abs(other.root.start - root.start) < 80 && !match.site.document.origin);
      return (
        other.match.severity === "blocker" &&
        match.severity !== "blocker" &&
        Math.abs(other.root.start - root.start) < EXCERPT_LENGTH
      );
    });
    const key = `${match.rule.id}\0${root.document.path}\0${evidence}`;
    if (isCovered || evidences.has(key)) return false;
    evidences.add(key);
    return kept.push(candidate) > 0;
  });
}

/** Blockers first. Past the limit, one finding of `overflowRule` stands for the rest, and its id depends on each. */
export function createFindings(matches: readonly RatedMatch[], overflowRule: CompiledRule | undefined): Finding[] {
  const lines = new LineIndex();
  const sorted = matches
    .map((match) => createCandidate(match, lines))
    .sort(
      (a, b) =>
        SEVERITIES.indexOf(a.match.severity) - SEVERITIES.indexOf(b.match.severity) ||
        compareCodePoints(a.root.document.path, b.root.document.path) ||
        (a.line ?? 0) - (b.line ?? 0) ||
        compareCodePoints(a.match.rule.id, b.match.rule.id) ||
        Number(!a.match.operation) - Number(!b.match.operation),
    );
  const distinct = removeDuplicates(sorted);
  const unlisted = overflowRule ? distinct.splice(MAX_FINDINGS) : [];
  const findings = distinct.map(createFinding);
  const [worst] = unlisted;
  if (!worst || !overflowRule) return findings;
  const { id: rule, title: message } = overflowRule;
  const file = worst.root.document.path;
  const id = computeFindingId(
    rule,
    file,
    unlisted.map(({ match, evidence }) => match.rule.id + evidence.slice(0, EXCERPT_LENGTH * 2)).join("\0"),
  );
  const text = `${formatCount(unlisted.length, "more finding")} not listed`;
  return [...findings, { id, rule, severity: worst.match.severity, file, line: null, message, text }];
}
