import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadAgents } from "../../src/discovery/agent-context.ts";
import { AGENTS } from "../../src/discovery/agent-directories.ts";
import { discoverInstalled } from "../../src/discovery/discover.ts";
import { DIRECTORY_VARIABLES } from "../../src/discovery/path-templates.ts";
import { getAgent } from "../../src/guard/agents/registry.ts";
import { getPinFile, readPinnedEnvironment } from "../../src/guard/pin.ts";
import { createGuardSandbox } from "../guard/support.ts";
import { createSandbox } from "../support/sandbox.ts";
import { createRepository, TEAM } from "../team/support.ts";
import {
  discoverAgentPaths,
  discoverRealPaths,
  listDiscovered,
  scanDiscovered,
  withVariables,
  writeJson,
} from "./support.ts";

describe("the table of agents", () => {
  test("loads the same agent by id as in the full table", async () => {
    for (const agent of AGENTS) expect(await loadAgents([agent.id])).toEqual([agent]);
  });

  test("uses only variables that the guard pins", () => {
    const templates = [...AGENTS.flatMap(({ user }) => user), ...Object.values(DIRECTORY_VARIABLES)];
    const validHeads = ["~", ...Object.keys(DIRECTORY_VARIABLES).map((name) => `$${name}`)];
    expect(templates.filter((template) => !validHeads.includes(template.split("/")[0]))).toEqual([]);
  });

  test.each([
    ["opencode", "~/.opencode/skill"],
    ["opencode", "~/.opencode/skills"],
    ["opencode", "../.agents/skills"],
    ["cursor", "apps/web/.agents/skills"],
    ["openclaw", "~/.openclaw/workspace/skills"],
    ["openclaw", "~/.openclaw/workspace-support/.agents/skills"],
    ["cline", ".cline/skills"],
    ["cline", ".clinerules/skills"],
    ["cline", "~/.cline/skills"],
    ["antigravity", "~/.gemini/config/skills"],
    ["droid", ".factory/skills"],
    ["kilo", ".kilocode/skills"],
    ["devin", "~/.devin/skills"],
  ])("%s loads from %s, and Claude Code does not", async (agentId, directory) => {
    const sandbox = createSandbox();
    sandbox.write({ ".git/HEAD": "" });
    sandbox.addSkill(`${directory}/one`);
    expect(await discoverAgentPaths(sandbox, agentId)).toHaveLength(1);
    expect(await discoverAgentPaths(sandbox, "claude-code")).toEqual([]);
  });

  test.each([
    ["opencode", "OPENCODE_CONFIG_DIR", "skill"],
    ["openclaw", "OPENCLAW_HOME", ".openclaw/skills"],
    ["openclaw", "OPENCLAW_HOME", ".openclaw/workspace/skills"],
    ["qwen-code", "QWEN_HOME", "skills"],
    ["github-copilot", "COPILOT_SKILLS_DIRS", "."],
  ])("%s follows %s to %s", async (agentId, variable, directory) => {
    const sandbox = createSandbox();
    sandbox.addSkill(`~/moved/${directory}/one`);
    expect(await discoverAgentPaths(sandbox, agentId)).toEqual([]);
    expect(await discoverAgentPaths(sandbox, agentId, { [variable]: sandbox.path("~/moved") })).toHaveLength(1);
  });

  test("opencode's guard searches a session's OPENCODE_CONFIG_DIR in addition to the pinned one", async () => {
    const sandbox = createGuardSandbox("opencode");
    for (const directory of ["~/.config/opencode/skills/one", "~/session/skills/two"]) sandbox.addSkill(directory);
    const live = withVariables(sandbox, { OPENCODE_CONFIG_DIR: sandbox.path("~/session") });
    const environment = readPinnedEnvironment(getPinFile(sandbox.environment, getAgent("opencode")), live);
    expect(await discoverInstalled(environment, { agents: ["opencode"] })).toHaveLength(2);
  });

  test("expands ~ in a variable only where the agent does", async () => {
    const sandbox = createSandbox();
    sandbox.addSkill("~/moved/skills/one");
    expect(await discoverAgentPaths(sandbox, "pi", { PI_CODING_AGENT_DIR: "~/moved" })).toHaveLength(1);
    expect(await discoverAgentPaths(sandbox, "claude-code", { CLAUDE_CONFIG_DIR: "~/moved" })).toEqual([]);
  });

  test("pi searches every ancestor only outside a repository", async () => {
    const sandbox = createSandbox();
    sandbox.addSkill("../.agents/skills/above");
    expect(await discoverAgentPaths(sandbox, "pi")).toEqual([".agents/skills/above"]);
    sandbox.write({ ".git/HEAD": "" });
    expect(await discoverAgentPaths(sandbox, "pi")).toEqual([]);
  });
});

describe("a loose Markdown file", () => {
  const agentsByFile = {
    ".agents/skills/top.md": ["opencode"],
    ".agents/skills/group/deep.md": ["pi"],
    ".claude/commands/top.md": ["claude-code", "github-copilot"],
    ".claude/commands/group/deep.md": ["claude-code"],
    ".claude/skills/top.md": ["opencode"],
    ".opencode/skill/top.md": ["opencode"],
    ".pi/skills/top.md": ["pi"],
  };
  const expectedPaths = Object.keys(agentsByFile).map((file) => `project/${file}`);
  function createProject() {
    const sandbox = createSandbox();
    const ignoredFiles = [".claude/skills/group/deep.md", ".pi/skills/group/deep.md", ".codex/skills/top.md"];
    for (const file of [...Object.keys(agentsByFile), ...ignoredFiles]) sandbox.write({ [file]: "Say hello." });
    return sandbox;
  }

  test("belongs to the agents that load it at its depth", async () => {
    const sandbox = createProject();
    const locations = await discoverInstalled(sandbox.environment);
    expect(Object.fromEntries(locations.map(({ discoveredPaths: [{ path, agents }] }) => [path, agents]))).toEqual(
      Object.fromEntries(Object.entries(agentsByFile).map(([file, agents]) => [sandbox.path(file), agents])),
    );
    expect(await discoverAgentPaths(sandbox, "codex")).toEqual([]);
  });

  test("is found beneath a path, and by its own path", async () => {
    const sandbox = createProject();
    expect(await discoverRealPaths(sandbox, ["."])).toEqual(expectedPaths.toSorted());
    expect(await discoverRealPaths(sandbox, Object.keys(agentsByFile))).toEqual(expectedPaths.toSorted());
  });
});

describe("settings that name directories", () => {
  test("opencode: both versions' forms, substitutions and downloaded skills", async () => {
    const sandbox = createSandbox();
    for (const directory of ["~/a/one", "b/two", "~/c/three", "d/four", "~/.cache/opencode/skills/five"])
      sandbox.addSkill(directory);
    sandbox.write({
      "~/.config/opencode/opencode.jsonc": '\uFEFF// Mine\r\n{"skills": {"paths": ["~/a",]}}',
      ".opencode/opencode.json": '{"skills": ["b", "{env:TEAM}", "https://skills.example/"]}',
      "b/loose.md": "Say hello.",
    });
    const variables = { TEAM: sandbox.path("~/c"), OPENCODE_CONFIG_CONTENT: '{"skills": ["d"]}' };
    expect(await discoverAgentPaths(sandbox, "opencode", variables)).toEqual([
      "home/.cache/opencode/skills/five",
      "home/a/one",
      "home/c/three",
      "project/b/loose.md",
      "project/b/two",
      "project/d/four",
    ]);
  });

  test("Gemini CLI: a linked extension, and not the source of a copied one", async () => {
    const sandbox = createSandbox();
    for (const type of ["link", "local"]) {
      sandbox.addSkill(`~/${type}/skills/one`);
      const metadata = { type, source: sandbox.path(`~/${type}`) };
      writeJson(sandbox, { [`~/.gemini/extensions/${type}/.gemini-extension-install.json`]: metadata });
    }
    expect(await discoverAgentPaths(sandbox, "gemini-cli")).toEqual(["home/link/skills/one"]);
  });

  test("Copilot: skillDirectories in the user's settings only", async () => {
    const sandbox = createSandbox();
    for (const name of ["a", "b", "c"]) sandbox.addSkill(`~/${name}/one`);
    writeJson(sandbox, {
      "~/.copilot/settings.json": { skillDirectories: [sandbox.path("~/a")] },
      "~/.copilot/config.json": { skill_directories: [sandbox.path("~/b")] },
      ".github/copilot/settings.json": { skillDirectories: [sandbox.path("~/c")] },
    });
    expect(await discoverAgentPaths(sandbox, "github-copilot")).toEqual(["home/a/one", "home/b/one"]);
  });

  test("pi: npm, git and local packages, and skill paths", async () => {
    const sandbox = createSandbox();
    const skills = [
      ".pi/agent/git/git.example/group/subgroup/repo/skills/one",
      ".pi/agent/git/github.com/owner/repo/skills/one",
      ".pi/agent/npm/node_modules/@scope/kit/skills/one",
      "local/lib/one",
      "single",
    ];
    for (const directory of [...skills, ".pi/agent/npm/node_modules/dependency/skills/one", "local/test/one"])
      sandbox.addSkill(`~/${directory}`);
    sandbox.write({ "~/local/loose.md": "Say hello.", "~/local/README.md": "Not a skill." });
    writeJson(sandbox, {
      "~/local/package.json": { pi: { skills: ["./lib/*", "loose.md", "!lib/other"] } },
      "~/.pi/agent/settings.json": {
        skills: ["~/single/SKILL.md", "-other"],
        packages: [
          "npm:@scope/kit@1.2.3",
          "git:github.com/owner/repo@v1",
          { source: "https://git.example/group/subgroup/repo" },
          "../../local",
        ],
      },
    });
    expect(await discoverAgentPaths(sandbox, "pi")).toEqual(
      [...skills, "local/loose.md"].map((path) => join("home", path)).sort(),
    );
  });

  test("OpenClaw: extraDirs and workspaces", async () => {
    const sandbox = createSandbox();
    for (const directory of ["~/extra/one", "~/office/skills/two"]) sandbox.addSkill(directory);
    sandbox.write({
      "~/.openclaw/openclaw.json":
        "{skills: {load: {extraDirs: ['~/extra']}}, agents: {entries: {office: {workspace: '~/office'}}}}",
    });
    expect(await discoverAgentPaths(sandbox, "openclaw")).toEqual(["home/extra/one", "home/office/skills/two"]);
  });

  test("are read in every project beneath a path, and add nothing outside that path", async () => {
    const sandbox = createSandbox();
    sandbox.write({ "apps/web/prompts/inside.md": "Say hello.", "~/notes/outside.md": "Say hello." });
    writeJson(sandbox, { "apps/web/opencode.json": { skills: ["prompts", "~/notes"] } });
    expect(await discoverRealPaths(sandbox, ["."])).toEqual(["project/apps/web/prompts/inside.md"]);
  });

  test.each([
    ["opencode", "opencode.json", "{", "it is not JSON at line 1"],
    ["opencode", "opencode.json", '{"skills": 1}', "skills is not valid"],
    ["opencode", "opencode.json", '{"skills": ["{file:list.txt}"]}', "{file:…}"],
    ["gemini-cli", "~/.gemini/extensions/kit/.gemini-extension-install.json", "{", "it is not JSON"],
    ["github-copilot", "~/.copilot/settings.json", "{", "it is not JSON"],
    ["pi", "~/.pi/agent/settings.json", '{"packages": "kit"}', "packages must be of type array"],
    ["openclaw", "~/.openclaw/openclaw.json", "{", "invalid end of input"],
  ])("%s: %s containing %s fails the scan, and other skills are still scanned", async (agentId, file, text, cause) => {
    const sandbox = createSandbox();
    sandbox.addSkill(".claude/skills/notes");
    sandbox.write({ [file]: text });
    const { passed, skills } = await scanDiscovered(sandbox);
    expect(passed).toBe(false);
    expect(skills.map(({ code }) => code)).toEqual(["cleared", "unhashable"]);
    expect(skills[1].unscanned[0].reason).toContain(cause);
    expect((await discoverInstalled(sandbox.environment, { agents: [agentId] })).at(-1).realPath).toBe(
      sandbox.path(file),
    );
    expect(await discoverAgentPaths(sandbox, "claude-code")).toEqual(["project/.claude/skills/notes"]);
  });

  test("are not reported when they are empty or name no skills", async () => {
    const sandbox = createSandbox();
    sandbox.write({ "opencode.json": "", "opencode.jsonc": "// Later\n", "~/.copilot/settings.json": '{"theme": 1}' });
    expect((await listDiscovered(sandbox)).skills).toEqual([]);
  });
});

describe("verify", () => {
  test.each([
    [".cline/skills/notes/SKILL.md", { ".gitignore": ".cline" }],
    [".agents/skills/notes.md", {}],
    ["apps/web/.opencode/skills/notes.md", {}],
    ["prompts/notes.md", { "opencode.json": '{"skills": ["prompts"]}' }],
    ["apps/web/prompts/notes.md", { "apps/web/.pi/settings.json": '{"skills": ["../prompts"]}' }],
    [
      "vendor/kit/skills/notes/SKILL.md",
      { ".gitignore": "vendor", ".pi/settings.json": '{"packages": ["../vendor/kit"]}' },
    ],
  ])("fails on %s until it is scanned", async (file, otherFiles) => {
    const repository = createRepository();
    repository.write({ [file]: "Say hello.", ...otherFiles });
    expect(await repository.verify()).toMatchObject({
      passed: false,
      skills: [{ path: file.replace("/SKILL.md", "") }],
    });
    await repository.scan(TEAM);
    expect(await repository.verify()).toMatchObject({ passed: true });
  });

  test("fails on a project's unreadable settings, and not on the user's", async () => {
    const repository = createRepository();
    repository.write({ "~/.config/opencode/opencode.json": "{", "opencode.json": "{}" });
    expect(await repository.verify()).toMatchObject({ passed: true });
    repository.write({ "opencode.json": "{" });
    expect(await repository.verify()).toMatchObject({ passed: false, skills: [{ path: "opencode.json" }] });
  });
});
