/** Decides whether a search pattern could match a text, without running it: its dialect and its cost are unknown. */

/** An optional group, a lookaround, a flag, or an escape that spans several characters. */
const UNSUPPORTED_SYNTAX = /\)\\?[?*{]|\(\?|\\[\]\dNPQcopux]|\[[.=]/;
const CHARACTER_CLASS = /\[\^?\]?(?:\[:\w{1,8}:\]|[^\]]){0,256}\]/g;
/** An escape, or a character that a quantifier may make optional, with that quantifier. */
const NON_LITERAL = /\\?.(?:\\?[?*]|\\?\{[\d, ]{0,16}\\?\})|\\./gs;

/** False only if each alternative of `pattern` contains a word that `text` lacks. */
export function mayMatch(pattern: string | undefined, text: string | undefined): boolean {
  if (pattern === undefined || text === undefined || UNSUPPORTED_SYNTAX.test(pattern)) return true;
  const lowercaseText = text.toLowerCase();
  return pattern
    .replace(CHARACTER_CLASS, ".")
    .split(/\||\n/)
    .some((alternative) => {
      const words = alternative.replace(NON_LITERAL, ".").match(/\w+/g) ?? [];
      return words.every((word) => lowercaseText.includes(word.toLowerCase()));
    });
}
