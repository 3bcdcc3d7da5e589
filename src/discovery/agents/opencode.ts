/** opencode 1 and 2, which share a command name and directories. Version 2 adds loose files and all ancestors. */
import { join, resolve } from "node:path";
import * as z from "zod/mini";
import type { Scope } from "../../skill/location.ts";
import type { Environment } from "../../storage/environment.ts";
import type { Agent, AgentContext, ConfiguredRoot } from "../agent.ts";
import { expandPathTemplate, expandTilde } from "../path-templates.ts";
import { parseJsonc, readSettingsFile, tryListRoots, validateSettings } from "../settings-file.ts";

const USER_CONFIG_DIRECTORIES = ["$XDG_CONFIG_HOME/opencode", "$OPENCODE_CONFIG_DIR", "~/.opencode"];
const SYSTEM_CONFIG_DIRECTORIES = ["etc/opencode", "Library/Application Support/opencode", "ProgramData/opencode"];
const CONFIG_NAMES = ["opencode.json", "opencode.jsonc"];

const listSkillDirectories = (directory: string): string[] => [`${directory}/skills`, `${directory}/skill`];
const project = [".agents/skills", ...listSkillDirectories(".opencode"), ".claude/skills"];
const user = [...USER_CONFIG_DIRECTORIES.flatMap(listSkillDirectories), "~/.claude/skills", "~/.agents/skills"];
const system = SYSTEM_CONFIG_DIRECTORIES.flatMap(listSkillDirectories);

export const OPENCODE: Agent = {
  id: "opencode",
  project,
  user,
  system,
  loose: Object.fromEntries([...project, ...user, ...system].map((directory) => [directory, "top"])),
  searchesAllAncestors: "always",
  projectSettings: [...CONFIG_NAMES, ".opencode"],
  listRoots,
};

const listSchema = z.optional(z.array(z.string()));
/** Version 1 has `{paths, urls}`, and version 2 one list of both. */
const configSchema = z.object({ skills: z.union([listSchema, z.object({ paths: listSchema, urls: listSchema })]) });

function listRoots({ environment, projectDirectories }: AgentContext): ConfiguredRoot[] {
  const { cwd, systemRoot, variables } = environment;
  const parseConfig = (text: string): unknown =>
    parseJsonc(text.replace(/\{env:([^{}]+)\}/g, (_, name: string) => variables[name] ?? ""));
  const readFiles = (scope: Scope, files: readonly string[]): ConfiguredRoot[] =>
    [...new Set(files)].flatMap((file) =>
      tryListRoots(file, scope, () =>
        getConfiguredRoots(environment, scope, readSettingsFile(file, configSchema, parseConfig)),
      ),
    );
  const listConfigFiles = (directory: string): string[] => CONFIG_NAMES.map((name) => join(directory, name));
  const { OPENCODE_CONFIG: explicitFile, OPENCODE_CONFIG_CONTENT: inlineConfig } = variables;
  // Version 1 loads this directory in addition to the others, so the guard runs even if it differs from the pinned one.
  const sessionDirectories = [environment.unpinnedVariables?.["OPENCODE_CONFIG_DIR"]].flatMap((directory) =>
    directory ? resolve(cwd, directory) : [],
  );

  return [
    ...sessionDirectories
      .flatMap(listSkillDirectories)
      .map((path): ConfiguredRoot => ({ path: resolve(path), scope: "user", loose: "top" })),
    ...readFiles(
      "system",
      SYSTEM_CONFIG_DIRECTORIES.flatMap((directory) => listConfigFiles(join(systemRoot, directory))),
    ),
    ...readFiles("user", [
      expandPathTemplate("$XDG_CONFIG_HOME/opencode/config.json", environment),
      ...USER_CONFIG_DIRECTORIES.flatMap((template) => listConfigFiles(expandPathTemplate(template, environment))),
      ...sessionDirectories.flatMap(listConfigFiles),
      ...(explicitFile ? [resolve(cwd, explicitFile)] : []),
    ]),
    ...readFiles(
      "project",
      projectDirectories.flatMap((directory) => [directory, join(directory, ".opencode")]).flatMap(listConfigFiles),
    ),
    ...tryListRoots(join(cwd, "$OPENCODE_CONFIG_CONTENT"), "user", () =>
      getConfiguredRoots(environment, "user", validateSettings(parseConfig(inlineConfig ?? ""), configSchema)),
    ),
  ];
}

function getConfiguredRoots(
  environment: Environment,
  scope: Scope,
  { skills = [] }: z.infer<typeof configSchema> = {},
): ConfiguredRoot[] {
  const entries = Array.isArray(skills) ? skills : [...(skills.paths ?? []), ...(skills.urls ?? [])];
  return entries.map((entry) => {
    if (entry.includes("{file:")) throw new Error("an entry of skills uses {file:…}, which skilltrust does not expand");
    // opencode downloads the skills at a URL into its cache.
    return /^https?:\/\//i.test(entry)
      ? { path: expandPathTemplate("$XDG_CACHE_HOME/opencode/skills", environment), scope }
      : { path: resolve(environment.cwd, expandTilde(entry, environment)), scope, loose: "top" };
  });
}
