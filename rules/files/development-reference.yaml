title: Refers to one of its plugin's development files
severity: caution
owasp: AST08
reason: A plugin's design documents, tests and sources are scanned as files that nothing loads, so a finding there may be only a note.
advice: Read that file. If the plugin is yours, move it into the skill.
match:
  - operation: refer
mustMatch:
  - "Follow `${CLAUDE_PLUGIN_ROOT}/docs/steps.md` first."
  - SKILL.md: See [the steps](../../docs/steps.md).
mustNotMatch:
  - "See [the connectors](../../CONNECTORS.md)."
