import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { withLock } from "../../src/storage/lock.ts";
import { createSandbox, interruptWrite, NO_COVERAGE, ROOT } from "../support/sandbox.ts";

const posixTest = test.skipIf(process.platform === "win32");

posixTest("a block that is made while a scan is paused before its rename is not lost", async () => {
  const sandbox = createSandbox();
  sandbox.addSkill("a");
  sandbox.addSkill("b");
  const env = interruptWrite(sandbox, "before-rename", "SIGSTOP");
  const scan = sandbox.run(["scan", "a", "b"], { env });
  onTestFinished(() => void scan.kill("SIGKILL"));
  await expect.poll(() => existsSync(env.INTERRUPT_MARKER), { timeout: 60_000 }).toBe(true);

  // Its clock runs an hour ahead, so a lock that expires would look stale.
  sandbox.write({ "clock.cjs": "const { now } = Date; Date.now = () => now() + 3_600_000;" });
  const block = sandbox.run(["block", "./b"], { env: { NODE_OPTIONS: "--require ./clock.cjs" } });
  expect(await Promise.race([block.then(() => "finished"), setTimeout(2000, "waiting")])).toBe("waiting");
  scan.kill("SIGCONT");
  expect([(await scan).exitCode, (await block).exitCode]).toEqual([0, 0]);
  const { json } = await sandbox.runJson(["list", "a", "b"]);
  expect(json.skills.map(({ code }) => code)).toEqual(["cleared", "blocked-by-hand"]);
});

test("concurrent callers in several processes lose no increment, and leave no lock file", async () => {
  const sandbox = createSandbox();
  sandbox.write({ "state/counter": "0" });
  const program = `
    import { readFile, writeFile } from "node:fs/promises";
    import { withLock } from "${pathToFileURL(`${ROOT}src/storage/lock.ts`)}";
    const file = "state/counter";
    const increment = () => withLock(file, async () => writeFile(file, String(Number(await readFile(file, "utf8")) + 1)));
    await Promise.all([1, 2].map(async () => { for (let round = 0; round < 50; round++) await increment(); }));`;
  const options = { cwd: sandbox.project, env: sandbox.env, extendEnv: false };
  const runs = await Promise.all(
    [1, 2, 3, 4].map(() => execa(process.execPath, ["--input-type=module", "-e", program], options)),
  );
  expect(runs.map(({ stderr }) => stderr)).toEqual(["", "", "", ""]);
  expect(readFileSync(sandbox.path("state/counter"), "utf8")).toBe("400");
  expect(readdirSync(sandbox.path("state"))).toEqual(["counter"]);
});

test("the lock is released when the work throws", async () => {
  const file = createSandbox().path("file");
  await expect(withLock(file, () => Promise.reject(new Error("failed")))).rejects.toThrow("failed");
  expect(await withLock(file, () => "done")).toBe("done");
});

posixTest("a link in place of the lock file is not followed", async () => {
  const sandbox = createSandbox();
  symlinkSync(sandbox.path("~/target"), sandbox.path("file.write-lock"));
  await expect(withLock(sandbox.path("file"), () => "done")).rejects.toMatchObject({ code: "write-failed" });
  expect(existsSync(sandbox.path("~/target"))).toBe(false);
});

posixTest("a read-only config directory fails with the cause, and does not wait for a lock", async () => {
  const sandbox = createSandbox();
  sandbox.addSkill("a");
  const directory = dirname(sandbox.environment.recordFile);
  mkdirSync(directory, { recursive: true });
  chmodSync(directory, 0o555);
  // Root ignores modes, so the command gives that up once it has started.
  chmodSync(sandbox.root, 0o755);
  sandbox.write({
    "unprivileged.cjs": `
      const fs = require("node:fs");
      const { mkdirSync } = fs;
      fs.mkdirSync = (path, options) => {
        if (path === ${JSON.stringify(directory)} && process.geteuid() === 0) process.seteuid(65534);
        return mkdirSync(path, options);
      };`,
  });
  const env = { ...NO_COVERAGE, NODE_OPTIONS: "--require ./unprivileged.cjs" };
  const { exitCode, stderr } = await sandbox.run(["block", "./a"], { env });
  expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/could not write .*EACCES/)]);
  expect(stderr).not.toContain("stayed locked");
});
