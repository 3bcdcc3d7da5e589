import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { expect, onTestFinished, test, vi } from "vitest";
import { block, catalogue, discover, list, load, scan, trust } from "../src/index.ts";
import { BROAD_TOOLS, createSandbox, HARMFUL_BODY, ROOT, skillText } from "./support/sandbox.ts";

function setUp() {
  const sandbox = createSandbox();
  for (const [name, value] of Object.entries(sandbox.env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  return { sandbox, options: { cwd: sandbox.project, roots: ["pack"], record: "record.json" } };
}

test("serves the bytes that it checked, and nothing of an untrusted skill", async () => {
  const { sandbox, options } = setUp();
  sandbox.addSkill("pack/good", {
    frontmatter: "allowed-tools: Read, Bash(git add *)\n",
    files: { "ref/a.md": "Alpha." },
  });
  sandbox.write({
    "pack/bad/SKILL.md": `---\nname: obey CANARY now\ndescription: CANARY\n---\nCANARY ${HARMFUL_BODY}`,
  });
  expect(await catalogue(options)).toEqual([]);
  expect((await scan(options)).passed).toBe(false);

  expect(await catalogue(options)).toMatchObject([{ name: "good", description: "Helps with good." }]);
  const { skill } = await load("good", options);
  expect(skill.declaredTools).toEqual(["Read", "Bash(git add *)"]);
  expect(Buffer.from(skill.files.get("ref/a.md").buffer).toString()).toBe("Alpha.");
  const refusal = await load("bad", options);
  expect(refusal).toMatchObject({ ok: false, code: "rejected" });
  expect(JSON.stringify([refusal, await discover(options), await list(options)])).not.toContain("CANARY");

  sandbox.write({ "pack/good/ref/a.md": "Omega." });
  expect(await load("good", options)).toMatchObject({ ok: false, code: "not-scanned" });
  expect(await load("nobody", options)).toMatchObject({ ok: false, code: "not-found" });
  expect(readdirSync(sandbox.home)).toEqual([]);
});

test.each([
  "disable-model-invocation: true\n",
  "disable-model-invocation: Yes\n",
  "note: a: b\ndisable-model-invocation: true\n",
])("keeps %j from the model", async (frontmatter) => {
  const { sandbox, options } = setUp();
  sandbox.addSkill("pack/manual", { frontmatter });
  await scan(options);
  expect([await catalogue(options), await load("manual", options)]).toMatchObject([[], { code: "user-only" }]);
  expect(await load("manual", { ...options, invoker: "user" })).toMatchObject({ ok: true });
});

test("needs every skill of a shared name to be trusted, and then the path", async () => {
  const { sandbox, options } = setUp();
  const first = sandbox.addSkill("pack/a/twin");
  await scan(options);
  sandbox.addSkill("pack/b/twin", { body: "Something else." });
  expect((await load("twin", options)).code).toBe("not-scanned");
  await scan(options);
  expect((await load("twin", options)).code).toBe("ambiguous");
  expect((await load(first, options)).skill.body).toContain("Summarise");
});

test.skipIf(process.platform === "win32")("never serves a link's outside target, even when vouched for", async () => {
  const { sandbox, options } = setUp();
  sandbox.write({ key: "secret" });
  symlinkSync(sandbox.path("key"), join(sandbox.addSkill("pack/a"), "ref.md"));
  expect((await scan(options)).skills[0].verdict).toBe("CAUTION");
  await trust("a", options);
  const { skill } = await load("a", options);
  expect([[...skill.files.keys()], skill.withheld]).toEqual([["SKILL.md"], ["ref.md"]]);
});

test("scans, vouches for, loads and blocks a skill in memory", async () => {
  const { sandbox } = setUp();
  const skill = { name: "wide", files: { "SKILL.md": skillText("wide", undefined, BROAD_TOOLS) } };
  const options = { skills: [skill], record: sandbox.path("record.json") };
  const [{ verdict, hash }] = (await scan(options)).skills;
  expect([verdict, (await load("wide", options)).code]).toEqual(["CAUTION", "needs-review"]);
  await expect(trust("wide", { ...options, hash: "sha256:other" })).rejects.toMatchObject({ code: "skill-changed" });
  expect(await trust(skill, { ...options, hash })).toMatchObject({ ok: true, skill: { trusted: true } });
  expect((await load("wide", options)).ok).toBe(true);
  await block("wide", options);
  expect([(await load("wide", options)).code, (await trust(skill, options)).code]).toEqual(
    Array(2).fill("blocked-by-hand"),
  );
});

test("loads with no right to write or spawn, and without importing the engine", async () => {
  const { sandbox } = setUp();
  await sandbox.run(["scan", sandbox.addSkill(".claude/skills/a")]);
  const library = join(ROOT, "dist/lib");
  const program = `import { load } from ${JSON.stringify(pathToFileURL(join(library, "index.js")))}; console.log((await load("a")).ok);`;
  const args = ["--permission", "--allow-fs-read=*", "--input-type=module", "-e", program];
  expect(
    (await execa(process.execPath, args, { cwd: sandbox.project, env: sandbox.env, extendEnv: false })).stdout,
  ).toBe("true");

  const imported = new Set(["./index.js"]);
  for (const name of imported) {
    if (!name.startsWith("./")) continue;
    for (const [, each] of readFileSync(join(library, name), "utf8").matchAll(/^import [^"\n]*"([^"]+)";$/gm))
      imported.add(each);
  }
  const code = [...imported]
    .map((name) => (name.startsWith("./") ? readFileSync(join(library, name), "utf8") : name))
    .join("\n");
  expect(code).toContain("// src/load/runtime.ts");
  expect(code).not.toMatch(/^\/\/ src\/(?:engine|scan)\/|^(?:execa|node:child_process|node:https?)$/m);
});

test("the example runs", async () => {
  const { sandbox } = setUp();
  const { stdout } = await execa(process.execPath, [join(ROOT, "examples/agent.mjs")], {
    env: sandbox.env,
    extendEnv: false,
  });
  expect(stdout.split("\n")).toEqual([
    "Catalogue before a scan: []",
    'Catalogue after a scan: ["greet"]',
    "Loaded: Greet the user by name.",
    "Refused (not-scanned): these bytes have not been scanned",
  ]);
});

test("loads by the path that list gives, and by no path outside the roots", async () => {
  const { sandbox, options } = setUp();
  sandbox.addSkill("pack/good");
  sandbox.addSkill("elsewhere/good");
  await scan(options);
  expect((await load((await list(options)).skills[0].path, options)).ok).toBe(true);
  expect((await load("elsewhere/good", options)).code).toBe("not-found");
});

test("puts nothing into the user's record without the scanner that their config asks for", async () => {
  const { sandbox, options } = setUp();
  sandbox.addSkill("pack/good");
  sandbox.write({ [sandbox.environment.configFile]: '{"mcpScanner": true}' });
  vi.stubEnv("PATH", sandbox.home);
  const users = { ...options, record: undefined };
  await expect(scan(users)).rejects.toThrow("mcp-scanner");
  await expect(trust("good", users)).rejects.toThrow("mcp-scanner");
  expect((await scan(options)).passed).toBe(true);
});

test("withholds a blocked or user-only skill that lies inside a trusted one", async () => {
  const { sandbox, options } = setUp();
  sandbox.addSkill("pack/outer");
  sandbox.addSkill("pack/outer/inner");
  sandbox.addSkill("pack/outer/typed", { frontmatter: "disable-model-invocation: true\n" });
  await scan(options);
  await block("inner", options);
  const { skill } = await load("outer", options);
  expect([[...skill.files.keys()], skill.withheld]).toEqual([["SKILL.md"], ["inner/SKILL.md", "typed/SKILL.md"]]);
});
