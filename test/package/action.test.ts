// Lints the Action and the workflow with actionlint, and runs the Action's own scripts as GitHub's runner would.
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { beforeAll, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { BROAD_TOOLS, HARMFUL_BODY, ROOT } from "../support/sandbox.ts";
import { createRepository, registryEnv, TEAM } from "../team/support.ts";

const LINTERS = join(resolve(ROOT, process.env.SKILLTRUST_TOOLS_DIR || ".tools"), "actionlint");
const VENDORED = ".github/actions/skilltrust";
const action = parse(readFileSync(join(ROOT, "action.yml"), "utf8"));
const lintEnv = { PATH: join(LINTERS, "bin") + delimiter + process.env.PATH };

beforeAll(async () => {
  if (!(await execa("actionlint", ["--version"], { env: lintEnv, reject: false })).failed) return;
  await execa("micromamba", ["create", "-y", "-q", "-p", LINTERS, "-c", "conda-forge", "actionlint", "shellcheck"]);
});

/** Runs each `run` step. The upload, which needs GitHub, is only reported, with the inputs that it would get. */
async function runAction(
  repo,
  { cwd = repo.project, folder: directory = join(cwd, VENDORED), env = {}, ...given } = {},
) {
  const temp = repo.path(`~/runner-${Math.random()}`);
  mkdirSync(temp);
  const defaults = Object.entries(action.inputs).map(([name, input]) => [name, input.default]);
  const inputs = { ...Object.fromEntries(defaults), base: "", ...given };
  const context = { inputs, steps: {}, github: { workspace: cwd } };
  const valueOf = (path) => path.split(".").reduce((value, key) => value?.[key], context) ?? "";
  const expand = (values = {}) =>
    Object.fromEntries(
      Object.entries(values).map(([key, text]) => [
        key,
        text.replace(/\$\{\{ (\S+) \}\}/g, (_, path) => valueOf(path)),
      ]),
    );
  const holds = (condition) =>
    [...condition.matchAll(/ (\S+) ([!=])= '(\w*)'/g)].every(
      ([, path, sign, text]) => (valueOf(path) === text) === (sign === "="),
    );

  const results = {};
  let upload;
  for (const [index, step] of action.runs.steps.entries()) {
    if (step.if ? !holds(step.if) : Object.values(results).some(({ failed }) => failed)) continue;
    if (step.uses) {
      upload = expand(step.with);
      continue;
    }
    const [script, output] = [join(temp, `${index}.sh`), join(temp, `${index}.out`)];
    repo.write({ [script]: step.run, [output]: "" });
    const runner = {
      GITHUB_ACTION_PATH: directory,
      GITHUB_OUTPUT: output,
      GITHUB_STEP_SUMMARY: join(temp, "summary"),
      RUNNER_TEMP: temp,
    };
    results[step.name] = await execa("bash", ["--noprofile", "--norc", "-eo", "pipefail", script], {
      cwd: resolve(cwd, expand({ cwd: step["working-directory"] ?? "." }).cwd),
      env: { ...env, ...repo.env, ...runner, ...expand(step.env) },
      extendEnv: false,
      reject: false,
    });
    const outputs = readFileSync(output, "utf8")
      .split("\n")
      .map((line) => line.split(/=(.*)/, 2));
    context.steps[step.id] = { outputs: Object.fromEntries(outputs) };
  }
  const summary = existsSync(join(temp, "summary")) ? readFileSync(join(temp, "summary"), "utf8") : "";
  return { exits: Object.values(results).map(({ exitCode }) => exitCode), results, upload, summary };
}

async function createInitializedRepository() {
  const repo = createRepository();
  repo.addSkill("skills/notes");
  await repo.run(["team", "init", "--owner", "@acme/security"]);
  repo.commit();
  return repo;
}

test("actionlint passes the workflow, the Action and the Action's steps", async () => {
  const repo = await createInitializedRepository();
  // actionlint reads only the metadata of a composite action, so its steps are also given to it as a workflow.
  const inputs = Object.fromEntries(Object.keys(action.inputs).map((name) => [name, { type: "string" }]));
  const asWorkflow = (steps) =>
    stringify({ on: { workflow_call: { inputs } }, jobs: { a: { "runs-on": "ubuntu-latest", steps } } });
  const lint = () => execa("actionlint", { cwd: repo.project, env: lintEnv, reject: false });
  repo.write({ ".github/workflows/steps.yml": asWorkflow(action.runs.steps) });
  expect(await lint()).toMatchObject({ exitCode: 0, stdout: "" });
  repo.write({ ".github/workflows/steps.yml": asWorkflow([{ uses: `./${VENDORED}`, with: { typo: "x" } }]) });
  expect((await lint()).stdout).toContain('input "typo" is not defined');
});

test("a pull request that vouches for itself passes, and is called out, from a shallow checkout", async () => {
  const repo = await createInitializedRepository();
  const base = repo.git("rev-parse", "HEAD");
  repo.git("switch", "-qc", "topic");
  await repo.vouch(repo.addSkill("skills/deploy", { frontmatter: BROAD_TOOLS }), TEAM);
  repo.commit();
  repo.git("clone", "-q", "--depth=1", pathToFileURL(repo.project).href, "../checkout");
  const { exits, results, summary } = await runAction(repo, { cwd: repo.path("../checkout"), base });
  expect(exits).toEqual([0, 0]);
  expect(results["Verify the skills"].stdout).toMatch(/^::warning file=\.agents.*vouch added: skills\/deploy/m);
  expect(summary).toMatch(/widen trust.*vouch added: skills\/deploy.*the gate passed/s);
});

test("a harmful skill fails the job, and still reaches code scanning and the summary", async () => {
  const repo = await createInitializedRepository();
  repo.addSkill("docs/my skills/bad", { body: HARMFUL_BODY });
  const { exits, upload, summary } = await runAction(repo);
  expect(exits).toEqual([0, 1]);
  expect(summary).toContain("the gate failed");
  const [{ locations }] = JSON.parse(readFileSync(upload.sarif_file, "utf8")).runs[0].results;
  expect(locations[0].physicalLocation.artifactLocation.uri).toBe("docs/my%20skills/bad/SKILL.md");
  expect((await runAction(repo, { paths: "docs/my skills\n" })).exits).toEqual([0, 1]);
  expect(await runAction(repo, { paths: "skills\n", "upload-sarif": "false" })).toMatchObject({
    exits: [0, 0],
    upload: undefined,
  });
});

test("a shared block fails it, and a base that is not a commit is an error and never shell", async () => {
  const repo = await createInitializedRepository();
  await repo.block("notes", { record: "../org.json" });
  expect((await runAction(repo, { shared: "../org.json" })).exits).toEqual([0, 1]);
  expect(await runAction(repo, { base: "--upload-pack=$(touch ran)" })).toMatchObject({
    exits: [0, 2],
    upload: undefined,
  });
  expect(existsSync(repo.path("ran"))).toBe(false);
});

test("a policy's denial fails it", async () => {
  const repo = await createInitializedRepository();
  repo.write({ "../policy.yaml": "deny: {names: [notes]}\n" });
  const { exits, summary } = await runAction(repo, { policy: "../policy.yaml" });
  expect(exits).toEqual([0, 1]);
  expect(summary).toContain("denied by the policy");
});

test("it can also check the skill files and run their suites", async () => {
  const repo = await createInitializedRepository();
  await repo.run(["test", "init"]);
  const { results } = await runAction(repo, { check: "true", test: "true" });
  expect(results["Check the skill files"]).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining("skills/notes/SKILL.md"),
  });
  const { exitCode, stdout } = await repo.run(["test", "run"]);
  expect(results["Test the skills' triggers"]).toMatchObject({
    exitCode,
    stdout: expect.stringContaining(stdout.split("\n")[0]),
  });

  repo.write({ "skills/notes/SKILL.md": "---\ndescription: Has no name.\n---\nHello.\n" });
  expect((await runAction(repo, { check: "true" })).exits).toEqual([0, 1, 1]);
  expect((await runAction(repo, { check: "lenient" })).exits).toEqual([0, 1, 0]);
});

test("from a checkout of skilltrust's source, it builds itself", { timeout: 600_000 }, async () => {
  const repo = await createInitializedRepository();
  repo.git("clone", "-q", ROOT, "../source");
  const env = await registryEnv();
  const { exits, results } = await runAction(repo, { folder: repo.path("../source"), env });
  expect(exits, results["Find skilltrust"].stderr).toEqual([0, 0]);
});
