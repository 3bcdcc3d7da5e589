import type { Command } from "commander";
import { listSkills } from "../../load/list.ts";
import { getRecordFile, openRecords, type RecordOptions } from "../../load/records.ts";
import { renderListing } from "../../report/listing.ts";
import { getEnvironment } from "../../storage/environment.ts";
import { createDamagedRecordError, openRecord } from "../../trust-store.ts";
import { formatScopeArguments, locateSkills } from "../locate.ts";
import { addJsonOption, addRecordOptions, type JsonFlag } from "../options.ts";
import { colorize, printJson, printLine } from "../output.ts";

export function defineCommand(command: Command): void {
  command.argument("[path...]", "list every skill beneath these (default: every agent's directories)");
  addJsonOption(addRecordOptions(command)).action(runList);
}

async function runList(paths: string[], flags: RecordOptions & JsonFlag): Promise<void> {
  const environment = getEnvironment();
  const ownRecord = openRecord(getRecordFile(environment, flags));
  const listing = await listSkills(
    environment,
    await locateSkills(environment, paths, flags),
    openRecords(environment, flags, ownRecord),
  );
  if (flags.json) printJson(listing);
  else printLine(renderListing(listing, { colorize, verbose: true }, formatScopeArguments(paths, flags)));
  const damage = ownRecord.damage ?? listing.skills.find(({ code }) => code === "record-damaged")?.reason;
  if (damage !== undefined) throw createDamagedRecordError(damage);
}
