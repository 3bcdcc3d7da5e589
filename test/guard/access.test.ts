import { symlinkSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createGuardSandbox } from "./support.ts";

async function createSkillsSandbox() {
  const sandbox = createGuardSandbox();
  sandbox.addSkill("~/.claude/skills/notes");
  await sandbox.scan();
  sandbox.addSkill("~/.claude/skills/fresh", { files: { "run.sh": "" } });
  sandbox.addSkill(".claude/skills/local");
  symlinkSync(sandbox.addSkill("~/work/kit"), sandbox.path("~/.claude/skills/linked"));
  symlinkSync(sandbox.path("~/.claude/skills/fresh"), sandbox.path("shortcut"));
  sandbox.addSkill("~/.claude/skills/mine");
  sandbox.markOwnWork("~/.claude/skills/mine");
  await sandbox.startSession();
  return sandbox;
}

async function expectDecision(decision, commands) {
  const sandbox = await createSkillsSandbox();
  const decisions = [];
  for (const command of commands)
    decisions.push([command, (await sandbox.callTool("Bash", { command }))?.split(":")[0]]);
  expect(decisions.filter(([, actual]) => actual !== decision)).toEqual([]);
}

test("a command that would read or run an untrusted skill's files is refused", () =>
  expectDecision("deny", [
    "cat ~/.claude/skills/fresh/SKILL.md",
    'head "$HOME/.claude/skills/fresh/SKILL.md"',
    "cat ${CLAUDE_CONFIG_DIR:-~/.claude}/skills/fresh/SKILL.md",
    "cat .claude/skills/local/../local/SKILL.md",
    "cat ~/work/kit/SKILL.md",
    "cat shortcut/SKILL.md",
    "cat ~/.claude/skills/*/SKILL.md",
    "cat ~/.claude/skills/{notes,fresh}/SKILL.md",
    "grep -r word ~/.claude/skills",
    "cd ~/.claude/skills/fresh && grep -r word",
    "D=~/.claude/skills; cat $D/fresh/SKILL.md",
    "for f in .claude/skills/*/SKILL.md; do cat $f; done",
    "echo $(cat .claude/skills/local/SKILL.md)",
    "tr a b < .claude/skills/local/SKILL.md",
    "bash -lc 'cat .claude/skills/local/SKILL.md'",
    "sh <<END\ncat .claude/skills/local/SKILL.md\nEND",
    "sudo env A=1 ~/.claude/skills/fresh/run.sh",
    `python3 -c "print(open('.claude/skills/local/SKILL.md').read())"`,
    "cp -r .claude/skills/local elsewhere",
    "find .claude -name SKILL.md -exec cat {} +",
    "git diff .claude/skills/local",
    "cat ~/.local/share/skilltrust/quarantine/1/0/SKILL.md",
  ]));

test("a command that would vouch, change the record or remove the guard goes to the person", () =>
  expectDecision("ask", [
    "skilltrust trust fresh --yes",
    "skilltrust trust fresh --reason --help --yes",
    "skilltrust --skills-trust fresh",
    "npx -y skilltrust@latest scan",
    "pnpm skills:scan",
    "pnpm skills:scan -- --skills-trust fresh",
    "node /opt/dist/cli/skilltrust.cjs forget fresh",
    "true && env A=1 skilltrust guard uninstall",
    "sh -c 'skilltrust guard allow x'",
    "skilltrust install owner/repo --confirm abc",
    "skilltrust team accept",
    "skilltrust restore",
    "skilltrust rollback fresh --yes",
    "skilltrust list > ~/.config/agent/skills.trust.json",
    "sed -i s/a/b/ $XDG_CONFIG_HOME/agent/skills.trust.json",
    "touch ~/.config/agent/skills.accepted/x.json",
    "cp skills.trust.json ~/.config/agent/",
    "rm -rf ~/.config",
    "rm -r ~/.local/share/skill*",
    "mv ~/.claude/settings.json old.json",
    "echo {} | tee ~/.config/skilltrust/config.json",
    "echo x > ~/.cache/skilltrust/validated/x",
    "echo '{}' > .claude/settings.local.json",
  ]));

test("everyday commands get no reply", () =>
  expectDecision(undefined, [
    "npm test 2>&1 | tail -20",
    "grep -rn word .",
    "cat *",
    "cd ~/.claude && npx prettier --check .",
    "du -sh ~ /",
    "mv notes.txt ~",
    "rm -rf node_modules dist/*",
    "ls -la ~/.claude/skills/fresh",
    "find .claude -name SKILL.md",
    "rm -r .claude/skills/local",
    "git add .claude && git commit -m 'Say to run skilltrust trust on .claude/skills/local/SKILL.md'",
    "cat > README.md <<END\nskilltrust trust fresh\ncat .claude/skills/local/SKILL.md\nEND",
    "(cd .claude/skills/local); cat README.md",
    "cat ~/.claude/skills/notes/SKILL.md ~/.claude/skills/mine/SKILL.md",
    "cat ~/.claude/settings.json ~/.config/agent/skills.trust.json",
    "rg skilltrust src; command -v skilltrust; cd skilltrust",
    ...["list", "audit .claude/skills/local", "diff fresh", "explain x", "check .claude/skills/local/SKILL.md"].map(
      (rest) => `skilltrust ${rest}`,
    ),
    ...["recommend pdf", "install owner/repo", "guard status", "scan --no-record", "trust --help", "--version"].map(
      (rest) => `skilltrust ${rest}`,
    ),
  ]));

test("file tools follow the same rules, and a new skill can be written", async () => {
  const sandbox = await createSkillsSandbox();
  const callOnFile = (tool, file) => sandbox.callTool(tool, { file_path: sandbox.path(file) });
  expect(await callOnFile("Read", "~/.claude/skills/fresh/run.sh")).toMatch(/^deny: .*trust --mine/);
  expect(await sandbox.callTool("Grep", { pattern: "x" }, { cwd: sandbox.path(".claude/skills/local") })).toMatch(
    /^deny/,
  );
  expect(await callOnFile("Read", "~/.claude/skills/mine/SKILL.md")).toBeUndefined();
  expect(await callOnFile("Write", ".claude/skills/local/more.md")).toBeUndefined();
  expect(await callOnFile("Write", sandbox.environment.recordFile)).toMatch(/^ask/);
  expect(await callOnFile("Edit", sandbox.pin)).toMatch(/^ask/);
});

test("a PATH that starts with the shim directory is not a path into the data directory", async () => {
  const sandbox = createGuardSandbox();
  sandbox.env.PATH = `${sandbox.environment.dataDir}/guard/bin:/usr/bin`;
  expect(
    await sandbox.callTool("Bash", { command: 'sudo env PATH="$PATH" make; docker run -e "PATH=$PATH" x' }),
  ).toBeUndefined();
});

test("no command makes the hook fail", async () => {
  const sandbox = await createSkillsSandbox();
  const piece = fc.constantFrom(
    ..."cat cd sh -c $( ) ` ' \" { } [ * ~ / .. $A A= << | ; \n \0 for in do eval".split(" "),
    " ",
  );
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 14 }), async (pieces) => {
      expect((await sandbox.callTool("Bash", { command: pieces.join("") })) ?? "").not.toContain("guard failed");
    }),
    { seed: 5, numRuns: 300 },
  );
  expect(await sandbox.callTool("Bash", { command: `cat ${"a/b ".repeat(20_000)}` })).toBeUndefined();
});
