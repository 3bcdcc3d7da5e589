/** Splits a skill's documents into prompts that fit the model's input limit. */
import type { Capabilities } from "../../skill/capabilities.ts";
import type { ReviewDocument, ReviewFile, ReviewInput } from "./documents.ts";

// A model overlooks more of a long prompt, so a larger context window is not filled.
const MAX_PROMPT_CHARACTERS = 120_000;
// Consecutive slices overlap, so that a sentence or a command at a boundary is whole in one of them.
const OVERLAP_CHARACTERS = 400;
const ENVELOPE_CHARACTERS = 200;

export interface Slice extends ReviewDocument {
  /** Set when the slice is not the whole document. */
  readonly firstLine?: number;
}

export interface ReviewRequest {
  readonly prompt: string;
  readonly slices: readonly Slice[];
}

/** Every character of `pendingFiles` is in some request, and each request starts with the entry file. */
export function buildRequests(
  { content, entry }: ReviewInput,
  pendingFiles: readonly ReviewFile[],
  { capabilities, hosts, tools }: Capabilities,
  maxInputCharacters: number,
): ReviewRequest[] {
  if (pendingFiles.length === 0) return [];
  const promptLimit = Math.min(maxInputCharacters, MAX_PROMPT_CHARACTERS);
  const listLimit = promptLimit / 40;
  const staticAnalysis = {
    capabilities: truncateList(capabilities, listLimit),
    hosts: truncateList(hosts, listLimit),
    tools: truncateList(tools, listLimit),
  };
  const filesLimit = promptLimit - measureJson(staticAnalysis) - listLimit - ENVELOPE_CHARACTERS;

  const [entryDocument] = entry?.documents ?? [];
  const contextSlices = entryDocument
    ? sliceDocument(entryDocument, filesLimit / 2)
        .take(1)
        .toArray()
    : [];
  const partLimit = filesLimit - measureJson(contextSlices);
  const isEntryWhole = contextSlices[0]?.firstLine === undefined;
  const pendingSlices = pendingFiles
    .flatMap(({ documents }) => documents)
    .flatMap((document) => {
      if (document !== entryDocument) return sliceDocument(document, partLimit).toArray();
      return isEntryWhole
        ? []
        : sliceDocument(document, filesLimit / 2)
            .drop(1)
            .toArray();
    });

  return packSlices(pendingSlices, partLimit).map((part) => {
    const slices = [...contextSlices, ...part];
    const sentPaths = new Set(slices.map(({ path }) => path));
    const otherPaths = content.files.map(({ path }) => path).filter((path) => !sentPaths.has(path));
    const prompt = {
      kind: content.kind,
      staticAnalysis,
      otherPaths: truncateList(otherPaths, listLimit),
      files: slices,
    };
    return { prompt: JSON.stringify(prompt), slices };
  });
}

function measureJson(value: unknown): number {
  return JSON.stringify(value).length;
}

/** Only for the lists that give context. The model is told how many items were omitted. */
function truncateList(items: readonly string[], maxCharacters: number): readonly string[] {
  let characterCount = 0;
  const keptCount = items.findIndex((item) => (characterCount += measureJson(item) + 1) > maxCharacters);
  return keptCount === -1 ? items : [...items.slice(0, keptCount), `and ${items.length - keptCount} more`];
}

/** The JSON of each slice has at most `maxCharacters`. */
function* sliceDocument(document: ReviewDocument, maxCharacters: number): Generator<Slice> {
  if (measureJson(document) <= maxCharacters) return yield document;
  const { text, ...metadata } = document;
  let [start, firstLine] = [0, 1];
  for (;;) {
    let length = Math.floor(maxCharacters);
    const createSlice = (): Slice => ({
      ...metadata,
      firstLine,
      text: text.slice(start, start + length).toWellFormed(),
    });
    // JSON escapes a control character as six characters, so the length that fits depends on the text.
    while (length > 1 && measureJson(createSlice()) > maxCharacters) length = Math.floor(length * 0.9);
    yield createSlice();
    if (start + length >= text.length) return;
    const nextStart = start + length - Math.min(OVERLAP_CHARACTERS, length >> 2);
    firstLine += text.slice(start, nextStart).split("\n").length - 1;
    start = nextStart;
  }
}

/** Returns at least one part, which is empty when only the entry file is pending. */
function packSlices(slices: readonly Slice[], maxCharacters: number): Slice[][] {
  let part: Slice[] = [];
  let characterCount = 0;
  const parts = [part];
  for (const slice of slices) {
    const size = measureJson(slice) + 1;
    if (part.length > 0 && characterCount + size > maxCharacters) {
      parts.push((part = []));
      characterCount = 0;
    }
    part.push(slice);
    characterCount += size;
  }
  return parts;
}
