import type { Command } from "commander";
import { AGENT_IDS } from "../../guard/agents/registry.ts";
import { addJsonOption, addScannerOptions, addIgnoredYesOption, type JsonFlag } from "../options.ts";
import type { InstallFlags } from "./guard-install.ts";

const AGENTS = `${AGENT_IDS.join(", ")} (default: each one whose config directory exists)`;

interface ScopeFlags extends JsonFlag {
  readonly managed?: boolean;
}

export function defineCommand(command: Command): void {
  const install = command
    .command("install")
    .summary("Scan, show the change, and add the guard to each agent's settings")
    .description(
      "Scan, show the change, and add the guard to each agent's settings. Repeat it to update or repair the guard.",
    )
    .argument("[agent...]", AGENTS)
    .option("--auto-scan", "rescan edited and updated skills; one that gains a capability, host or tool waits for you")
    .option("--no-auto-scan", "stop doing so")
    .option("--no-shim", "install no launcher shim, and change no shell startup file")
    .option(
      "--managed",
      "install for every account, in the agents' administrator settings. Without a terminal or --yes, print one agent's settings",
    )
    .option("-y, --yes", "do not ask");
  addScannerOptions(addJsonOption(install)).action(async (agents: string[], flags: InstallFlags & ScopeFlags) =>
    flags.managed
      ? (await import("./guard-managed.ts")).installManagedGuards(agents, flags)
      : (await import("./guard-install.ts")).installGuards(agents, flags),
  );

  const status = command
    .command("status")
    .description(
      "Test each agent's guard through the agent itself, against a mock model, and say what it covers. Exits 1 unless all of them work.",
    )
    .argument("[agent...]", AGENTS)
    .option("--managed", "test only the administrator settings, of every agent that has them");
  addJsonOption(status).action(async (agents: string[], flags: ScopeFlags) =>
    flags.managed
      ? (await import("./guard-managed.ts")).showManagedStatus(agents, flags)
      : (await import("./guard-status.ts")).showStatus(agents, flags),
  );

  const uninstall = command
    .command("uninstall")
    .description("Remove the guard from each agent's settings, and remove its shim")
    .argument("[agent...]", AGENTS)
    .option("--managed", "remove it from the administrator settings instead");
  addIgnoredYesOption(addJsonOption(uninstall)).action(async (agents: string[], flags: ScopeFlags) =>
    flags.managed
      ? (await import("./guard-managed.ts")).uninstallManagedGuards(agents, flags)
      : (await import("./guard-install.ts")).uninstallGuards(agents, flags),
  );

  const allow = command
    .command("allow")
    .description("Let a name that has no file load, such as an MCP server's prompt. With no name, list them.")
    .argument("[name...]", "as the agent calls it. A skill that does have a file is still evaluated by its bytes")
    .option("--remove", "stop allowing these");
  addIgnoredYesOption(addJsonOption(allow)).action(async (names: string[], flags: object) =>
    (await import("./guard-allow.ts")).allowNames(names, flags),
  );

  // The step that --auto-scan adds. Agents run it, from the pinned copy.
  command
    .command("auto-scan", { hidden: true })
    .arguments("<agent> <pin>")
    .action(async (agent: string, pin: string) => (await import("./guard-auto-scan.ts")).runAutoScan(agent, pin));
}
