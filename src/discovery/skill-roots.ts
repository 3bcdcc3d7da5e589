/** Turns the table of agents into the skill directories that exist on this machine. */
import { statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { listProjectTree } from "../skill/file-tree.ts";
import { encodeDiskPath } from "../storage/disk-path.ts";
import { DISK } from "../storage/disk-tree.ts";
import type { Environment } from "../storage/environment.ts";
import { isInside, listAncestors, tryResolveRealPath } from "../storage/paths.ts";
import { getErrorCode } from "../util/errors.ts";
import { ignoreErrors } from "../util/ignore-errors.ts";
import { compareCodePoints } from "../util/text.ts";
import { createContextFactory, listHomePaths, loadAgents } from "./agent-context.ts";
import type { Agent, AgentContext, ConfiguredRoot } from "./agent.ts";
import { listMatchingPaths } from "./disk-paths.ts";
import { combineDepths, type LooseDepth } from "./find-skills.ts";
import { expandPathTemplate } from "./path-templates.ts";

/** Its `loose` covers every depth at which one of `agents` loads loose Markdown files. */
export interface SkillRoot extends ConfiguredRoot {
  readonly agents: string[];
  readonly looseByAgent: Map<string, LooseDepth | undefined>;
}

export interface RootOptions {
  /** The ids of the agents to search. All by default. */
  readonly agents?: readonly string[];
  /** False omits skill directories in subdirectories of the project, which take a walk of the whole project to find. */
  readonly nested?: boolean;
}

export async function listSkillRoots(environment: Environment, options: RootOptions = {}): Promise<SkillRoot[]> {
  return collectSkillRoots(await loadAgents(options.agents), createContextFactory(environment), options);
}

export function collectSkillRoots(
  agents: readonly Agent[],
  getContext: (agent: Agent) => AgentContext,
  { nested = true }: Pick<RootOptions, "nested">,
): SkillRoot[] {
  if (!agents[0]) return [];
  const { environment, repository } = getContext(agents[0]);
  const roots = new Map<string, SkillRoot>();
  const addRoot = ({ id }: Agent, root: ConfiguredRoot): void => {
    const known: SkillRoot = roots.get(root.path) ?? { ...root, agents: [], looseByAgent: new Map() };
    if (!known.looseByAgent.has(id)) known.agents.push(id);
    known.looseByAgent.set(id, combineDepths(known.looseByAgent.get(id), root.loose));
    roots.set(root.path, { ...known, loose: combineDepths(known.loose, root.loose) });
  };
  const addTemplates = (
    agent: Agent,
    scope: "system" | "user" | "project",
    expand: (template: string) => string,
  ): void => {
    for (const template of agent[scope] ?? [])
      addRoot(agent, { path: expand(template), scope, loose: agent.loose?.[template] });
  };

  for (const agent of agents) addTemplates(agent, "system", (path) => join(environment.systemRoot, path));
  for (const agent of agents) addTemplates(agent, "user", (template) => expandPathTemplate(template, environment));
  for (const directory of listAncestors(environment.cwd)) {
    for (const agent of agents)
      if (getContext(agent).projectDirectories.includes(directory))
        addTemplates(agent, "project", (path) => join(directory, path));
  }
  for (const agent of agents) for (const root of agent.listRoots?.(getContext(agent)) ?? []) addRoot(agent, root);
  if (nested)
    for (const { agent, path } of findNestedRoots(environment, repository, agents))
      addRoot(agent, { path, scope: "nested" });
  return [...roots.values()].flatMap((root) => (root.unreadReason ? root : listExistingRoots(environment, root)));
}

function findNestedRoots(
  environment: Environment,
  repository: string | undefined,
  agents: readonly Agent[],
): { agent: Agent; path: string }[] {
  // The home directory is not a project, even as a dotfiles repository, and walking it would take minutes.
  const homes = listHomePaths(environment);
  const projectRoot = [repository ?? environment.cwd, environment.cwd].find(
    (directory) => !homes.some((home) => isInside(home, directory)),
  );
  const templates = agents.flatMap((agent) => (agent.nested ?? []).map((template) => ({ agent, template })));
  if (projectRoot === undefined || templates.length === 0) return [];

  // The walk does not follow links and `.claude` may be one, so it matches that name and not `skills`.
  const parentNames = new Set(templates.map(({ template }) => dirname(template)));
  return listMatchingPaths(projectRoot)
    .flatMap((directory) => listProjectTree(DISK, directory))
    .flatMap(({ name, path }) => (parentNames.has(name) ? path : []))
    .sort(compareCodePoints)
    .flatMap((parent) =>
      templates
        .filter(({ template }) => dirname(template) === basename(parent))
        .map(({ agent, template }) => ({ agent, path: join(parent, basename(template)) })),
    );
}

function listExistingRoots({ home }: Environment, root: SkillRoot): SkillRoot[] {
  return listMatchingPaths(root.path).flatMap((candidate) => {
    const path = findExistingPrefix(candidate);
    // The user cannot change the permissions of a system directory, or of an ancestor of the home directory.
    const isOwnedByOthers = path !== candidate && (root.scope === "system" || isInside(home, path ?? ""));
    return path === undefined || isOwnedByOthers ? [] : { ...root, path };
  });
}

/** `directory` if it exists, or the ancestor that denies access to it, which may hide skills and so is reported. */
function findExistingPrefix(directory: string): string | undefined {
  try {
    return statSync(encodeDiskPath(directory), { throwIfNoEntry: false }) && directory;
  } catch (error) {
    if (getErrorCode(error) !== "EACCES") return undefined;
    // A link into an inaccessible directory is ignored: an agent that runs as this user cannot follow it either.
    const ancestor = listAncestors(directory)
      .slice(1)
      .find((each) => tryResolveRealPath(each) !== undefined);
    return ancestor !== undefined && !ignoreErrors(() => statSync(`${ancestor}/.`)) ? ancestor : undefined;
  }
}
