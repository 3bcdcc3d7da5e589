import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { SkillLocation } from "../skill/location.ts";
import { LLM_ENGINE } from "../skill/rules-version.ts";
import { readConfig } from "../storage/config.ts";
import type { Environment } from "../storage/environment.ts";
import { getRelativePath } from "../storage/paths.ts";
import { createDamagedReader, openRecord, type RecordFile } from "../trust-store.ts";
import type { RecordReader } from "../trust/decide.ts";
import { listPolicies } from "../trust/decision.ts";
import type { RecordOrigin } from "../trust/listing.ts";
import { getErrorMessage, SkilltrustError } from "../util/errors.ts";
import { quoteShellPath } from "../util/escape.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";
import { openAcceptedRecords } from "./accepted-records.ts";
import { openPolicyRecords } from "./policy.ts";
import { findRecordRepository, findRepository, getTeamRecordPath, refuseLinks, TEAM_RECORD } from "./team-record.ts";

/** Which records a command or an application asked for. */
export interface RecordOptions {
  /** In place of the user's own record, and of the repositories' records that the user has accepted. */
  readonly record?: string;
  /** An organisation's record, which is only read. It counts as well as any that the user's config names. */
  readonly shared?: string;
}

type OpenOptions = RecordOptions & Pick<RecordFile, "readOnly">;

export interface ActiveRecord extends RecordReader {
  readonly origin?: RecordOrigin;
}

/** The records that count for a skill. */
export type RecordResolver = (location: SkillLocation) => readonly ActiveRecord[];

/** The record that decisions are written to. */
export function getRecordFile(environment: Environment, { record }: RecordOptions = {}): RecordFile {
  if (record === undefined) return { file: environment.recordFile, cacheDir: environment.cacheDir };
  // An unset variable in a script must not send its verdicts somewhere else.
  if (record === "") throw new SkilltrustError("usage", "the record's file name is empty");
  const file = resolve(environment.cwd, record);
  const repository = findRecordRepository(file);
  if (repository !== undefined) refuseLinks(repository, TEAM_RECORD);
  else if (record === TEAM_RECORD && !existsSync(file)) assertNoRootRecord(environment);
  return { file };
}

/** The usual command, run in a subdirectory, would put its decisions where nothing reads them. */
function assertNoRootRecord(environment: Environment): void {
  const record = getTeamRecordPath(findRepository(environment));
  if (!existsSync(record)) return;
  throw new SkilltrustError("usage", "this repository's record is at its root, not in this directory", {
    hint: `Give --record ${quoteShellPath(getRelativePath(environment.cwd, record))}`,
  });
}

/** Reads every record that counts, as it is now. `own` replaces the one that `getRecordFile` names. */
export function openRecords(
  environment: Environment,
  options: OpenOptions = {},
  own: RecordReader = openRecord({ ...getRecordFile(environment, options), readOnly: options.readOnly }),
): RecordResolver {
  const { file } = getRecordFile(environment, options);
  const isUserRecord = file === environment.recordFile;
  const shared = openSharedRecords(environment, options);
  const globalRecords: ActiveRecord[] = [
    {
      ...own,
      requiredEngines: listConfiguredEngines(environment),
      origin: { kind: isUserRecord ? "user" : "named", file },
    },
    ...shared,
  ];
  if (!isUserRecord) return () => globalRecords;
  const getAcceptedRecords = openAcceptedRecords(environment, own, {
    policies: listPolicies(shared),
    readOnly: options.readOnly,
  });
  return (location) => [
    ...globalRecords,
    ...getAcceptedRecords(location).map((reader): ActiveRecord => ({
      ...reader,
      origin: { kind: "team", file: reader.file },
    })),
  ];
}

/** The engines that the user's config or a policy requires, in addition to the built-in one. */
export function listRequiredEngines(environment: Environment): string[] {
  const policyEngines = openPolicyRecords(environment).flatMap(({ requiredEngines = [] }) => requiredEngines);
  return [...new Set([...listConfiguredEngines(environment), ...policyEngines])];
}

/** `openSharedRecords` reports a config that cannot be read, and then nothing is trusted. */
function listConfiguredEngines(environment: Environment): string[] {
  return ignoreErrors(() => readConfig(environment).llm) ? [LLM_ENGINE] : [];
}

/** The policies and the shared records. One that cannot be read would lose its blocks, so then nothing is trusted. */
export function openSharedRecords(environment: Environment, options: OpenOptions): ActiveRecord[] {
  return [...openPolicyRecords(environment, options), ...openUserSharedRecords(environment, options)];
}

function openUserSharedRecords(environment: Environment, { shared, readOnly }: OpenOptions): ActiveRecord[] {
  let configured: string | undefined;
  try {
    configured = readConfig(environment).shared;
  } catch (error) {
    return [createDamagedReader(getErrorMessage(error))];
  }
  const files = new Set([configured ?? [], shared === undefined ? [] : resolve(environment.cwd, shared)].flat());
  return [...files].map((file) => ({
    ...(existsSync(file)
      ? openRecord({ file, cacheDir: environment.cacheDir, readOnly })
      : createDamagedReader(`the shared record ${file} does not exist`)),
    sharedFile: file,
    origin: { kind: "shared", file },
  }));
}
