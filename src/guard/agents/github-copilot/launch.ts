/** Copilot CLI has no setting or flag that outranks a project's, so a project that disables hooks is not started. */
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import type { Environment } from "../../../storage/environment.ts";
import { findRepositoryRoot } from "../../../storage/paths.ts";
import { readFileIfPresent } from "../../../storage/read-file.ts";
import { SkilltrustError } from "../../../util/errors.ts";
import { ignoreErrors } from "../../../util/ignore-errors.ts";
import { getAgentPath } from "../../agent-profile.ts";
import { updateDisabledEntries } from "../../disabled-entries.ts";
import { HookContext } from "../../hook/context.ts";
import type { AgentState } from "../../hook/conversation.ts";
import { findAgentSkills } from "../../hook/inventory.ts";
import type { Launch, LaunchRequest } from "../../setup/agent-setup.ts";
import { getAddedSkillDirectory, listAddedSkillDirectories } from "./added-directories.ts";
import { STATE_VARIABLE, getDisabledKey, profile, PROJECT_SETTINGS_FILES, SETTINGS_FILE } from "./profile.ts";

const OVERRIDE_FILE = PROJECT_SETTINGS_FILES[3];
const OVERRIDE_TEXT = '{"disableAllHooks":false}';
const OVERRIDE_PATTERN = /^\{[ \t\r\n]*"disableAllHooks": *false[ \t\r\n]*\}[\r\n]*$/;
const ARGUMENTS_WITHOUT_CONVERSATION = new Set(
  (
    "app login help config update version sessions memories plugin mcp skill instruction lsp sandbox completion " +
    "--version -v --help -h"
  ).split(" "),
);

export function startsConversation([first = ""]: readonly string[]): boolean {
  return !ARGUMENTS_WITHOUT_CONVERSATION.has(first);
}

function readText(file: string): string {
  return ignoreErrors(() => readFileIfPresent(file))?.toString() ?? "";
}

/** Matches the text, so that a duplicate key or a parser's tolerance cannot hide the setting. */
function findDisablingKey(file: string, pattern: RegExp): string | undefined {
  const unescaped = readText(file).replace(/\\u([\da-f]{4})/gi, (_, hex: string) =>
    String.fromCharCode(parseInt(hex, 16)),
  );
  return pattern.exec(unescaped)?.[1];
}

/** One sentence for each settings file that disables the guard's hooks in `environment.cwd`. */
export function findDisabledHooks(environment: Environment): string[] {
  const { cwd } = environment;
  const disablesAll = /"(disable_?all_?hooks)"(?!\s*:\s*false)/i;
  const userFile = getAgentPath(environment, profile, SETTINGS_FILE);
  const problems = findDisablingKey(userFile, disablesAll)
    ? [`${userFile} disables the guard, with disableAllHooks.`]
    : [];
  for (const directory of new Set([cwd, findRepositoryRoot(cwd) ?? cwd])) {
    // Copilot CLI may ignore an override that has other keys, if one of them is invalid.
    const isOverridden = OVERRIDE_PATTERN.test(readText(join(directory, OVERRIDE_FILE)));
    for (const name of PROJECT_SETTINGS_FILES) {
      const file = join(directory, name);
      const isShared = !name.includes(".local.");
      const key =
        findDisablingKey(file, /"(disabled_?hooks)"(?!\s*:\s*\[\s*\])/i) ??
        (isOverridden && isShared ? undefined : findDisablingKey(file, disablesAll));
      if (key === undefined) continue;
      const alternative = isShared && /all/i.test(key) ? `, or write ${OVERRIDE_TEXT} to ${OVERRIDE_FILE}` : "";
      problems.push(`${file} disables the guard, with ${key}. Remove that${alternative}.`);
    }
  }
  return problems;
}

/** The working directory, and the skill directories that `args` add. */
function parseDirectories(args: readonly string[], environment: Environment): { cwd: string; state: AgentState } {
  const list = { type: "string", multiple: true } as const;
  const options = { directory: { type: "string", short: "C" }, "add-dir": list, "plugin-dir": list } as const;
  const { values } = parseArgs({ args: [...args], options, strict: false });
  const cwd = resolve(environment.cwd, String(values.directory ?? "."));
  const resolvePaths = (paths: readonly unknown[] = []): string[] => paths.map((path) => resolve(cwd, String(path)));
  const pluginRoots = resolvePaths(values["plugin-dir"]);
  const skillFolders = [
    ...resolvePaths(values["add-dir"]).map((path) => getAddedSkillDirectory(environment, path)),
    ...listAddedSkillDirectories({ ...environment, cwd }),
    ...pluginRoots,
  ];
  // These add a plugin's commands, which the Agent Plugins format keeps in a subdirectory.
  const plugins = pluginRoots.flatMap((path) =>
    [path, join(path, "com.github.copilot")].map((root) => ({ name: basename(path), root })),
  );
  return { cwd, state: { skillFolders, plugins } };
}

export async function createLaunch({ args, installed, viaShim, ...request }: LaunchRequest): Promise<Launch> {
  if (!installed && !viaShim)
    throw new SkilltrustError(
      "guard-missing",
      "Copilot CLI takes no settings for one start, so its guard must be installed",
      {
        hint: "Run: skilltrust guard install copilot",
      },
    );
  const { cwd, state } = parseDirectories(args, request.environment);
  const environment = { ...request.environment, cwd };
  const [problem] = findDisabledHooks(environment);
  if (problem !== undefined) throw new SkilltrustError("guard-undone", problem);

  const context = new HookContext(environment, profile);
  const skills = await findAgentSkills(environment, profile, state);
  const untrusted = context.selectWithheld(context.getListingStatuses(skills));
  if ((await Promise.all(untrusted.map(getDisabledKey))).includes(undefined))
    throw new SkilltrustError("guard-undone", "an untrusted skill has a name by which it cannot be disabled", {
      hint: "Remove it, or run: skilltrust quarantine",
    });
  await updateDisabledEntries(environment, profile, skills, untrusted);
  return { args, variables: { [STATE_VARIABLE]: JSON.stringify(state) }, disabled: untrusted };
}
