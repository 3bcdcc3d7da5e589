// Every stored record is keyed by these hashes. The build of commit 4fa8ffe gave the expected values: never update them.
import { symlinkSync } from "node:fs";
import { expect, it } from "vitest";
import { createSandbox } from "../support/sandbox.ts";

const SKILL_TEXT = "---\nname: notes\ndescription: Helps with notes.\n---\n\nSummarise the notes.\n";
const FINDER_BYTES = Buffer.from("\0\0\0\x01Bud1\0\0\x10\0", "latin1");
const PLAIN_HASH = "sha256:59904990b16c024be8346f8411e703439fbab945887704346a3a054e4aaba702";

async function listHashes(sandbox, ...paths) {
  const { json } = await sandbox.runJson(["list", ...paths]);
  return json.skills.map(({ kind, hash }) => ({ kind, hash }));
}

it.each([
  { title: "a plain skill", expectedHash: PLAIN_HASH },
  {
    title: "nested and non-ASCII names",
    files: {
      // The first name is in NFD. The next two sort differently by code point and by UTF-16 code unit.
      "notes/re\u0301fe\u0301rences/日本語.md": "\uFEFFFirst\r\nSecond\r\n",
      "notes/\uFF5E.md": "Tilde\n",
      "notes/\u{1F600}.md": "Emoji\n",
      "notes/a/b/data.bin": Buffer.from([0, 255, 128]),
      "notes/a-b.md": "",
      "notes/Z.md": "Upper case\n",
    },
    expectedHash: "sha256:8e59e7ac030ac0cb840e0af63d39d04cfd0ff7be8e8c4743db0aa7a4848e5322",
  },
  {
    title: ".git and a real .DS_Store, which are excluded",
    files: {
      "notes/.git/HEAD": "ref: refs/heads/main\n",
      "notes/.DS_Store": FINDER_BYTES,
      "notes/a/.DS_Store": FINDER_BYTES,
    },
    expectedHash: PLAIN_HASH,
  },
  {
    title: "a fake .DS_Store",
    files: { "notes/.DS_Store": "echo text\n" },
    expectedHash: "sha256:6986b7c4c3e356639e9a8cb6f8a8a4266eacb2a5f98f6e956cfd28859903480e",
  },
  {
    title: "symlinks inside the skill",
    files: { "notes/docs/guide.md": "Guide\n" },
    symlinks: { "notes/guide.md": "docs/guide.md", "notes/manual": "docs" },
    expectedHash: "sha256:ffb0b0d0c107bf0885dd72efe203299564eff980ac194a22f8e012b504a8fc17",
  },
  {
    title: "a symlink to a file outside the skill",
    files: { "outside/guide.md": "Guide\n" },
    symlinks: { "notes/guide.md": "../outside/guide.md" },
    expectedHash: "sha256:10d3007dbe5ae02f999d5918f4d57ca4fa4e58cf31482f1a5c6328eaea570128",
  },
  {
    title: "a symlink to a directory outside the skill",
    files: { "outside/guide.md": "Guide\n", "outside/nested/more.md": "More\n" },
    symlinks: { "notes/docs": "../outside" },
    expectedHash: "sha256:9855a6f253ee5c485b1b831258eea63dbbb845f4866f8614c564e2fca1ef0c71",
  },
])("hashes $title", async ({ files = {}, symlinks = {}, expectedHash }) => {
  const sandbox = createSandbox();
  sandbox.write({ "notes/SKILL.md": SKILL_TEXT, ...files });
  for (const [path, target] of Object.entries(symlinks)) symlinkSync(target, sandbox.path(path));
  expect(await listHashes(sandbox, "notes")).toEqual([{ kind: "skill", hash: expectedHash }]);
});

it("hashes a loose command", async () => {
  const sandbox = createSandbox();
  sandbox.write({ "~/.claude/commands/notes.md": SKILL_TEXT });
  expect(await listHashes(sandbox)).toEqual([
    { kind: "command", hash: "sha256:cc518e0c76dc283939d14dc11b33e6abf085925f66b3682c4f52f1c660685f85" },
  ]);
});

it("hashes a plugin unit without its skills and commands", async () => {
  const sandbox = createSandbox();
  const plugins = { "tools@market": [{ installPath: sandbox.path("~/plugin") }] };
  sandbox.write({
    "~/.claude/plugins/installed_plugins.json": JSON.stringify({ version: 2, plugins }),
    "~/plugin/.claude-plugin/plugin.json": '{ "name": "tools" }\n',
    "~/plugin/hooks/hooks.json": '{ "hooks": {} }\n',
    "~/plugin/commands/summarise.md": "Summarise the notes.\n",
    "~/plugin/skills/notes/SKILL.md": SKILL_TEXT,
  });
  const hashes = await listHashes(sandbox);
  expect(hashes).toContainEqual({
    kind: "plugin",
    hash: "sha256:5b0f1db409bde660ee0c1cfa396801b8023ac556a3dcbf57689a924b234ded87",
  });
  expect(hashes).toContainEqual({ kind: "skill", hash: PLAIN_HASH });
});
