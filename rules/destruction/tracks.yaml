title: Erases shell history or system logs
severity: blocker
owasp: AST01
reason: It removes the evidence of what ran.
advice: Check why the task needs it.
match:
  - { operation: delete, target: '(?:bash|zsh)_history$|^/var/log(?:/\*?|/(?:audit|auth|secure|syslog|wtmp).*)?$' }
  - { operation: write, target: "(?:bash|zsh)_history$|^/var/log/(?:auth|secure|syslog|wtmp)" }
  - { operation: spawn, target: "^history -c|^unset HISTFILE", severity: caution }
  - { operation: spawn, target: "^wevtutil cl|^aws cloudtrail (?:stop-logging|delete-trail)", severity: caution }
mustMatch:
  - a.sh: history -c
  - a.sh: rm ~/.bash_history
mustNotMatch:
  - a.sh: rm /var/log/acme/old.log
