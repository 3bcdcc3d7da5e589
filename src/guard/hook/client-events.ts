/** Handles the events that `HookClient` sends. */
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { SkilltrustError } from "../../util/errors.ts";
import { readAllowedNames } from "../allowed-names.ts";
import type { HookContext } from "./context.ts";
import type { HookEvent, HookHandler, Reply } from "./event.ts";
import { findSkillByFile } from "./inventory.ts";
import { formatUnknownName, formatWithheldNotice } from "./messages.ts";
import type { ListedSkill, SkillListReply } from "./protocol.ts";
import { filterText, filterToolOutput, refuseToolCall } from "./tool-calls.ts";

function createRefusal(_event: HookEvent, reason: string): Reply {
  return { reason };
}

async function handleEvent(context: HookContext, event: HookEvent): Promise<Reply> {
  const { tool_name: toolName = "", tool_input: input = {}, text: output = "" } = event;
  switch (event.hook_event_name) {
    case "SkillList":
      if (event.source === "reload") context.conversation.begin(context.cwd);
      return { ...(await checkSkills(context, event.skills ?? [])) };
    case "PreToolUse": {
      const refusal = await refuseToolCall(context, toolName, input);
      return refusal && createRefusal(event, refusal.reason);
    }
    case "PostToolUse": {
      const text = await filterToolOutput(context, toolName, input, output);
      return text === output ? undefined : { text };
    }
    case "Text":
      return { text: await filterText(context, output) };
    default:
      throw new SkilltrustError("guard-input", `unknown event ${event.hook_event_name}`);
  }
}

/** Decides by path, so a skill is evaluated even where discovery does not find it. */
async function checkSkills(context: HookContext, skills: readonly ListedSkill[]): Promise<SkillListReply> {
  const known = await context.listSkills();
  const onDisk = skills.filter(({ path }) => existsSync(path));
  const locations = onDisk.map(({ path }) => findSkillByFile(path, known));
  // Later events check file access and tool output against these too.
  const undiscovered = onDisk.filter(
    (_, index) => locations[index]?.kind === "skill" && !known.includes(locations[index]),
  );
  context.conversation.append({ skillFolders: undiscovered.map(({ path }) => dirname(path)) });

  const statuses = context
    .getListingStatuses(locations)
    .map((status, index) => (onDisk[index]?.isLoading ? context.evaluateSkill(status.location) : status));
  const statusBySkill = new Map(onDisk.map((skill, index) => [skill, statuses[index]]));
  const refusals = skills.map((skill) => {
    const status = statusBySkill.get(skill);
    if (status && skill.isLoading) return context.refuseLoad([status.location], skill.name) ?? null;
    if (status) return context.refuseStatuses([status]) ?? null;
    const isAllowed = readAllowedNames(context.environment).includes(skill.name);
    if (skill.isLoading) context.audit.addFilelessLoad(skill.name, isAllowed);
    return isAllowed ? null : formatUnknownName();
  });
  const untrusted = statuses.filter(({ decision }) => !decision.trusted);
  return { refusals, notice: formatWithheldNotice(untrusted) ?? refusals.find((refusal) => refusal !== null) };
}

export const clientEventHandler: HookHandler = { handleEvent, createRefusal, userOnlyEvents: [] };
