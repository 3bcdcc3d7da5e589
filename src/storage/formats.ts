/**
 * Every stored file, with its path and schema. The trust record's schema is in `trust/`, since the browser needs it too.
 * Whatever a released version stored must open in every later one: test/fixtures/stored holds a sample of each file.
 * Each row is a function, so that a process builds only the schemas that it uses.
 */
import { dirname, join } from "node:path";
import * as z from "zod/mini";
import { SEVERITIES } from "../skill/assessment.ts";
import { attributionSchema, entrySchema, sourceSchema } from "../trust/entry.ts";
import { getInstallJournalPath, STORED_DIRECTORIES, type DataDirectory } from "./directories.ts";
import type { Environment } from "./environment.ts";
import { JsonFile } from "./json-file.ts";
import { sha256 } from "./sha256.ts";

const format = z.literal(1);
const strings = z.array(z.string());
const createMap = <Value extends z.ZodMiniType>(value: Value) => z.record(z.string(), value);
const createHashSchema = () => z.templateLiteral(["sha256:", z.string().check(z.regex(/^[0-9a-f]{64}$/))]);

const createBackupNoteSchema = () =>
  z.strictObject({
    format,
    /** The path that was backed up. */
    destination: z.string(),
    /** Backups of one transaction share it. */
    at: z.iso.datetime(),
    source: z.optional(sourceSchema),
    /** The hash that was fetched from `source`. It differs from the backup's if the skill was edited since. */
    sourceHash: z.optional(z.string()),
  });

export const STORED_FILES = {
  /** The user writes it, so it has no `format`. */
  config: ({ configFile }: Environment) =>
    new JsonFile(
      configFile,
      z.strictObject({
        mcpScanner: z.optional(z.boolean()),
        yaraRules: z.optional(z.string()),
        scannerTimeoutSeconds: z.optional(z.number().check(z.positive())),
        /** Requires the model review. `provider` is validated where a model is asked. */
        llm: z.optional(
          z.strictObject({
            provider: z.string(),
            model: z.optional(z.string()),
            url: z.optional(z.string()),
            tokenBudget: z.optional(z.number().check(z.nonnegative())),
          }),
        ),
        /** An organization's record. It counts for every command, and for the hooks, which take no flags. */
        shared: z.optional(z.string().check(z.minLength(1))),
      }),
    ),

  allowedNames: ({ configFile }: Environment) =>
    new JsonFile(join(dirname(configFile), "allowed-names.json"), z.strictObject({ format, names: strings })),

  /** `repository` is a real path. */
  acceptance: (environment: Environment, repository: string) =>
    new JsonFile(
      join(STORED_DIRECTORIES.acceptances(environment), `${sha256(repository)}.json`),
      z.strictObject({
        format,
        /** Informational: the file's name identifies the repository. */
        repository: z.string(),
        /** SHA-256 of the record's bytes. */
        digest: z.string(),
        accepted: attributionSchema,
        /** The record without its clears, which each machine makes for itself. */
        entries: createMap(entrySchema),
      }),
    ),

  /** `folders` is keyed by real path. */
  ownWork: ({ dataDir }: DataDirectory) =>
    new JsonFile(join(dataDir, "own-work.json"), z.strictObject({ format, folders: createMap(attributionSchema) })),

  /** `lastTrusted` is keyed by identity. */
  historyIndex: (environment: DataDirectory) =>
    new JsonFile(
      join(STORED_DIRECTORIES.history(environment), "index.json"),
      z.strictObject({ format, lastTrusted: createMap(createHashSchema()) }),
    ),

  /** `hashes` maps a skill's identity, or the hash of an edited version, to the hash that a policy denied. */
  deniedVersions: ({ dataDir }: DataDirectory) =>
    new JsonFile(join(dataDir, "denied-versions.json"), z.strictObject({ format, hashes: createMap(z.string()) })),

  modelReview: (environment: DataDirectory, hash: string) =>
    new JsonFile(
      join(STORED_DIRECTORIES.modelReviews(environment), `${hash.slice(-64)}.json`),
      z.strictObject({
        format,
        summary: z.optional(z.string()),
        findings: z.array(
          z.strictObject({
            id: z.string(),
            category: z.string(),
            severity: z.enum(SEVERITIES),
            file: z.string(),
            fileDigest: z.string(),
            /** Null when the quote does not occur in the file. */
            line: z.nullable(z.int()),
            quote: z.string(),
            reason: z.string(),
          }),
        ),
        unscanned: z.array(z.strictObject({ file: z.string(), reason: z.string() })),
        notAssessed: strings,
        /** By reviewer id: the keys of the files that it has reviewed, and whether no request is outstanding. */
        reviewers: createMap(z.strictObject({ complete: z.boolean(), keys: strings })),
      }),
      0o600,
    ),

  /** `lastReviewed` is keyed by identity. */
  modelReviewIndex: (environment: DataDirectory) =>
    new JsonFile(
      join(STORED_DIRECTORIES.modelReviews(environment), "index.json"),
      z.strictObject({ format, lastReviewed: createMap(createHashSchema()) }),
    ),

  /** `folders` is keyed by destination. */
  installs: ({ dataDir }: DataDirectory) =>
    new JsonFile(
      join(dataDir, "installs.json"),
      z.strictObject({ format, folders: createMap(z.strictObject({ hash: z.string(), source: sourceSchema })) }),
    ),

  /** The files that a source gave for an installed hash, so that `update` can identify local files. */
  sourceManifest: ({ dataDir }: DataDirectory, hash: string) =>
    new JsonFile(
      join(dataDir, "manifests", `${hash.slice(-64)}.json`),
      z.strictObject({ format, files: z.array(z.strictObject({ path: z.string(), sha256: z.string() })) }),
    ),

  /** What a confirmed plan changed, until `rollback --plan` undoes it. */
  appliedPlan: (environment: DataDirectory, id: string) =>
    new JsonFile(
      join(STORED_DIRECTORIES.appliedPlans(environment), `${id}.json`),
      z.strictObject({
        format,
        at: z.iso.datetime(),
        /** `hash` is what the plan installed. `backupDirectory` is absent where it replaced nothing. */
        changes: z.array(
          z.strictObject({
            destination: z.string(),
            hash: z.nullish(z.string()),
            backupDirectory: z.optional(z.string()),
          }),
        ),
      }),
    ),

  backupNote: (backupDirectory: string) => new JsonFile(join(backupDirectory, "backup.json"), createBackupNoteSchema()),

  /** It exists only during an install transaction, or after one was interrupted. */
  installJournal: (environment: DataDirectory) =>
    new JsonFile(
      getInstallJournalPath(environment),
      z.strictObject({
        format,
        swapping: z.boolean(),
        moves: z.array(
          z.strictObject({
            work: z.string(),
            backupFolder: z.string(),
            note: createBackupNoteSchema(),
            /** Whether anything was staged to replace the destination. */
            fills: z.boolean(),
            hash: z.nullish(z.string()),
          }),
        ),
        /** The plan whose `appliedPlan` file is written or deleted once `swapping` is false. */
        plan: z.optional(z.strictObject({ id: z.string(), action: z.enum(["apply", "roll-back"]) })),
        /** The sources to store once `swapping` is false. `record` is an absolute path. */
        provenance: z.optional(
          z.strictObject({
            record: z.string(),
            changes: z.array(
              z.strictObject({
                destination: z.string(),
                replacedHash: z.nullish(z.string()),
                /** `hash` and `source` are absent for a removal. */
                hash: z.nullish(z.string()),
                source: z.optional(sourceSchema),
                /** `hash` is not known to have been fetched from `source`, so `installs` stores an empty one. */
                isUnverified: z.optional(z.boolean()),
              }),
            ),
          }),
        ),
      }),
    ),

  /** Its directory also holds a snapshot of each skill. */
  plan: (environment: DataDirectory, id: string) =>
    new JsonFile(
      join(STORED_DIRECTORIES.plans(environment), id, "plan.json"),
      z.strictObject({
        format,
        record: z.optional(z.string()),
        shared: z.optional(z.string()),
        /** The file of `--policy`. */
        policy: z.optional(z.string()),
        /** The attribution of the vouch that confirming may make. */
        signing: z.strictObject({ by: z.string(), reason: z.optional(z.string()), expires: z.optional(z.string()) }),
        mcpScanner: z.optional(
          z.strictObject({ rulesDir: z.optional(z.string()), timeoutSeconds: z.optional(z.number()) }),
        ),
        /** The model whose stored reviews the plan shows. */
        reviewerId: z.optional(z.string()),
        skills: z.array(
          z.strictObject({
            hash: createHashSchema(),
            source: sourceSchema,
            destination: z.string(),
            /** The files of `hash` that come from the destination, and not from `source`. */
            localFiles: z.optional(strings),
          }),
        ),
      }),
    ),

  /** Whether the user's last message in a Claude Code session confirmed a plan. */
  confirmation: ({ dataDir }: DataDirectory, sessionId: string) =>
    new JsonFile(
      join(dataDir, "confirmations", `${sha256(sessionId).slice(0, 32)}.json`),
      z.strictObject({
        format,
        confirmed: z.optional(z.strictObject({ planId: z.string(), promptId: z.optional(z.string()) })),
      }),
    ),

  /** The item at `paths[0]` is stored beside the note as `0`, the next as `1`. */
  quarantineNote: (itemDirectory: string) =>
    new JsonFile(
      join(itemDirectory, "note.json"),
      z.strictObject({ format, name: z.string(), at: z.string(), paths: strings }),
    ),

  guardPin: (copyDirectory: string) =>
    new JsonFile(
      join(copyDirectory, "pin.json"),
      z.strictObject({
        format,
        node: z.string(),
        autoScan: z.boolean(),
        folders: z.strictObject({
          home: z.string(),
          systemRoot: z.string(),
          recordFile: z.string(),
          configFile: z.string(),
          cacheDir: z.string(),
          dataDir: z.string(),
        }),
        /** Empty for a variable that was unset. */
        variables: createMap(z.string()),
      }),
    ),

  /** Each settings file as it was before `guard install`, or empty if there was none. Settings can hold keys. */
  guardOriginals: (copyDirectory: string) =>
    new JsonFile(
      join(copyDirectory, "originals.json"),
      z.strictObject({ format, files: createMap(z.string()) }),
      0o600,
    ),

  /** `switches` maps each entry that the guard added to an agent's settings to the real path of its skill. */
  guardDisabledEntries: (copyDirectory: string) =>
    new JsonFile(join(copyDirectory, "switches.json"), z.strictObject({ format, switches: createMap(z.string()) })),

  /** `hidden` holds the real paths of the skills that `skilltrust run` disabled. */
  launchNote: (launchDirectory: string) =>
    new JsonFile(join(launchDirectory, "note.json"), z.object({ format, hidden: strings })),

  triggerSnapshots: (suiteFile: string) =>
    new JsonFile(
      `${suiteFile.replace(/\.(?:ya?ml|json)$/i, "")}.snapshots.json`,
      z.strictObject({
        format,
        snapshots: z.array(z.object({ tools: strings, contains: strings, prompt: z.string() })),
      }),
    ),
};

export type Stored<Name extends keyof typeof STORED_FILES> = NonNullable<
  ReturnType<ReturnType<(typeof STORED_FILES)[Name]>["read"]>
>;

/** The files that are not one JSON document, each with the schema of its JSON lines. */
export const STORED_LINES = {
  /** The first line of a snapshot. The bytes of each `held` file follow it, in order. */
  snapshotHeader: () =>
    z.strictObject({
      format,
      kind: z.enum(["skill", "command", "plugin"]),
      files: z.array(
        z.strictObject({
          path: z.string(),
          sha256: z.string(),
          size: z.int(),
          held: z.boolean(),
          outside: z.optional(z.boolean()),
          executable: z.optional(z.boolean()),
        }),
      ),
    }),

  /** Each line of the audit log, which only other programs read. docs/audit.md describes the keys. */
  auditLine: () =>
    z.strictObject({
      format,
      time: z.iso.datetime(),
      machine: z.string(),
      user: z.string(),
      event: z.enum([
        ...["load", "read", "refuse", "withhold"],
        ...["vouch", "accept-finding", "block", "forget", "verdict", "install", "remove"],
        ...["team-accept", "team-withdraw", "mark-own-work", "unmark-own-work", "allow-name", "disallow-name"],
        ...["guard-install", "guard-uninstall"],
      ] as const),
      agent: z.nullable(z.string()),
      hash: z.nullable(z.string()),
      reason: z.nullable(z.string()),
      code: z.optional(z.string()),
      name: z.optional(z.string()),
      path: z.optional(z.string()),
      session: z.optional(z.string()),
      trigger: z.optional(z.string()),
      command: z.optional(z.string()),
      record: z.optional(z.string()),
      by: z.optional(z.string()),
      /** The principal of a verified signature. */
      signer: z.optional(z.string()),
      expires: z.optional(z.string()),
      finding: z.optional(z.string()),
      /** The hash whose vouch was carried over. */
      from: z.optional(z.string()),
      source: z.optional(z.string()),
      /** The policy entry that decided. */
      policy: z.optional(z.string()),
    }),

  /** Each line of a conversation's append-only log. */
  conversationNote: () =>
    z.object({
      format,
      /** The conversation began in this directory. */
      project: z.optional(z.string()),
      /** The agent has read every skill again. */
      reloaded: z.optional(z.boolean()),
      /** The guard's plugin is running, and filters the listing. */
      pluginRunning: z.optional(z.boolean()),
      /** The real paths of the skills that the agent's settings disabled before it started. */
      hidden: z.optional(strings),
      /** Untrusted versions that the agent may have read. `entry` is the digest of SKILL.md, which an agent caches. */
      untrusted: z.optional(
        z.array(
          z.object({ identity: z.string(), realPath: z.string(), hash: z.nullable(z.string()), entry: z.string() }),
        ),
      ),
      /** Other directories whose skills the agent loads: added ones, and those deeper in the project. */
      folders: z.optional(strings),
      /** Skill directories that the agent's settings name. */
      skillFolders: z.optional(strings),
      /** Plugins that are not among the installed ones. */
      plugins: z.optional(z.array(z.object({ name: z.string(), root: z.string() }))),
      builtIn: z.optional(strings),
    }),
};

export type StoredLine<Name extends keyof typeof STORED_LINES> = z.infer<ReturnType<(typeof STORED_LINES)[Name]>>;
