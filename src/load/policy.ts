/**
 * Finds and opens the policies. Nothing of a policy is cached: a user can write to the cache directory, and must not
 * be able to change a decision there.
 */
import { existsSync, lstatSync, readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Environment } from "../storage/environment.ts";
import { readFileIfPresent } from "../storage/read-file.ts";
import { sha256 } from "../storage/sha256.ts";
import {
  createDamagedReader,
  createDamagedRecordError,
  createRecordReader,
  openRecord,
  POLICY_DAMAGE_PREFIX,
  type RecordFile,
} from "../trust-store.ts";
import type { RecordReader } from "../trust/decide.ts";
import type { Source } from "../trust/entry.ts";
import type { RecordOrigin } from "../trust/listing.ts";
import { listSourcePrefixes, normalizeName, normalizeSourcePatterns, PatternSet } from "../trust/policy-patterns.ts";
import type { PolicyReference } from "../trust/policy-reference.ts";
import type { PolicyDocument } from "../trust/policy-schema.ts";
import { POLICY_ENGINE, type Policy, type RulePacks } from "../trust/policy.ts";
import { decodeText } from "../util/decode.ts";
import { getErrorMessage, isNotFoundError } from "../util/errors.ts";
import { MIB } from "../util/limits.ts";
import { normalizeLineEndings } from "../util/lines.ts";
import { parsePolicy } from "./policy-text.ts";
import { openSigners } from "./signers.ts";

const MAX_POLICY_BYTES = 16 * MIB;

// Not from `ProgramData` or the home directory's drive, since a user sets both.
const REAL_ROOT = process.platform === "win32" ? "C:\\" : "/";
const SYSTEM_DIRECTORIES: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "Library/Application Support/skilltrust",
  win32: "ProgramData/skilltrust",
};

export function getSystemPolicyPath(root: string): string {
  return join(root, SYSTEM_DIRECTORIES[process.platform] ?? "etc/skilltrust", "policy.yaml");
}

/** `systemRoot` is consulted only on a machine that has no policy, so `SKILLTRUST_SYSTEM_ROOT` never replaces one. */
export function findSystemPolicy(
  { systemRoot }: Pick<Environment, "systemRoot">,
  realRoot = REAL_ROOT,
): string | undefined {
  return [...new Set([realRoot, systemRoot])].map(getSystemPolicyPath).find(mayExist);
}

/** True for a broken link and behind a directory that cannot be read, so that those are damage and not absence. */
function mayExist(file: string): boolean {
  try {
    return lstatSync(file, { throwIfNoEntry: false }) !== undefined;
  } catch (error) {
    return !isNotFoundError(error);
  }
}

/** The system's policy first. */
export function listPolicyFiles(environment: Environment): string[] {
  const files = [environment.draftPolicyFile ?? findSystemPolicy(environment), environment.policyFile];
  return [...new Set(files.filter((file) => file !== undefined))];
}

export interface PolicyRecord extends RecordReader {
  /** Absent for a policy that has no shared record. */
  readonly origin?: RecordOrigin;
}

type OpenOptions = Pick<RecordFile, "readOnly">;

/** Each policy as a record reader. It never throws: a policy that cannot be used becomes a reader that trusts nothing. */
export function openPolicyRecords(environment: Environment, { readOnly }: OpenOptions = {}): PolicyRecord[] {
  const { cacheDir } = environment;
  return listPolicyFiles(environment).map((file, index) => openPolicyRecord(file, index > 0, { cacheDir, readOnly }));
}

export function openPolicyRecord(
  file: string,
  isAdditional = false,
  cacheOptions: Omit<RecordFile, "file"> = {},
): PolicyRecord {
  try {
    const document = parsePolicy(readPolicyText(file));
    const { shared, require } = document;
    const record =
      shared === undefined
        ? createRecordReader(file, new Map())
        : openSharedRecord({ ...cacheOptions, file: resolve(dirname(file), shared) });
    return {
      ...record,
      policy: resolvePolicy(document, file, isAdditional),
      requiredEngines: splitItems(require?.engines),
    };
  } catch (error) {
    const damage = `${POLICY_DAMAGE_PREFIX}${file} cannot be used: ${getErrorMessage(error)}`;
    return { ...createDamagedReader(damage), damagedPolicy: file };
  }
}

/** Throws `record-damaged` if a policy cannot be used. */
export function readPolicies(environment: Environment): Policy[] {
  return openPolicyRecords(environment, { readOnly: true }).map(({ policy, damage = "" }) => {
    if (!policy) throw createDamagedRecordError(damage);
    return policy;
  });
}

/** For a check before `source` is fetched. Throws as `readPolicies` does. */
export function findSourceDenial(environment: Environment, source: Source): PolicyReference | undefined {
  for (const { deny, file } of readPolicies(environment)) {
    const pattern = deny.sources.findMatch(() => listSourcePrefixes(source));
    if (pattern !== undefined) return { file, entry: "deny.sources", pattern };
  }
  return undefined;
}

export function readPolicyText(file: string): string {
  const bytes = readFileIfPresent(file, MAX_POLICY_BYTES);
  if (!bytes) throw new Error("it does not exist");
  return decodeText(bytes);
}

function splitItems(list: readonly string[] | null | undefined): string[] {
  return list?.flatMap((lines) => lines.split("\n")) ?? [];
}

function openSharedRecord(record: RecordFile): PolicyRecord {
  const { file } = record;
  if (!existsSync(file)) throw new Error(`shared: ${file} does not exist`);
  const reader = openRecord({ ...record, isEnforced: true });
  if (reader.damage !== undefined) throw new Error(`shared: ${reader.damage}`);
  return { ...reader, sharedFile: file, origin: { kind: "shared", file } };
}

function resolvePolicy({ deny, allow, require, rules }: PolicyDocument, file: string, isAdditional: boolean): Policy {
  const resolvePath = (path: string): string => resolve(dirname(file), path);
  return {
    file,
    isAdditional,
    deny: {
      names: new PatternSet(deny?.names, normalizeName),
      hashes: new PatternSet(deny?.hashes, (lines) => lines.toLowerCase()),
      sources: new PatternSet(deny?.sources, normalizeSourcePatterns),
      hosts: new PatternSet(deny?.hosts, (lines) => `${lines}\n`.toLowerCase().replaceAll(".\n", "\n").trimEnd()),
    },
    allowedSources: allow && new PatternSet(allow.sources, normalizeSourcePatterns),
    signers: require?.signers === undefined ? undefined : openSigners(resolvePath(require.signers)),
    packs: rules?.packs?.length ? readRulePacks(splitItems(rules.packs).map(resolvePath)) : undefined,
    overrides: new Map(Object.entries(rules?.overrides ?? {})),
  };
}

/** A load reads the rule files only to name their engine. A scan compiles the same texts. */
function readRulePacks(directories: readonly string[]): RulePacks {
  const files = directories.flatMap((directory) => {
    const paths = existsSync(directory) ? listRuleFiles(directory) : undefined;
    if (!paths?.length)
      throw new Error(`rules.packs: ${directory} ${paths ? "has no <category>/<name>.yaml" : "does not exist"}`);
    return paths.map((path) => {
      const bytes = readFileIfPresent(join(directory, path), MIB);
      if (!bytes) throw new Error(`rules.packs: ${join(directory, path)} does not exist`);
      return { directory, path, text: normalizeLineEndings(decodeText(bytes)) };
    });
  });
  const digest = sha256(JSON.stringify(files.map(({ path, text }) => [path, text])));
  return { engine: `${POLICY_ENGINE}:${digest.slice(0, 12)}`, files };
}

/** Hidden entries are skipped, such as `.git` and the `._` files that macOS adds. */
function listRuleFiles(directory: string, prefix = ""): string[] {
  const entries = readdirSync(join(directory, prefix), { withFileTypes: true }).filter(
    ({ name }) => !name.startsWith("."),
  );
  return entries
    .flatMap((entry) => {
      const path = prefix + entry.name;
      if (/\.ya?ml$/.test(path)) return path;
      const isCategory =
        entry.isDirectory() || (prefix === "" && entry.isSymbolicLink() && existsSync(`${join(directory, path)}/`));
      return isCategory ? listRuleFiles(directory, `${path}/`) : [];
    })
    .sort();
}
