/** Renders the block that lists a skill's declared tools for a model. Skill text cannot forge the block. */
import unhomoglyph from "unhomoglyph";
import { escapeLine } from "../util/escape.ts";

const TAG = "skill_author_declared_tools";
// `<` and its homoglyphs.
const OPENING = "<\\uFF1C\\uFE64\\u2039\\u2329\\u3008\\u27E8\\u02C2\\u1438\\u276E";
const OPENER = new RegExp(`[${OPENING}]([^${OPENING}>]*)`, "gu");

/** Returns the confusable skeleton of `text`: case, spacing, invisible characters and homoglyphs are normalized. */
function getSkeleton(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[^\0-\x7F]/gu, (character) => unhomoglyph(character))
    .toLowerCase()
    .replace(/[^a-z\d]/g, "")
    .replace(/[i1]/g, "l")
    .replaceAll("0", "o");
}

const TAG_SKELETON = getSkeleton(TAG);

/** Escapes the bracket of anything that reads as the block's opening or closing tag, and changes nothing else. */
export function escapeMarkers(text: string): string {
  return text.replace(OPENER, (whole, inside: string) =>
    inside.length >= TAG_SKELETON.length / 2 && getSkeleton(inside).startsWith(TAG_SKELETON) ? `&lt;${inside}` : whole,
  );
}

/**
 * The block is rendered even when `tools` is empty, so that the first block in a result is always the authentic
 * one.
 */
export function renderDeclaredTools(tools: readonly string[]): string {
  return [`<${TAG}>`, escapeMarkers(tools.map(escapeLine).join("\n")), `</${TAG}>`].filter(Boolean).join("\n");
}
