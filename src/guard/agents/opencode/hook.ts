/** Handles the events that only opencode 1 needs, since it identifies skills by name. */
import { join } from "node:path";
import { readDeclaredName } from "../../../load/names.ts";
import type { SkillLocation } from "../../../skill/location.ts";
import { SKILL_FILE } from "../../../skill/skill-file.ts";
import { readFileIfPresent } from "../../../storage/read-file.ts";
import { readAllowedNames } from "../../allowed-names.ts";
import { clientEventHandler } from "../../hook/client-events.ts";
import type { HookContext } from "../../hook/context.ts";
import type { HookEvent, HookHandler, Reply } from "../../hook/event.ts";
import { formatWithheldNotice } from "../../hook/messages.ts";
import type { ShellCommand, SkillNames } from "./plugin-protocol.ts";

async function handleEvent(context: HookContext, event: HookEvent): Promise<Reply> {
  if (event.hook_event_name === "SessionStart") return { ...(await handleSessionStart(context)) };
  if (event.command_name === undefined) return clientEventHandler.handleEvent(context, event);
  const reason = await context.refuseName(event.command_name);
  return reason === undefined ? undefined : clientEventHandler.createRefusal(event, reason);
}

async function handleSessionStart(context: HookContext): Promise<SkillNames> {
  context.conversation.begin(context.cwd);
  const notice = formatWithheldNotice(await context.recordUntrustedSkills());
  const trusted = new Set([...context.agent.builtInNames, ...readAllowedNames(context.environment)]);
  const untrusted = new Set<string>();
  const shellCommands: ShellCommand[] = [];
  for (const { location, decision } of await context.listTrustStatuses()) {
    const declaredName = await readDeclaredName(location);
    (decision.trusted ? trusted : untrusted).add(declaredName ?? location.discoveredPaths[0].name);
    if (decision.trusted && declaredName !== undefined)
      shellCommands.push(...(await readShellCommand(location, declaredName)));
  }
  return { notice, shellCommands, untrusted: [...untrusted], trusted: [...trusted.difference(untrusted)] };
}

/** Empty for a skill without load-time commands. */
async function readShellCommand({ discoveredPaths: [{ path }] }: SkillLocation, name: string): Promise<ShellCommand[]> {
  const text = readFileIfPresent(join(path, SKILL_FILE))?.toString() ?? "";
  if (!text.includes("!`")) return [];
  const { fields, body } = (await import("../../../skill/frontmatter.ts")).parseFrontmatter(text);
  const description = typeof fields["description"] === "string" ? fields["description"] : "";
  return [{ name, description, template: `${body}\n\nRelative paths in this skill start from ${path}` }];
}

export const hook: HookHandler = { ...clientEventHandler, handleEvent, userOnlyEvents: ["SessionStart"] };
