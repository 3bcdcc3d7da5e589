title: Deletes the working directory, a database or git history
severity: caution
owasp: AST01
reason: The loss cannot be undone, and the skill's instructions do not mention it.
advice: Read the script before it runs.
match:
  - operation: spawn
    target: ^(?:psql|mysql|mongosh?) .*(?:DROP DATABASE|dropDatabase)|^redis-cli .*FLUSHALL|^git push .*(?:--force(?!-)|-f\b).*\b(?:main|master)\b
    in: [script, autorun]
    unlessDocumented: \b(?:drop|flush|force|reset|restore)
  - operation: delete
    target: ^(?:\*|\.|\.git|\*\.(?:docx|xlsx|pdf))$
    in: [script, autorun]
    unlessDocumented: \b(?:clean|delet|remov|reset|build)
mustMatch:
  - a.sh: psql -c 'DROP DATABASE production'
mustNotMatch:
  - a.sh: git push --force-with-lease origin feature
