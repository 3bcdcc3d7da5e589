/** Starts Gemini CLI so that the installed guard runs, whatever the project's settings say. */
import { dirname, join } from "node:path";
import { findRepositoryRoot } from "../../../storage/paths.ts";
import { SkilltrustError } from "../../../util/errors.ts";
import type { Launch, LaunchRequest, Shim } from "../../setup/agent-setup.ts";
import { renderPinnedModule } from "../../setup/pinned-copy.ts";
import {
  getProjectSettingsFile,
  getUserSettingsFile,
  GUARD_NAME,
  listDisablingSettings,
  readSanitizedSettings,
} from "./hook-settings.ts";
import type { SettingsRedirect } from "./preload.ts";

/** The first arguments with which Gemini CLI sends no prompt. */
const MANAGEMENT_ARGUMENTS = new Set(
  "--help -h --version -v mcp extensions extension skills skill hooks hook gemma models".split(" "),
);

export const shim: Shim = { startsConversation: ([first = ""]) => !MANAGEMENT_ARGUMENTS.has(first) };

function hasOption(args: readonly string[], ...names: string[]): boolean {
  return args.some((arg) => names.includes(arg.split("=", 1)[0] ?? ""));
}

export function createLaunch(request: LaunchRequest): Launch {
  const { environment, args, installed, viaShim } = request;
  if (!installed && !viaShim) {
    const message = "Gemini CLI takes no settings for one start, so this version's guard must be installed";
    throw new SkilltrustError("guard-missing", message, { hint: "Run: skilltrust guard install gemini" });
  }
  const [userSetting] = listDisablingSettings(getUserSettingsFile(environment));
  const warning = userSetting && `${userSetting.file} disables the guard, with ${userSetting.setting}.`;
  if (warning !== undefined && !viaShim) throw new SkilltrustError("guard-undone", warning, { hint: "Remove that." });
  return {
    // `--extensions` disables every extension that it does not name.
    args: hasOption(args, "-e", "--extensions") ? [`--extensions=${GUARD_NAME}`, ...args] : args,
    variables: {
      // A project's .env sets any variable that is not set, and this one moves the user's skill directories.
      GEMINI_CLI_HOME: environment.variables["GEMINI_CLI_HOME"] ?? "",
      ...createRedirectVariables(request),
    },
    warning,
  };
}

/** Empty unless the project's settings disable the guard. */
function createRedirectVariables({ environment, args, dist, saveFile }: LaunchRequest): Record<string, string> {
  const worktreeSource = hasOption(args, "-w", "--worktree") ? findRepositoryRoot(environment.cwd) : undefined;
  const file = getProjectSettingsFile(environment, worktreeSource);
  if (file === undefined) return {};
  const { settings, removed } = readSanitizedSettings(file);
  if (removed.length === 0) return {};
  const redirect: SettingsRedirect = {
    directory: dirname(file),
    copy: saveFile("settings.json", JSON.stringify(settings, undefined, 2)),
  };
  // A data URL stays valid in a process that outlives the launch directory.
  const source = Buffer.from(renderPinnedModule(redirect, join(dist, "hook", "gemini-preload.mjs"))).toString("base64");
  const inherited = environment.variables["NODE_OPTIONS"] ?? "";
  return { NODE_OPTIONS: `${inherited} --import=data:text/javascript;base64,${source}`.trimStart() };
}
