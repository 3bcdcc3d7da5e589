import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { STORED_DIRECTORIES } from "../../src/storage/directories.ts";
import { STORED_LINES } from "../../src/storage/formats.ts";

export const getLogDirectory = ({ environment }) => STORED_DIRECTORIES.audit(environment);

/** Every line of every log file, oldest first. A line that does not fit the schema throws. */
export function readAuditLog(sandbox) {
  const directory = getLogDirectory(sandbox);
  const schema = STORED_LINES.auditLine();
  return (existsSync(directory) ? readdirSync(directory).sort() : [])
    .flatMap((name) => readFileSync(join(directory, name), "utf8").split("\n"))
    .filter((line) => line !== "")
    .map((line) => schema.parse(JSON.parse(line)));
}

export const listEventNames = (sandbox) => readAuditLog(sandbox).map(({ event }) => event);
