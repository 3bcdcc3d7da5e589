import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { createServer } from "../../src/mcp/server.ts";
import { BROAD_TOOLS, createSandbox, HARMFUL_BODY, ROOT } from "../support/sandbox.ts";
import { getLogDirectory, readAuditLog } from "./support.ts";

test("logs each change of the record once, with the command that made it", async () => {
  const sandbox = createSandbox();
  sandbox.addSkill("~/.claude/skills/clear");
  sandbox.addSkill("~/.claude/skills/broad", { frontmatter: BROAD_TOOLS });
  const { json } = await sandbox.runJson(["scan"]);
  const { hash } = json.skills.find(({ name }) => name === "broad");
  await sandbox.run(["trust", "broad", "--yes", "--by", "ada", "--reason", "read it", "--expires", "2099-01-01"]);
  await sandbox.run(["scan"]);
  await sandbox.run(["block", "broad", "--reason", "revoked"]);
  await sandbox.run(["forget", "broad", "--yes"], { input: "" });
  const common = { hash, name: "broad", agent: null, record: sandbox.environment.recordFile };
  expect(readAuditLog(sandbox)).toMatchObject([
    { ...common, event: "verdict", command: "scan", code: "CAUTION" },
    { ...common, event: "vouch", command: "trust", by: "ada", reason: "read it", expires: "2099-01-01T00:00:00.000Z" },
    { ...common, event: "block", command: "block", reason: "revoked" },
    { ...common, event: "forget", command: "forget", reason: "removed: vouch, block, builtin verdict" },
  ]);
});

test("logs an accepted finding and an allowed name", async () => {
  const sandbox = createSandbox();
  sandbox.addSkill("~/.claude/skills/harmful", { body: HARMFUL_BODY });
  const { json } = await sandbox.runJson(["scan"]);
  const ids = json.skills[0].findings.filter(({ severity }) => severity === "blocker").map(({ id }) => id);
  await sandbox.run(["trust", "harmful", "--yes", "--reason", "a sample", ...ids.flatMap((id) => ["--accept", id])]);
  await sandbox.run(["guard", "allow", "remote"]);
  const lines = readAuditLog(sandbox);
  expect(lines.flatMap(({ finding }) => finding ?? []).sort()).toEqual(ids.sort());
  expect(lines.at(-1)).toMatchObject({ event: "allow-name", name: "remote", command: "guard allow" });
});

test("logs an install and a removal", async () => {
  const sandbox = createSandbox();
  const source = sandbox.addSkill("~/source/notes");
  const { json } = await sandbox.runJson(["install", source, "--agent", "claude-code"]);
  expect(await sandbox.run(["install", "--confirm", json.confirm])).toMatchObject({ exitCode: 0 });
  const { hash, destination } = json.skills[0];
  expect((await sandbox.run(["remove", "notes", "--yes"])).exitCode).toBe(0);
  expect(readAuditLog(sandbox)).toMatchObject([
    { event: "install", command: "install", hash, path: destination, source },
    { event: "remove", command: "remove", hash, path: destination },
  ]);
});

test("logs an accepted team record, and a vouch that an edit of own work inherits", async () => {
  const sandbox = createSandbox();
  await execa("git", ["init", "--quiet"], { cwd: sandbox.project, env: sandbox.env, extendEnv: false });
  sandbox.addSkill(".claude/skills/deploy", { frontmatter: BROAD_TOOLS });
  await sandbox.run(["trust", "deploy", "--yes", "--record", ".agents/skills.trust.json"]);
  await sandbox.run(["team", "accept", "--yes"]);
  await sandbox.run(["team", "withdraw"]);
  const mine = sandbox.addSkill("~/.claude/skills/mine", { frontmatter: BROAD_TOOLS });
  await sandbox.run(["trust", "--mine", mine, "--yes"]);
  sandbox.addSkill(mine, { frontmatter: BROAD_TOOLS, body: "Edited." });
  await sandbox.run(["scan"]);
  const decisions = readAuditLog(sandbox).flatMap(({ event, command }) =>
    event === "verdict" ? [] : `${command}: ${event}`,
  );
  expect(decisions).toEqual([
    "trust: vouch",
    "team accept: team-accept",
    "team withdraw: team-withdraw",
    "trust: vouch",
    "trust: mark-own-work",
    "scan: accept-finding",
    "scan: vouch",
  ]);
});

test("the MCP server logs what it serves and refuses, and no listing", async () => {
  const sandbox = createSandbox();
  sandbox.addSkill("~/.claude/skills/notes", { files: { "ref.md": "Reference." } });
  const { json } = await sandbox.runJson(["scan"]);
  sandbox.addSkill("~/.claude/skills/fresh");
  const [clientTransport, serverTransport] = InMemoryTransport.createLinkedPair();
  await createServer(sandbox.environment).connect(serverTransport);
  const client = new Client({ name: "test", version: "1" });
  onTestFinished(() => client.close());
  await client.connect(clientTransport);

  await client.callTool({ name: "list_skills", arguments: {} });
  for (const name of ["notes", "fresh", "missing"]) await client.callTool({ name: "open_skill", arguments: { name } });
  await client.readResource({ uri: "skill://notes/ref.md" });
  const { hash } = json.skills[0];
  expect(readAuditLog(sandbox)).toMatchObject([
    { event: "load", agent: "mcp", trigger: "open_skill", hash, code: "cleared" },
    { event: "refuse", name: "fresh", hash: expect.stringMatching(/^sha256:/), code: "not-scanned" },
    { event: "refuse", hash: null, code: "not-found" },
    { event: "read", trigger: "resources/read", hash },
  ]);
});

test("the library logs nothing", async () => {
  const sandbox = createSandbox();
  sandbox.addSkill("~/.claude/skills/notes");
  const script = `
    import { block, load, trust } from ${JSON.stringify(pathToFileURL(join(ROOT, "src/index.ts")))};
    await trust("notes");
    const before = await load("notes");
    await block("notes");
    console.log(before.ok, (await load("notes")).ok);`;
  const options = { env: sandbox.env, extendEnv: false, cwd: sandbox.project };
  const { stdout } = await execa(process.execPath, ["--input-type=module", "-e", script], options);
  expect(stdout).toBe("true false");
  expect(existsSync(getLogDirectory(sandbox))).toBe(false);
});
