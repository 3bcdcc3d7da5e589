/** Determines whether an agent's guard works, by checking its files and by running the agent. */
import { existsSync } from "node:fs";
import { findExecutable } from "../discovery/executables.ts";
import { findAuditLogError } from "../storage/audit-log.ts";
import type { Environment } from "../storage/environment.ts";
import { getErrorMessage } from "../util/errors.ts";
import type { Agent } from "./agent.ts";
import { HookContext } from "./hook/context.ts";
import {
  findPermissionProblems,
  isRealSystemRoot,
  listProgramFiles,
  openManagedGuard,
  type ManagedGuard,
} from "./managed.ts";
import { createPin, getPinFile, readPinnedEnvironment } from "./pin.ts";
import { testHook } from "./probe/hook-test.ts";
import { runProbe, type ProbeResult } from "./probe/run-probe.ts";
import { createSandbox, getAgentVersion } from "./probe/sandbox.ts";
import type { AgentSetup } from "./setup/agent-setup.ts";
import { isInstalled, listPendingChanges } from "./setup/installation.ts";
import { createInstallation, listOutdatedFiles, readPin } from "./setup/pinned-copy.ts";
import { isOlderVersion } from "./setup/programs.ts";
import { getShimFile, isShimActive } from "./setup/shims.ts";

export interface GuardStatus {
  /** The agent's id. */
  readonly agent: string;
  /** In the user's settings or in the managed ones. */
  installed: boolean;
  /** In the agent's administrator settings. Null for an agent that has none. */
  managed: boolean | null;
  /** Installed, with no problem, and enforced by the agent in the probe. */
  working: boolean;
  readonly version: string | null;
  autoScan: boolean;
  /** Whether the installed hook, run directly, refused a canary skill. Null when it was not run. */
  canary: "refused" | "failed" | null;
  /** The outcome of running the agent against the mock model. Null when it was not run. */
  probe: ProbeResult["outcome"] | null;
  /** `inactive`: installed, but not first on this PATH. Null when the agent has no shim. */
  shim: "active" | "inactive" | "missing" | null;
  /** The number of skills that the guard withholds in this directory. */
  withheld: number | null;
  readonly problems: string[];
  readonly notes: string[];
  readonly covered: readonly string[];
  gaps: readonly string[];
}

export const COMMON_LIMITS = [
  "Keeping the agent's own tools from untrusted files, from vouching and from the guard is best effort: a script or an MCP tool can get past it.",
];

const REPAIR_HINT = "To repair it: skilltrust guard install";
const MANAGED_REPAIR_HINT = "To repair it, as an administrator: skilltrust guard install --managed";

/** `knownVersion` saves one run of the agent. With `scope: "managed"`, the user's own install is ignored. */
export async function getGuardStatus(
  environment: Environment,
  agent: Agent,
  dist: string,
  knownVersion?: string,
  scope: "all" | "managed" = "all",
): Promise<GuardStatus> {
  const setup = await agent.loadSetup();
  const version = knownVersion ?? (await getAgentVersion(environment, agent));
  const status: GuardStatus = {
    agent: agent.id,
    installed: false,
    managed: null,
    working: false,
    version: version ?? null,
    autoScan: false,
    canary: null,
    probe: null,
    shim: null,
    withheld: null,
    problems: [],
    notes: [],
    covered: setup.covered,
    gaps: setup.gaps,
  };
  checkVersion(environment, agent, setup, status);
  try {
    const hasUserGuard =
      scope === "all" &&
      isInstalled(createInstallation(environment, agent, dist, createPin(environment, false)), setup);
    status.installed = hasUserGuard;
    if (hasUserGuard) await checkInstallation(environment, agent, dist, status);
    const managed = await openManagedGuard(environment, agent, dist);
    status.managed = managed?.installed ?? null;
    if (managed?.installed) await checkManagedGuard(agent, managed, status);
    if (status.managed && !hasUserGuard && scope === "all") await checkAccount(environment, agent, status);
    if (version !== undefined && (hasUserGuard || (status.managed && isRealSystemRoot(environment)))) {
      const result = await runProbe(environment, agent, version, dist, !hasUserGuard);
      status.probe = result.outcome;
      if (result.outcome !== "enforced") status.problems.push(`In a test with a mock model, ${result.reason}.`);
    }
  } catch (error) {
    status.problems.push(getErrorMessage(error));
  }
  status.working = status.probe === "enforced" && status.problems.length === 0;
  return status;
}

function checkVersion(environment: Environment, agent: Agent, setup: AgentSetup, status: GuardStatus): void {
  const { version, problems, notes } = status;
  const { minVersion, testedVersions } = setup;
  if (version === null) {
    if (findExecutable(environment, agent) === undefined)
      notes.push(`\`${agent.program}\` is not on your PATH, so the guard could not be tested through it.`);
    else
      problems.push(`\`${agent.program} --version\` printed no version, so the guard could not be tested through it.`);
    return;
  }
  const testedVersion = testedVersions.find((tested) => parseInt(tested) === parseInt(version));
  if (minVersion !== undefined && isOlderVersion(version, minVersion))
    problems.push(`This version loads a skill when a hook fails. Upgrade to ${minVersion} or later.`);
  else if (testedVersion === undefined)
    problems.push(
      `This major version is untested: the guard is tested with ${testedVersions.join(" and ")}. ` +
        "Upgrade skilltrust, or run: skilltrust quarantine",
    );
  else if (isOlderVersion(version, testedVersion))
    notes.push(`The guard is tested with ${testedVersion}. This older version may lack some of its hooks.`);
}

/** Updates `status` as it goes, so that the results before an exception are kept. */
async function checkInstallation(live: Environment, agent: Agent, dist: string, status: GuardStatus): Promise<void> {
  const { problems, notes } = status;
  const setup = await agent.loadSetup();
  const pin = readPin(live, agent);
  if (!pin) throw new Error(`Its copy of the hook is missing, so it refuses everything. ${REPAIR_HINT}`);
  const installation = createInstallation(live, agent, dist, pin);
  const pinned = readPinnedEnvironment(getPinFile(live, agent), live);
  status.autoScan = pin.autoScan;
  status.canary = await testHook(installation, agent);

  if (status.canary === "failed") problems.push(`The hook did not refuse a canary skill. ${REPAIR_HINT}`);
  else if ((await listOutdatedFiles(live, agent, pin, dist)).length > 0)
    problems.push("Its copy of the hook is not this version's. To update it: skilltrust guard install");
  else if (listPendingChanges({ ...installation, environment: pinned }, setup).length > 0)
    problems.push(`Its settings differ from those that this version installs. ${REPAIR_HINT}`);
  if (pinned.recordFile !== live.recordFile)
    notes.push(`It reads ${pinned.recordFile}, which is not the record that this shell uses.`);
  checkShim(live, agent, setup, status);
  problems.push(...(await setup.findProblems(installation)));
  await checkAccount(pinned, agent, status);
}

async function checkManagedGuard(agent: Agent, guard: ManagedGuard, status: GuardStatus): Promise<void> {
  const { problems, notes } = status;
  const { installation, setup } = guard;
  const { environment } = installation;
  // The canary must leave no file in the administrator's home directory, which sudo may share with a user.
  using sandbox = createSandbox(environment);
  const canary = await testHook({ ...installation, environment: sandbox.environment }, agent);
  if (canary === "failed") problems.push(`The managed hook did not refuse a canary skill. ${MANAGED_REPAIR_HINT}`);
  else if (listPendingChanges(installation, setup).length > 0)
    problems.push(
      `Its managed settings differ from those that this copy of skilltrust installs. ${MANAGED_REPAIR_HINT}`,
    );

  if (isRealSystemRoot(environment)) {
    const files = [...setup.listEdits(installation).map(({ file }) => file), ...listProgramFiles(installation)];
    for (const { path, kind } of findPermissionProblems(files))
      problems.push(
        kind === "writable"
          ? `An account other than root can change ${path}, and so the managed guard of every account.`
          : `Other accounts cannot read ${path}, which the managed guard needs.`,
      );
  } else notes.push("SKILLTRUST_SYSTEM_ROOT is set, and the agent does not read managed settings there.");

  status.autoScan ||= guard.autoScan;
  if (status.installed) return;
  Object.assign(status, { installed: true, canary, gaps: setup.gaps });
}

/** The state of the account's own files, which both kinds of guard read. */
async function checkAccount(environment: Environment, agent: Agent, status: GuardStatus): Promise<void> {
  const { problems, notes } = status;
  const auditLogError = findAuditLogError(environment);
  if (auditLogError) notes.push(`The audit log cannot be written: ${getErrorMessage(auditLogError)}`);
  const decisions = (await new HookContext(environment, agent).listTrustStatuses()).flatMap(({ location, decision }) =>
    location.kind === "plugin" ? [] : decision,
  );
  status.withheld = decisions.filter(({ trusted }) => !trusted).length;
  problems.push(...new Set(decisions.filter(({ code }) => code === "record-damaged").map(({ reason }) => reason)));
}

function checkShim(environment: Environment, agent: Agent, setup: AgentSetup, status: GuardStatus): void {
  const { program } = agent;
  if (setup.shim && process.platform !== "win32") {
    const file = getShimFile(environment, agent);
    const risk = `so a project can disable the guard for a plain \`${program}\``;
    if (isShimActive(environment, agent)) status.shim = "active";
    else if (existsSync(file)) {
      status.shim = "inactive";
      status.notes.push(`The shim ${file} is not first on this shell's PATH, ${risk}. Open a new terminal.`);
    } else {
      status.shim = "missing";
      status.notes.push(`No shim is installed, ${risk}. To add one: skilltrust guard install`);
    }
  }
  for (const { file, setting } of setup.findDisablingSettings?.(environment) ?? []) {
    const finding = `${file} disables the guard, with ${setting}.`;
    if (status.shim === "active")
      status.notes.push(`${finding} The shim overrides that for \`${program}\` on this PATH.`);
    else status.problems.push(`${finding} Remove that, or start with: skilltrust run ${program}`);
  }
}
