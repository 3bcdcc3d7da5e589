/** Sets up a repository for `verify`. A file that the user wrote is never overwritten, only appended to. */
import { appendFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { findRepository, getTeamRecordPath, refuseLinks, TEAM_RECORD } from "../load/team-record.ts";
import type { EngineOptions } from "../scan/engines.ts";
import { scanSkills } from "../scan/scan.ts";
import type { Environment } from "../storage/environment.ts";
import { getRelativePath, isInside } from "../storage/paths.ts";
import { readFileIfPresent } from "../storage/read-file.ts";
import { updateRecord } from "../trust-store.ts";
import type { SkillReport } from "../trust/scan-report.ts";
import { decodeText } from "../util/decode.ts";
import { SkilltrustError } from "../util/errors.ts";
import { ACTION_FILES, copyAction } from "./action-copy.ts";
import { readUserEmail } from "./git.ts";
import { buildInventory } from "./inventory.ts";
import { ACTION_DIRECTORY, renderAttributeLines, renderWorkflow, WORKFLOW_FILE } from "./templates.ts";
import { RECORD_IN_SKILL, verifyRepository } from "./verify.ts";

export interface InitOptions extends EngineOptions {
  /** The directory of this skilltrust, which holds `action.yml` and `dist/action`. */
  readonly packageDirectory: string;
  /** For CODEOWNERS. */
  readonly owner?: readonly string[];
  /** `owner/repository@commit` of a copy of skilltrust to run, in place of one put into this repository. */
  readonly action?: string;
}

export interface InitFile {
  /** From the repository's root. */
  readonly path: string;
  readonly outcome: "created" | "extended" | "updated" | "kept";
}

export interface InitResult {
  readonly files: readonly InitFile[];
  /** Empty when no owner is known. The lines are then written as comments. */
  readonly owners: readonly string[];
  /** The skills that `verify` would fail on. */
  readonly waiting: readonly SkillReport[];
  readonly skills: number;
  readonly record: string;
  readonly warnings: readonly string[];
}

// GitHub reads the first of these that exists, and no other.
const CODEOWNERS_FILES = [".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"] as const;
const OWNER = /^(?:@[\w-]+(?:\/[\w.-]+)?|[\w.+-]+@[\w.-]+)$/;

export async function initTeam(environment: Environment, options: InitOptions): Promise<InitResult> {
  const { action, packageDirectory } = options;
  validateOptions(options);
  const repository = findRepository(environment);
  const record = getTeamRecordPath(repository);
  const hasFile = (path: string): boolean => existsSync(join(repository, path));
  const codeowners = CODEOWNERS_FILES.find(hasFile) ?? CODEOWNERS_FILES[0];
  for (const path of [TEAM_RECORD, WORKFLOW_FILE, ...ACTION_FILES, codeowners, ".gitattributes"])
    refuseLinks(repository, path);
  const { locations } = await buildInventory(environment, repository);
  if (locations.some(({ realPath }) => isInside(record, realPath))) {
    throw new SkilltrustError("record-in-skill", "this repository is itself a skill", { hint: RECORD_IN_SKILL });
  }

  const isNew = !hasFile(TEAM_RECORD);
  const { skills } = isNew
    ? await scanSkills(environment, locations, { ...options, record })
    : (await verifyRepository(environment, options)).verification;
  // A scan of no skills writes nothing.
  if (!hasFile(TEAM_RECORD)) await updateRecord({ file: record }, () => undefined);

  const workflow = renderWorkflow(action ?? `./${ACTION_DIRECTORY}`, {
    submodules: hasFile(".gitmodules"),
    lfs: tokenizeLines(readText(repository, ".gitattributes")).flat().includes("filter=lfs"),
  });
  const isVendored =
    action === undefined && (readText(repository, WORKFLOW_FILE) || workflow).includes(ACTION_DIRECTORY);
  const owners = options.owner ?? (await inferOwners(environment, repository, readText(repository, codeowners)));
  // Whoever can change the check, or these lines, needs no vouch.
  const ownedPaths = [TEAM_RECORD, WORKFLOW_FILE, ...(isVendored ? [`${ACTION_DIRECTORY}/`] : []), codeowners];
  const ownerLines = ownedPaths.map((path) =>
    owners.length > 0 ? `/${path} ${owners.join(" ")}` : `# /${path} OWNER`,
  );
  const skillPaths = locations
    .filter(({ realPath }) => isInside(realPath, repository))
    .map(({ realPath, kind }) => ({ path: getRelativePath(repository, realPath), isDirectory: kind === "skill" }));

  const actionCopy = isVendored ? copyAction(packageDirectory, repository) : undefined;
  const files: InitFile[] = [
    { path: TEAM_RECORD, outcome: isNew ? "created" : "kept" },
    ...(actionCopy ? [{ path: ACTION_DIRECTORY, outcome: actionCopy.outcome }] : []),
    createIfAbsent(repository, WORKFLOW_FILE, workflow),
    appendMissingLines(repository, codeowners, "These decide which agent skills are trusted.", ownerLines),
    appendMissingLines(
      repository,
      ".gitattributes",
      "A skill is trusted by its bytes, so git must not convert line endings.",
      renderAttributeLines(skillPaths),
    ),
  ];
  // Git can say whether it ignores the record only once that exists.
  const { unreadablePaths, warnings } = await buildInventory(environment, repository);
  const waiting = skills.filter(({ trusted }) => !trusted);
  return {
    files,
    owners,
    waiting,
    skills: skills.length,
    record: getRelativePath(environment.cwd, record),
    warnings: [
      ...(actionCopy?.warnings ?? []),
      ...warnings,
      ...unreadablePaths.map((reason) => `verify will fail while ${reason}.`),
    ],
  };
}

function validateOptions({ owner = [], action }: InitOptions): void {
  const invalidOwner = owner.find((candidate) => !OWNER.test(candidate));
  if (invalidOwner !== undefined) {
    throw new SkilltrustError("usage", `${invalidOwner} is not an owner`, {
      hint: "Give @user, @org/team or an email address.",
    });
  }
  if (action !== undefined && !/^[\w-]+\/[\w.-]+@[0-9a-f]{40}$/.test(action)) {
    throw new SkilltrustError("usage", `${action} is not a repository at a full commit`, {
      hint: "Give owner/repository@<40 hex digits> of a copy of skilltrust that you control.",
    });
  }
}

/** The last matching line wins, so a new line must name the record's current owners. */
async function inferOwners(environment: Environment, repository: string, codeowners: string): Promise<string[]> {
  const coversRecord = /^(?:\*\*?|\*\.json|(?:\/|\*\*\/)?\.agents(?:\/(?:\*\*?|skills\.trust\.json)?)?)$/;
  const rule = tokenizeLines(codeowners).findLast(([pattern = ""]) => coversRecord.test(pattern));
  const inherited = rule?.slice(1).filter((word) => OWNER.test(word)) ?? [];
  if (inherited.length > 0) return inherited;
  const email = await readUserEmail(environment, repository);
  return email !== undefined && OWNER.test(email) ? [email] : [];
}

function createIfAbsent(repository: string, path: string, text: string): InitFile {
  const file = join(repository, path);
  if (existsSync(file)) return { path, outcome: "kept" };
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text, { flag: "wx" });
  return { path, outcome: "created" };
}

/** Adds the lines whose patterns the file does not have yet. */
function appendMissingLines(repository: string, path: string, comment: string, lines: readonly string[]): InitFile {
  const file = join(repository, path);
  const existed = existsSync(file);
  const text = readText(repository, path);
  const patterns = new Set(tokenizeLines(text).map(([pattern]) => pattern));
  const isPresent = (line: string): boolean => {
    const [pattern = ""] = line.split(" ");
    return text.includes(line) || (pattern !== "#" && patterns.has(pattern) && !line.endsWith(" -text"));
  };
  const missing = lines.filter((line) => !isPresent(line));
  if (missing.length === 0) return { path, outcome: "kept" };
  const separatorLines = text === "" ? [] : text.endsWith("\n") ? [""] : ["", ""];
  mkdirSync(dirname(file), { recursive: true });
  appendFileSync(file, [...separatorLines, `# ${comment}`, ...missing, ""].join(text.includes("\r\n") ? "\r\n" : "\n"));
  return { path, outcome: existed ? "extended" : "created" };
}

function readText(repository: string, path: string): string {
  return decodeText(readFileIfPresent(join(repository, path)) ?? new Uint8Array());
}

function tokenizeLines(text: string): string[][] {
  return text.split("\n").map((line) => (line.split("#", 1)[0] ?? "").trim().split(/\s+/));
}
