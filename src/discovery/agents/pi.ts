/** pi. Its settings name skill paths and packages. A package's path does not depend on its version. */
import { globSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import * as z from "zod/mini";
import type { Scope } from "../../skill/location.ts";
import { isSkillFileName } from "../../skill/skill-file.ts";
import { DISK } from "../../storage/disk-tree.ts";
import type { Environment } from "../../storage/environment.ts";
import type { Agent, AgentContext, ConfiguredRoot } from "../agent.ts";
import { existsOnDisk, listSubdirectories } from "../disk-paths.ts";
import { expandPathTemplate, expandTilde } from "../path-templates.ts";
import { readSettingsFile, tryListRoots } from "../settings-file.ts";

export const PI: Agent = {
  id: "pi",
  project: [".agents/skills", ".pi/skills"],
  user: ["~/.agents/skills", "$PI_CODING_AGENT_DIR/skills"],
  loose: {
    ".agents/skills": "nested",
    "~/.agents/skills": "nested",
    ".pi/skills": "top",
    "$PI_CODING_AGENT_DIR/skills": "top",
  },
  searchesAllAncestors: "outside-repository",
  projectSettings: [".pi"],
  listRoots,
};

const pathsSchema = z.optional(z.array(z.string()));
const settingsSchema = z.object({
  // pi migrates the older form `{customDirectories}` when it reads the file.
  skills: z.union([pathsSchema, z.object({ customDirectories: pathsSchema })]),
  packages: z.optional(z.array(z.union([z.string(), z.object({ source: z.string() })]))),
});
const packageSchema = z.object({ pi: z.optional(z.object({ skills: pathsSchema })) });

/** Such an entry enables or disables skills that other entries name. */
const FILTER_ENTRY = /^[!+-]/;
const GIT_SOURCE = /^(?:git|https?|ssh):/i;

function listRoots({ environment }: AgentContext): ConfiguredRoot[] {
  return [
    ...listSettingsRoots(environment, expandPathTemplate("$PI_CODING_AGENT_DIR", environment), "user"),
    ...listSettingsRoots(environment, join(environment.cwd, ".pi"), "project"),
  ];
}

function listSettingsRoots(environment: Environment, baseDirectory: string, scope: Scope): ConfiguredRoot[] {
  const file = join(baseDirectory, "settings.json");
  const resolveEntry = (entry: string): string =>
    entry.startsWith("file:") ? fileURLToPath(entry) : resolve(baseDirectory, expandTilde(entry, environment));
  const listPackageDirectories = (source: string): string[] => {
    if (source.startsWith("npm:")) return [findNpmPackage(baseDirectory, source, scope)];
    return GIT_SOURCE.test(source) ? listGitCheckouts(baseDirectory, source) : [resolveEntry(source)];
  };
  return tryListRoots(file, scope, () => {
    const { skills = [], packages = [] } = readSettingsFile(file, settingsSchema) ?? {};
    const entries = Array.isArray(skills) ? skills : (skills.customDirectories ?? []);
    const sources = packages.map((entry) => (typeof entry === "string" ? entry : entry.source).trim());
    return [
      ...entries.flatMap((entry) => (FILTER_ENTRY.test(entry) ? [] : createRoot(resolveEntry(entry.trim()), scope))),
      ...[...new Set(sources.flatMap(listPackageDirectories))].flatMap((path) => listPackageRoots(path, scope)),
    ];
  });
}

/** For a user's package that is not in its own directory, pi falls back to npm's global directory. */
function findNpmPackage(baseDirectory: string, source: string, scope: Scope): string {
  const name = /^@?[^@]*/.exec(source.slice("npm:".length).trim())?.[0] ?? "";
  const managedPath = join(baseDirectory, "npm", "node_modules", name);
  if (scope !== "user" || existsOnDisk(managedPath)) return managedPath;
  return join(dirname(process.execPath), process.platform === "win32" ? "." : "../lib", "node_modules", name);
}

/**
 * pi clones into `git/<host>/<owner>/<repository>`, or deeper for a subgroup. Listing those directories covers every
 * URL shorthand that it accepts, and `pi remove` deletes a checkout.
 */
function listGitCheckouts(baseDirectory: string, source: string): string[] {
  const listWithSubgroups = (directory: string): string[] => [
    directory,
    ...listSubdirectories(directory)
      .filter((path) => source.includes(`${basename(directory)}/${basename(path)}`))
      .filter((path) => DISK.getKind(path) === "directory")
      .flatMap(listWithSubgroups),
  ];
  return listSubdirectories(join(baseDirectory, "git"))
    .flatMap(listSubdirectories)
    .flatMap(listSubdirectories)
    .flatMap(listWithSubgroups);
}

function listPackageRoots(directory: string, scope: Scope): ConfiguredRoot[] {
  const file = join(directory, "package.json");
  return tryListRoots(file, scope, () =>
    ["skills", ...(readSettingsFile(file, packageSchema)?.pi?.skills ?? [])]
      .filter((entry) => !FILTER_ENTRY.test(entry))
      .flatMap((entry) => (/[*?]/.test(entry) ? globSync(entry, { cwd: directory }) : entry))
      .map((path) => createRoot(resolve(directory, path), scope)),
  );
}

function createRoot(path: string, scope: Scope): ConfiguredRoot {
  return { path: isSkillFileName(basename(path)) ? dirname(path) : path, scope, loose: "top" };
}
