import { getDisplayName, type SkillLocation } from "../skill/location.ts";
import type { AuditEvent } from "../storage/audit-log.ts";
import type { Decision } from "../trust/decide.ts";

/** The audit log's fields for a load or a refusal. The name is the directory's, so none of them is a skill's text. */
export function describeDecision(
  location: SkillLocation,
  hash: string | null,
  { code, reason, signature, signer, policy }: Decision,
): Omit<AuditEvent, "event" | "agent"> {
  return {
    hash,
    name: getDisplayName(location, undefined),
    path: location.realPath,
    code,
    reason,
    by: signature?.by,
    signer,
    policy: policy?.entry,
  };
}
