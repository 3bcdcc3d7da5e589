/**
 * Starts Codex with hooks enabled. A project's config can disable the `hooks` feature, which `--enable` outranks. Codex
 * reads hook trust and disabled skills only from the user's config and profile.
 */
import { randomUUID } from "node:crypto";
import { resolve } from "node:path";
import { stringify } from "@decimalturn/toml-patch";
import { writeAtomically } from "../../../storage/write.ts";
import { SkilltrustError } from "../../../util/errors.ts";
import { getAgentPath } from "../../agent-profile.ts";
import { HookContext } from "../../hook/context.ts";
import { formatWithheldNotice } from "../../hook/messages.ts";
import { disableUntrustedSkills } from "../../hook/static-listing.ts";
import type { Launch, LaunchRequest, Shim } from "../../setup/agent-setup.ts";
import { readSettings } from "../../setup/settings-text.ts";
import { parseCodexArguments } from "./arguments.ts";
import type { CodexConfig } from "./config.ts";
import { addTrustedHashes, areHooksTrusted, createHookGroups, getHooksFile, queryHookHashes } from "./hook-settings.ts";
import { getDisabledKey, profile } from "./profile.ts";

const INSTALL_HINT = "Run: skilltrust guard install codex";

export const shim: Shim = { startsConversation: (args) => parseCodexArguments(args).startsConversation };

export async function createLaunch(request: LaunchRequest): Promise<Launch> {
  const { environment, viaShim } = request;
  const { workingDirectory = ".", isHeadless } = parseCodexArguments(request.args);
  const context = new HookContext({ ...environment, cwd: resolve(environment.cwd, workingDirectory) }, profile);
  const untrusted = (await context.listTrustStatuses()).filter(
    ({ location, decision }) => location.kind !== "plugin" && !decision.trusted,
  );
  const launch = {
    args: ["--enable", "hooks", ...request.args],
    warning: isHeadless ? formatWithheldNotice(untrusted)?.replace(/^skilltrust is /, "") : undefined,
  };
  // A shim skips the query, which starts Codex a second time.
  const isGuardActive = viaShim
    ? areHooksTrusted(environment)
    : request.installed &&
      areHooksTrusted(environment, await queryHookHashes(environment, readSettings(getHooksFile(environment), String)));
  if (isGuardActive) {
    if (context.cwd !== environment.cwd) await disableUntrustedSkills(context);
    return launch;
  }
  if (viaShim)
    throw new SkilltrustError("guard-broken", "config.toml does not trust and enable the guard's hooks", {
      hint: INSTALL_HINT,
    });
  return addTemporaryProfile(launch, request, context);
}

/** Supplies the hooks and the disabled skills in a profile, which is Codex's way to configure a single launch. */
async function addTemporaryProfile(launch: Launch, request: LaunchRequest, context: HookContext): Promise<Launch> {
  const { environment, commands, args } = request;
  if (parseCodexArguments(args).hasProfile)
    throw new SkilltrustError("guard-missing", "Codex takes only one --profile, so its guard must be installed", {
      hint: INSTALL_HINT,
    });
  const hooks = createHookGroups(commands);
  const hashes = await queryHookHashes(environment, JSON.stringify({ hooks }));
  if (hashes.size < Object.keys(hooks).length)
    throw new SkilltrustError("guard-broken", "Codex did not accept the guard's hooks, so it was not started", {
      hint: "Check that `codex` is on your PATH, and is a current version.",
    });

  const disabled = context.selectWithheld(await context.listTrustStatuses()).filter((each) => getDisabledKey(each));
  const config: CodexConfig = {
    hooks: { ...hooks },
    skills: { config: disabled.map((location) => ({ path: getDisabledKey(location), enabled: false })) },
  };
  const name = `skilltrust-${randomUUID()}`;
  addTrustedHashes(config, environment, `${name}.config.toml`, hashes);
  const file = getAgentPath(environment, profile, `${name}.config.toml`);
  writeAtomically(file, stringify(config, { trailingComma: false }));
  return { ...launch, args: ["--profile", name, ...launch.args], disabled, temporaryFiles: [file] };
}
