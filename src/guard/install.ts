/** Adds the guard to an agent's settings, and removes it. */
import { existsSync, mkdirSync, rmdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { logDecisions } from "../storage/decision-log.ts";
import type { Environment } from "../storage/environment.ts";
import { STORED_FILES } from "../storage/formats.ts";
import { writeAtomically } from "../storage/write.ts";
import { SkilltrustError } from "../util/errors.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";
import { getAgentPath } from "./agent-profile.ts";
import type { Agent } from "./agent.ts";
import { GUARDED_AGENTS } from "./agents/registry.ts";
import { readOwnedEntries } from "./disabled-entries.ts";
import { HookContext } from "./hook/context.ts";
import { disableUntrustedSkills } from "./hook/static-listing.ts";
import { createPin, getCopyDirectory, type Pin } from "./pin.ts";
import { getAgentVersion } from "./probe/sandbox.ts";
import type { FileEdit } from "./setup/agent-setup.ts";
import {
  isInstalled,
  listCopyDirectories,
  listPendingChanges,
  removeLaunches,
  type FileChange,
} from "./setup/installation.ts";
import { createInstallation, readPin, writeCopy } from "./setup/pinned-copy.ts";
import { isOlderVersion } from "./setup/programs.ts";
import { readSettings } from "./setup/settings-text.ts";
import { installShim, planShim, removeShim, type ShimPlan } from "./setup/shims.ts";

export interface InstallOptions {
  /** Undefined keeps the setting of an earlier install. */
  readonly autoScan?: boolean;
  /** False installs no shim, and removes an existing one. */
  readonly shim?: boolean;
}

export interface InstallPlan {
  readonly agent: Agent;
  readonly version: string | undefined;
  readonly pin: Pin;
  readonly changes: readonly FileChange[];
  readonly shim: ShimPlan | undefined;
  /** The other actions, each completing the sentence "The guard will …". */
  readonly steps: readonly string[];
}

/** The agents whose config directory exists. */
export function listConfiguredAgents(environment: Environment): Agent[] {
  return GUARDED_AGENTS.filter((agent) => existsSync(getAgentPath(environment, agent)));
}

/** Changes nothing. */
export async function planInstall(
  environment: Environment,
  agent: Agent,
  dist: string,
  { autoScan, shim = true }: InstallOptions = {},
): Promise<InstallPlan> {
  const setup = await agent.loadSetup();
  const { minVersion, postInstall } = setup;
  const version = await getAgentVersion(environment, agent);
  if (version !== undefined && minVersion !== undefined && isOlderVersion(version, minVersion)) {
    throw new SkilltrustError("agent-too-old", `${agent.label} ${version} loads a skill when a hook fails`, {
      hint: `Upgrade it to ${minVersion} or later. Until then: skilltrust quarantine`,
    });
  }
  const pin = createPin(environment, autoScan ?? readPin(environment, agent)?.autoScan ?? false);
  const steps = [
    `store a copy of the hook in ${getCopyDirectory(environment, agent)}`,
    ...(postInstall ? [postInstall.description] : []),
    ...(agent.disabledEntries
      ? ["disable untrusted skills in these settings, now and at each start, and re-enable them once trusted"]
      : []),
  ];
  const changes = listPendingChanges(createInstallation(environment, agent, dist, pin), setup);
  return { agent, version, pin, steps, changes, shim: shim && setup.shim ? planShim(environment, agent) : undefined };
}

export async function installGuard(
  environment: Environment,
  { agent, pin, shim }: Pick<InstallPlan, "agent" | "pin" | "shim">,
  dist: string,
): Promise<void> {
  const setup = await agent.loadSetup();
  const installation = createInstallation(environment, agent, dist, pin);
  const copyDirectory = getCopyDirectory(environment, agent);
  mkdirSync(copyDirectory, { recursive: true, mode: 0o700 });
  await writeCopy(environment, agent, pin, dist);
  if (!isInstalled(installation, setup)) {
    const files = Object.fromEntries(
      setup.listEdits(installation).map(({ file }) => [file, readSettings(file, String)]),
    );
    await STORED_FILES.guardOriginals(copyDirectory).write({ format: 1, files });
  }
  // Recomputed, since the agent may have written its settings while the user read the plan.
  for (const { file, after } of listPendingChanges(installation, setup)) writeAtomically(file, after);
  await setup.postInstall?.run(installation);
  if (agent.disabledEntries) await disableUntrustedSkills(new HookContext(environment, agent));
  if (shim) installShim(environment, agent, pin.node, dist);
  else if (setup.shim) removeShim(environment, agent);
  logDecisions([{ event: "guard-install", agent: agent.id, hash: null, reason: null }]);
}

/** Returns the files that it changed. */
export async function uninstallGuard(environment: Environment, agent: Agent, dist: string): Promise<string[]> {
  const setup = await agent.loadSetup();
  const copyDirectory = getCopyDirectory(environment, agent);
  const originals = STORED_FILES.guardOriginals(copyDirectory).read()?.files ?? {};
  const editor = await agent.disabledEntries?.loadEditor();
  const disabledEntriesFile = agent.disabledEntries && getAgentPath(environment, agent, agent.disabledEntries.file);
  const removeOwnedEntries = (file: string, text: string): string =>
    editor && file === disabledEntriesFile
      ? editor.edit(text, [], [...readOwnedEntries(environment, agent).keys()])
      : text;
  const changes = setup
    .listEdits(createInstallation(environment, agent, dist, createPin(environment, false)))
    .map((edit) =>
      readSettings(edit.file, (before) => {
        const edited = edit.remove(removeOwnedEntries(edit.file, before));
        return {
          ...edit,
          before,
          after: edited === before ? before : restoreOriginal(edit, edited, originals[edit.file]),
        };
      }),
    )
    .filter(({ before, after }) => before !== after);
  for (const { file, after, isGenerated } of changes) {
    if (after !== "") writeAtomically(file, after);
    else rmSync(file);
    // This fails when the directory contains files of the user's.
    if (isGenerated) ignoreErrors(() => rmdirSync(dirname(file)));
  }
  if (changes.length > 0) logDecisions([{ event: "guard-uninstall", agent: agent.id, hash: null, reason: null }]);
  rmSync(copyDirectory, { recursive: true, force: true });
  // Only `guard install` writes originals.json, so it marks a profile that still needs the shim.
  const hasOtherProfile = listCopyDirectories(environment, agent).some((directory) =>
    existsSync(STORED_FILES.guardOriginals(directory).path),
  );
  if (!hasOtherProfile) removeLaunches(environment, agent);
  return [...changes.map(({ file }) => file), ...(hasOtherProfile ? [] : removeShim(environment, agent))];
}

/** Returns `original`, unless the user has changed more than whitespace since the install. */
function restoreOriginal(edit: FileEdit, edited: string, original: string | undefined): string {
  if (edit.isGenerated || original === undefined) return edited;
  const stripWhitespace = (text: string): string =>
    text.replace(/("(?:[^"\\\n]|\\.){0,4096}"|'[^'\n]{0,4096}')|\s+/g, "$1");
  return stripWhitespace(edit.remove(edit.add(original))) === stripWhitespace(edited) ? original : edited;
}
