/**
 * Reads the YAML that policies are usually written in: mappings, lists of one-line scalars, flow collections (and so
 * JSON) and comments. The YAML library takes longer than a whole hook call for thousands of denials, and a cached
 * result could be forged. Every scalar is a string, and an empty value is null. In a list, consecutive items may be
 * one string with an item on each line, since making a string for each of thousands would double the time.
 */

const WORD = String.raw`[\w./*@+$-]+(?::[\w./*@+$-]+)*`;
/** One group matches: the content of either kind of quotes, or a plain scalar. */
const SCALAR = String.raw`(?:"([^"\\\r\n]*)"|'([^'\r\n]*)'|(?!(?:null|Null|NULL)\b)(?=[\w/$]|\.[\w./])(${WORD}(?: +${WORD})*))`;
/** The rest of a line, and the blank and comment lines after it. */
const LINE_END = String.raw`(?: +(?:#[^\r\n]*)?)?(?:\r?\n|$)(?: *(?:#[^\r\n]*)?\r?\n)*(?: *(?:#[^\r\n]*)?$)?`;
const SPACE = String.raw`(?:[ \t]|\r?\n|(?<=\s)#[^\r\n]*(?![^\r\n]))*`;

/** A scalar with no space, comma, quote or `#` in it. A run of them is matched at once, and not item by item. */
const TOKEN = String.raw`(?:(?!null|Null|NULL)[\w/][\w./*@:-]*(?<!:)|"[\w./*@:-]+"|'[\w./*@:-]+')`;
const PLAIN_ITEM = String.raw`${TOKEN}(?: +#[^\r\n]*)?(?![^\r\n])`;
/** Bounds the regular expression's backtracking stack. */
const MAX_RUN_LENGTH = 20_000;

const SOURCES = {
  start: String.raw`(?: *(?:#[^\r\n]*)?\r?\n)*(?:---${LINE_END})?`,
  lineEnd: LINE_END,
  key: String.raw`${SCALAR}:(?=\s|$)`,
  inlineStart: String.raw` +(?=[^\s#])`,
  scalar: SCALAR,
  flowRun: String.raw`(?:(?:[ \t]|\r?\n)*${TOKEN},){1,${MAX_RUN_LENGTH}}`,
  flowItem: String.raw`${SPACE}${SCALAR}${SPACE}(?:,|(?=\]))`,
  flowKey: String.raw`${SPACE}${SCALAR}:(?:(?<=["']:)|(?=\s))${SPACE}`,
  flowSeparator: String.raw`${SPACE}(?:,|(?=\}))`,
  space: SPACE,
};

const MAX_DEPTH = 8;

/** Undefined for anything else, valid or not. The caller then uses the library. */
export function parseSimpleYaml(text: string): unknown {
  try {
    return new SimpleYamlParser(text).parseDocument();
  } catch {
    return undefined;
  }
}

class SimpleYamlParser {
  readonly #text: string;
  readonly #patterns: Partial<Record<keyof typeof SOURCES, RegExp>> = {};
  #offset = 0;

  constructor(text: string) {
    this.#text = text;
  }

  parseDocument(): unknown {
    this.#expect("start");
    const value = this.#text[this.#offset] === "{" ? this.#parseInlineValue(-1, 0) : this.#parseMapping(0, 0);
    if (this.#offset !== this.#text.length) this.#fail();
    return value;
  }

  #parseMapping(indent: number, depth: number): Record<string, unknown> {
    const entries = new Map<string, unknown>();
    do {
      this.#offset += indent;
      const key = getScalar(this.#expect("key"));
      if (entries.has(key) || depth > MAX_DEPTH) this.#fail();
      entries.set(
        key,
        this.#accept("inlineStart") ? this.#parseInlineValue(indent, depth) : this.#parseBlockValue(indent, depth),
      );
    } while (this.#offset < this.#text.length && this.#peekIndent() === indent);
    return Object.fromEntries(entries);
  }

  #parseBlockValue(parentIndent: number, depth: number): unknown {
    this.#expect("lineEnd");
    const indent = this.#peekIndent();
    if (this.#text[this.#offset + indent] !== "-" || indent < parentIndent)
      return indent > parentIndent ? this.#parseMapping(indent, depth + 1) : null;
    const marker = `${" ".repeat(indent)}- `;
    const run = new RegExp(String.raw`${marker}${PLAIN_ITEM}(?:\r?\n${marker}${PLAIN_ITEM}){0,${MAX_RUN_LENGTH}}`, "y");
    const items: string[] = [];
    while (this.#text.startsWith(marker, this.#offset)) {
      const lines = this.#match(run)?.[0].slice(marker.length);
      if (lines === undefined) {
        this.#offset += marker.length;
        items.push(getScalar(this.#expect("scalar")));
      } else items.push(stripDecoration(lines).replaceAll(`\n${marker}`, "\n"));
      this.#expect("lineEnd");
    }
    return items.length > 0 ? items : this.#fail();
  }

  /** `indent` is that of the value's key, or -1 for the whole document. */
  #parseInlineValue(indent: number, depth: number): unknown {
    const start = this.#offset;
    const value = this.#parseFlowValue(depth);
    // Each further line of a flow collection must be indented more than its key, except for the closing bracket.
    const isOutdented =
      indent >= 0 &&
      new RegExp(String.raw`\n(?! {${indent + 1}}| {${indent}}[\]}]$| *\r?\n)`).test(
        this.#text.slice(start, this.#offset),
      );
    if (isOutdented) this.#fail();
    this.#expect("lineEnd");
    return value;
  }

  #parseFlowValue(depth: number): unknown {
    const opening = this.#text[this.#offset];
    if (opening !== "[" && opening !== "{") return getScalar(this.#expect("scalar"));
    this.#offset++;
    const value = opening === "[" ? this.#parseFlowItems() : this.#parseFlowEntries(depth + 1);
    this.#expect("space");
    if (this.#text[this.#offset++] !== (opening === "[" ? "]" : "}")) this.#fail();
    return value;
  }

  #parseFlowEntries(depth: number): Record<string, unknown> {
    const entries = new Map<string, unknown>();
    for (let match = this.#accept("flowKey"); match; match = this.#accept("flowKey")) {
      if (entries.has(getScalar(match)) || depth > MAX_DEPTH) this.#fail();
      entries.set(getScalar(match), this.#parseFlowValue(depth));
      this.#expect("flowSeparator");
    }
    return Object.fromEntries(entries);
  }

  #parseFlowItems(): string[] {
    const items: string[] = [];
    for (;;) {
      const run = this.#accept("flowRun")?.[0];
      const item = run === undefined ? this.#accept("flowItem") : undefined;
      if (item === null) return items;
      items.push(item ? getScalar(item) : (run?.match(/[^\s"',]+/g) ?? []).join("\n"));
    }
  }

  #peekIndent(): number {
    let end = this.#offset;
    while (this.#text[end] === " ") end++;
    return end - this.#offset;
  }

  #accept(name: keyof typeof SOURCES): RegExpExecArray | null {
    return this.#match((this.#patterns[name] ??= new RegExp(SOURCES[name], "y")));
  }

  #match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#offset;
    const match = pattern.exec(this.#text);
    if (match) this.#offset = pattern.lastIndex;
    return match;
  }

  #expect(name: keyof typeof SOURCES): RegExpExecArray {
    return this.#accept(name) ?? this.#fail();
  }

  #fail(): never {
    throw new SyntaxError(`unsupported YAML at offset ${this.#offset}`);
  }
}

function stripDecoration(lines: string): string {
  const isDecorated = ['"', "'", "#", "\r"].some((character) => lines.includes(character));
  return isDecorated ? lines.replace(/(?<! ) +#[^\n]*|["'\r]/g, "") : lines;
}

function getScalar(match: RegExpExecArray): string {
  return match[3] ?? match[1] ?? match[2] ?? "";
}
