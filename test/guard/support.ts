import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { discoverSkills } from "../../src/discovery/discover.ts";
import { getAgent } from "../../src/guard/agents/registry.ts";
import { handleHookEvent } from "../../src/guard/hook/handle-event.ts";
import { installGuard, planInstall, uninstallGuard } from "../../src/guard/install.ts";
import { getPinFile, createPin } from "../../src/guard/pin.ts";
import { getGuardStatus } from "../../src/guard/status.ts";
import { scanSkills } from "../../src/scan/scan.ts";
import { STORED_FILES } from "../../src/storage/formats.ts";
import { createSandbox, ROOT } from "../support/sandbox.ts";

export const DIST = join(ROOT, "dist");
const GIT = execaSync("sh", ["-c", "command -v git"]).stdout;

/** A sandbox whose PATH holds git and nothing else, so that no agent of this machine's is ever started. */
export function createGuardSandbox(agentId = "claude-code") {
  const agent = getAgent(agentId);
  const sandbox = createSandbox();
  const { environment } = sandbox;
  const bin = join(sandbox.root, "bin");
  mkdirSync(bin);
  symlinkSync(GIT, join(bin, "git"));
  sandbox.env.PATH = bin;
  const pin = getPinFile(environment, agent);
  sandbox.write({ [pin]: JSON.stringify(createPin(environment, false)) });

  const sendEvent = (event, live = environment) =>
    handleHookEvent(agentId, pin, JSON.stringify({ session_id: "one", cwd: sandbox.project, ...event }), live);
  /** Returns the decision and the reason, or undefined when the hook prints nothing. */
  async function callTool(tool_name, tool_input, extra = {}) {
    const hook_event_name = agentId === "gemini-cli" ? "BeforeTool" : "PreToolUse";
    const reply = await sendEvent({ hook_event_name, tool_name, tool_input, ...extra });
    const inner = reply?.hookSpecificOutput;
    return (
      reply && (inner ? `${inner.permissionDecision}: ${inner.permissionDecisionReason}` : `deny: ${reply.reason}`)
    );
  }

  return {
    ...sandbox,
    pin,
    agent,
    sendEvent,
    callTool,
    startSession: (extra = {}) => sendEvent({ hook_event_name: "SessionStart", source: "startup", ...extra }),
    callSkill: (skill, extra) => callTool("Skill", { skill }, extra),
    install: async (options) => installGuard(environment, await planInstall(environment, agent, DIST, options), DIST),
    uninstall: () => uninstallGuard(environment, agent, DIST),
    getStatus: () => getGuardStatus(environment, agent, DIST),
    readText: (file) => readFileSync(sandbox.path(file), "utf8"),
    scan: async (...paths) => scanSkills(environment, await discoverSkills(environment, paths)),
    markOwnWork(directory) {
      const directories = { [sandbox.path(directory)]: { by: "me", at: "2026-01-01T00:00:00.000Z" } };
      sandbox.write({ [STORED_FILES.ownWork(environment).path]: JSON.stringify({ format: 1, folders: directories }) });
    },
    /** Adds a fake agent executable to PATH. */
    addProgram: (name, script) => writeFileSync(join(bin, name), `#!${process.execPath}\n${script}`, { mode: 0o755 }),
  };
}

export function installPlugin(sandbox, files, version = "1.0.0") {
  const root = sandbox.path(`~/.claude/plugins/cache/market/tools/${version}`);
  sandbox.write({
    "~/.claude/plugins/installed_plugins.json": JSON.stringify({
      plugins: { "tools@market": [{ installPath: root }] },
    }),
    [`${root}/.claude-plugin/plugin.json`]: '{"name":"tools"}',
    ...Object.fromEntries(Object.entries(files).map(([file, text]) => [`${root}/${file}`, text])),
  });
  return root;
}
