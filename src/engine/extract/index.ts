import { decodeText } from "../../util/decode.ts";
import { SkilltrustError } from "../../util/errors.ts";
import { LIMITS, MIB } from "../../util/limits.ts";
import type { SkillContent } from "../../skill/content.ts";
import { listLfsPointers } from "../../skill/git-lfs.ts";
import { detectArchiveFormat, listMembers } from "./archive.ts";
import { readBinary } from "./binary.ts";
import { ARCHIVE_LIMITS, Budget } from "./budget.ts";
import { findDependencyFiles } from "./dependencies.ts";
import { containsPayload, decodeLooseText, extractReadableRuns } from "./embedded.ts";
import { leadsOutside, type ArchiveMember } from "./member.ts";
import { readNotebook } from "./notebook.ts";
import { getExtension, TOO_DEEP, type Extraction, type ExtractionBuilder } from "./extraction.ts";

export type { ExtractedText, Extraction } from "./extraction.ts";

const TOO_LARGE = `too large to scan: the limit is ${LIMITS.fileBytes / MIB} MiB a file and ${LIMITS.bufferedBytes / MIB} MiB a skill`;
const BYTECODE = "Python bytecode, which runs in place of its source and can differ from it";
const PYCACHE_REMEDY = "delete the __pycache__ directory, and set PYTHONPYCACHEPREFIX so that it stays away";
const DEPENDENCIES = "installed packages, which are hashed but not scanned: delete the directory, or vouch for it";
const MACROS = /(?:^|\/)(?:vbaProject\.bin$|macrosheets\/|Basic\/)/i;

/** Accounts for every file. */
export async function readDocuments(content: SkillContent): Promise<Extraction> {
  const extraction: ExtractionBuilder = {
    documents: [],
    unscanned: [...content.unhashed, ...listLfsPointers(content)],
    notInterpreted: [],
    outsideLinks: [],
  };
  const context = { extraction, budget: new Budget(), depth: 0 };
  const dependencyFiles = findDependencyFiles(content);
  for (const file of new Set(dependencyFiles.values())) extraction.unscanned.push({ file, reason: DEPENDENCIES });
  for (const { path, bytes, outside } of content.files) {
    if (dependencyFiles.has(path)) continue;
    if (outside) extraction.outsideLinks.push(path);
    else if (bytes) await readFile(path, bytes, context);
    else extraction.unscanned.push({ file: path, reason: TOO_LARGE });
  }
  return extraction;
}

interface Context {
  readonly extraction: ExtractionBuilder;
  readonly budget: Budget;
  /** How many archives lie around the file. */
  readonly depth: number;
}

async function readFile(path: string, bytes: Uint8Array, context: Context): Promise<void> {
  const { extraction } = context;
  if (detectArchiveFormat(bytes)) return readArchive(path, bytes, context);
  const text = decodeText(bytes);
  const extension = getExtension(path);

  if (extension === "pyc" || extension === "pyo") {
    const cached = /(?:^|\/)__pycache__\//.test(path) && context.depth === 0;
    extraction.unscanned.push({ file: path, reason: cached ? `${BYTECODE}: ${PYCACHE_REMEDY}` : BYTECODE });
  } else if (text.startsWith("%PDF-") && text.includes("endobj")) {
    await (await import("./pdf.ts")).readPdf(path, bytes, context.budget, extraction);
  } else if (!isText(text, bytes)) await readBinary(path, bytes, text, extraction);
  else if (extension !== "ipynb" || !readNotebook(path, text, extraction)) extraction.documents.push({ path, text });

  // Behind a UTF-16 mark, an ASCII script decodes as Chinese, and a shell still runs it.
  const narrowText =
    hasUtf16Mark(bytes) && extractReadableRuns(new TextDecoder().decode(bytes).replaceAll("\0", "\x01"));
  if (narrowText) extraction.documents.push({ path, text: narrowText });
}

function hasUtf16Mark([first, second]: Uint8Array): boolean {
  return (first === 0xff && second === 0xfe) || (first === 0xfe && second === 0xff);
}

function isText(text: string, bytes: Uint8Array): boolean {
  // The bytes are searched several times as fast as the text.
  const isWide = hasUtf16Mark(bytes);
  if (isWide ? text.includes("\0") : bytes.includes(0)) return false;
  if (!isWide && !text.includes("\uFFFD")) return true;
  return decodeLooseText(text) !== undefined && !containsPayload(bytes);
}

async function readArchive(path: string, bytes: Uint8Array, context: Context): Promise<void> {
  const { extraction, budget, depth } = context;
  if (depth === ARCHIVE_LIMITS.depth) {
    extraction.unscanned.push({ file: path, reason: `an archive inside ${depth} others, which is the limit` });
    return;
  }
  const loneName = path.slice(path.lastIndexOf("/") + 1).replace(/(?<=.)\.gz$|(?<=\.svg)z$/i, "");
  const members: ArchiveMember[] = [];
  try {
    for await (const member of listMembers(bytes, budget, loneName)) {
      if (member.kind === "note") extraction.documents.push({ path, text: member.text, extracted: true });
      else members.push(member);
    }
  } catch (error) {
    if (!(error instanceof SkilltrustError)) throw error;
    extraction.unscanned.push({ file: path, reason: error.message });
    // An archive's magic in front of a script must not turn a blocker into an unscanned file.
    const text = error.code === "archive-damaged" && members.length === 0 && extractReadableRuns(decodeText(bytes));
    if (text) extraction.documents.push({ path, text });
  }
  const office = members.some(({ path }) => path === "[Content_Types].xml" || path === "META-INF/manifest.xml");
  for (const member of members)
    await readMember(`${path}!/${member.path}`, member, office, { ...context, depth: depth + 1 });
}

async function readMember(file: string, member: ArchiveMember, office: boolean, context: Context): Promise<void> {
  const { documents, unscanned } = context.extraction;
  const { kind, path, bytes } = member;
  if (leadsOutside(path)) unscanned.push({ file, reason: "it would unpack outside its archive's directory" });

  if (kind === "other") unscanned.push({ file, reason: "a device or a pipe" });
  else if (kind === "link") {
    if (leadsOutside(decodeText(bytes))) unscanned.push({ file, reason: "a link that may lead out of its archive" });
  } else if (bytes.length > LIMITS.fileBytes) unscanned.push({ file, reason: TOO_LARGE });
  else if (office && MACROS.test(path)) unscanned.push({ file, reason: "macros, which run when the file is opened" });
  else {
    const xml = office && /\.(?:xml|rels|vml|rdf)$/i.test(path) ? decodeText(bytes) : "";
    if (!xml.startsWith("<") || xml.includes("\0")) return readFile(file, bytes, context);
    const text = (await import("./office.ts")).extractPartText(xml);
    if (text === undefined) unscanned.push({ file, reason: TOO_DEEP });
    else if (text) documents.push({ path: file, text, extracted: true });
  }
}
