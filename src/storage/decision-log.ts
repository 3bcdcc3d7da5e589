/**
 * Writes people's decisions to the audit log. Only the command line enables it, so the library, which shares the code
 * that makes decisions, logs nothing.
 */
import { isDeepStrictEqual } from "node:util";
import type { Attribution, Entry } from "../trust/entry.ts";
import { appendAuditEvents, type AuditEvent } from "./audit-log.ts";
import type { Environment } from "./environment.ts";

type ReadonlyEntries = ReadonlyMap<string, Entry>;
export type DecisionEvent = Omit<AuditEvent, "agent" | "command"> & Partial<Pick<AuditEvent, "agent">>;

let destination: (Pick<Environment, "dataDir"> & Pick<AuditEvent, "agent" | "command">) | undefined;

/** Applies to the rest of this process. `agent` is the agent whose hook started `command`, if one did. */
export function enableDecisionLog({ dataDir }: Environment, command: string, agent: string | null = null): void {
  destination = { dataDir, command, agent };
}

/** For a decision that is stored outside the record. `updateRecord` logs the others. Never throws. */
export function logDecisions(events: readonly DecisionEvent[]): void {
  if (!destination) return;
  const { agent, command } = destination;
  appendAuditEvents(
    destination,
    events.map(({ event, ...fields }) => ({ event, agent, command, ...fields })),
  );
}

/** `record` is the file whose entries changed from `before` to `after`. */
export function logRecordChanges(record: string, before: ReadonlyEntries, after: ReadonlyEntries): void {
  if (!destination) return;
  const events = [...new Set([...before.keys(), ...after.keys()])].flatMap((key) => {
    const name = (after.get(key) ?? before.get(key))?.name;
    const hash = key.startsWith("sha256:") ? key : null;
    return diffEntries(before.get(key), after.get(key)).map((change) => ({ hash, name, ...change, record }));
  });
  // One block is stored under both the skill's hash and its identity.
  const hashed = new Set(events.flatMap(({ event, name, hash }) => (hash === null ? [] : `${event} ${name}`)));
  logDecisions(events.filter(({ event, name, hash }) => hash !== null || !hashed.has(`${event} ${name}`)));
}

type Change = Omit<DecisionEvent, "hash">;

function diffEntries(before: Entry | undefined, after: Entry | undefined): Change[] {
  const changes: Change[] = [];
  for (const [engine, { verdict }] of Object.entries(after?.scans ?? {})) {
    // A first clear is omitted, since one large scan would push everything else out of the log.
    if (verdict !== (before?.scans?.[engine]?.verdict ?? "NO-BLOCKER-FOUND"))
      changes.push({ event: "verdict", code: verdict, reason: `${verdict} from ${engine}` });
  }
  for (const [finding, acceptance] of Object.entries(after?.accepted ?? {})) {
    if (isNewDecision(before?.accepted?.[finding], acceptance))
      changes.push({ event: "accept-finding", finding, ...describeAttribution(acceptance) });
  }
  if (after?.vouch && isNewDecision(before?.vouch, after.vouch))
    changes.push({ event: "vouch", ...describeAttribution(after.vouch), from: after.vouch.from });
  if (after?.block && isNewDecision(before?.block, after.block))
    changes.push({ event: "block", ...describeAttribution(after.block) });
  const removed = [...listDecisions(before).difference(listDecisions(after))];
  if (removed.length > 0) changes.push({ event: "forget", reason: `removed: ${removed.join(", ")}` });
  return changes;
}

function listDecisions({ vouch, block, accepted = {}, scans = {} }: Partial<Entry> = {}): Set<string> {
  return new Set([
    ...(vouch ? ["vouch"] : []),
    ...(block ? ["block"] : []),
    ...(Object.keys(accepted).length > 0 ? ["accepted findings"] : []),
    ...Object.keys(scans).map((engine) => `${engine} verdict`),
  ]);
}

/** A scan can add `cautions` to a vouch, which is not a new decision. */
function isNewDecision(before: Attribution | undefined, after: Attribution): boolean {
  return before?.at !== after.at || !isDeepStrictEqual(describeAttribution(before), describeAttribution(after));
}

export function describeAttribution({
  by,
  reason,
  expires,
}: Attribution): Pick<AuditEvent, "by" | "reason" | "expires"> {
  return { by, reason: reason ?? null, expires };
}
