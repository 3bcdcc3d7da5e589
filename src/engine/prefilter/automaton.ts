/** An Aho-Corasick automaton: the one pass that every character of a skill goes through. */
import { getCharCode } from "../document.ts";

const CLASS_BITS = 6;
const CLASS_COUNT = 1 << CLASS_BITS;
const LETTER_COUNT = 26;
const OUTPUT_FLAG = 1 << 30;

/** Each ASCII letter has a class of its own. Other characters share classes, so their matches are verified. */
function createClassTable(): Uint8Array {
  const classes = new Uint8Array(0x10000);
  const sharedCount = CLASS_COUNT - LETTER_COUNT - 1;
  const casedEnd = 0x530;
  for (let code = 33; code < casedEnd + sharedCount; code++) {
    const lower = code < casedEnd ? String.fromCharCode(code).toLowerCase().charCodeAt(0) : code;
    classes[code] = lower >= 97 && lower <= 122 ? lower - 96 : LETTER_COUNT + 1 + (lower % sharedCount);
  }
  // The rest repeats with that period, and copying it is much faster at start-up than computing it.
  for (let length = sharedCount; casedEnd + length < classes.length; length *= 2) {
    classes.copyWithin(casedEnd + length, casedEnd, casedEnd + length);
  }
  return classes;
}

const CLASSES = createClassTable();

function isAlphanumeric(code: number): boolean {
  return (code >= 48 && code <= 57) || ((code | 32) >= 97 && (code | 32) <= 122);
}

interface Keyword {
  readonly id: number;
  readonly text: string;
  readonly length: number;
  readonly startsWord: boolean;
  readonly endsWord: boolean;
  readonly needsVerification: boolean;
}

/** Indexed by state. 0 is the root, and so also means that there is no child or sibling. */
interface Trie {
  readonly firstChild: Int32Array;
  readonly nextSibling: Int32Array;
  readonly edgeClass: Uint8Array;
}

/** Compares without case. Only a text with characters outside ASCII needs a lower-case copy. */
function isKeywordAt(text: string, start: number, keyword: Keyword): boolean {
  for (let index = 0; index < keyword.length; index++) {
    const code = getCharCode(text, start + index);
    if (code >= 128) return text.slice(start, start + keyword.length).toLowerCase() === keyword.text;
    if ((code >= 65 && code <= 90 ? code | 32 : code) !== getCharCode(keyword.text, index)) return false;
  }
  return true;
}

/** Pairs of an end offset and a keyword id, in order of offset. */
export type KeywordHits = readonly number[];

export class KeywordAutomaton {
  /** The next state, shifted to index this table, with `OUTPUT_FLAG` set when a keyword ends there. */
  readonly #transitions: Int32Array;
  readonly #outputs: (Keyword[] | undefined)[] = [undefined];

  /** Keywords are in lower case. A space at either end of one stands for a word boundary. */
  constructor(keywords: readonly string[]) {
    // The trie is in typed arrays, since this runs before V8 has compiled it, and every scan waits for it.
    const maxStateCount = keywords.join("").length + 1;
    const trie: Trie = {
      firstChild: new Int32Array(maxStateCount),
      nextSibling: new Int32Array(maxStateCount),
      edgeClass: new Uint8Array(maxStateCount),
    };
    const { firstChild, nextSibling, edgeClass } = trie;
    // Pages that stay untouched take no memory.
    const table = new Int32Array(maxStateCount << CLASS_BITS);
    for (let id = 0; id < keywords.length; id++) {
      const keyword = keywords[id] as string;
      const text = keyword.trim();
      let state = 0;
      for (let index = 0; index < text.length; index++) {
        const characterClass = CLASSES[text.charCodeAt(index)] as number;
        const cell = (state << CLASS_BITS) + characterClass;
        if (table[cell] === 0) {
          const child = (table[cell] = this.#outputs.push(undefined) - 1);
          edgeClass[child] = characterClass;
          nextSibling[child] = firstChild[state] as number;
          firstChild[state] = child;
        }
        state = table[cell] as number;
      }
      (this.#outputs[state] ??= []).push({
        id,
        text,
        length: text.length,
        startsWord: keyword.startsWith(" "),
        endsWord: keyword.endsWith(" "),
        needsVerification: /[^a-z]/.test(text),
      });
    }
    this.#transitions = table;
    this.#addFailureTransitions(trie);
  }

  /** Overwrites each row of the trie's table, breadth first, so that a failure state's row is always complete. */
  #addFailureTransitions({ firstChild, nextSibling, edgeClass }: Trie): void {
    const [table, outputs] = [this.#transitions, this.#outputs];
    const failureRows = new Int32Array(outputs.length);
    const queue = new Int32Array(outputs.length);
    table.fill(0, 0, CLASS_COUNT);
    for (let head = 0, tail = 1; head < tail; head++) {
      const state = queue[head] as number;
      const row = state << CLASS_BITS;
      const failureRow = failureRows[state] as number;
      table.copyWithin(row, failureRow, failureRow + CLASS_COUNT);
      for (let child = firstChild[state] as number; child !== 0; child = nextSibling[child] as number) {
        const cell = row + (edgeClass[child] as number);
        const childFailureRow = (table[cell] as number) & ~OUTPUT_FLAG;
        failureRows[child] = childFailureRow;
        const inherited = outputs[childFailureRow >> CLASS_BITS];
        if (inherited) outputs[child] = outputs[child]?.concat(inherited) ?? inherited;
        table[cell] = (child << CLASS_BITS) | (outputs[child] ? OUTPUT_FLAG : 0);
        queue[tail++] = child;
      }
    }
  }

  findKeywords(text: string): KeywordHits {
    const hits: number[] = [];
    const [table, classes, length] = [this.#transitions, CLASSES, text.length];
    let row = 0;
    for (let index = 0; index < length; index++) {
      row = table[row + (classes[getCharCode(text, index)] as number)] as number;
      if (row < OUTPUT_FLAG) continue;
      row -= OUTPUT_FLAG;
      const isWordEnd = index + 1 === length || !isAlphanumeric(getCharCode(text, index + 1));
      this.#addHits(hits, text, index + 1, row >> CLASS_BITS, isWordEnd);
    }
    return hits;
  }

  #addHits(hits: number[], text: string, end: number, state: number, isWordEnd: boolean): void {
    for (const keyword of this.#outputs[state] as Keyword[]) {
      if (keyword.endsWord && !isWordEnd) continue;
      const start = end - keyword.length;
      if (keyword.startsWord && start > 0 && isAlphanumeric(getCharCode(text, start - 1))) continue;
      if (keyword.needsVerification && !isKeywordAt(text, start, keyword)) continue;
      hits.push(end, keyword.id);
    }
  }
}
