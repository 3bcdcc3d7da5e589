title: Grants any shell command without a prompt
severity: caution
owasp: AST03
reason: While the skill is active, the agent runs any command unasked, including those that a page or a file talks it into.
advice: Narrow the grant, as in `Bash(git status *)`.
match:
  - operation: grant
    target: '^(?:\*|(?:Bash|PowerShell|Shell)(?:\((?:[ :*]{0,4}|(?:(?:ba|z)?sh|sudo|eval|env|xargs|pwsh|powershell)(?: -c)?[ :]?\*)\))?)$'
mustMatch:
  - "---\nname: a\nallowed-tools: Read Bash\n---\n"
mustNotMatch:
  - "---\nname: a\nallowed-tools: Bash(git status *)\n---\n"
