import { getAgentPath } from "../../agent-profile.ts";
import { NO_REPLY_MESSAGE, type HookCommands } from "../../hook/protocol.ts";
import type { AgentSetup } from "../../setup/agent-setup.ts";
import { formatPosixCommand, formatPowerShellCommand } from "../../setup/hook-groups.ts";
import { createRefusal } from "./hook.ts";
import { createLaunch, findDisabledHooks, startsConversation } from "./launch.ts";
import { probe } from "./probe.ts";
import {
  getPolicyHooksFile,
  HOOKS_FILE,
  PROCESS_VARIABLE,
  profile,
  SETTINGS_FILE,
  SHELL_OUTPUT_TOOLS,
} from "./profile.ts";

/** Copilot CLI continues after a timeout, so this exceeds the hook's own deadline plus an automatic scan. */
const TIMEOUT_SECONDS = 600;

/** Copilot CLI continues when most hooks fail, so the command itself prints the refusal then. */
function createHookEntry(
  { hook, scan }: HookCommands,
  eventName: string,
  scansFirst: boolean,
  tools?: string[],
): object {
  const fallback = JSON.stringify(createRefusal({ hook_event_name: eventName }, NO_REPLY_MESSAGE));
  const scanCommand = scansFirst ? scan : undefined;
  // The start time tells apart two processes with the same id.
  const command =
    process.platform === "win32"
      ? {
          powershell:
            `$parent = (Get-Process -Id $PID).Parent; $env:${PROCESS_VARIABLE} = "$($parent.Id) $($parent.StartTime.Ticks)"; ` +
            (scanCommand ? `'{}' | ${formatPowerShellCommand(scanCommand)} > $null; ` : "") +
            `try { ${formatPowerShellCommand(hook)}; if ($LASTEXITCODE) { throw } } catch { '${fallback.replaceAll("'", "''")}' }`,
        }
      : {
          bash:
            `export ${PROCESS_VARIABLE}="$PPID $(cut -d ' ' -f 22 /proc/$PPID/stat 2>/dev/null || ps -o lstart= -p $PPID)"; ` +
            (scanCommand ? `echo {} | ${formatPosixCommand(scanCommand)} >/dev/null; ` : "") +
            `${formatPosixCommand(hook)} || printf %s ${formatPosixCommand([fallback])}; echo`,
        };
  return { type: "command", matcher: tools?.join("|"), ...command, timeoutSec: TIMEOUT_SECONDS };
}

function renderHooks(commands: HookCommands): string {
  const listTools = (...effects: string[]): string[] =>
    Object.entries(profile.tools).flatMap(([name, { effect }]) => (effects.includes(effect) ? name : []));
  const hooks = {
    userPromptSubmitted: [createHookEntry(commands, "UserPromptSubmit", true)],
    preToolUse: [
      createHookEntry(commands, "PreToolUse", true, listTools("load")),
      createHookEntry(commands, "PreToolUse", false, listTools("read", "search", "write", "edit", "patch", "shell")),
    ],
    postToolUse: [
      createHookEntry(commands, "PostToolUse", false, [...listTools("read", "search", "shell"), ...SHELL_OUTPUT_TOOLS]),
    ],
  };
  return `${JSON.stringify({ version: 1, hooks }, null, 2)}\n`;
}

export const setup: AgentSetup = {
  testedVersions: ["1.0.102"],
  covered: [
    "the listing, by disabling untrusted skills and stopping prompts until a restart",
    "the skill tool, slash commands, a custom agent's preloaded skills, reads, and the output of searches and shell commands",
  ],
  gaps: [
    "a trusted directory that disables hooks, if you enter it with /cd",
    "without the shim: a project that disables hooks, and skills from --plugin-dir or --add-dir",
  ],
  conflictingFlags: ["--config-dir"],
  probe,
  projectSkillDirectory: ".github/skills",
  createCanaryEvent: (name) => ({ sessionId: name, toolName: "skill", toolArgs: { skill: name } }),

  listEdits: ({ environment, commands }) => [
    {
      file: getAgentPath(environment, profile, HOOKS_FILE),
      add: () => renderHooks(commands),
      remove: () => "",
    },
    // Listed so that uninstalling removes the guard's entries from `disabledSkills`.
    {
      file: getAgentPath(environment, profile, SETTINGS_FILE),
      add: String,
      remove: (text) => text.replace(/^\{\s*\}\s*$/, ""),
    },
  ],
  managed: {
    gaps: [
      "skills from --plugin-dir or --add-dir",
      "Python's bytecode is kept out of skills only under the shim or skilltrust run",
    ],
    listEdits: ({ environment, commands }) => [
      {
        file: getPolicyHooksFile(environment),
        add: () => renderHooks(commands),
        remove: () => "",
      },
    ],
  },
  findProblems: ({ environment }) => findDisabledHooks(environment),
  createLaunch,
  shim: { startsConversation },
};
