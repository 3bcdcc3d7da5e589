/** OpenClaw. Each of its agents has a workspace, which takes the role of a project directory. */
import { basename, join, resolve } from "node:path";
import JSON5 from "json5";
import * as z from "zod/mini";
import type { Agent, AgentContext, ConfiguredRoot } from "../agent.ts";
import { listSubdirectories } from "../disk-paths.ts";
import { expandPathTemplate, expandTilde } from "../path-templates.ts";
import { readSettingsFile, tryListRoots } from "../settings-file.ts";

const WORKSPACE_DIRECTORIES = ["skills", ".agents/skills"];

export const OPENCLAW: Agent = {
  id: "openclaw",
  project: WORKSPACE_DIRECTORIES,
  user: [
    "$OPENCLAW_STATE_DIR/skills",
    "~/.agents/skills",
    ...WORKSPACE_DIRECTORIES.map((directory) => `$OPENCLAW_HOME/.openclaw/workspace/${directory}`),
    "$OPENCLAW_HOME/.clawdbot/skills",
    "$OPENCLAW_HOME/.moltbot/skills",
  ],
  listRoots,
};

const agentSchema = z.object({ workspace: z.optional(z.string()) });
const configSchema = z.object({
  skills: z.optional(z.object({ load: z.optional(z.object({ extraDirs: z.optional(z.array(z.string())) })) })),
  agents: z.optional(
    z.object({
      defaults: z.optional(agentSchema),
      list: z.optional(z.array(agentSchema)),
      entries: z.optional(z.record(z.string(), agentSchema)),
    }),
  ),
});

function listRoots({ environment }: AgentContext): ConfiguredRoot[] {
  const stateDirectory = expandPathTemplate("$OPENCLAW_STATE_DIR", environment);
  const file = expandPathTemplate("$OPENCLAW_CONFIG_PATH", environment);
  const home = expandPathTemplate("$OPENCLAW_HOME", environment);
  const createRoot = (path: string): ConfiguredRoot => ({
    path: resolve(environment.cwd, expandTilde(path, { ...environment, home })),
    scope: "user",
  });
  const listWorkspaceRoots = (workspace: string): ConfiguredRoot[] =>
    WORKSPACE_DIRECTORIES.map((directory) => createRoot(join(workspace, directory)));
  return [
    ...tryListRoots(stateDirectory, "user", () =>
      listSubdirectories(stateDirectory)
        .filter((path) => /^workspace(?:-|$)/.test(basename(path)))
        .flatMap(listWorkspaceRoots),
    ),
    ...tryListRoots(file, "user", () => {
      const { skills, agents } = readSettingsFile(file, configSchema, JSON5.parse) ?? {};
      const workspaces = [agents?.defaults, ...(agents?.list ?? []), ...Object.values(agents?.entries ?? {})].flatMap(
        (agent) => agent?.workspace ?? [],
      );
      return [...(skills?.load?.extraDirs ?? []).map(createRoot), ...workspaces.flatMap(listWorkspaceRoots)];
    }),
  ];
}
