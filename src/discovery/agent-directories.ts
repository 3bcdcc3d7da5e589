/**
 * The table of agents. One that has settings or plugins to read has a module in `agents/`. The other rows follow the
 * tables of the `skills` package and of `gh skill`, including the directories that those tools installed to before.
 */
import type { Agent } from "./agent.ts";
import { CLAUDE_CODE } from "./agents/claude-code.ts";
import { CODEX } from "./agents/codex.ts";
import { CURSOR } from "./agents/cursor.ts";
import { GEMINI_CLI } from "./agents/gemini-cli.ts";
import { GITHUB_COPILOT } from "./agents/github-copilot.ts";
import { OPENCLAW } from "./agents/openclaw.ts";
import { OPENCODE } from "./agents/opencode.ts";
import { PI } from "./agents/pi.ts";

const SHARED_PROJECT = ".agents/skills";
const SHARED_USER = "~/.agents/skills";

export const AGENTS: readonly Agent[] = [
  CLAUDE_CODE,
  CODEX,
  GEMINI_CLI,
  OPENCODE,
  CURSOR,
  GITHUB_COPILOT,
  OPENCLAW,
  PI,
  { id: "adal", project: [".adal/skills"], user: ["~/.adal/skills"] },
  { id: "aider-desk", project: [".aider-desk/skills"], user: ["~/.aider-desk/skills"] },
  { id: "amp", project: [SHARED_PROJECT], user: ["$XDG_CONFIG_HOME/agents/skills", SHARED_USER] },
  { id: "antigravity", project: [SHARED_PROJECT], user: ["~/.gemini/antigravity/skills", "~/.gemini/config/skills"] },
  {
    id: "antigravity-cli",
    project: [SHARED_PROJECT],
    user: ["~/.gemini/antigravity-cli/skills", SHARED_USER, "~/.gemini/config/skills"],
  },
  { id: "astrbot", project: ["data/skills"], user: ["~/.astrbot/data/skills"] },
  { id: "augment", project: [".augment/skills", SHARED_PROJECT], user: ["~/.augment/skills", SHARED_USER] },
  { id: "autohand-code", project: [".autohand/skills", SHARED_PROJECT], user: ["$AUTOHAND_HOME/skills", SHARED_USER] },
  { id: "bob", project: [".bob/skills"], user: ["~/.bob/skills"] },
  {
    id: "cline",
    project: [SHARED_PROJECT, ".cline/skills", ".clinerules/skills"],
    user: [SHARED_USER, "~/.cline/skills"],
  },
  { id: "codearts-agent", project: [".codeartsdoer/skills"], user: ["~/.codeartsdoer/skills"] },
  { id: "codebuddy", project: [".codebuddy/skills"], user: ["~/.codebuddy/skills"] },
  { id: "codemaker", project: [".codemaker/skills"], user: ["~/.codemaker/skills"] },
  { id: "codestudio", project: [".codestudio/skills", SHARED_PROJECT], user: ["~/.codestudio/skills", SHARED_USER] },
  {
    id: "command-code",
    project: [".commandcode/skills", SHARED_PROJECT],
    user: ["~/.commandcode/skills", SHARED_USER],
  },
  { id: "continue", project: [".continue/skills"], user: ["~/.continue/skills"] },
  { id: "cortex", project: [".cortex/skills", SHARED_PROJECT], user: ["~/.snowflake/cortex/skills"] },
  {
    id: "crush",
    project: [".crush/skills", SHARED_PROJECT],
    user: ["$XDG_CONFIG_HOME/crush/skills", SHARED_USER, "~/.config/crush/skills"],
  },
  { id: "deepagents", project: [SHARED_PROJECT], user: ["~/.deepagents/agent/skills", SHARED_USER] },
  {
    id: "devin",
    project: [".devin/skills", SHARED_PROJECT],
    user: ["$XDG_CONFIG_HOME/devin/skills", SHARED_USER, "~/.devin/skills"],
  },
  { id: "dexto", project: [SHARED_PROJECT], user: [SHARED_USER] },
  { id: "droid", project: [SHARED_PROJECT, ".factory/skills"], user: ["~/.factory/skills", SHARED_USER] },
  { id: "eve", project: ["agent/skills"], user: [] },
  { id: "firebender", project: [SHARED_PROJECT], user: ["~/.firebender/skills", SHARED_USER] },
  { id: "forgecode", project: [".forge/skills"], user: ["~/.forge/skills", SHARED_USER] },
  { id: "fx", project: [SHARED_PROJECT], user: [SHARED_USER] },
  { id: "goose", project: [".goose/skills", SHARED_PROJECT], user: ["$XDG_CONFIG_HOME/goose/skills", SHARED_USER] },
  { id: "grok", project: [".grok/skills", SHARED_PROJECT], user: ["$GROK_HOME/skills", SHARED_USER] },
  { id: "hermes-agent", project: [".hermes/skills", SHARED_PROJECT], user: ["$HERMES_HOME/skills"] },
  { id: "iflow-cli", project: [".iflow/skills"], user: ["~/.iflow/skills"] },
  { id: "inference-sh", project: [".inferencesh/skills"], user: ["~/.inferencesh/skills"] },
  { id: "jazz", project: [".jazz/skills"], user: ["~/.jazz/skills", SHARED_USER] },
  { id: "junie", project: [".junie/skills", SHARED_PROJECT], user: ["~/.junie/skills", SHARED_USER] },
  {
    id: "kilo",
    project: [SHARED_PROJECT, ".kilo/skills", ".kilocode/skills"],
    user: ["~/.kilo/skills", SHARED_USER, "~/.kilocode/skills"],
  },
  {
    id: "kimchi",
    project: [".kimchi/skills", SHARED_PROJECT],
    user: ["$XDG_CONFIG_HOME/kimchi/harness/skills", SHARED_USER, "~/.config/kimchi/harness/skills"],
  },
  { id: "kimi-code-cli", project: [SHARED_PROJECT], user: [SHARED_USER, "$XDG_CONFIG_HOME/agents/skills"] },
  { id: "kiro-cli", project: [".kiro/skills", SHARED_PROJECT], user: ["~/.kiro/skills", SHARED_USER] },
  { id: "kode", project: [".kode/skills"], user: ["~/.kode/skills"] },
  { id: "lingma", project: [".lingma/skills"], user: ["~/.lingma/skills"] },
  { id: "loaf", project: [SHARED_PROJECT], user: [SHARED_USER] },
  { id: "mcpjam", project: [".mcpjam/skills", SHARED_PROJECT], user: ["~/.mcpjam/skills", SHARED_USER] },
  { id: "minimax-code", project: [".minimax/skills", SHARED_PROJECT], user: ["~/.minimax/skills", SHARED_USER] },
  { id: "mistral-vibe", project: [".vibe/skills", SHARED_PROJECT], user: ["$VIBE_HOME/skills", SHARED_USER] },
  { id: "moxby", project: [".moxby/skills"], user: ["~/.moxby/skills"] },
  { id: "mux", project: [".mux/skills", SHARED_PROJECT], user: ["~/.mux/skills", SHARED_USER] },
  { id: "neovate", project: [".neovate/skills"], user: ["~/.neovate/skills"] },
  { id: "ona", project: [".ona/skills", SHARED_PROJECT], user: ["~/.ona/skills"] },
  { id: "openhands", project: [".openhands/skills", SHARED_PROJECT], user: ["~/.openhands/skills", SHARED_USER] },
  { id: "pochi", project: [".pochi/skills", SHARED_PROJECT], user: ["~/.pochi/skills", SHARED_USER] },
  {
    id: "posit-assistant",
    project: [".posit/assistant/skills", SHARED_PROJECT],
    user: ["~/.posit/assistant/skills", SHARED_USER],
  },
  { id: "promptscript", project: [SHARED_PROJECT], user: [] },
  { id: "qoder", project: [".qoder/skills", SHARED_PROJECT], user: ["~/.qoder/skills", SHARED_USER] },
  { id: "qoder-cn", project: [".qoder/skills", SHARED_PROJECT], user: ["~/.qoder-cn/skills", SHARED_USER] },
  { id: "qwen-code", project: [".qwen/skills", SHARED_PROJECT], user: ["$QWEN_HOME/skills", SHARED_USER] },
  { id: "reasonix", project: [".reasonix/skills", SHARED_PROJECT], user: ["$REASONIX_HOME/skills", SHARED_USER] },
  { id: "replit", project: [SHARED_PROJECT], user: ["$XDG_CONFIG_HOME/agents/skills"] },
  { id: "roo", project: [".roo/skills", SHARED_PROJECT], user: ["~/.roo/skills", SHARED_USER] },
  { id: "rovodev", project: [".rovodev/skills", SHARED_PROJECT], user: ["~/.rovodev/skills", SHARED_USER] },
  { id: "sarvam-code", project: [SHARED_PROJECT], user: [SHARED_USER] },
  {
    id: "tabnine-cli",
    project: [".tabnine/agent/skills", SHARED_PROJECT],
    user: ["~/.tabnine/agent/skills", SHARED_USER],
  },
  { id: "terramind", project: [".terramind/skills"], user: ["~/.terramind/skills"] },
  { id: "tinycloud", project: [".tinycloud/skills"], user: ["~/.tinycloud/skills"] },
  { id: "tirion", project: [SHARED_PROJECT], user: ["~/.tirion/user/skills"] },
  { id: "trae", project: [".trae/skills"], user: ["~/.trae/skills"] },
  { id: "trae-cn", project: [".trae/skills"], user: ["~/.trae-cn/skills"] },
  { id: "universal", project: [SHARED_PROJECT], user: ["$XDG_CONFIG_HOME/agents/skills", SHARED_USER] },
  { id: "warp", project: [SHARED_PROJECT], user: [SHARED_USER] },
  { id: "windsurf", project: [".windsurf/skills", SHARED_PROJECT], user: ["~/.codeium/windsurf/skills", SHARED_USER] },
  { id: "wp-studio", project: [SHARED_PROJECT], user: ["~/.studio/skills"] },
  { id: "zcode", project: [".zcode/skills", SHARED_PROJECT], user: ["~/.zcode/skills", SHARED_USER] },
  { id: "zed", project: [SHARED_PROJECT], user: [SHARED_USER] },
  { id: "zencoder", project: [".zencoder/skills", SHARED_PROJECT], user: ["~/.zencoder/skills", SHARED_USER] },
  { id: "zenflow", project: [".zencoder/skills", SHARED_PROJECT], user: ["~/.zencoder/skills", SHARED_USER] },
];
