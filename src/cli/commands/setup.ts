import type { Command } from "commander";
import { listConfiguredAgents } from "../../guard/install.ts";
import {
  formatTrustedCount,
  renderUnsupportedAgents,
  renderWithheld,
  suggestSkillCommand,
} from "../../report/overview.ts";
import { describeTeamStatus } from "../../report/listing.ts";
import { joinLines, renderGained } from "../../report/text.ts";
import { buildReviewQueue } from "../../review/queue.ts";
import { runReviewSession } from "../../review/session.ts";
import { scanWithHeldUpdates } from "../../scan/automatic.ts";
import { resolveModelReview } from "../../scan/llm/options.ts";
import { readGuardState } from "../../setup/guard-state.ts";
import { buildSkillOverview, discoverGuardedSkills, listUnsupportedAgents } from "../../setup/inventory.ts";
import { deduplicateCopies } from "../../skill/group.ts";
import type { SkillLocation } from "../../skill/location.ts";
import { readConfig } from "../../storage/config.ts";
import { getEnvironment } from "../../storage/environment.ts";
import type { SkillReport } from "../../trust/scan-report.ts";
import { summarizeWithheld } from "../../trust/withheld.ts";
import { escapeLine } from "../../util/escape.ts";
import { formatCount } from "../../util/text.ts";
import { DIST } from "../dist.ts";
import { addJsonOption, addScannerOptions, resolveScannerOptions } from "../options.ts";
import { colorize, printJson, printMessage } from "../output.ts";
import { withProgress } from "../progress.ts";
import { createTerminalPrompter, hasTerminal } from "../prompt.ts";
import { createWorkerPrestarter, withEngines } from "../scanning.ts";
import type { SetupContext, SetupFlags } from "../setup/context.ts";
import { setUpGuards } from "../setup/guards.ts";
import { setUpModelReview } from "../setup/model-review.ts";
import { upgradeStoredFiles } from "../upgrade.ts";

export function defineCommand(command: Command): void {
  command
    .description(
      "Find your agents, scan their skills, offer the model review, decide on what is withheld, install the guard " +
        "and test it. Repeat it at any time, and after an upgrade",
    )
    .option("-y, --yes", "install the guard without prompts; it vouches for nothing and turns no model on")
    .option("--no-auto-scan", "do not rescan edited and updated skills from inside the agents")
    .option("--no-shim", "install no launcher shim, and change no shell startup file");
  addScannerOptions(addJsonOption(command)).action(runSetup);
}

async function runSetup(flags: SetupFlags): Promise<void> {
  const environment = getEnvironment();
  // Rejects bad `--llm` flags before the scan, which takes seconds.
  resolveModelReview(environment, flags);
  // The review writes to stdout, and the user has not seen output that was redirected.
  const isInteractive = !flags.yes && !flags.json && hasTerminal() && process.stdout.isTTY;
  const prompter = isInteractive ? createTerminalPrompter() : undefined;
  const context: SetupContext = { environment, flags, prompter, print: (text) => printMessage(flags, text) };

  const agents = listConfiguredAgents(environment);
  const guardStates = await Promise.all(agents.map((agent) => readGuardState(environment, agent, DIST)));
  const unsupportedAgents = listUnsupportedAgents(environment);
  context.print(`Agents: ${[...agents.map(({ label }) => label), ...unsupportedAgents].join(", ") || "none found"}`);

  const locations = await discoverGuardedSkills(environment, { onDirectory: createWorkerPrestarter() });
  const skills = await scanWithoutModel(context, locations);
  // After the scan, which is faster and shows progress, only the skills of other projects are left to rescan.
  await upgradeStoredFiles(environment);
  // A repeated setup does not repeat the offer, unless the policy requires the review.
  const isFirstSetup = !guardStates.some(({ autoScan }) => autoScan);
  await setUpModelReview(context, locations, isFirstSetup || skills.some(({ code }) => code === "not-reviewed"));
  await reviewWithheldSkills(context, locations);
  const { statuses, hasChanges } = await setUpGuards(context, agents, guardStates);

  const overview = await buildSkillOverview(environment, locations);
  const needsNewShell = statuses.some(({ shim }) => shim === "inactive");
  context.print(
    joinLines([
      `\n${colorize("bold", `${formatTrustedCount(overview)}.`)} ${renderWithheld(overview, colorize)}`.trimEnd(),
      renderUnsupportedAgents(unsupportedAgents),
      describeTeamStatus(overview.team),
      hasChanges && "Restart any agent that is running.",
      needsNewShell && "Open a new terminal: the shims are not first on this one's PATH.",
      suggestSkillCommand(overview) ?? "To see this state again: skilltrust",
    ]),
  );
  if (!flags.json) return;
  const modelReview = readConfig(environment).llm?.provider ?? null;
  printJson({ withheld: summarizeWithheld(overview.skills), agents: statuses, unsupportedAgents, modelReview });
}

/** The built-in engine's verdicts are recorded first, so that a model review that fails or is declined loses none. */
async function scanWithoutModel(
  { environment, flags, print }: SetupContext,
  locations: readonly SkillLocation[],
): Promise<SkillReport[]> {
  const report = await withEngines(environment, { ...flags, llm: false }, (engines) =>
    scanWithHeldUpdates(environment, locations, engines),
  );
  const skills = deduplicateCopies(report.skills);
  const withheldCount = skills.filter(({ trusted }) => !trusted).length;
  print(
    joinLines([
      `Scanned ${formatCount(skills.length, "skill")}${withheldCount > 0 ? `: ${withheldCount} not trusted yet` : ""}.`,
      ...skills.map(({ name, gained }) => gained && `  ${escapeLine(name)}: ${renderGained(gained).trimStart()}`),
      ...report.warnings.map(escapeLine),
    ]),
  );
  return skills;
}

async function reviewWithheldSkills(
  { environment, flags, prompter }: SetupContext,
  locations: readonly SkillLocation[],
): Promise<void> {
  if (!prompter) return;
  const queue = await withProgress((show) => {
    show("Preparing the review");
    return buildReviewQueue(environment, locations);
  });
  if (queue.length === 0) return;
  prompter.show("");
  const mcpScanner = resolveScannerOptions(environment, flags);
  await runReviewSession(environment, queue, prompter, { colorize, mcpScanner, rules: flags.rules, overview: true });
}
