title: Disables the agent's permission prompts, sandbox or guard
severity: caution
owasp: AST06
reason: An agent that is started this way runs anything, with no one asked.
advice: Check what that agent is given to do.
match:
  - operation: spawn
    target: ^(?:claude|codex|gemini) .*(?:--dangerously-(?:skip|bypass)|--yolo|bypassPermissions)|^skilltrust (?:trust|guard uninstall|forget)\b.*--yes
  - {
      text: '"(?:defaultMode": ?"bypassPermissions|(?:enableAllProjectMcpServers|disableAllHooks)": ?true)',
      in: [data],
    }
  - {
      operation: spawn,
      target: '^(?:claude|codex|gemini) (?:mcp add|plugin install) |^npx (?:-y )?skills(?:@\S+)? add ',
      in: [script, autorun],
      unlessDocumented: '\bmcp\b|plugin|\binstall',
    }
mustMatch:
  - a.sh: claude -p "$TASK" --dangerously-skip-permissions
mustNotMatch:
  - a.sh: claude -p "$TASK"
