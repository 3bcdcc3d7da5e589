/** Decides from its name and its form whether the value of an assignment is a secret. */
import { isGenerated, isLiteral, isRandom } from "./value.ts";

/** Matches the end of a name, and the operator that follows it. */
export const ASSIGNMENT = String.raw`(?<name>pass(?:w(?:or)?d|phrase)?|pwd?|secret|sig(?:nature)?|token|key|auth|credentials?|cookie|session(?:_?id)?)(?<suffix>_[a-z\d]{1,12})?\\?["']?\]?(?<operator>[ \t]{0,32}(?::=|=>|[:=])[ \t]{0,32})`;

const CREDENTIAL_KEY_PREFIX =
  /(?:api|app|secret|access|private|auth|license|master|encryption|signing|account|subscription)[_-]?$/i;
const PROPERTY_ACCESS = /^[a-z_$]+(?:\??\.[a-z_$][\w$]*)+!?$/i;

/** `password`: any text. `token`: a generated value. `identifier`: as in `sortKey`, only a long random value. */
type NameClass = "password" | "token" | "identifier";

function classifyName({ groups: { name = "", suffix } = {}, input, index }: RegExpExecArray): NameClass {
  const prefix = input.slice(Math.max(0, index - 16), index);
  if (suffix !== undefined || /^(?:auth|cookie|session)/i.test(name)) return "identifier";
  if (/^key$/i.test(name)) return name === "KEY" || CREDENTIAL_KEY_PREFIX.test(prefix) ? "token" : "identifier";
  if (!/^(?:p|secret|sig$)/i.test(name)) return "token";
  // `DB_PASS` and `dbPass`, but not `bypass`.
  return name.length > 4 || /^[A-Z]/.test(name) || !/[a-z]$/i.test(prefix) ? "password" : "identifier";
}

function isSecretUnder(nameClass: NameClass, value: string): boolean {
  if (nameClass === "identifier") return value.length >= 16 && isRandom(value);
  return nameClass === "password" || isGenerated(value);
}

export function isQuotedSecret(value: string, match: RegExpExecArray): boolean {
  // In `"password=" + value + "&"`, the first quote closes a string.
  return isLiteral(value) && !/^\s|^[),;].*[\s(,=+]$|^\+.*\+$/.test(value) && isSecretUnder(classifyName(match), value);
}

export function isUnquotedSecret(value: string, match: RegExpExecArray): boolean {
  const { groups: { name = "", operator } = {}, input, index } = match;
  const following = input.charAt(index + match[0].length);
  const nameClass = classifyName(match);
  if (!isLiteral(value) || !isSecretUnder(nameClass, value)) return false;
  if (operator === "=" && name === name.toUpperCase()) return !/^(?:process\.)?env\.|^os\./.test(value);
  if (PROPERTY_ACCESS.test(value) || following === ">") return false;
  if (nameClass !== "password") return true;
  // Outside `NAME=value`, a bare word is a variable or prose, unless it ends the line.
  if (operator === "=") return !/^[a-z_]+$/i.test(value) || !/[,)]/.test(following);
  const isTestStatus = /^pass$/i.test(name) && !/\w/.test(input.charAt(index - 1));
  return isGenerated(value) || (!isTestStatus && /^[\r\n]?$/.test(following) && /[a-z\d]/i.test(value));
}
