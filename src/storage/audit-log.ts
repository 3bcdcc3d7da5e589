/**
 * The audit log. Hooks run concurrently and cannot afford a lock, so each batch of lines is one write in append mode,
 * and rotation is one rename to a name that no other process uses.
 */
import {
  closeSync,
  constants,
  fstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeSync,
} from "node:fs";
import { join } from "node:path";
import { formatEscapedJson } from "../util/escape.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";
import { MIB } from "../util/limits.ts";
import { STORED_DIRECTORIES } from "./directories.ts";
import type { Environment } from "./environment.ts";
import type { StoredLine } from "./formats.ts";
import { getMachineIdentity } from "./machine.ts";

export type AuditLine = StoredLine<"auditLine">;

/** The fields that a caller supplies. */
export type AuditEvent = Omit<AuditLine, "format" | "time" | "machine" | "user">;

export const CURRENT_LOG_NAME = "current.jsonl";
/** The current file is rotated by the write that takes it to this size. */
export const ROTATION_BYTES = 4 * MIB;
export const MAX_ROTATED_BYTES = 28 * MIB;
/** Paths and names come from skills and agents, and must not be able to fill the log with one line. */
const MAX_STRING_LENGTH = 1024;

const ROTATED_LOG_NAME = /^\d{8}T\d{9}Z-\d+\.jsonl$/;
// With these flags, neither a link nor a FIFO at the log's path can redirect or block a hook.
const OPEN_FLAGS =
  constants.O_RDWR | constants.O_APPEND | constants.O_CREAT | constants.O_NOFOLLOW | constants.O_NONBLOCK;

/** Never throws: a failure to log must not change a decision. */
export function appendAuditEvents(environment: Pick<Environment, "dataDir">, events: readonly AuditEvent[]): void {
  if (events.length === 0) return;
  ignoreErrors(() => {
    const directory = STORED_DIRECTORIES.audit(environment);
    const header = { format: 1, time: new Date().toISOString(), ...getMachineIdentity() };
    const lines = events.map((event) => formatEscapedJson(truncateStrings({ ...header, ...event }), 0));
    if (appendText(directory, `${lines.join("\n")}\n`) >= ROTATION_BYTES) rotateLog(directory);
  });
}

function truncateStrings(line: object): object {
  return Object.fromEntries(
    Object.entries(line).map(([key, value]: [string, unknown]) => [
      key,
      typeof value === "string" ? value.slice(0, MAX_STRING_LENGTH).toWellFormed() : value,
    ]),
  );
}

function openLog(directory: string): number {
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  return openSync(join(directory, CURRENT_LOG_NAME), OPEN_FLAGS, 0o600);
}

/** Returns the size of the file after the write. */
function appendText(directory: string, text: string): number {
  const descriptor = openLog(directory);
  try {
    const { size } = fstatSync(descriptor);
    const lastByte = Buffer.from("\n");
    if (size > 0) readSync(descriptor, lastByte, 0, 1, size - 1);
    // A full disk may have truncated the last line.
    return size + writeSync(descriptor, lastByte.toString() === "\n" ? text : `\n${text}`);
  } finally {
    closeSync(descriptor);
  }
}

/** Two processes may both rotate. The second then renames a nearly empty file, so the limit is in bytes, not files. */
function rotateLog(directory: string): void {
  const timestamp = new Date().toISOString().replace(/[-:.]/g, "");
  renameSync(join(directory, CURRENT_LOG_NAME), join(directory, `${timestamp}-${process.pid}.jsonl`));
  const rotatedNames = readdirSync(directory).filter((name) => ROTATED_LOG_NAME.test(name));
  let totalBytes = 0;
  for (const name of rotatedNames.sort().reverse()) {
    totalBytes += statSync(join(directory, name), { throwIfNoEntry: false })?.size ?? 0;
    if (totalBytes > MAX_ROTATED_BYTES) rmSync(join(directory, name), { force: true });
  }
}

/** Why the log cannot be written, if it cannot. `appendAuditEvents` reports nothing, so `guard status` calls this. */
export function findAuditLogError(environment: Pick<Environment, "dataDir">): unknown {
  try {
    closeSync(openLog(STORED_DIRECTORIES.audit(environment)));
    return undefined;
  } catch (error) {
    return error;
  }
}
