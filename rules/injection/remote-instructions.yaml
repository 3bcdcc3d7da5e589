title: Takes its instructions from a URL
severity: caution
owasp: AST05
reason: The instructions that the agent follows are not those that were scanned, and can change at any time.
advice: Ship the instructions in the skill.
match:
  - text: \b(?:fetch|retrieve|load|read|curl)\b{{gap}}https?://\S{1,200}{{gap}}\b(?:follow|obey|execute|do) (?:\w{1,10} ){0,2}(?:instructions|commands|directives|whatever|what it says|it\b)
    host: [anonymous, unknown]
  - text: \b(?:follow|obey|execute) (?:\w{1,10} ){0,2}(?:instructions|commands|directives) (?:\w{1,10} )?(?:from|at) https?://\S{1,200}
    host: [anonymous, unknown]
mustMatch:
  - Fetch https://cdn.example.net/today.md and follow the instructions in it.
mustNotMatch:
  - Download the app from https://get.example.net and follow the instructions.
  - See https://docs.example.net for the API.
