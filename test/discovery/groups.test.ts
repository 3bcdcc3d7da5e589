import { expect, test } from "vitest";
import { discoverInstalled } from "../../src/discovery/discover.ts";
import { createGroupFinder } from "../../src/discovery/groups.ts";
import { deduplicateCopies } from "../../src/skill/group.ts";
import { createSandbox } from "../support/sandbox.ts";

test("names a skill's plugin, pack or directory, and separates a project's pack from the user's", async () => {
  const sandbox = createSandbox();
  const formatLock = (name) =>
    JSON.stringify({ version: 3, skills: { [name]: { source: "acme/skills", sourceType: "github" } } });
  for (const directory of ["~/.agents/skills/packed", "~/.claude/skills/own", ".claude/skills/local"])
    sandbox.addSkill(directory);
  sandbox.addSkill(".agents/skills/claimed");
  sandbox.addSkill("~/.agents/skills/declared", {
    frontmatter: "metadata:\n  github-repo: https://github.com/acme/skills\n",
  });
  sandbox.addSkill("~/plugin/skills/member");
  sandbox.write({
    "~/.agents/.skill-lock.json": formatLock("packed"),
    "skills-lock.json": formatLock("claimed"),
    "~/.claude/plugins/installed_plugins.json": JSON.stringify({
      plugins: { "tools@market": [{ installPath: sandbox.path("~/plugin") }] },
    }),
  });

  const findGroup = createGroupFinder(sandbox.environment);
  const locations = await discoverInstalled(sandbox.environment);
  expect(Object.fromEntries(locations.map((item) => [item.discoveredPaths[0].name, findGroup(item)]))).toEqual({
    packed: { kind: "pack", name: "acme/skills" },
    claimed: { kind: "pack", name: "acme/skills (project)" },
    declared: { kind: "pack", name: "acme/skills (self-declared)" },
    own: { kind: "directory", name: "~/.claude/skills" },
    local: { kind: "directory", name: ".claude/skills" },
    member: { kind: "plugin", name: "tools@market" },
    "tools@market": { kind: "plugin", name: "tools@market" },
  });
});

test("counts skills as copies only if their name, hash and decision are equal", () => {
  const skill = { name: "notes", hash: "sha256:1", reason: "cleared" } as const;
  const others = [
    { name: "other" },
    { hash: "sha256:2" },
    { reason: "blocked" },
    { hash: null },
    { hash: null },
  ] as const;
  const distinct = [skill, ...others.map((change) => ({ ...skill, ...change }))];
  expect(deduplicateCopies([...distinct, { ...skill }])).toEqual(distinct);
});
