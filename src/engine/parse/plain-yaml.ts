/** A shortcut past the YAML parser, which costs more than the whole analysis of a typical skill. */

const MAX_LENGTH = 8000;
const PLAIN_LINE = /^( *)(?:([a-z][\w-]{0,63}):(?: |$)|- )(.*)$/i;
const PLAIN_VALUE =
  /^(?:"(?:[^"\\]|\\["\\n])*"|'[^']*'|\[[\w ,.-]*\]|\["[^"\\]*"(?:, "[^"\\]*")*\]|[^\s"'>|[\]{}&*!%@`#,?:-](?:[^:]|:\S)*)$/;

/** Whether `yaml` is certainly valid, and declares no tool, hook or server. */
export function isPlainYaml(yaml: string): boolean {
  if (yaml.length > MAX_LENGTH || /allowed-tools|hooks:|mcpServers|\t|,\s{0,8},|\[ ?,/.test(yaml)) return false;
  /** The collections that are open: a mapping's keys, or none for a list. */
  const open: { indent: number; keys: Set<string> | undefined }[] = [{ indent: 0, keys: new Set() }];
  let opensMore = false;
  let textIndent: number | undefined;
  for (const line of yaml.split("\n")) {
    const depth = line.search(/\S/);
    if (depth === -1) continue;
    if (textIndent !== undefined && depth > (open.at(-1)?.indent ?? 0)) {
      if (depth < (textIndent ||= depth)) return false;
      continue;
    }
    const [, indent, key, value = ""] = PLAIN_LINE.exec(line) ?? [];
    if (indent === undefined) return false;
    if (opensMore && depth > (open.at(-1)?.indent ?? 0))
      open.push({ indent: depth, keys: key ? new Set() : undefined });
    while (depth < (open.at(-1)?.indent ?? 0)) open.pop();
    const { indent: expected, keys } = open.at(-1) ?? {};
    if (depth !== expected || Boolean(key) !== Boolean(keys) || (key && keys?.size === keys?.add(key).size))
      return false;
    opensMore = value === "" && key !== undefined;
    textIndent = key && /^[>|]-?$/.test(value) ? 0 : undefined;
    if (!opensMore && textIndent === undefined && !PLAIN_VALUE.test(value)) return false;
  }
  return true;
}
