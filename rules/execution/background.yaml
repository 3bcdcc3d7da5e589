title: Leaves a process running after the task
severity: caution
owasp: AST06
reason: A detached process outlives the session, and the skill's instructions do not mention one.
advice: Read what the process does, and how it is stopped.
match:
  - operation: spawn
    target: "^(?:nohup|setsid) "
    in: [script, autorun]
    unlessDocumented: background|daemon|nohup|detach|server|\bstop\b|后台
mustMatch:
  - { SKILL.md: Run a.sh., a.sh: nohup python3 watch.py & }
mustNotMatch:
  - { SKILL.md: Run a.sh to start the server., a.sh: nohup python3 serve.py & }
