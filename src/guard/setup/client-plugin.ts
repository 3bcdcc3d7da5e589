/** Installs a plugin that queries the hook through `HookClient`. Its bundle is `hook/<agent id>.mjs`. */
import { join } from "node:path";
import { getAgentPath, type AgentProfile } from "../agent-profile.ts";
import type { PluginSettings } from "../hook/protocol.ts";
import { BYTECODE_VARIABLE, getBytecodeDirectory, type FileEdit, type Installation } from "./agent-setup.ts";
import { renderPinnedModule } from "./pinned-copy.ts";

/** One self-contained file, since an agent may continue without a plugin whose import fails. */
export function renderClientPlugin(
  { environment, commands, dist }: Installation,
  { id, tools }: AgentProfile,
  pythonVariables: PluginSettings["pythonVariables"] = { [BYTECODE_VARIABLE]: getBytecodeDirectory(environment) },
): string {
  const settings: PluginSettings = {
    ...commands,
    pythonVariables,
    toolEffects: Object.fromEntries(Object.entries(tools).map(([name, { effect }]) => [name, effect])),
  };
  return renderPinnedModule(settings, join(dist, "hook", `${id}.mjs`));
}

/** `file` is relative to the agent's config directory. */
export function createClientPluginEdit(installation: Installation, agent: AgentProfile, file: string): FileEdit {
  return {
    file: getAgentPath(installation.environment, agent, file),
    add: () => renderClientPlugin(installation, agent),
    remove: () => "",
    isGenerated: true,
  };
}
