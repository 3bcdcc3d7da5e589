import { resolve } from "node:path";
import { appendAuditEvents } from "../../storage/audit-log.ts";
import { getEnvironment, type Environment } from "../../storage/environment.ts";
import type { AgentProfile } from "../agent-profile.ts";
import { getAgent } from "../agents/registry.ts";
import { readPinnedEnvironment } from "../pin.ts";
import { AuditBuffer } from "./audit-buffer.ts";
import { HookContext } from "./context.ts";
import { eventSchema, type HookEvent, type Reply } from "./event.ts";
import { formatGuardFailure } from "./messages.ts";

export { hasParsedPolicy } from "../../load/policy-text.ts";

export function openHookContext(
  agent: AgentProfile,
  pinFile: string,
  live: Environment,
  event: Partial<HookEvent>,
): HookContext {
  return createContext(agent, resolveHookEnvironment(pinFile, live, event), event);
}

function resolveHookEnvironment(pinFile: string, live: Environment, { cwd = "" }: Partial<HookEvent>): Environment {
  return readPinnedEnvironment(pinFile, { ...live, cwd: resolve(live.cwd, cwd) });
}

function createContext(
  agent: AgentProfile,
  environment: Environment,
  event: Partial<HookEvent>,
  audit?: AuditBuffer,
): HookContext {
  const context = new HookContext(environment, agent, event.session_id, audit);
  if (event.skilltrust) context.conversation.append(event.skilltrust);
  return context;
}

/** Any error becomes a refusal. It throws only when `input` cannot be parsed, since the form of a refusal depends on it. */
export async function handleHookEvent(
  agentId: string,
  pinFile: string,
  input: string,
  live: Environment = getEnvironment(),
): Promise<Reply> {
  const agent = getAgent(agentId);
  const { hook } = agent;
  // `trimStart` also removes a byte-order mark.
  const payload: unknown = JSON.parse(input.trimStart());
  const event = eventSchema.parse(hook.normalizeEvent?.(payload) ?? payload);
  const audit = new AuditBuffer();
  // When the pin cannot be read, the refusal is logged in the live environment's data directory.
  let environment = live;
  try {
    environment = resolveHookEnvironment(pinFile, live, event);
    return await hook.handleEvent(createContext(agent, environment, event, audit), event);
  } catch (error) {
    audit.addRefusal("guard-error", formatGuardFailure(undefined));
    const isUserOnly = hook.userOnlyEvents.includes(event.hook_event_name);
    return hook.createRefusal(event, formatGuardFailure(isUserOnly ? error : undefined));
  } finally {
    const origin = { agent: agent.id, session: event.session_id, trigger: event.hook_event_name };
    appendAuditEvents(
      environment,
      audit.listEvents().map(({ event, ...fields }) => ({ event, ...origin, ...fields })),
    );
  }
}
