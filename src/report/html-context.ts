/** Looks up the source lines around a finding, masked and truncated. */
import { readDocuments } from "../engine/extract/index.ts";
import type { Finding } from "../skill/assessment.ts";
import type { SkillContent } from "../skill/content.ts";
import { splitLines } from "../util/lines.ts";
import { maskSecrets } from "../util/mask.ts";

export interface ContextLine {
  readonly number: number;
  readonly text: string;
}

export type ContextLookup = (finding: Finding) => ContextLine[];

const CONTEXT_LINE_COUNT = 2;
const MAX_LINE_LENGTH = 240;

export async function createContextLookup(content: SkillContent | undefined): Promise<ContextLookup> {
  const documents = content ? (await readDocuments(content)).documents : [];
  const linesByFile = new Map<string, string[]>();
  const getLines = (file: string): string[] => {
    const [document, duplicate] = documents.filter(({ path }) => path === file);
    // When a file yields two documents, a line number is ambiguous.
    if (!document || duplicate) return [];
    // The whole file is masked, since a line of a private key is recognized by the lines before it.
    return splitLines(maskSecrets(document.text, file));
  };

  return ({ file, line, text }) => {
    if (line === null) return [];
    const lines = linesByFile.get(file) ?? getLines(file);
    linesByFile.set(file, lines);
    const first = Math.max(1, line - CONTEXT_LINE_COUNT);
    const contextLines = line > lines.length ? [] : lines.slice(first - 1, line + CONTEXT_LINE_COUNT);
    return contextLines.map((sourceLine, index) => {
      const number = first + index;
      if (sourceLine.length <= MAX_LINE_LENGTH) return { number, text: sourceLine };
      // In a line over MAX_LINE_LENGTH, the finding's excerpt locates the match.
      return { number, text: number === line ? text : `${sourceLine.slice(0, MAX_LINE_LENGTH).toWellFormed()}…` };
    });
  };
}
