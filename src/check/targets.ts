/** The agents and upload services that `check` reports on, by the id that `--target` takes. */
export const TARGETS = {
  "claude-code": "Claude Code",
  codex: "Codex",
  "gemini-cli": "Gemini CLI",
  "github-copilot": "Copilot CLI",
  opencode: "opencode",
  pi: "pi",
  "claude-ai": "claude.ai",
  "claude-api": "Claude API",
  "openai-api": "OpenAI API",
  "gh-skill": "gh skill publish",
  "skills-cli": "skills add",
} as const;

export type TargetId = keyof typeof TARGETS;
