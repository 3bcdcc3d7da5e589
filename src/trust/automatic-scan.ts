import type { Capabilities } from "../skill/capabilities.ts";
import type { SkillHash } from "../skill/content.ts";
import { formatCount } from "../util/text.ts";
import type { SkillReport } from "./scan-report.ts";

/** An update that an automatic scan left for a person. */
export interface HeldUpdate {
  readonly name: string;
  readonly path: string;
  readonly hash: SkillHash | null;
  readonly gained: Capabilities;
  /** No version of it has been trusted yet. */
  readonly isNew: boolean;
}

export interface ScannedChanges {
  /** Those whose verdicts were recorded. */
  readonly skills: readonly SkillReport[];
  readonly held: readonly HeldUpdate[];
}

/** Hosts and tool grants are a skill's own text, so each audience gets a different amount of it. */
const ITEM_FORMATTERS = {
  /** For a model. */
  count: (items, noun) => formatCount(items.length, noun),
  /** For a listing: each item's first word, which cannot carry a sentence. */
  names: (items, noun) => formatItems([...new Set(items.map((item) => /^[\w.:-]{1,64}/.exec(item)?.[0] ?? "?"))], noun),
  full: formatItems,
} satisfies Record<string, typeof formatItems>;

function formatItems(items: readonly string[], noun: string): string {
  return `${noun}${items.length === 1 ? "" : "s"} ${items.join(", ")}`;
}

/** For example, `an automatic scan held it for what it gained: uses the network; host api.example.com`. */
export function formatHeldReason(gained: Capabilities, detail: keyof typeof ITEM_FORMATTERS): string {
  const format = (items: readonly string[], noun: string): string | false =>
    items.length > 0 && ITEM_FORMATTERS[detail](items, noun);
  const parts = [gained.capabilities.join(", "), format(gained.hosts, "host"), format(gained.tools, "tool")];
  return `an automatic scan held it for what it gained: ${parts.filter(Boolean).join("; ")}`;
}
