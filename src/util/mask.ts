import { findSecretRanges, findUrlSecretRanges, type Range } from "./secrets/patterns.ts";
import { classifyValue } from "./secrets/value.ts";

const MASK_PREFIX = "[masked";
const AMBIGUOUS_SUFFIX = "characters that may be text or code";

/**
 * Masks the secrets in text that is about to be shown or stored, and preserves its line terminators. `path` is the file
 * that the text is from: in a `.env` file, every value is a secret. Mask before truncating, since a truncated secret
 * may match no pattern.
 */
export function maskSecrets(text: string, path = ""): string {
  const masks = [...findSecretRanges(text, path)]
    .flatMap((range) => createMasks(text, range))
    .sort((a, b) => a.start - b.start || b.end - a.end);
  let masked = "";
  let offset = 0;
  for (const { start, end, replacement } of masks) {
    if (start >= offset) masked += text.slice(offset, start) + replacement;
    // Ranges that overlap in part get a mask each.
    else if (end > offset) masked += replacement;
    offset = Math.max(offset, end);
  }
  return masked + text.slice(offset);
}

/** Counts the masks in the output of `maskSecrets`. */
export function countMasks(text: string): number {
  return text.split(MASK_PREFIX).length - 1;
}

/** Whether the output of `maskSecrets` has a mask that could hide an instruction. */
export function hasAmbiguousMask(text: string): boolean {
  return text.includes(`${AMBIGUOUS_SUFFIX}]`);
}

function createMasks(text: string, range: Range): (Range & { replacement: string })[] {
  const value = text.slice(range.start, range.end);
  if (isPartOfExpression(value, text.slice(range.end, range.end + 2))) return [];
  const valueClass = value.includes(MASK_PREFIX) ? "readable" : classifyValue(value);
  if (valueClass === "readable") {
    return findUrlSecretRanges(value, range.start).flatMap((part) => createMasks(text, part));
  }
  const flag = valueClass === "ambiguous" ? `: ${value.length} ${AMBIGUOUS_SUFFIX}` : "";
  return [{ ...range, replacement: `${MASK_PREFIX}${flag}]` }];
}

/** Whether `value` is the start of a host name, a call, a subscript or an expansion, given the text that follows it. */
function isPartOfExpression(value: string, following: string): boolean {
  return /^[([{]/.test(following) || (/^\.[a-z]/i.test(following) && /^[a-z\d-]{1,63}$/i.test(value));
}
