// Controls move a terminal's cursor; format characters reorder or hide text.
const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Cs}\u{E0100}-\u{E01EF}]/gu;

/** One line that shows exactly what the text holds, with controls and invisible characters spelt out. */
export function escapeLine(text: string): string {
  return text.replace(UNPRINTABLE, (character) =>
    character === "\t" ? " " : `\\u{${(character.codePointAt(0) ?? 0).toString(16)}}`,
  );
}

/** As `printable`, but line breaks stay. */
export function escapeLines(text: string): string {
  return text.split(/\r?\n/).map(escapeLine).join("\n");
}

/** JSON that parses to the same value, and that cannot drive a terminal when it is printed. */
export function formatEscapedJson(value: unknown, indentWidth = 2): string {
  const json = JSON.stringify(value, null, indentWidth);
  // Compiling the Unicode pattern would be a third of what the audit log costs a hook.
  if (!/[\x7F-\uFFFF]/.test(json)) return json;
  return json.replace(/[\x7F-\x9F\p{Cf}\p{Zl}\p{Zp}]/gu, (character) =>
    character
      .split("")
      .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
      .join(""),
  );
}

/** One argument of a command that is shown for pasting into a POSIX shell. */
export function quoteShellWord(text: string): string {
  if (/^[\w@%+=:,./-]+$/.test(text)) return text;
  return `'${escapeLine(text).replaceAll("'", `'\\''`)}'`;
}

/** As `quoteShellWord`, for a relative path, which must not read as an option or as a skill's name. */
export function quoteShellPath(path: string): string {
  return quoteShellWord(
    path.startsWith("-") || !(/[/\\#]/.test(path) || path === "." || path === "..") ? `./${path}` : path,
  );
}
