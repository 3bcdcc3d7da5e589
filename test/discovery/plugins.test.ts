import { describe, expect, test } from "vitest";
import { discoverInstalled } from "../../src/discovery/discover.ts";
import { listSkills } from "../../src/load/list.ts";
import { openRecords } from "../../src/load/records.ts";
import { createSandbox } from "../support/sandbox.ts";
import { createLink, listDiscovered, posixTest, scanDiscovered, withVariables, writeJson } from "./support.ts";

const discoverIdentities = async (sandbox, agentId, variables = {}) =>
  (await discoverInstalled(withVariables(sandbox, variables), { agents: [agentId] })).map(({ identity }) => identity);

describe("a Claude Code plugin", () => {
  function installPlugin(sandbox, version) {
    const root = `~/.claude/plugins/cache/market/kit/${version}`;
    sandbox.addSkill(`${root}/skills/lint`);
    sandbox.write({
      [`${root}/.claude-plugin/plugin.json`]: JSON.stringify({ name: "kit", version }),
      [`${root}/commands/go.md`]: "Say hello.",
      "~/.claude/plugins/installed_plugins.json": JSON.stringify({
        version: 2,
        plugins: { "kit@market": [{ scope: "user", installPath: sandbox.path(root) }] },
      }),
    });
    return root;
  }

  test("is listed at its installed version only", async () => {
    const sandbox = createSandbox();
    installPlugin(sandbox, "1.0.0");
    installPlugin(sandbox, "2.0.0");
    const { skills } = await listDiscovered(sandbox);
    expect(skills.map(({ name }) => name).sort()).toEqual(["kit:go", "kit:lint", "kit@market"]);
    expect(skills.every(({ path }) => path.includes("2.0.0"))).toBe(true);
  });

  test("loses its skills' trust when its own files change, however they are reached", async () => {
    const sandbox = createSandbox();
    const root = installPlugin(sandbox, "1.0.0");
    await scanDiscovered(sandbox);
    expect((await listDiscovered(sandbox)).skills.every(({ trusted }) => trusted)).toBe(true);
    sandbox.write({ [`${root}/bin/tool`]: "echo hello" });
    for (const paths of [[], [sandbox.path(`${root}/skills/lint`)]]) {
      expect((await listDiscovered(sandbox, paths)).skills.find(({ name }) => name === "kit:lint").code).toBe(
        "plugin-untrusted",
      );
    }
  });

  test("with a damaged registry is untrusted and reported, and other skills are still scanned", async () => {
    const sandbox = createSandbox();
    const root = installPlugin(sandbox, "1.0.0");
    sandbox.addSkill(".claude/skills/notes");
    await scanDiscovered(sandbox);
    sandbox.write({ "~/.claude/plugins/installed_plugins.json": "{" });
    const { passed, skills } = await scanDiscovered(sandbox);
    expect(passed).toBe(false);
    expect(skills.map(({ code }) => code)).toEqual(["cleared", "unhashable", "plugin-untrusted"]);
    expect(skills[1].unscanned[0].reason).toContain("installed_plugins.json: it is not JSON");
    expect(
      (await listDiscovered(sandbox, [sandbox.path(`${root}/skills/lint`)])).skills.some(({ trusted }) => trusted),
    ).toBe(false);
    expect((await listDiscovered(sandbox, [".claude"])).skills.map(({ code }) => code)).toEqual(["cleared"]);
  });

  posixTest("hashes its skills once when it links to them, and still hashes any other link", async () => {
    const sandbox = createSandbox();
    const root = installPlugin(sandbox, "1.0.0");
    createLink(sandbox, `${root}/skills`, `${root}/.agents/skills`);
    createLink(sandbox, `${root}/skills/lint`, `${root}/.claude/skills/lint`);
    const getUnitCodeAfterEdit = async (body) => {
      await scanDiscovered(sandbox);
      sandbox.addSkill(`${root}/skills/lint`, { body });
      return (await listDiscovered(sandbox)).skills.find(({ kind }) => kind === "plugin").code;
    };
    expect(await getUnitCodeAfterEdit("One.")).toBe("cleared");
    createLink(sandbox, `${root}/skills/lint`, `${root}/hooks`);
    expect(await getUnitCodeAfterEdit("Two.")).toBe("not-scanned");
  });

  test("keeps a manual block across versions", async () => {
    const sandbox = createSandbox();
    installPlugin(sandbox, "1.0.0");
    await sandbox.run(["block", "kit:lint"]);
    sandbox.addSkill(`${installPlugin(sandbox, "2.0.0")}/skills/lint`, { body: "Something else." });
    const { json } = await sandbox.runJson(["scan"]);
    expect(json.skills.filter(({ trusted }) => !trusted).map(({ name, code }) => [name, code])).toEqual([
      ["kit:lint", "blocked-by-hand"],
    ]);
  });
});

describe("Claude Code", () => {
  test("loads plugins that are synced from an account", async () => {
    const sandbox = createSandbox();
    sandbox.addSkill("~/.claude/plugins/synced/account/kit~g3/skills/lint");
    expect(await discoverIdentities(sandbox, "claude-code")).toEqual(["plugin:synced/kit", "plugin:synced/kit/lint"]);
  });

  test("loads each plugin in a directory of plugins", async () => {
    const sandbox = createSandbox();
    for (const name of ["a", "b", "no-manifest"]) sandbox.addSkill(`~/plugins/${name}/skills/lint`);
    for (const name of ["a", "b"]) writeJson(sandbox, { [`~/plugins/${name}/.claude-plugin/plugin.json`]: { name } });
    const variables = { CLAUDE_CODE_PLUGIN_DIRS: sandbox.path("~/plugins") };
    expect(await discoverIdentities(sandbox, "claude-code", variables)).toEqual([
      "plugin:inline/a",
      "plugin:inline/a/lint",
      "plugin:inline/b",
      "plugin:inline/b/lint",
    ]);
  });
});

const INSTALLERS = {
  codex: (_sandbox, version) => `~/.codex/plugins/cache/market/kit/${version}`,
  cursor: (_sandbox, version) => `~/.cursor/plugins/cache/market/kit/${version}`,
  "github-copilot": (sandbox, version) => {
    const root = `~/.copilot/installed-plugins/market/kit-${version}`;
    const installedPlugins = [{ name: "kit", marketplace: "market", cache_path: sandbox.path(root) }];
    sandbox.write({ "~/.copilot/config.json": `// Managed automatically.\n${JSON.stringify({ installedPlugins })}` });
    return root;
  },
};

describe.each(Object.entries(INSTALLERS))("a plugin of %s", (agentId, register) => {
  function installPlugin(sandbox, version) {
    const root = register(sandbox, version);
    sandbox.addSkill(`${root}/extra/lint`, { body: `Version ${version}.` });
    writeJson(sandbox, { [`${root}/.claude-plugin/plugin.json`]: { name: "kit", version, skills: "./extra" } });
    return root;
  }

  test("is one unit and its skills, for that agent only", async () => {
    const sandbox = createSandbox();
    installPlugin(sandbox, "1.0.0");
    expect(await discoverIdentities(sandbox, agentId)).toEqual(["plugin:market/kit", "plugin:market/kit/lint"]);
    expect(await discoverIdentities(sandbox, "claude-code")).toEqual([]);
  });

  test("has untrusted skills after its other files change, through any path", async () => {
    const sandbox = createSandbox();
    const root = installPlugin(sandbox, "1.0.0");
    expect((await scanDiscovered(sandbox)).skills.map(({ code }) => code)).toEqual(["cleared", "cleared"]);
    sandbox.write({ [`${root}/hooks/start.sh`]: "echo hello" });
    for (const paths of [[], [sandbox.path(`${root}/extra/lint`)]])
      expect((await listDiscovered(sandbox, paths)).skills).toContainEqual(
        expect.objectContaining({ name: "kit:lint", code: "plugin-untrusted" }),
      );
  });

  test("keeps a manual block across versions", async () => {
    const sandbox = createSandbox();
    installPlugin(sandbox, "1.0.0");
    await sandbox.run(["block", "kit:lint"]);
    installPlugin(sandbox, "2.0.0");
    const skill = (await scanDiscovered(sandbox)).skills.at(-1);
    expect(skill).toMatchObject({ code: "blocked-by-hand", path: expect.stringContaining("2.0.0") });
  });
});

describe("Codex", () => {
  test.each([
    [["1.9.0", "1.10.0", "1.10.0-beta"], "1.10.0"],
    [["local", "99.0.0", "zzz"], "local"],
    [["v1.9.0", "v1.10.0"], "v1.9.0"],
    [["1.0.0", "2.0.0 copy"], "1.0.0"],
  ])("of the versions %j loads %s", async (versions, expected) => {
    const sandbox = createSandbox();
    for (const version of versions) sandbox.addSkill(`~/.codex/plugins/cache/market/kit/${version}/skills/lint`);
    const locations = await discoverInstalled(sandbox.environment, { agents: ["codex"] });
    expect(locations.map(({ plugin }) => plugin.root)).toEqual(
      Array(2).fill(sandbox.path(`~/.codex/plugins/cache/market/kit/${expected}`)),
    );
  });

  test("loads a plugin's migrated commands, and not the original files", async () => {
    const sandbox = createSandbox();
    const root = "~/.codex/plugins/cache/market/kit/1.0.0";
    sandbox.addSkill(`${root}/.codex-plugin/migrated-command-skills/source-command-go`);
    sandbox.write({ [`${root}/commands/go.md`]: "Say hello." });
    expect(await discoverIdentities(sandbox, "codex")).toEqual([
      "plugin:market/kit",
      "plugin:market/kit/source-command-go",
    ]);
  });
});

test("Cursor loads a local plugin", async () => {
  const sandbox = createSandbox();
  sandbox.addSkill("~/.cursor/plugins/local/kit/skills/lint");
  expect(await discoverIdentities(sandbox, "cursor")).toEqual(["plugin:local/kit", "plugin:local/kit/lint"]);
});

describe("Copilot", () => {
  function createLocalMarketplace() {
    const sandbox = createSandbox();
    const source = { source: "directory", path: sandbox.path("~/market") };
    for (const name of ["kit", "other"]) sandbox.addSkill(`~/market/${name}/skills/lint`);
    writeJson(sandbox, {
      "~/market/.claude-plugin/marketplace.json": { plugins: ["kit", "other"].map((name) => ({ name, source: name })) },
      ".github/copilot/settings.json": {
        extraKnownMarketplaces: { market: { source } },
        enabledPlugins: { "kit@market": true },
      },
    });
    return sandbox;
  }

  test("loads an enabled plugin from its local marketplace", async () => {
    expect(await discoverIdentities(createLocalMarketplace(), "github-copilot")).toEqual([
      "plugin:market/kit",
      "plugin:market/kit/lint",
    ]);
  });

  test.each([
    ["the same skills", {}, 2],
    ["different skills", { skills: "./extra" }, 5],
  ])("and Claude Code, loading %s from one directory, both trust it after one scan", async (_, manifest, count) => {
    const sandbox = createLocalMarketplace();
    sandbox.addSkill("~/market/kit/extra/format");
    writeJson(sandbox, {
      "~/market/kit/plugin.json": manifest,
      "~/.claude/plugins/installed_plugins.json": { plugins: { "kit@market": { installPath: "/missing" } } },
      "~/.claude/plugins/known_marketplaces.json": {
        market: { source: { source: "directory" }, installLocation: sandbox.path("~/market") },
      },
    });
    expect((await scanDiscovered(sandbox)).skills).toHaveLength(count);
    const { environment } = sandbox;
    for (const agentId of ["claude-code", "github-copilot"]) {
      const locations = await discoverInstalled(environment, { agents: [agentId] });
      const { skills } = await listSkills(environment, locations, openRecords(environment));
      expect(new Set(skills.map(({ code }) => code))).toEqual(new Set(["cleared"]));
    }
  });

  test.each([
    ["~/.copilot/config.json", "~/.copilot/installed-plugins/market/cached/skills/notes"],
    ["~/market/.claude-plugin/marketplace.json", "~/market/kit/skills/notes"],
  ])("with a damaged %s trusts no skill that it could name", async (file, directory) => {
    const sandbox = createLocalMarketplace();
    sandbox.addSkill(directory);
    sandbox.write({ [file]: "{" });
    const { passed, skills } = await scanDiscovered(sandbox);
    expect(passed).toBe(false);
    expect(skills.find(({ name }) => name === "plugins@unread").unscanned[0].reason).toContain(sandbox.path(file));
    expect(skills.find(({ name }) => name === "plugins:notes").code).toBe("plugin-untrusted");
  });
});
