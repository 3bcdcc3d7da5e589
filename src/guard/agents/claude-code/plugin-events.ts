/** Handles the events of the guard's plugin, which runs inside Claude Code and can neither hash nor read the record. */
import { SkilltrustError } from "../../../util/errors.ts";
import { readDeclaredName } from "../../../load/names.ts";
import { listAliases, type SkillLocation } from "../../../skill/location.ts";
import type { HookContext } from "../../hook/context.ts";
import { formatWithheldNotice } from "../../hook/messages.ts";
import { filterText, filterToolOutput, refuseToolCall } from "../../hook/tool-calls.ts";
import type { Inventory } from "./plugin-protocol.ts";
import type { HookEvent, Reply } from "../../hook/event.ts";

export async function handlePluginEvent(context: HookContext, event: HookEvent): Promise<Reply> {
  const block = (reason: string | undefined): Reply => (reason === undefined ? undefined : { reason });
  switch (event.hook_event_name) {
    case "skilltrust:reloaded":
      context.conversation.append({ reloaded: true });
      return { ...(await createInventory(context)) };
    case "skilltrust:running":
      context.conversation.append({ pluginRunning: true });
      return undefined;
    case "skilltrust:survey":
      return { ...(await createInventory(context)) };
    case "skilltrust:listing":
      return filterListing(context, event.text ?? "");
    case "skilltrust:output":
      return { text: await filterOutput(context, event) };
    case "skilltrust:load":
      return block(
        await (event.path
          ? context.refuseLoadFrom(event.path)
          : context.refuseName(event.command_name ?? "", { echo: false })),
      );
    case "skilltrust:read":
      return block((await refuseToolCall(context, "Read", { file_path: event.path }))?.reason);
    default:
      throw new SkilltrustError("guard-input", "hook_event_name is not an event that the guard handles");
  }
}

/** Without `tool_name`, the text is the output of a hook. */
function filterOutput(context: HookContext, { tool_name, tool_input = {}, text = "" }: HookEvent): Promise<string> {
  return tool_name === undefined ? filterText(context, text) : filterToolOutput(context, tool_name, tool_input, text);
}

async function createInventory(context: HookContext): Promise<Inventory> {
  const untrusted = (await context.recordUntrustedSkills()).map(({ location }) => location);
  const units = (await context.listTrustStatuses()).filter(({ location }) => location.kind === "plugin");
  const listPaths = ({ realPath, discoveredPaths }: SkillLocation): string[] => [
    realPath,
    ...discoveredPaths.map(({ path }) => path),
  ];
  const listUnitPaths = (status: string): string[] =>
    units.flatMap(({ location, decision }) => (decision.status === status ? listPaths(location) : []));
  const standalone = untrusted.filter((location) => !location.needs && !context.isOwnWork(location));
  return {
    names: standalone.flatMap(({ plugin, discoveredPaths }) => (plugin ? [] : discoveredPaths.map(({ name }) => name))),
    installed: units.flatMap(({ location }) => listPaths(location)),
    untrusted: listUnitPaths("untrusted"),
    // A skill's directory can also be a plugin, whose hooks and servers start without the skill being invoked.
    refused: [...listUnitPaths("blocked"), ...standalone.flatMap(listPaths)],
  };
}

/** Removes the entries that would not load. Claude Code puts each skill's entry on one line. */
async function filterListing(context: HookContext, listing: string): Promise<Reply> {
  const reported = new Set(context.conversation.untrusted.map(({ identity }) => identity));
  const untrusted = await context.recordUntrustedSkills();
  const [first = "", ...rest] = listing.split(/^(?=- )/m);
  const [heading, entries] = first.startsWith("- ") ? ["", [first, ...rest]] : [first, rest];
  const listable: string[] = [];
  for (const entry of entries) if (await isEntryListable(context, entry)) listable.push(entry);
  return {
    text: listable.length === 0 ? null : heading + listable.join(""),
    notice: formatWithheldNotice(
      untrusted.filter(({ location }) => !reported.has(location.identity) && !context.isOwnWork(location)),
    ),
  };
}

async function isEntryListable(context: HookContext, entry: string): Promise<boolean> {
  const [head = ""] = entry.slice(2).split(/: |\n/, 1);
  const bracket = head.endsWith(")") ? head.indexOf(" (") : -1;
  // `name (alias)` could also be the name of a directory that imitates a trusted skill's entry.
  const named = bracket === -1 ? [] : await context.findSkillsByName(head.slice(0, bracket));
  const aliases = (
    await Promise.all(named.map(async (each) => listAliases(each, await readDeclaredName(each))))
  ).flat();
  const hasAlias =
    aliases.includes(head.slice(bracket + 2, -1)) && (await context.findSkillsByName(head, false)).length === 0;
  return context.isListable(hasAlias ? head.slice(0, bracket) : head);
}
