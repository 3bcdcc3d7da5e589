/** `guard install --managed` and `guard uninstall --managed`. */
import type { Agent } from "../../guard/agent.ts";
import { getAgent, GUARDED_AGENTS } from "../../guard/agents/registry.ts";
import {
  installManagedGuard,
  openManagedGuard,
  planManagedInstall,
  uninstallManagedGuard,
  type ManagedGuard,
} from "../../guard/managed.ts";
import { getGuardStatus } from "../../guard/status.ts";
import { joinLines, joinParagraphs } from "../../report/text.ts";
import { getEnvironment } from "../../storage/environment.ts";
import { SkilltrustError } from "../../util/errors.ts";
import { escapeLine } from "../../util/escape.ts";
import { DIST } from "../dist.ts";
import type { JsonFlag } from "../options.ts";
import { colorize, printError, printJson, printLine, printMessage, setFailureExitCode } from "../output.ts";
import { askConfirmation, hasTerminal } from "../prompt.ts";
import { printStatuses, renderStatus } from "./guard-status.ts";

export interface ManagedFlags extends JsonFlag {
  readonly autoScan?: boolean;
  readonly yes?: boolean;
}

interface Selection {
  readonly guards: readonly (ManagedGuard & { readonly agent: Agent })[];
  /** The agents that have no administrator settings. */
  readonly unsupported: readonly Agent[];
}

/** With no `names`, every agent, since the administrator's own account shows nothing of what the users run. */
async function selectGuards(names: readonly string[], autoScan?: boolean): Promise<Selection> {
  const agents = names.length > 0 ? [...new Set(names.map(getAgent))] : GUARDED_AGENTS;
  const opened = await Promise.all(agents.map((agent) => openManagedGuard(getEnvironment(), agent, DIST, autoScan)));
  const unsupported = agents.filter((_, index) => !opened[index]);
  if (names.length > 0 && unsupported[0]) throw new SkilltrustError("usage", describeUnsupported(unsupported[0]));
  return { unsupported, guards: agents.flatMap((agent, index) => (opened[index] ? { ...opened[index], agent } : [])) };
}

function describeUnsupported({ id, label }: Agent): string {
  return `${label} has no administrator settings. Each user runs: skilltrust guard install ${id}`;
}

export async function installManagedGuards(names: readonly string[], flags: ManagedFlags): Promise<void> {
  if (!flags.yes && (flags.json || !hasTerminal() || !process.stdout.isTTY)) return printSettings(names, flags);
  const { guards, unsupported } = await selectGuards(names, flags.autoScan);
  const plans = guards.map((guard) => ({ label: guard.agent.label, changes: planManagedInstall(guard) }));
  const planLines = plans.flatMap(({ label, changes }) => [
    `${colorize("bold", label)}${changes.length === 0 ? ": its managed settings need no change" : ""}`,
    ...changes.map(({ file, before }) => `  ${before === "" ? "Create" : "Change"} ${escapeLine(file)}`),
  ]);
  printMessage(flags, `${joinLines([...planLines, ...unsupported.map(describeUnsupported)])}\n`);
  const isUpToDate = plans.every(({ changes }) => changes.length === 0);
  if (!(await askConfirmation("Install the guard for every account on this machine?", flags.yes || isUpToDate))) {
    printLine("The guard was not installed.");
    return setFailureExitCode();
  }
  for (const guard of guards) installManagedGuard(guard);

  const statuses = await Promise.all(
    guards.map(({ agent }) => getGuardStatus(getEnvironment(), agent, DIST, undefined, "managed")),
  );
  if (flags.json) printJson({ agents: statuses, unsupported: unsupported.map(({ id }) => id) });
  const next = joinLines([
    "Each user now runs `skilltrust scan`, and restarts any agent that is running.",
    "To see what is and is not covered: skilltrust guard status --managed",
  ]);
  printMessage(flags, joinParagraphs([...statuses.map((status) => renderStatus(status, false)), next]));
  if (statuses.some(({ problems }) => problems.length > 0)) setFailureExitCode();
}

/** For an administrator who deploys the settings with another tool. The default agent is Claude Code. */
async function printSettings(names: readonly string[], { autoScan = false }: ManagedFlags): Promise<void> {
  const [guard, ...others] = (await selectGuards(names.length > 0 ? names : ["claude-code"], autoScan)).guards;
  const [edit, ...otherEdits] = guard?.setup.listEdits(guard.installation) ?? [];
  if (!guard || !edit || others.length + otherEdits.length > 0)
    throw new SkilltrustError("confirmation-needed", "these settings take several files, so they cannot be printed", {
      hint: "Add --yes to write them.",
    });
  printLine(edit.add("").trimEnd());
  printError(
    `Nothing was changed. These are ${guard.agent.label}'s settings, for ${escapeLine(edit.file)}. Each machine needs\n` +
      "Node and skilltrust at the paths above. To install the guard on this machine, add --yes.",
  );
}

export async function showManagedStatus(names: readonly string[], flags: JsonFlag): Promise<void> {
  const { guards, unsupported } = await selectGuards(names);
  const statuses = await Promise.all(
    guards.map(({ agent }) => getGuardStatus(getEnvironment(), agent, DIST, undefined, "managed")),
  );
  printStatuses(statuses, flags, unsupported.map(describeUnsupported));
  // An agent that this machine does not have cannot be probed, which is no failure of its settings.
  if (statuses.some(({ installed, problems }) => !installed || problems.length > 0)) setFailureExitCode();
}

export async function uninstallManagedGuards(names: readonly string[], flags: JsonFlag): Promise<void> {
  const { guards } = await selectGuards(names);
  const agents = guards.map((guard) => ({ agent: guard.agent.id, changed: uninstallManagedGuard(guard) }));
  if (flags.json) return printJson({ agents });
  const removed = agents.flatMap(({ changed }) => changed.map((file) => `Removed the guard from ${escapeLine(file)}`));
  printLine(
    removed.length === 0
      ? "No managed guard was installed."
      : joinLines([...removed, "Restart any agent that is running."]),
  );
}
