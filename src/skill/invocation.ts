/** The keys that say who may invoke a skill, however their author spelt them. */
import type { Fields } from "./fields.ts";

export type InvocationKey = "disable-model-invocation" | "user-invocable";

export interface InvocationSetting {
  /** As written. */
  readonly key: string;
  readonly meant: InvocationKey;
  /** The value that `meant` would have. Undefined when it is not a boolean. */
  readonly value: boolean | undefined;
}

const SPELLINGS = [
  { letters: "disablemodelinvocation", meant: "disable-model-invocation", inverted: false },
  { letters: "modelinvocable", meant: "disable-model-invocation", inverted: true },
  { letters: "userinvocable", meant: "user-invocable", inverted: false },
] as const;

const MAX_TYPOS = 2;

export function readInvocationSettings(fields: Fields): InvocationSetting[] {
  return Object.keys(fields).flatMap((key) => {
    const written = key.toLowerCase().replace(/[\s_.-]/g, "");
    const spelling = SPELLINGS.find(({ letters }) => isWithinEditDistance(written, letters, MAX_TYPOS));
    // `enable-model-invocation` is three edits away, and so is left alone.
    if (!spelling) return [];
    const value = parseBoolean(fields[key]);
    return [{ key, meant: spelling.meant, value: value === undefined ? undefined : value !== spelling.inverted }];
  });
}

/** The spellings that Claude Code accepts. A line-by-line reading leaves a comment on the value. */
function parseBoolean(value: unknown): boolean | undefined {
  const isScalar = typeof value === "string" || typeof value === "number" || typeof value === "boolean";
  const word = isScalar ? /^\s*(\w+)(?:\s+#|\s*$)/.exec(String(value))?.[1] : undefined;
  if (/^(?:true|yes|on|1)$/i.test(word ?? "")) return true;
  return /^(?:false|no|off|0)$/i.test(word ?? "") ? false : undefined;
}

function isWithinEditDistance(a: string, b: string, edits: number): boolean {
  if (Math.abs(a.length - b.length) > edits) return false;
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  if (same === a.length && same === b.length) return true;
  const after = (inA: number, inB: number): boolean =>
    isWithinEditDistance(a.slice(same + inA), b.slice(same + inB), edits - 1);
  return edits > 0 && (after(1, 1) || after(1, 0) || after(0, 1));
}
