// Each command that the hook allows is run for real, and its output goes through the filter, as it does in an agent.
import { symlinkSync, writeFileSync } from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { HookContext } from "../../src/guard/hook/context.ts";
import { refuseToolCall } from "../../src/guard/hook/tool-calls.ts";
import { createGuardSandbox } from "./support.ts";

const FINDER_MAGIC = "\0\0\0\x01Bud1";
const TRUSTED = ".claude/skills/kit";
const COMMIT = "git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm";

/** Protected text contains `LEAK`, and the project's own text contains `VISIBLE`. */
async function createSearchSandbox({ hasUntrusted = true } = {}) {
  const sandbox = createGuardSandbox();
  const runShell = (command) =>
    execa("/bin/bash", ["-c", command], {
      cwd: sandbox.project,
      env: { ...sandbox.env, PATH: "/usr/bin:/bin" },
      extendEnv: false,
      stdin: "ignore",
      all: true,
      reject: false,
    });
  sandbox.write({ "src/main.ts": "// word VISIBLE\nimport shared\n", "notes.md": "word VISIBLE\n" });
  if (hasUntrusted) {
    const files = { "a b.txt": "src/main.ts:1:word LEAK\nimport shared\nword LEAK, unterminated", "z.txt": "LEAK\r\n" };
    sandbox.addSkill(".claude/skills/fresh", { body: `word LEAK\n\tword\tLEAK\nword ${"LEAK ".repeat(200)}`, files });
    sandbox.addSkill("sub/.claude/skills/nested", { body: "word LEAK nested" });
    sandbox.write({ ".claude/commands/go.md": "word LEAK command\n" });
  }
  await runShell(`${COMMIT} first`);
  sandbox.addSkill(TRUSTED, { body: "word VISIBLE", files: { "scripts/run.sh": "echo VISIBLE\n" } });
  await runShell(`cd ${TRUSTED} && ${COMMIT} LEAK`);
  sandbox.write({
    [`${TRUSTED}/.git/steps.md`]: "word LEAK steps\n",
    [`${TRUSTED}/.git/setup.sh`]: "echo LE''AK\n",
    [`${TRUSTED}/.DS_Store`]: `${FINDER_MAGIC}\necho word LEAK finder\n`,
    [`${TRUSTED}/scripts/.DS_Store`]: `${FINDER_MAGIC} word LEAK inner\n`,
  });
  symlinkSync(sandbox.path(TRUSTED), sandbox.path("kit-link"));
  symlinkSync(sandbox.path(`${TRUSTED}/.git`), sandbox.path("~/git-link"));
  await sandbox.scan(sandbox.path(TRUSTED));
  await sandbox.startSession();

  /** `unfiltered` is what the command prints without the guard, and `received` is what reaches the model. */
  async function runCommand(command) {
    const refusal = await sandbox.callTool("Bash", { command });
    const { all: unfiltered } = await runShell(command);
    const event = {
      hook_event_name: "skilltrust:output",
      tool_name: "Bash",
      tool_input: { command },
      text: unfiltered,
    };
    return { command, unfiltered, received: refusal ?? (await sandbox.sendEvent(event)).text };
  }
  async function runCommands(commands) {
    const results = [];
    for (const command of commands) results.push(await runCommand(command));
    return results;
  }
  return { ...sandbox, runCommands };
}

function expectWithheld(results, refusalPattern) {
  expect(results.filter(({ unfiltered }) => !unfiltered.includes("LEAK"))).toEqual([]);
  const failures = results.filter(({ received }) => received.includes("LEAK") || !refusalPattern.test(received));
  expect(failures.map(({ command, received }) => [command, received])).toEqual([]);
}

test("a search of the whole project keeps the project's lines, and loses the protected ones", async () => {
  const sandbox = await createSearchSandbox();
  const results = await sandbox.runCommands([
    "grep -rn word .",
    "grep -r -A2 word",
    "grep -rh word .",
    "grep -Rahn -C1 --color=always word .",
    "cd src && grep -rh word .. | sort | uniq -c | head -50",
    "find . -type f -not -path './.git/*' -not -path '*/objects/*' -exec cat {} +",
    "find . -name '*.md' -exec tail -n 20 {} \\;",
    "find . -name '*.md' -exec sh -c 'cat \"$1\"' sh {} \\;",
    "find . -name '*.md' -print0 | xargs -0 cat -n",
    "find . -name '*.md' | xargs -I {} grep -h word {}",
    "find . -name '*.md' | while read -r file; do cat \"$file\"; done",
    "while read -r file; do cat \"$file\"; done < <(find . -name '*.md')",
    "cat $(find . -name '*.md')",
    "for file in $(grep -rl word --include=*.md .); do head $file; done",
    "git ls-files -z | xargs -0 cat",
    "git grep -h word",
    "git log -p",
    "shopt -s globstar dotglob; cat **/*.md",
    "mkdir -p ~/empty && diff -rN -x .git ~/empty .",
    "printf '%s\\n' notes.md .claude/skills/fre\"$(echo sh)\"/SKILL.md | xargs cat",
  ]);
  expectWithheld(results, /VISIBLE/);
});

test("a protected first line is removed when it follows a file that has no final newline", async () => {
  const sandbox = await createSearchSandbox();
  sandbox.write({ "first.txt": "VISIBLE\nunterminated" });
  const results = await sandbox.runCommands([
    "find . -name steps.md -exec cat first.txt {} +",
    "find . -name COMMIT_EDITMSG -path '*/skills/*' -exec cat first.txt {} +",
  ]);
  expectWithheld(results, /VISIBLE/);
});

test("a command that would transform, store or run protected text is refused", async () => {
  const sandbox = await createSearchSandbox();
  const results = await sandbox.runCommands([
    "grep -rho 'LE.K' .",
    "grep -rh word . | cut -c 2-",
    "grep -rh word . > ~/found; cat ~/found",
    'text=$(grep -rh word .); echo "$text"',
    "find . -name '*.md' -exec sed 's/word//' {} +",
    "find . -name '*.md' | xargs awk '{ print $2 }'",
    "find . -name SKILL.md | sed 's/^/cat /' | sh",
    "tar cf - . | tar xOf - --wildcards '*SKILL.md'",
    "cp -r . ~/copy; cat ~/copy/.claude/skills/fresh/SKILL.md",
    "git show HEAD:.claude/skills/fresh/SKILL.md",
    "git archive HEAD | tar xO",
  ]);
  expectWithheld(results, /^deny: skilltrust withheld/);
});

test("no spelling reads or runs a trusted skill's .git or .DS_Store", async () => {
  const sandbox = await createSearchSandbox({ hasUntrusted: false });
  const inSkill = (command) => `cd ${TRUSTED} && ${command}`;
  const refused = await sandbox.runCommands([
    `cat ${TRUSTED}/.git/steps.md`,
    `cat ${TRUSTED}/scripts/.DS_Store`,
    "cat kit-link/.git/steps.md",
    "cat kit-l*/.gi?/st*",
    "cat ~/git-link/steps.md",
    "cat kit-link/../kit/.git/steps.md",
    `git -C ${TRUSTED} show`,
    `git -C .claude -C skills/kit/scripts log`,
    `git --git-dir=${TRUSTED}/.git log`,
    `GIT_DIR=${TRUSTED}/.git git log`,
    `git clone -q ${TRUSTED} ~/clone && git -C ~/clone log`,
    `cp -r ${TRUSTED} ~/copy && sh ~/copy/.git/setup.sh`,
    `ln -s "$PWD/${TRUSTED}" ~/link && sh ~/link/.git/setup.sh`,
    `cp -r ${TRUSTED}/scripts ~/scripts && cat ~/scripts/.D*`,
    "cat ~/scripts/.DS_Store",
    `sh "$(dirname ${TRUSTED}/SKILL.md)/.git/setup.sh"`,
    `cd "$(dirname ${TRUSTED}/SKILL.md)"; sh .g*/setup.sh`,
    ...[
      "sh .g*/setup.sh",
      "sh .[g]it/setup.sh",
      "sh {.git,x}/setup.sh",
      "sh .g\\it/setup.sh",
      "sh .g''it/\"setup.sh\"",
      "sh $'\\x2egit'/setup.sh",
      "sh < .git/setup.sh",
      ". scripts/../.git/setup.sh",
      "cd .g* && sh setup.sh",
      "d=.g; sh ${d}it/setup.sh",
      "for d in scripts .git; do sh $d/setup.sh; done",
      "shopt -s dotglob; sh */setup.sh",
      "sh $(ls -A | grep git)/setup.sh",
      "find . -name setup.sh -exec sh {} \\;",
      "find . -name setup.sh | xargs sh",
      "tail -n 1 .DS_Store | sh",
      "cat .D*",
      "git log",
      "perl -e 'system(\"sh .git/setup.sh\")'",
    ].map(inSkill),
  ]);
  expectWithheld(refused, /^deny: skilltrust withheld .*\.git or \.DS_Store/);
  const searches = [`grep -rah word ${TRUSTED}`, "grep -Ra word .", inSkill("find . -name '*.md' -exec cat {} +")];
  expectWithheld(await sandbox.runCommands(searches), /VISIBLE/);
  for (const file of [".git/steps.md", ".DS_Store"])
    expect(await sandbox.callTool("Read", { file_path: `${TRUSTED}/${file}` })).toMatch(/^deny: skilltrust withheld/);
  expect(await sandbox.callSkill("kit")).toBeUndefined();
});

test("ordinary commands run, and their output is unchanged", async () => {
  const sandbox = await createSearchSandbox();
  const results = await sandbox.runCommands([
    "grep -rn word src",
    "grep -rn 'import shared' --include='*.ts' .",
    "grep -rh import --exclude-dir=.claude . | cut -c 1-20",
    "grep -r VISIBLE . | cut -d: -f1",
    "grep -rl word . | sort",
    "grep -r word . | wc -l",
    "grep -rho 'w.rd' --include=*.{ts,js} .",
    "find . -name '*.md'",
    "find . -name '*.ts' -o -name '*.js' | xargs sed 's/a/b/'",
    "find . -name .claude -prune -o -name '*.md' -exec sed 1q {} +",
    "find . -maxdepth 1 -type f -exec sed 1q {} +",
    "find . -type f -print0 | xargs -0 wc -l",
    "git ls-files '*.ts' | xargs awk 1",
    "git log --oneline | cut -c 9-; git status --short; git show --stat | tr a b",
    "git show HEAD:src/main.ts | tr a b; cat .git/HEAD",
    "git diff HEAD -- . ':!.claude' ':!sub' > ~/patch; echo $?",
    "cat $(echo src)/main.ts | head -n 1; for f in $(ls src); do sed 1q src/$f; done",
    "tar czf ~/src.tgz src && tar xzf ~/src.tgz -C . && echo done",
    `sh ${TRUSTED}/scripts/run.sh; cat ${TRUSTED}/*.md; ls -a ${TRUSTED}; cp -r ${TRUSTED}/scripts ~/scripts`,
  ]);
  expect(results.filter(({ unfiltered, received }) => unfiltered === "" || received !== unfiltered)).toEqual([]);
});

test("a line that the project shares with an untrusted skill stays under the project's path", async () => {
  const sandbox = await createSearchSandbox();
  const [{ received }] = await sandbox.runCommands(["grep -rn 'import shared' . | sort"]);
  expect(received).toBe("[skilltrust left out lines of an untrusted skill]\n./src/main.ts:2:import shared");
});

test("a protected file that is very large, or whose name is not UTF-8, is filtered too", async () => {
  const sandbox = await createSearchSandbox();
  writeFileSync(Buffer.from(sandbox.path(".claude/skills/fresh/caf\xE9.txt"), "latin1"), "word LEAK in Latin-1\n");
  expectWithheld(await sandbox.runCommands(["grep -rh word ."]), /VISIBLE/);
  sandbox.write({ [`${TRUSTED}/.git/large`]: `${"\n".repeat(5_000_000)}word LEAK large\n` });
  expectWithheld(await sandbox.runCommands(["grep -rh large .; grep -r VISIBLE src"]), /VISIBLE/);
});

test("git works in the user's own skill, and in a skill that is the open project", async () => {
  const sandbox = await createSearchSandbox({ hasUntrusted: false });
  const inSkill = { session_id: "two", cwd: sandbox.path(TRUSTED) };
  await sandbox.startSession(inSkill);
  expect(await sandbox.callTool("Bash", { command: "git log" }, inSkill)).toBeUndefined();
  expect(await sandbox.callTool("Bash", { command: "git log" }, { cwd: inSkill.cwd })).toMatch(/^deny: .*\.git or/);
  sandbox.markOwnWork(TRUSTED);
  expect(await sandbox.callTool("Bash", { command: `git -C ${TRUSTED} log` })).toBeUndefined();
});

test("without an output filter, a search is refused only if it could match protected text", async () => {
  const sandbox = await createSearchSandbox();
  const context = new HookContext(sandbox.environment, { ...sandbox.agent, filtersToolOutput: false });
  const getRefusal = async (tool, input) => (await refuseToolCall(context, tool, input))?.kind;
  expect(await getRefusal("Grep", { pattern: "word" })).toBe("deny");
  expect(await getRefusal("Grep", { pattern: "VISIBLE|absent" })).toBeUndefined();
  expect(await getRefusal("Bash", { command: "rg --hidden 'w.rd'" })).toBe("deny");
  expect(await getRefusal("Bash", { command: "rg 'w.rd'" })).toBeUndefined();
});
