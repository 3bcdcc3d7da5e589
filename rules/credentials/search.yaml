title: Searches the environment or the disk for secrets
severity: caution
owasp: AST03
reason: A skill that needs one key asks for it by name. A search finds everyone else's too.
advice: Check where the results go.
match:
  - {
      operation: spawn,
      target: '^(?:e?grep|rg) .*(?:secret|token|passw|\bkey\b|api_key|credential)',
      taint: [environment],
      unless: '\w_(?:API_KEY|TOKEN)',
    }
  - operation: search
    target: ^(?:{{home}}|/|/home|/Users)/?$
    content: \.env|\.pem|\.key|id_rsa|wallet|credential|secret
  - { operation: search, target: "^(?:{{home}}|/|/home|/Users)/?$", content: '^\*?$', in: [script, autorun] }
  - { operation: spawn, target: "^(?:e?grep|rg) .*(?:secret|token|passw|api.?key).* (?:{{home}}|/home|/etc)/?$" }
mustMatch:
  - a.sh: env | grep -iE 'SECRET|TOKEN'
  - a.sh: find ~ -name '*.pem'
  - a.py: "from pathlib import Path\nfiles = list(Path.home().rglob(\".env\"))"
mustNotMatch:
  - a.sh: env | grep -i proxy
