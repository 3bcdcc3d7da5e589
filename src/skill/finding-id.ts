import { portableSha256 } from "../util/sha256.ts";

/** `evidence` is the whole of what was matched, unmasked: an acceptance must not carry over to other text. */
export function computeFindingId(rule: string, file: string, evidence: string): string {
  return `${rule}:${portableSha256(`${rule}\0${file}\0${evidence}`).slice(0, 16)}`;
}

export function isModelFindingId(id: string): boolean {
  return /^llm:[0-9a-f]{16}$/.test(id);
}
