import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import { STORED_DIRECTORIES } from "../storage/directories.ts";
import { getEnvironment, type Environment } from "../storage/environment.ts";
import { getErrorCode, getErrorMessage } from "../util/errors.ts";
import { escapeLines } from "../util/escape.ts";
import { formatCount } from "../util/text.ts";
import { DIST } from "./dist.ts";
import { printError } from "./output.ts";

const WRITING_COMMANDS = new Set([
  "scan",
  "trust",
  "block",
  "forget",
  "review",
  "install",
  "update",
  "remove",
  "rollback",
  "quarantine",
  "restore",
  "run",
  "guard install",
  "guard allow",
  "team accept",
]);

/** Runs before every command. The first one that writes to the user's own files brings them up to this version. */
export async function finishUpgrade(program: Command, command: Command): Promise<void> {
  const name = command.parent === program ? command.name() : `${command.parent?.name()} ${command.name()}`;
  // With `--record`, `--no-record` or `--managed`, a command leaves the user's own files alone.
  if (!WRITING_COMMANDS.has(name) || command.opts()["record"] !== undefined || command.opts()["managed"]) return;
  await upgradeStoredFiles(getEnvironment());
}

/** Rescans the skills that older rules cleared, and updates the guards' own files. */
export async function upgradeStoredFiles(environment: Environment): Promise<void> {
  await runStep("rescan the skills that older rules cleared", async () => {
    const { rescanOutdated } = await import("../scan/rescan-outdated.ts");
    const reports = await rescanOutdated(environment);
    if (reports.length === 0) return;
    const withheld = reports.filter(({ trusted }) => !trusted);
    const outcome = withheld.length === 0 ? "" : ` Not trusted: ${withheld.length}. To see why: skilltrust list`;
    printError(
      `The rules have changed, so ${formatCount(reports.length, "skill was", "skills were")} scanned again.${outcome}`,
    );
  });
  // The copy that `team init` commits has no hook to refresh a guard from.
  if (!existsSync(STORED_DIRECTORIES.guard(environment)) || !existsSync(join(DIST, "hook"))) return;
  await runStep("update the guard", async () => {
    const { refreshGuards } = await import("../guard/refresh.ts");
    const { refreshed, failures } = await refreshGuards(environment, DIST);
    if (refreshed.length > 0) printError(`Updated the guard for ${refreshed.join(", ")}.`);
    if (failures.length > 0) throw new Error(failures.map(({ agent, message }) => `${agent}: ${message}`).join("\n"));
  });
}

/** A failed step leaves skills untrusted, which must not stop the command that the user asked for. */
async function runStep(description: string, step: () => Promise<void>): Promise<void> {
  try {
    await step();
  } catch (error) {
    // The command itself reports a record that cannot be used.
    if (getErrorCode(error)?.startsWith("record-")) return;
    printError(escapeLines(`skilltrust: could not ${description}: ${getErrorMessage(error)}`));
  }
}
