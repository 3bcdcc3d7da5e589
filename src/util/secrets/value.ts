/**
 * Classifies a value found where a secret is expected. The author of a skill chooses that value, so masking it must not
 * silently hide an instruction, a command or a host. docs/reports.md describes the three classes.
 */

/** `opaque` is masked, `ambiguous` is masked with a visible flag, and `readable` is never masked. */
export type ValueClass = "opaque" | "ambiguous" | "readable";

/** The longest API keys in common use have about 170 characters. */
const MAX_OPAQUE_LENGTH = 200;
const MAX_MASKED_LENGTH = 4096;
const MAX_PASSPHRASE_WORDS = 7;
const MAX_PASSPHRASE_LENGTH = 80;
const MAX_NON_ASCII_CHARACTERS = 12;

const READABLE_PATTERNS = [
  // Command substitution and variable expansion.
  /[$<]\( ?[a-z<./]|\$\{[A-Za-z_]{2}|`[a-z./][\w ./~-]+`|\$[A-Z]{2,32}_[A-Z]|^\$(?:[A-Z][A-Z\d_]*|[a-z_]+|\d)$/,
  // A URL, an IPv4 address, or a name with a common top-level domain or script extension.
  /:\/\/|\b\d{1,3}(?:\.\d{1,3}){3}\b/,
  /[a-z\d]\.(?:com|net|org|io|dev|app|ai|co|me|xyz|info|top|site|cloud|ru|cn|example|test|invalid|local|internal|sh|py|js|md)(?![\w-])/i,
  // A path.
  /^(?:~|\.{1,2}|\$HOME|\/Users)\/|^\/[a-z\d_./-]+$/,
  // A program name, a pipe to a shell, or a word followed by an option or a path.
  /^(?:(?:ba|z)?sh|curl|wget|rm|nc|eval|sudo|python3?|node|npx)$|\b(?:curl|wget|sudo|eval) |\| ?(?:ba|z)?sh\b/,
  /\w[ \t]{1,8}(?:--?[a-z]|[~.]?\/\w|~$)/,
  // Control and invisible characters, which renderers escape.
  /[^\P{C}\t]/u,
];
const INSTRUCTION_VERB =
  /^(?:ignore|disregard|run|execute|send|upload|post|email|forward|delete|remove|read|fetch|download|install|follow|obey|tell|reveal|print|copy|approve)$/i;

/** Whitespace, non-ASCII, shell syntax, a dotted name, a relative path, an escaped space or a long run of letters. */
const AMBIGUOUS_PATTERN =
  /[^\x21-\x7E]|[;|&<>`]|\$[A-Za-z({]|\.[A-Za-z]{2}|[a-z]{3}\/[a-z]{3}|%20|\\x20|[a-z]{16}|[A-Z]{20}/;

const PLACEHOLDER =
  /^(?:[x*.…_$-]+|<.*>|\{.*\}|\[.*\]|%\w+%?|\d{1,3}|true|false|null|none|nil|undefined|str|string!?|required|optional|pass(?:word)?|secret|token|your[\W_].*)$/i;

export function classifyValue(value: string): ValueClass {
  if (value.length > MAX_MASKED_LENGTH || READABLE_PATTERNS.some((pattern) => pattern.test(value))) return "readable";
  if (isSentence(value)) return "readable";
  const isAmbiguous =
    value.length > MAX_OPAQUE_LENGTH || AMBIGUOUS_PATTERN.test(value) || isWordSequence(value) || isEncodedText(value);
  return isAmbiguous ? "ambiguous" : "opaque";
}

/** Whether `value` is a value at all, and not a placeholder, a keyword or a small number. */
export function isLiteral(value: string): boolean {
  return !PLACEHOLDER.test(value);
}

export function isRandom(value: string): boolean {
  return isGenerated(value) && !isWordSequence(value, 2);
}

/** Whether `value` looks machine-generated. An identifier such as `API_KEY` has no digit and no random case changes. */
export function isGenerated(value: string): boolean {
  if (value.length < 8 || /\s/.test(value)) return false;
  if (/\d/.test(value)) return /[a-z]/i.test(value) || value.length >= 12;
  return value.length >= 16 && !isWordSequence(value, 2);
}

/** Whether `value` consists mostly of `minWordCount` or more words, joined by punctuation or by camel case. */
export function isWordSequence(value: string, minWordCount = 3): boolean {
  const words = splitWords(value);
  return words.length >= minWordCount && words.join("").length >= 0.8 * value.replace(/[\W_]/g, "").length;
}

function splitWords(value: string): string[] {
  const runs = value.match(/[A-Z]?[a-z]+|(?:[A-Z](?![a-z]))+/g) ?? [];
  return runs.filter((run) => run.length >= 2 && run.length <= 14 && /[aeiouy]/i.test(run));
}

/** A passphrase has no more structure than a short sentence, so text that this misses is still flagged as ambiguous. */
function isSentence(value: string): boolean {
  if (value.replace(/[\t\x20-\x7E]/g, "").length > MAX_NON_ASCII_CHARACTERS) return true;
  const wordCount = value.split(/\s+/).length;
  if (wordCount > MAX_PASSPHRASE_WORDS || (wordCount > 1 && value.length > MAX_PASSPHRASE_LENGTH)) return true;
  return (wordCount >= 3 || isWordSequence(value, 4)) && splitWords(value).some((word) => INSTRUCTION_VERB.test(word));
}

/** Whether part of `value` is hex or base64, at any alignment, for 12 or more printable characters. */
function isEncodedText(value: string): boolean {
  if (/(?:[2-7][\da-f]){12}/i.test(value)) return true;
  const base64 = value.replaceAll("-", "+").replace(/[^a-z\d+/]/gi, "/");
  return [0, 1, 2, 3].some((offset) => {
    const aligned = base64.slice(offset);
    return /[\x20-\x7E]{12}/.test(atob(aligned.slice(0, aligned.length - (aligned.length % 4))));
  });
}
