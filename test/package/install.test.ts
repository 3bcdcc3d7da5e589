// Installs the committed tree as a user would, outside the checkout. It needs a package registry.
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { afterAll, beforeAll, expect, test } from "vitest";
import { createSandbox, HARMFUL_BODY, ROOT } from "../support/sandbox.ts";

const scratch = mkdtempSync(join(tmpdir(), "skilltrust-package-"));
const clone = join(scratch, "clone");
const QUIET = ["--no-audit", "--no-fund"];
const SLOW = 600_000;
// What the package manager that started these tests set for itself is not a new user's.
const userEnv = {
  extendEnv: false,
  env: Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(?:npm_|pnpm_|init_cwd|node_path)/i.test(name)),
  ),
};

beforeAll(() => execa("git", ["clone", "--quiet", ROOT, clone]).then(() => undefined));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

async function expectToScan(sandbox, program) {
  sandbox.addSkill(".claude/skills/good");
  sandbox.addSkill(".claude/skills/bad", { body: HARMFUL_BODY });
  const { stdout, exitCode } = await execa(program, ["scan", "--json"], {
    cwd: sandbox.project,
    env: sandbox.env,
    extendEnv: false,
    reject: false,
  });
  expect([JSON.parse(stdout).skills.map(({ verdict }) => verdict), exitCode]).toEqual([
    ["REJECT", "NO-BLOCKER-FOUND"],
    1,
  ]);
}

test(
  "a local git URL installs and scans",
  async () => {
    const sandbox = createSandbox();
    sandbox.write({ "package.json": "{}" });
    await execa("npm", ["install", ...QUIET, `git+${pathToFileURL(clone)}`], { cwd: sandbox.project, ...userEnv });
    await expectToScan(sandbox, sandbox.path("node_modules/.bin/skilltrust"));
  },
  SLOW,
);

test(
  "the README's first command scans, and the tarball that it can pack installs as a command and a typed library",
  async () => {
    const sandbox = createSandbox();
    const [first] = /^npx .*skills:scan.*$/m.exec(readFileSync(join(clone, "README.md"), "utf8"));
    const { XDG_CONFIG_HOME, XDG_CACHE_HOME, XDG_DATA_HOME, SKILLTRUST_SYSTEM_ROOT, HOME } = sandbox.env;
    const { stdout: userconfig } = await execa("npm", ["config", "get", "userconfig"], userEnv);
    const env = {
      ...userEnv.env,
      HOME,
      XDG_CONFIG_HOME,
      XDG_CACHE_HOME,
      XDG_DATA_HOME,
      SKILLTRUST_SYSTEM_ROOT,
      npm_config_userconfig: userconfig,
    };
    const scanned = await execa(first, { cwd: clone, shell: true, extendEnv: false, env });
    expect(scanned.stdout).toContain("cleared by builtin");

    await execa("npm", ["pack", "--pack-destination", sandbox.root], { cwd: clone, ...userEnv });
    const { version } = JSON.parse(readFileSync(join(clone, "package.json"), "utf8"));
    sandbox.write({ "package.json": '{ "type": "module" }' });
    const tarball = join(sandbox.root, `skilltrust-${version}.tgz`);
    await execa("npm", ["install", ...QUIET, tarball], {
      cwd: sandbox.project,
      ...userEnv,
    });
    await expectToScan(sandbox, sandbox.path("node_modules/.bin/skilltrust"));

    const prefix = join(sandbox.root, "global");
    await execa("npm", ["install", ...QUIET, "--global", "--prefix", prefix, tarball], userEnv);
    await expectToScan(sandbox, join(prefix, "bin/skilltrust"));

    cpSync(sandbox.path("node_modules/skilltrust/examples/agent.mjs"), sandbox.path("agent.mjs"));
    expect(
      (await execa(process.execPath, ["agent.mjs"], { cwd: sandbox.project, env: sandbox.env, extendEnv: false }))
        .stdout,
    ).toContain("Loaded: Greet");
    sandbox.write({
      "use.ts": [
        'import { load } from "skilltrust";',
        'const result = await load("a");',
        "// @ts-expect-error A refusal has no skill.",
        "result.skill;",
        "export const body: string = result.ok ? result.skill.body : result.reason;",
      ].join("\n"),
    });
    const types = ["--typeRoots", join(ROOT, "node_modules/@types"), "--types", "node"];
    await execa(
      join(ROOT, "node_modules/.bin/tsc"),
      ["--noEmit", "--strict", "--module", "nodenext", ...types, "use.ts"],
      { cwd: sandbox.project },
    );
  },
  SLOW,
);
