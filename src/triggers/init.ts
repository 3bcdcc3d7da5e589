import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { getErrorCode, SkilltrustError } from "../util/errors.ts";
import { formatEscapedJson } from "../util/escape.ts";
import { maskSecrets } from "../util/mask.ts";
import { discoverSkills } from "../discovery/discover.ts";
import type { Environment } from "../storage/environment.ts";
import { isInside, getRelativePath } from "../storage/paths.ts";
import { splitClauses } from "../search/profile.ts";
import { isTopical } from "../search/rank.ts";
import { extractTerms } from "../search/terms.ts";
import { FixtureLoader, findEnclosingSkill, type SkillUnderTest } from "./fixtures.ts";
import { SUITE_FILE } from "./suite.ts";

export interface InitializedSuite {
  readonly skill: string;
  readonly file: string;
  /** False when it had a suite already. */
  readonly created: boolean;
}

/** Writes `<directory>/<skill>/skillcheck.yaml` for each skill that has no suite. */
export async function initSuites(
  environment: Environment,
  paths: readonly string[],
  directory: string,
): Promise<InitializedSuite[]> {
  const root = resolve(environment.cwd, directory);
  const loader = new FixtureLoader(environment);
  const named = paths.length > 0 ? await discoverSkills(environment, paths) : await loader.listProjectSkills();
  const locations = (named.length > 0 ? named : await loader.listInstalledSkills()).filter(
    ({ kind }) => kind !== "plugin",
  );
  if (locations.length === 0) {
    throw new SkilltrustError("no-skills", "no skill found here or in any agent's directories", {
      hint: "Name a directory that holds a SKILL.md, or any directory above one.",
    });
  }
  const skills = locations.map((location) => loader.readSkill(location));

  const isRootUnsearched = !isInside(root, environment.cwd) || isInside(environment.home, environment.cwd);
  const suiteFixtures = [
    ...(await loader.loadValidSuites(environment.cwd)),
    ...(isRootUnsearched ? await loader.loadValidSuites(root) : []),
  ];
  const existing = new Map(suiteFixtures.map(({ skill, suite }) => [skill.location.realPath, suite.file]));
  const usedPaths = new Set(suiteFixtures.map(({ suite }) => suite.file.toLowerCase()));
  return skills.map((skill) => {
    const existingFile = existing.get(skill.location.realPath);
    const file = existingFile ?? reserveSuitePath(skill.name, root, usedPaths);
    return {
      skill: skill.name,
      file: getRelativePath(environment.cwd, file),
      created: !existingFile && createSuiteFile(file, skill),
    };
  });
}

/** Two skills may share a name, and some file systems are case-insensitive. */
function reserveSuitePath(name: string, root: string, usedPaths: Set<string>): string {
  const stem = name.replace(/[^\p{L}\p{N}_-]+/gu, "-");
  for (let suffix = 1; ; suffix++) {
    const file = join(root, suffix === 1 ? stem : `${stem}-${suffix}`, SUITE_FILE);
    if (!usedPaths.has(file.toLowerCase())) {
      usedPaths.add(file.toLowerCase());
      return file;
    }
  }
}

function createSuiteFile(file: string, skill: SkillUnderTest): boolean {
  const enclosing = findEnclosingSkill(dirname(file));
  if (enclosing !== undefined) {
    throw new SkilltrustError("suite-in-skill", `a suite there would change the hash of the skill at ${enclosing}`, {
      hint: "Choose a directory outside it, such as: --dir ../skillcheck",
    });
  }
  mkdirSync(dirname(file), { recursive: true });
  try {
    writeFileSync(file, renderSuiteTemplate(skill, dirname(file)), { flag: "wx" });
    return true;
  } catch (error) {
    if (getErrorCode(error) === "EEXIST") return false;
    throw error;
  }
}

function renderSuiteTemplate(
  { name, description, location, modelInvocable }: SkillUnderTest,
  directory: string,
): string {
  const included = maskSecrets(splitClauses(description).included.join("\n"));
  const quoted = [...included.matchAll(/["“]([^"“”\n]{1,120})["”]/g)]
    .map(([, phrase = ""]) => phrase.trim().replace(/[,.]$/, ""))
    .filter((phrase) => /^\p{L}\S{0,40} /u.test(phrase) && extractTerms(phrase).some(isTopical));
  const prompts = quoted.length > 0 ? quoted.slice(0, 3) : [included.split("\n", 1)[0]?.trim().slice(0, 200) || name];
  // JSON's strings are YAML's too.
  const renderTrigger = (prompt: string, expect: string): string =>
    `  - { prompt: ${formatEscapedJson(prompt)}, expect: ${expect} }`;
  return [
    `skill: ${formatEscapedJson(name)}`,
    `path: ${formatEscapedJson(getRelativePath(directory, location.discoveredPaths[0].path))}`,
    "triggers:",
    "  # These come from the description, so they prove little. Replace them with what people really type.",
    ...prompts.map((prompt) => renderTrigger(prompt, modelInvocable ? "load" : "skip")),
    "  # Add near misses: prompts that share words with the skill, but need something else.",
    renderTrigger("write me a haiku about the ocean", "skip"),
    "",
    "# Skills that compete for the same prompts: a path, a name, or a name with a description.",
    "# decoys:",
    '#   - { name: other-skill, description: "What it does, and when to use it." }',
    "",
    "# What a first reply must do once the skill is loaded. These need a model: --llm <provider>.",
    "# behavior:",
    '#   - { prompt: "a request", tools: [Bash], contains: ["required text"] }',
    "",
  ].join("\n");
}
