/** The step of `setup` that installs each agent's guard, and tests it through the agent. */
import type { Agent } from "../../guard/agent.ts";
import { AGENT_IDS, getAgent } from "../../guard/agents/registry.ts";
import { installGuard, planInstall, type InstallPlan } from "../../guard/install.ts";
import { getGuardStatus, type GuardStatus } from "../../guard/status.ts";
import type { GuardState } from "../../report/overview.ts";
import { joinLines } from "../../report/text.ts";
import { abbreviatePath } from "../../storage/abbreviate-path.ts";
import { escapeLine } from "../../util/escape.ts";
import { renderStatus } from "../commands/guard-status.ts";
import { DIST } from "../dist.ts";
import { changesUserFiles, renderInstallPlans } from "../guard-plan.ts";
import { colorize, setFailureExitCode } from "../output.ts";
import { withProgress } from "../progress.ts";
import { askConfirmation } from "../prompt.ts";
import { runStep, type SetupContext } from "./context.ts";

const QUESTION = "Install the guard?";

/** `states` are those of `agents`, in the same order. Sets exit code 1 unless every guard is installed with no problem. */
export async function setUpGuards(
  context: SetupContext,
  agents: readonly Agent[],
  states: readonly GuardState[],
): Promise<{ statuses: GuardStatus[]; hasChanges: boolean }> {
  const { environment, flags, print } = context;
  if (agents.length === 0) {
    print(`\nNo guard was installed: none of ${AGENT_IDS.join(", ")} has a config directory.`);
    print("Start your agent once, then repeat: skilltrust setup");
    setFailureExitCode();
    return { statuses: [], hasChanges: false };
  }
  const planned = await Promise.all(
    agents.map((agent) => runStep(agent.label, () => planInstall(environment, agent, DIST, flags))),
  );
  const plans = planned.filter((plan) => plan !== undefined);
  const changing = plans.filter(
    (plan) => changesUserFiles(plan) || states[agents.indexOf(plan.agent)]?.autoScan !== flags.autoScan,
  );
  if (changing.length > 0 && !(await confirmPlans(context, changing))) {
    print("The guard was not installed or updated.");
    setFailureExitCode();
    return { statuses: [], hasChanges: false };
  }

  const statuses = await withProgress(async (show) => {
    show("Installing the guard");
    // One at a time, since the shims share the shell's startup files.
    for (const plan of plans) await runStep(plan.agent.label, () => installGuard(environment, plan, DIST));
    show("Testing each agent against a mock model");
    return Promise.all(plans.map(({ agent, version }) => getGuardStatus(environment, agent, DIST, version)));
  });
  print(`\n${joinLines(statuses.map(renderTestResult))}`);
  // An agent that is not on PATH cannot be tested, which is not a failure of the install.
  if (statuses.some(({ problems }) => problems.length > 0)) setFailureExitCode();
  return { statuses, hasChanges: changing.length > 0 };
}

async function confirmPlans(context: SetupContext, plans: readonly InstallPlan[]): Promise<boolean> {
  const { flags, prompter, print } = context;
  print(`\n${renderPlanSummary(context, plans)}`);
  if (!prompter) return askConfirmation(QUESTION, flags.yes, "The scan is recorded. To install the guard, add --yes.");
  for (;;) {
    const key = await prompter.choose(QUESTION, { y: "yes", d: "show the diff", n: "no" });
    if (key !== "d") return key === "y";
    await prompter.page(renderInstallPlans(plans));
  }
}

function renderPlanSummary({ environment, flags }: SetupContext, plans: readonly InstallPlan[]): string {
  const formatFiles = (items: readonly { file: string }[]): string =>
    escapeLine(items.map(({ file }) => abbreviatePath(environment, file)).join(", "));
  const pathEdits = plans.find(({ shim }) => shim)?.shim?.pathEdits ?? [];
  const writableEdits = pathEdits.filter(({ isWritable }) => isWritable);
  return joinLines([
    `The guard keeps withheld skills from each agent${flags.autoScan ? ", and rescans skills when they change" : ""}. It edits:`,
    ...plans.map(({ agent, changes }) => `  ${agent.label}: ${formatFiles(changes) || "only its own files"}`),
    writableEdits.length > 0 && `  PATH, for the launcher shims: ${formatFiles(writableEdits)}`,
    ...pathEdits.map(
      (edit) => !edit.isWritable && `  ${formatFiles([edit])} is read-only. Add this line: ${escapeLine(edit.line)}`,
    ),
  ]);
}

/** One line for a guard that works. `setup` ends with its own note on an inactive shim. */
function renderTestResult(status: GuardStatus): string {
  const notes = status.notes.filter((note) => !note.startsWith("The shim "));
  if (!status.working) return renderStatus({ ...status, notes }, false);
  const { label } = getAgent(status.agent);
  return joinLines([
    `${label} ${escapeLine(status.version ?? "")}: ${colorize("green", "guarded")}. In a test it loaded a trusted skill and withheld an untrusted one.`,
    ...notes.map((note) => `  Note: ${escapeLine(note)}`),
  ]);
}
