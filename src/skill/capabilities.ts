import type { Assessment } from "./assessment.ts";

/** What a skill can access. An update is evaluated by what it adds to this. */
export type Capabilities = Pick<Assessment, "capabilities" | "hosts" | "tools">;

export const NO_CAPABILITIES: Capabilities = { capabilities: [], hosts: [], tools: [] };

export const BARE_SHELL_RULE = "permissions/broad-tools";

/** Whether `allowed-tools` lets the agent run any shell command without a prompt. */
export function grantsBareShell({ findings }: Pick<Assessment, "findings">): boolean {
  return findings.some(({ rule }) => rule === BARE_SHELL_RULE);
}

/** What `capabilities` has and `other` lacks. */
export function subtractCapabilities(capabilities: Capabilities, other: Capabilities): Capabilities {
  const subtract = (key: keyof Capabilities): string[] => {
    const known = new Set(other[key]);
    return capabilities[key].filter((item) => !known.has(item));
  };
  return { capabilities: subtract("capabilities"), hosts: subtract("hosts"), tools: subtract("tools") };
}

export function mergeCapabilities(a: Capabilities, b: Capabilities): Capabilities {
  const merge = (key: keyof Capabilities): string[] => [...new Set([...a[key], ...b[key]])];
  return { capabilities: merge("capabilities"), hosts: merge("hosts"), tools: merge("tools") };
}

export function hasNoCapabilities({ capabilities, hosts, tools }: Capabilities): boolean {
  return capabilities.length + hosts.length + tools.length === 0;
}
