import { existsSync, readdirSync, readSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { getErrorCode, isNotFoundError, getErrorMessage } from "../util/errors.ts";
import { quoteShellPath } from "../util/escape.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";
import {
  checkFile,
  MAX_CHECK_BYTES,
  createUncheckedFile,
  type CheckPolicy,
  type FileCheck,
  type InputError,
  type SkillDirectory,
} from "../check/index.ts";
import { MAX_UPLOAD_FILES } from "../check/uploads.ts";
import { withRegularFile } from "../storage/read-file.ts";
import { sha256 } from "../storage/sha256.ts";
import { isSkillFileName, SKILL_FILE } from "../skill/skill-file.ts";

// One byte past the limit shows that a file is over it, whatever size it claims.
const buffer = Buffer.allocUnsafe(MAX_CHECK_BYTES + 1);

const MAX_HINT_PATHS = 5;

/** A file that cannot be read is a result too, so that the others are still checked. */
export async function checkPath(cwd: string | undefined, path: string, policy: CheckPolicy): Promise<FileCheck> {
  // A link keeps its own name and directory, as it does for an agent.
  const absolutePath = resolve(cwd ?? ".", path);
  let bytes: Uint8Array;
  try {
    bytes = withRegularFile(absolutePath, readUpToLimit);
  } catch (error) {
    const isDirectory = ignoreErrors(() => statSync(absolutePath).isDirectory());
    return createUncheckedFile(
      path,
      isDirectory ? await createDirectoryError(cwd, path, policy) : createInputError(error),
    );
  }
  const [parent, name] = [dirname(absolutePath), basename(absolutePath)];
  const directory = isSkillFileName(name) ? readSkillDirectory(parent) : undefined;
  // On a case-insensitive file system, the argument can be spelled differently from the file.
  const names = directory?.files.map((file) => file.path).filter(isSkillFileName) ?? [];
  const fileName = names.includes(name) ? name : (names[0] ?? name);
  return checkFile({ path, fileName, directoryName: basename(parent), bytes, directory }, policy, sha256);
}

/** Lists files breadth-first, without following links, until the count exceeds every upload limit. */
function readSkillDirectory(root: string): SkillDirectory {
  const files: { path: string; size: number }[] = [];
  const prefixes = [""];
  for (const prefix of prefixes) {
    if (Math.max(files.length, prefixes.length) > MAX_UPLOAD_FILES) break;
    for (const entry of ignoreErrors(() => readdirSync(`${root}/${prefix}`, { withFileTypes: true })) ?? []) {
      const path = prefix + entry.name;
      if (path === ".git") continue;
      if (entry.isDirectory()) prefixes.push(`${path}/`);
      else {
        // A broken link has no size, and counts as missing.
        const size = ignoreErrors(() => statSync(`${root}/${path}`).size);
        if (size !== undefined) files.push({ path, size });
      }
    }
  }
  // Agents resolve `..` both before and after following a link to the skill's directory.
  return { files, exists: (path) => existsSync(`${root}/${path}`) || existsSync(join(root, path)) };
}

function readUpToLimit(descriptor: number): Uint8Array {
  let length = 0;
  for (let bytesRead = 1; bytesRead > 0 && length < buffer.length; length += bytesRead) {
    bytesRead = readSync(descriptor, buffer, length, buffer.length - length, null);
  }
  return buffer.subarray(0, length);
}

function createInputError(error: unknown): InputError {
  if (isNotFoundError(error)) return { code: "missing", message: "there is no such file" };
  const code = getErrorCode(error);
  return code === "not-a-file"
    ? { code, message: getErrorMessage(error) }
    : { code: "unreadable", message: `it could not be read (${code ?? getErrorMessage(error)})` };
}

async function createDirectoryError(cwd: string | undefined, path: string, policy: CheckPolicy): Promise<InputError> {
  const { globSync } = await import("tinyglobby");
  const root = resolve(cwd ?? ".", path);
  const options = { cwd: root, dot: true, caseSensitiveMatch: false, ignore: ["**/.git", "**/node_modules"] };
  const ownFiles = globSync(SKILL_FILE, options);
  const files = ownFiles.length > 0 ? ownFiles : globSync(`**/${SKILL_FILE}`, options).sort();
  const command = ["skilltrust check", ...formatPolicyFlags(policy)].join(" ");
  const error = { code: "folder", message: "it is a directory" };
  if (files.length === 0) return { ...error, hint: `There is no ${SKILL_FILE} in it or under it.` };
  if (files.length > MAX_HINT_PATHS) {
    const find = `find -L ${quoteShellPath(cwd === undefined ? path : root)} -iname ${SKILL_FILE} -not -path '*/node_modules/*'`;
    return { ...error, hint: `To check its ${files.length} skills, run: ${find} -exec ${command} {} +` };
  }
  const flags = cwd === undefined ? [] : ["--cwd", quoteShellPath(cwd)];
  const words = [...flags, ...files.map((file) => quoteShellPath(join(path, file)))];
  return { ...error, hint: `Run: ${command} ${words.join(" ")}` };
}

function formatPolicyFlags({ mode, targets = [], ...policy }: CheckPolicy): string[] {
  return [
    mode === "lenient" && "--lenient",
    policy.failOnRepair && "--fail-on-repair",
    policy.requirePinnedSources && "--require-pinned-sources",
    policy.failOnMissingFile && "--fail-on-missing-file",
    targets.length > 0 && `--target ${targets.join(",")}`,
  ].filter((flag) => typeof flag === "string");
}
