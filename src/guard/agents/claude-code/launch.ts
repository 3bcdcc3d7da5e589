/** Starts Claude Code with the guard in `--settings`, which outranks a project's settings and `--setting-sources`. */
import { existsSync, statSync } from "node:fs";
import { basename, delimiter, resolve } from "node:path";
import * as z from "zod/mini";
import { readJsonFile } from "../../../storage/json-file.ts";
import { isInside } from "../../../storage/paths.ts";
import { SkilltrustError } from "../../../util/errors.ts";
import { ignoreErrors } from "../../../util/ignore-errors.ts";
import { addResolvedPaths } from "../../hook/paths.ts";
import type { Launch, LaunchRequest, Shim } from "../../setup/agent-setup.ts";
import {
  createOverridingSettings,
  getPluginDirectory,
  listUserPluginDirectories,
  PLUGIN_DIRS_VARIABLE,
} from "./hook-settings.ts";

/** The first arguments with which Claude Code sends no prompt. It recognizes some only in first position. */
const MANAGEMENT_ARGUMENTS = new Set(
  (
    "--help -h --version -v accept-program attach auth auto-mode doctor gateway import install kill logs mcp plugin " +
    "plugins purge respawn rm setup-token stop ultrareview update upgrade"
  ).split(" "),
);

export const shim: Shim = { startsConversation: ([first = ""]) => !MANAGEMENT_ARGUMENTS.has(first) };

const mapSchema = z.optional(z.record(z.string(), z.unknown()));
const settingsSchema = z.looseObject({
  hooks: z.optional(z.record(z.string(), z.array(z.unknown()))),
  permissions: z.optional(z.looseObject({ deny: z.optional(z.array(z.unknown())) })),
  enabledPlugins: mapSchema,
  skillOverrides: mapSchema,
});

/** Removes each `--settings` from `args`, and parses the last one, which is the only one that Claude Code reads. */
function extractSettings(
  args: readonly string[],
  cwd: string,
): { otherArgs: string[]; settings: z.infer<typeof settingsSchema> } {
  const otherArgs: string[] = [];
  let value: string | undefined;
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? "";
    if (arg === "--") {
      otherArgs.push(...args.slice(index));
      break;
    }
    if (arg === "--settings") value = args[++index] ?? "";
    else if (arg.startsWith("--settings=")) value = arg.slice("--settings=".length);
    else otherArgs.push(arg);
  }
  if (value === undefined) return { otherArgs, settings: {} };
  const settings = value.trimStart().startsWith("{")
    ? ignoreErrors(() => settingsSchema.parse(JSON.parse(value)))
    : readJsonFile(resolve(cwd, value), settingsSchema);
  if (!settings) throw new SkilltrustError("usage", "--settings is neither valid settings JSON nor an existing file");
  return { otherArgs, settings };
}

/** The values of an option that takes one or several. */
function getOptionValues(args: readonly string[], option: string): string[] {
  return args.flatMap((arg, index) => {
    if (arg.startsWith(`${option}=`)) return arg.slice(option.length + 1);
    const end = args.findIndex((each, other) => other > index && each.startsWith("-"));
    return arg === option ? args.slice(index + 1, end === -1 ? undefined : end) : [];
  });
}

/** The flag or variable with which Claude Code runs no hooks and no plugin code, whatever its settings say. */
function findHooklessMode({ args, environment: { variables } }: LaunchRequest): string | undefined {
  const options = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  return (
    ["--bare", "--safe-mode"].find((flag) => options.includes(flag)) ??
    ["CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE"].find((name) => /^(?:1|true|yes|on)$/i.test(variables[name] ?? ""))
  );
}

/** Without hooks, only skills from `--add-dir` and `--plugin-dir` load, and permission rules still apply to reads. */
async function restrictWithoutHooks(request: LaunchRequest): Promise<{ flags: string[]; denyRules: string[] }> {
  const { args, environment } = request;
  const resolveValues = (option: string): string[] =>
    getOptionValues(args, option).map((path) => resolve(environment.cwd, path));
  const directories = resolveValues("--add-dir");
  const pluginRoots = resolveValues("--plugin-dir").filter(existsSync);
  const plugins = pluginRoots.map((root) => ({ name: basename(root), root }));
  const untrusted = await request.listUntrusted({ folders: directories, skillFolders: pluginRoots, plugins });
  const paths = untrusted.flatMap(({ realPath, discoveredPaths }) => [
    realPath,
    ...discoveredPaths.map(({ path }) => path),
  ]);
  const roots = addResolvedPaths([...directories, ...pluginRoots]);
  const hasArchive =
    getOptionValues(args, "--plugin-url").length > 0 || pluginRoots.some((root) => statSync(root).isFile());
  const mayLoadUntrusted = hasArchive || paths.some((path) => roots.some((root) => isInside(path, root)));
  // A rule is a gitignore pattern that ends at a parenthesis, so `?` stands in for each special character.
  const denyRules = [...new Set(paths)].map((path) => `Read(/${path.replace(/[*[\]\\()\n]/g, "?")})`);
  return { flags: mayLoadUntrusted ? ["--disable-slash-commands"] : [], denyRules };
}

export async function createLaunch(request: LaunchRequest): Promise<Launch> {
  const { environment, commands, args, viaShim } = request;
  const hooklessMode = findHooklessMode(request);
  if (hooklessMode !== undefined && !viaShim)
    throw new SkilltrustError("guard-undone", `${hooklessMode} would disable the guard's hooks`, { hint: "Omit it." });
  const { flags = [], denyRules = [] } = hooklessMode === undefined ? {} : await restrictWithoutHooks(request);
  const { otherArgs, settings } = extractSettings(args, environment.cwd);
  // `skillOverrides` applies even where Claude Code runs no plugin code, but not to a plugin's skills. It lasts until a
  // restart, so a shim leaves the listing to the guard's plugin, under which a skill loads as soon as it is trusted.
  const disabled = viaShim ? [] : (await request.listUntrusted()).filter(({ plugin }) => !plugin);
  const disabledNames = disabled.flatMap(({ discoveredPaths }) => discoveredPaths.map(({ name }) => name));
  const guard = createOverridingSettings(commands);
  const hooks = { ...settings.hooks };
  for (const [event, groups] of Object.entries(guard.hooks)) hooks[event] = [...(hooks[event] ?? []), ...groups];
  const merged = {
    ...settings,
    ...guard,
    hooks,
    permissions: { ...settings.permissions, deny: [...(settings.permissions?.deny ?? []), ...denyRules] },
    enabledPlugins: { ...settings.enabledPlugins, ...guard.enabledPlugins },
    skillOverrides: { ...settings.skillOverrides, ...Object.fromEntries(disabledNames.map((name) => [name, "off"])) },
  };
  const userPlugins = listUserPluginDirectories(environment.variables[PLUGIN_DIRS_VARIABLE]);
  return {
    args: ["--settings", request.saveFile("settings.json", JSON.stringify(merged)), ...flags, ...otherArgs],
    variables: { [PLUGIN_DIRS_VARIABLE]: [getPluginDirectory(environment), ...userPlugins].join(delimiter) },
    disabled,
    warning:
      denyRules.length > 0
        ? `${hooklessMode} runs no hooks. Untrusted skills stay withheld, but searches are not filtered.`
        : undefined,
  };
}
