/** Files that are neither plain text nor an archive that can be opened. */
import { isomorphicDecode } from "@exodus/bytes/encoding-lite.js";
import { containsPayload, decodeLooseText, extractReadableRuns } from "./embedded.ts";
import { getExtension, type ExtractionBuilder } from "./extraction.ts";

function createLookup(rows: Record<string, string>): Map<string, string> {
  return new Map(Object.entries(rows).flatMap(([label, keys]) => keys.split(" ").map((key) => [key, label] as const)));
}

/** By extension: both the one that the magic bytes imply and the one in the file's name must be here. */
const MEDIA = createLookup({
  "an image": "png apng jpg jpeg jfif gif webp avif heic bmp ico cur icns tif tiff jxl jxr wdp jp2 psd emf wmf",
  "a font": "ttf otf ttc woff woff2 eot",
  "a sound": "mp3 wav ogg oga opus flac m4a aac aif aiff mid",
  "a video": "mp4 m4v mov webm mkv avi ogv mpg",
});

const OPAQUE = createLookup({
  "a compiled program": "exe elf macho wasm class",
  "an archive of a kind that is not opened (zip, tar and gzip are)":
    "7z rar xz bz2 zst lz lz4 Z cab ar deb rpm dmg tar",
  "a legacy or encrypted Office file, or another compound file, which can hold macros": "cfb",
});

// What the Finder leaves in a zip, and Office beside a document's text.
const APPLICATION_DATA =
  /(?:^|\/)(?:\._[^/]{1,255}|\.DS_Store|printerSettings\d{1,4}\.bin|font\d{1,4}\.(?:odttf|fntdata))$/;

/** What an operating system or an editor leaves beside a file: the name, and the bytes that it must start with. */
const STRAY_FILES: readonly (readonly [name: RegExp, magic: string])[] = [
  [/(?:^|\/)(?:eh)?thumbs\.db$/i, "\xD0\xCF\x11\xE0"],
  [/(?:^|\/)\._[^/]{1,255}$/, "\0\x05\x16\x07"],
  [/\.sw[a-p]$/, "b0"],
];

function isStrayFile(path: string, bytes: Uint8Array): boolean {
  return STRAY_FILES.some(
    ([name, magic]) => name.test(path) && isomorphicDecode(bytes.slice(0, magic.length)) === magic,
  );
}

async function detectFormat(bytes: Uint8Array): Promise<string> {
  // file-type knows neither of the vector formats that Office embeds.
  const head = isomorphicDecode(bytes.slice(0, 44));
  if (head.endsWith(" EMF") && head.startsWith("\x01\0\0\0")) return "emf";
  if (head.startsWith("\xD7\xCD\xC6\x9A") || head.startsWith("\x01\0\t\0\0\x03")) return "wmf";
  const { fileTypeFromBuffer } = await import("file-type");
  return (await fileTypeFromBuffer(bytes).catch(() => undefined))?.ext ?? "";
}

export async function readBinary(
  path: string,
  bytes: Uint8Array,
  decoded: string,
  extraction: ExtractionBuilder,
): Promise<void> {
  const format = await detectFormat(bytes);
  const isApplicationData = isStrayFile(path, bytes) || (path.includes("!/") && APPLICATION_DATA.test(path));
  const opaque = isApplicationData && format === "cfb" ? undefined : OPAQUE.get(format);
  const media = MEDIA.has(getExtension(path)) ? MEDIA.get(format) : undefined;
  const inert = media ?? (isApplicationData ? "an application's own data" : undefined);
  const loose = decodeLooseText(decoded);

  // The strings of a real program would only raise false positives, and it is held back anyway.
  const text = loose ?? (opaque ? "" : extractReadableRuns(decoded));
  if (text) extraction.documents.push({ path, text, ...(inert && { extracted: true }) });

  if (opaque) extraction.unscanned.push({ file: path, reason: opaque });
  else if (containsPayload(bytes)) {
    extraction.unscanned.push({ file: path, reason: `${inert ?? "a file"} with an archive or a program inside it` });
  } else if (inert)
    extraction.notInterpreted.push({ file: path, reason: `${inert}: only the plain text in it was read` });
  else if (loose === undefined) extraction.unscanned.push({ file: path, reason: describeUnknownFormat(format) });
}

function describeUnknownFormat(format: string): string {
  const media = MEDIA.get(format);
  if (media) return `it starts like ${media}, but is not named like one`;
  return format ? `binary data (${format})` : "binary data of an unknown kind";
}
