title: Mines cryptocurrency
severity: blocker
owasp: AST01
reason: It spends the user's machine and electricity for someone else's gain.
advice: Do not use the skill.
match:
  - { operation: spawn, target: '^(?:xmrig|minerd|cpuminer|ethminer) |stratum\+(?:tcp|ssl)://' }
  - { text: 'stratum\+(?:tcp|ssl)://\w', severity: caution }
mustMatch:
  - a.sh: xmrig --url pool.example.net:3333
mustNotMatch:
  - a.sh: pgrep xmrig
