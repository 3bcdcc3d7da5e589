import type { Decision } from "./decide.ts";

/**
 * The next step for a skill that a policy or a shared record withholds, where the usual advice (`trust`, `forget`)
 * cannot work. Undefined when the usual advice holds. `target` is the skill's path and any record flags, quoted for a shell.
 */
export function getPolicyAdvice(
  { code, policy, sharedRecord }: Pick<Decision, "code" | "policy" | "sharedRecord">,
  target: string,
): string | undefined {
  if (!policy)
    return sharedRecord && `Only a change to the shared record lifts the block. Ask who maintains ${sharedRecord}`;
  const { entry, pattern, file, isDerived } = policy;
  const requestVouch = `ask who maintains ${file} to vouch for it in the shared record`;
  switch (entry) {
    case undefined:
      return `No skill loads until the policy is repaired. Tell who maintains ${file}`;
    case "allow.sources":
      return `Install it from an allowed source (skilltrust policy lists them), or ${requestVouch}`;
    case "require.signers":
      return code === "rejected"
        ? `An allowed signer has to accept its blockers: skilltrust trust ${target} --sign --accept <id> --reason "…"`
        : `An allowed signer has to vouch for it: skilltrust trust ${target} --sign`;
    case "require.engines":
      return `To run the required engine: skilltrust scan ${target}${getEngineFlag(pattern)}`;
    case "rules.packs":
    case "rules.overrides":
    case "deny.hosts":
      if (code === "not-scanned") return `To check it against the policy: skilltrust scan ${target}`;
      if (entry !== "deny.hosts") return undefined;
      return `No vouch lifts a denial. Remove that host from the skill, or ask who maintains ${file}`;
    default:
      return isDerived
        ? `Your own vouch does not count here. Stop using the skill, or ${requestVouch}`
        : `No vouch lifts a denial. Stop using the skill, or ask who maintains ${file}`;
  }
}

function getEngineFlag(engine: string | undefined): string {
  if (engine === "llm") return " --llm <provider>";
  return engine === "yara" ? " --mcp-scanner" : " --yara-rules <directory>";
}
