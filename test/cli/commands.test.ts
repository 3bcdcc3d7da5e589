import {
  appendFileSync,
  cpSync,
  existsSync,
  globSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { BROAD_TOOLS, createSandbox, HARMFUL_BODY, ROOT, skillText } from "../support/sandbox.ts";

const listDecisionCodes = async (sandbox, ...args) =>
  Object.fromEntries((await sandbox.runJson(["list", ...args])).json.skills.map(({ name, code }) => [name, code]));
const listBlockerIds = async (sandbox, path) =>
  (await sandbox.runJson(["scan", path, "--no-record"])).json.skills[0].findings
    .filter(({ severity }) => severity === "blocker")
    .map(({ id }) => id);

describe("scan", () => {
  test("shows the rule, the location, the text and the next command, and exits 1 for a blocker", async () => {
    const sandbox = createSandbox();
    sandbox.addSkill(".claude/skills/good");
    sandbox.addSkill(".claude/skills/bad", { body: HARMFUL_BODY });
    const { stdout, exitCode } = await sandbox.run(["scan"]);
    expect(exitCode).toBe(1);
    for (const part of [
      "exfiltration/credentials  SKILL.md:6",
      "~/.ssh/id_rsa",
      "skilltrust trust .claude/skills/bad --accept ",
      " --accept exfiltration/",
      "cleared by builtin: no known pattern matched",
      "Not assessed:",
    ]) {
      expect(stdout).toContain(part);
    }
    expect(stdout).not.toMatch(/\bsafe\b/i);
    expect((await sandbox.run(["--skills-list"])).stdout).toMatch(/blocked +bad +blocked by the trust record/);
    expect(readFileSync(sandbox.environment.recordFile, "utf8")).not.toMatch(/id_rsa|skilltrust-test/);
  });

  test("passes a CAUTION unless --fail-on caution is given, and an INCOMPLETE only once it is vouched for", async () => {
    const sandbox = createSandbox();
    sandbox.addSkill("wide", { frontmatter: BROAD_TOOLS });
    sandbox.addSkill("blob", { files: { tool: Buffer.from("\x7FELF\x02\x01\x01".padEnd(64, "\0"), "latin1") } });
    const getExitCodes = () =>
      Promise.all(
        [["wide"], ["wide", "--fail-on", "caution"], ["blob"]].map(
          async (args) => (await sandbox.run(["scan", ...args])).exitCode,
        ),
      );
    expect(await getExitCodes()).toEqual([0, 1, 1]);
    expect(await listDecisionCodes(sandbox, ".")).toEqual({ blob: "needs-review", wide: "needs-review" });
    for (const name of ["wide", "blob"]) await sandbox.run(["--skills-trust", name, "--yes"]);
    expect(await getExitCodes()).toEqual([0, 0, 0]);
  });

  test("writes to the --record file, and to none with --no-record", async () => {
    const sandbox = createSandbox();
    sandbox.addSkill("a");
    await sandbox.run(["scan", "a", "--no-record"]);
    await sandbox.run(["scan", "a", "--record", "team.json"]);
    expect(existsSync(sandbox.environment.recordFile)).toBe(false);
    expect([
      await listDecisionCodes(sandbox, "a"),
      await listDecisionCodes(sandbox, "a", "--record", "team.json"),
    ]).toEqual([{ a: "not-scanned" }, { a: "cleared" }]);
  });

  test("gives one report on worker threads, from its cache, and from a damaged cache", async () => {
    const sandbox = createSandbox();
    for (let index = 0; index < 250; index++)
      sandbox.addSkill(`pack/s${index}`, { body: index % 50 === 0 ? HARMFUL_BODY : undefined });
    const env = {
      WORKER_LOG: sandbox.path("workers.log"),
      NODE_OPTIONS: `--require "${ROOT}test/support/observe-workers.cjs"`,
    };
    const first = await sandbox.runJson(["scan", "pack"], { env });
    // The first skill is a harmful one, so its findings crossed threads.
    expect(readFileSync(env.WORKER_LOG, "utf8").split("\n")).toContain("0");
    expect(first.json.summary).toMatchObject({ REJECT: 5, "NO-BLOCKER-FOUND": 245 });
    const written = statSync(sandbox.environment.recordFile).mtimeMs;
    expect(await sandbox.runJson(["scan", "pack"])).toEqual(first);
    expect(statSync(sandbox.environment.recordFile).mtimeMs).toBe(written);
    const cache = globSync(join(sandbox.environment.cacheDir, "assessments/*"))[0];
    writeFileSync(cache, readFileSync(cache, "utf8").replaceAll("REJECT", "NO-BLOCKER-FOUND"));
    expect(await sandbox.runJson(["scan", "pack"])).toEqual(first);
  });

  test("is the same job behind pnpm skills:scan, with paths from the caller's directory", async () => {
    const sandbox = createSandbox();
    sandbox.addSkill("a");
    const script = (...args) =>
      execa(process.execPath, ["dist/cli/scan-skills.cjs", ...args], {
        cwd: ROOT,
        extendEnv: false,
        env: { ...sandbox.env, INIT_CWD: sandbox.project },
      });
    expect((await script("--", "a", "--json")).stdout).toBe((await sandbox.run(["scan", "a", "--json"])).stdout);
    expect((await script("--skills-list", "a")).stdout).toMatch(/^trusted +a /);
  });

  test.skipIf(process.platform === "win32")(
    "escapes a skill's text in the terminal and in suggested commands, and masks secrets",
    async () => {
      const sandbox = createSandbox();
      const token = `ghp_${"a1".repeat(18)}`;
      sandbox.write({
        "pack/-x $(touch pwned)'\x1B[2J/SKILL.md": `${HARMFUL_BODY.replace("curl", `curl -H "Authorization: Bearer ${token}"`)} \x1B[31m\u202E\x9B`,
        secret: "TOP-SECRET-TARGET",
      });
      symlinkSync(sandbox.path("secret"), sandbox.path("pack/-x $(touch pwned)'\x1B[2J/ref.md"));
      for (const args of [["scan"], ["scan", "--json"], ["list"], ["trust"]]) {
        const { stdout, stderr } = await sandbox.run([...args, "pack"]);
        expect(stdout).toContain("pwned");
        expect(stdout + stderr).not.toMatch(new RegExp(`[\x1B\u202E\x9B]|${token}|TOP-SECRET`));
      }
      expect((await sandbox.run(["scan", "pack"])).stdout).toContain("trust 'pack/-x $(touch pwned)'\\''");
    },
  );

  test.each([["--nonsense"], ["--fail-on", "never"], ["--scanner-timeout", "soon"]])(
    "exits 2 for the bad arguments %s",
    async (...args) => {
      expect(await createSandbox().runJson(["scan", ...args])).toMatchObject({
        exitCode: 2,
        json: { error: { code: "usage" } },
      });
    },
  );

  test("ignores a relative XDG directory, which would let a project bring its own record", async () => {
    const sandbox = createSandbox();
    sandbox.addSkill(".claude/skills/a");
    await sandbox.run(["scan", "--record", "agent/skills.trust.json"]);
    expect((await sandbox.runJson(["list"], { env: { XDG_CONFIG_HOME: "." } })).json.skills[0].trusted).toBe(false);
  });
});

describe("a cleared skill", () => {
  test("is untrusted after an edit that keeps size and time, and trusted when undone, moved or copied", async () => {
    const sandbox = createSandbox();
    const file = join(sandbox.addSkill("pack/a", { files: { "notes.txt": "one" } }), "notes.txt");
    utimesSync(file, 1000, 1000);
    await sandbox.run(["scan", "pack"]);
    writeFileSync(file, "two");
    utimesSync(file, 1000, 1000);
    expect((await sandbox.runJson(["list", "pack"])).json.skills).toMatchObject([
      { trusted: false, reason: expect.stringContaining("changed since") },
    ]);
    writeFileSync(file, "one");
    renameSync(sandbox.path("pack/a"), sandbox.path("pack/moved"));
    cpSync(sandbox.path("pack/moved"), sandbox.path("pack/copied"), { recursive: true });
    rmSync(sandbox.environment.cacheDir, { recursive: true });
    expect((await sandbox.runJson(["list", "pack"])).json.skills).toMatchObject([{ trusted: true }, { trusted: true }]);
  });

  test.each([
    ["PYTHONPYCACHEPREFIX", { "a/__pycache__/run.cpython-311.pyc": "\0" }],
    [".gitattributes", { "a/SKILL.md": skillText("a").replaceAll("\n", "\r\n") }],
  ])("that changed by accident gets the remedy: %s", async (remedy, change) => {
    const sandbox = createSandbox();
    await sandbox.run(["scan", sandbox.addSkill("a")]);
    sandbox.write(change);
    expect((await sandbox.runJson(["list", "a"])).json.skills).toMatchObject([
      { trusted: false, reason: expect.stringContaining(remedy) },
    ]);
  });
});

describe("trust", () => {
  test("never waits without a terminal, and vouches only for the hash that it showed", async () => {
    const sandbox = createSandbox();
    const directory = sandbox.addSkill(".claude/skills/wide", { frontmatter: BROAD_TOOLS });
    const shown = await sandbox.run(["trust", "wide"]);
    const hash = /Hash: (\S+)/.exec(shown.stdout)[1];
    expect(shown).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(`--yes --hash ${hash}`) });
    expect(existsSync(sandbox.environment.recordFile)).toBe(false);
    expect(
      (
        await sandbox.run([
          "trust",
          "wide",
          "--yes",
          "--hash",
          hash,
          "--by",
          "ops",
          "--reason",
          "read it",
          "--expires",
          "30d",
        ])
      ).exitCode,
    ).toBe(0);
    expect((await sandbox.runJson(["list"])).json.skills).toMatchObject([
      { hash, trusted: true, signature: { by: "ops", reason: "read it" } },
    ]);
    appendFileSync(join(directory, "SKILL.md"), "More.");
    expect((await sandbox.run(["trust", "wide", "--yes", "--hash", hash])).exitCode).toBe(2);
  });

  test("vouches for a rejected skill only when its blockers are accepted by id, with a reason, for those bytes", async () => {
    const sandbox = createSandbox();
    const directory = sandbox.addSkill(".claude/skills/bad", { body: HARMFUL_BODY });
    const trust = async (...args) => (await sandbox.run(["trust", "bad", "--yes", ...args])).exitCode;
    await sandbox.run(["scan"]);
    await sandbox.run(["forget", "bad"]);
    expect(await trust()).toBe(1);
    const accept = (await listBlockerIds(sandbox, directory)).flatMap((id) => ["--accept", id]);
    expect([
      await trust(...accept),
      await trust("--accept", "made/up:1", "--reason", "x"),
      await trust(...accept, "--reason", "a lesson"),
    ]).toEqual([2, 2, 0]);
    expect((await sandbox.run(["scan"])).exitCode).toBe(0);
    appendFileSync(join(directory, "SKILL.md"), " ");
    expect([await trust(), await listDecisionCodes(sandbox)]).toEqual([1, { bad: "rejected" }]);
  });

  test.each(["yesterday", "2020-01-01", "2999-02-30", "01/02/2999", "0d"])("refuses the expiry %s", async (expires) => {
    const sandbox = createSandbox();
    expect(
      (await sandbox.runJson(["trust", sandbox.addSkill("a"), "--yes", "--expires", expires])).json.error.code,
    ).toBe("bad-expiry");
  });
});

test("a block follows edits and copies, overrides --yes, and is lifted by forget", async () => {
  const sandbox = createSandbox();
  const directory = sandbox.addSkill(".claude/skills/a");
  await sandbox.run(["block", "a"]);
  cpSync(directory, sandbox.path("copy"), { recursive: true });
  appendFileSync(join(directory, "SKILL.md"), "More.");
  expect((await sandbox.run(["scan"])).exitCode).toBe(1);
  expect((await sandbox.run(["trust", "a", "--yes"])).exitCode).toBe(1);
  expect([await listDecisionCodes(sandbox), await listDecisionCodes(sandbox, "copy")]).toEqual(
    Array(2).fill({ a: "blocked-by-hand" }),
  );
  await sandbox.run(["forget", "a"]);
  expect(await listDecisionCodes(sandbox)).toEqual({ a: "not-scanned" });
  expect((await sandbox.run(["scan"])).exitCode).toBe(0);
});
