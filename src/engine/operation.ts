/** What a skill does, in one form for every language and manifest. Rules match these. */
import type { Site } from "./document.ts";

/** docs/writing-rules.md gives the `target` and `content` of each kind. */
export const OPERATION_KINDS = [
  "evaluate",
  "spawn",
  "send",
  "authenticate",
  "connect",
  "read",
  "search",
  "write",
  "delete",
  "install",
  "set-registry",
  "set-variable",
  "print",
  "grant",
  "autorun",
  "link",
  "refer",
  "hide",
  "overflow",
] as const;
export type OperationKind = (typeof OPERATION_KINDS)[number];

/** Where a value came from. Only the first 12 survive in an unknown part of a string: see taint/value.ts. */
export const TAINT_LABELS = [
  "private-key",
  "credential-file",
  "secrets-file",
  "environment",
  "secret-variable",
  "private-data",
  "system-info",
  "provider-secret",
  "file-content",
  "downloaded",
  "socket",
  "decoded",
  "assembled",
  "file-listing",
  "input",
] as const;
export type TaintLabel = (typeof TAINT_LABELS)[number];

/** A set of labels is a bit mask of these. */
export const TAINT = Object.fromEntries(TAINT_LABELS.map((label, index) => [label, 1 << index])) as Readonly<
  Record<TaintLabel, number>
>;

export interface Operation {
  readonly kind: OperationKind;
  /** A URL, path, command line, package or name. `…` stands for each part that is unknown until run time. */
  readonly target: string;
  readonly content: string;
  readonly taint: number;
  /** The code never reads the result of the call, apart from its status. It is reset when a variable is read later. */
  isResultDiscarded: boolean;
  readonly site: Site;
}

export function createOperation(kind: OperationKind, site: Site, target: string, content = ""): Operation {
  return { kind, target, content, taint: 0, isResultDiscarded: false, site };
}
