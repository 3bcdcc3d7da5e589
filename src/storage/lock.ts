/**
 * A lock that the kernel holds, through SQLite, which is Node's only portable way to take one. It lasts while its
 * process is paused and ends when that process dies, so it is never stale and never taken over.
 */
import { closeSync, constants, fstatSync, lstatSync, mkdirSync, openSync, unlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout } from "node:timers/promises";
import { getErrorMessage, SkilltrustError } from "../util/errors.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";
import { resolveRealPath } from "./paths.ts";
import { createWriteError } from "./write.ts";

const TIMEOUT_SECONDS = 60;
const MAX_RETRY_DELAY_MS = 25;
const SQLITE_BUSY = 5;

/** Closing any descriptor of a file drops the process's POSIX locks on it, so a process opens a lock file once at a time. */
const openLockFiles = new Set<string>();

/** Runs `work` while no other caller, in any process, holds the lock of `file`. */
export async function withLock<Result>(file: string, work: () => Result | Promise<Result>): Promise<Result> {
  using _lock = await acquireLock(file);
  return await work();
}

async function acquireLock(file: string): Promise<Disposable> {
  const deadline = performance.now() + TIMEOUT_SECONDS * 1000;
  try {
    mkdirSync(dirname(file), { recursive: true });
    const realPath = resolveRealPath(file) ?? join(resolveRealPath(dirname(file)) ?? "", basename(file));
    do {
      const lock = tryLock(`${realPath}.write-lock`);
      if (lock) return lock;
      await setTimeout(Math.random() * MAX_RETRY_DELAY_MS);
    } while (performance.now() < deadline);
  } catch (cause) {
    throw createWriteError(file, cause);
  }
  throw new SkilltrustError(
    "write-failed",
    `could not write ${file}: it stayed locked for ${TIMEOUT_SECONDS} seconds`,
    {
      hint: "The file is as it was. Another skilltrust process holds its lock: resume or end that one, then try again.",
    },
  );
}

/** Undefined when it is held. The holder deletes `lockFile`, so that none is left in a repository. */
function tryLock(lockFile: string): Disposable | undefined {
  if (openLockFiles.has(lockFile)) return undefined;
  using resources = new DisposableStack();
  // A repository could commit a link under this name. The open descriptor also keeps the inode from being reused.
  const descriptor = resources.adopt(
    openSync(lockFile, constants.O_RDWR | constants.O_CREAT | constants.O_NOFOLLOW),
    closeSync,
  );
  const { ino } = fstatSync(descriptor, { bigint: true });
  const isCurrent = (): boolean => lstatSync(lockFile, { bigint: true, throwIfNoEntry: false })?.ino === ino;
  try {
    resources.use(new DatabaseSync(lockFile)).exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
  } catch (cause) {
    if ((cause as { errcode?: number }).errcode === SQLITE_BUSY || !isCurrent()) return undefined;
    throw new Error(`${lockFile} cannot be locked: ${getErrorMessage(cause)}`, { cause });
  }
  // The previous holder may have deleted the file between its opening and its locking.
  if (!isCurrent()) return undefined;

  openLockFiles.add(lockFile);
  resources.defer(() => {
    openLockFiles.delete(lockFile);
    // Windows cannot delete an open file. One that stays is used again.
    ignoreErrors(() => unlinkSync(lockFile));
  });
  return resources.move();
}
