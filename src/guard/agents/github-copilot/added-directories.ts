/** `/add-dir` loads a directory's skills and fires no hook. The only trace of it is in the history of typed commands. */
import { join, resolve } from "node:path";
import * as z from "zod/mini";
import { expandTilde } from "../../../discovery/path-templates.ts";
import { readSettingsFile } from "../../../discovery/settings-file.ts";
import type { Environment } from "../../../storage/environment.ts";
import { ignoreErrors } from "../../../util/ignore-errors.ts";
import { getAgentPath } from "../../agent-profile.ts";
import { profile } from "./profile.ts";

const COMMAND_PREFIX = "/add-dir ";
const historySchema = z.object({ commandHistory: z.array(z.string()) });

export function getAddedSkillDirectory(environment: Environment, path: string): string {
  return join(resolve(environment.cwd, expandTilde(path, environment)), ".github", "skills");
}

/** The history is shared by all sessions, so this includes directories that earlier ones added. */
export function listAddedSkillDirectories(environment: Environment): string[] {
  const file = getAgentPath(environment, profile, "command-history-state.json");
  const commands = ignoreErrors(() => readSettingsFile(file, historySchema))?.commandHistory ?? [];
  return commands
    .filter((command) => command.startsWith(COMMAND_PREFIX))
    .map((command) =>
      command
        .slice(COMMAND_PREFIX.length)
        .trim()
        .replace(/^["']|["']$/g, ""),
    )
    .map((path) => getAddedSkillDirectory(environment, path));
}
