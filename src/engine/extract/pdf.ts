/** The text of a PDF's pages. */
import { isomorphicDecode } from "@exodus/bytes/encoding-lite.js";
import { getErrorMessage, SkilltrustError } from "../../util/errors.ts";
import type { Budget } from "./budget.ts";
import { extractReadableRuns } from "./embedded.ts";
import type { ExtractionBuilder } from "./extraction.ts";
import { decompressBytes } from "./gzip.ts";

const MAX_PAGES = 500;
const MAX_INFLATION = 1032;
const ACTIVE_CONTENT = /\/(?:JavaScript|Launch|EmbeddedFiles?)\b/;
/** A chain of filters, a reference to one, an escaped name, or a filter that `DecompressionStream` lacks. */
const OPAQUE_FILTER = /\/Filter\s{0,8}(?:\[\s{0,8}\/\w{1,20}\s{0,8}\/|\d|\/\w{0,20}#|\[?\s{0,8}\/(?:LZW|RunLength))/;

/** PDF.js inflates without a bound, so every stream is charged to `budget` first. Returns the text outside streams. */
async function measureStreams(bytes: Uint8Array, budget: Budget): Promise<string> {
  const source = isomorphicDecode(bytes as Uint8Array<ArrayBuffer>);
  const isEncrypted = source.includes("/Encrypt");
  const streamStart = /\bstream\r?\n/g;
  let [outside, offset] = ["", 0];
  for (let match = streamStart.exec(source); match; match = streamStart.exec(source)) {
    const start = streamStart.lastIndex;
    const end = source.indexOf("endstream", start);
    const data = bytes.subarray(start, end === -1 ? undefined : end);
    const dictionary = source.slice(offset, match.index);
    outside += dictionary;
    offset = streamStart.lastIndex = start + data.length + "endstream".length;
    budget.spendMember();
    if (isEncrypted || OPAQUE_FILTER.test(dictionary)) budget.spendBytes(data.length * MAX_INFLATION);
    else if (dictionary.includes("/Fl")) {
      // The line break before `endstream` is an error to the decompressor, which by then has been charged for it all.
      await decompressBytes(data, "deflate", budget).catch((error: unknown) => {
        if (error instanceof SkilltrustError) throw error;
      });
    }
  }
  return outside + source.slice(offset);
}

async function extractPages(bytes: Uint8Array): Promise<string[]> {
  const { extractText, getDocumentProxy } = await import("unpdf");
  // PDF.js takes over the buffer that it is given.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  try {
    if (pdf.numPages > MAX_PAGES) throw new Error(`it has more than ${MAX_PAGES} pages`);
    return (await extractText(pdf)).text;
  } finally {
    await pdf.loadingTask.destroy();
  }
}

export async function readPdf(
  path: string,
  bytes: Uint8Array,
  budget: Budget,
  extraction: ExtractionBuilder,
): Promise<void> {
  const texts: string[] = [];
  try {
    const outside = await measureStreams(bytes, budget);
    texts.push(extractReadableRuns(outside));
    texts.unshift(...(await extractPages(bytes)));
    if (ACTIVE_CONTENT.test(outside))
      extraction.unscanned.push({ file: path, reason: "a PDF with a script or an attachment" });
    else extraction.notInterpreted.push({ file: path, reason: "a PDF: its text was read, but not its images" });
  } catch (error) {
    extraction.unscanned.push({ file: path, reason: `a PDF whose pages could not be read: ${getErrorMessage(error)}` });
  }
  const text = texts.filter(Boolean).join("\n\n");
  if (text) extraction.documents.push({ path, text, extracted: true });
}
