import { decodeText } from "../util/decode.ts";
import { findEntryFile, getEntryText, type SkillContent } from "./content.ts";
import { parsePlainName } from "./frontmatter-block.ts";

/** Nearly every frontmatter ends within these, and the rest of the file then needs no decoding. */
const HEAD_BYTES = 1536;

/** Loads the YAML parser only for a name that is not plainly spelt. */
export async function parseDeclaredName(text: string): Promise<string | undefined> {
  if (!text.startsWith("---")) return undefined;
  return parsePlainName(text) ?? (await import("./metadata.ts")).readMetadata(text).name;
}

export async function getDeclaredName(content: SkillContent): Promise<string | undefined> {
  if (content.kind !== "skill") return undefined;
  const head = decodeText(findEntryFile(content)?.bytes?.subarray(0, HEAD_BYTES) ?? new Uint8Array());
  return parsePlainName(head.slice(0, head.lastIndexOf("\n") + 1)) ?? parseDeclaredName(getEntryText(content));
}
