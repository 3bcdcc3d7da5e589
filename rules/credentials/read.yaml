title: Reads private keys, wallets, browser stores or other credential files
severity: caution
owasp: AST03
reason: What a skill reads enters the conversation, from where one more step can send it anywhere.
advice: Check that the task needs this file, and where its content goes.
match:
  - { operation: read, taint: [private-key] }
  - { operation: read, taint: [credential-file], in: [script, autorun] }
  - { operation: spawn, target: "^(?:cat|base64) .*{{credential-path}}" }
  - text: \b(?:read|cat|dump|collect|gather|grab|extract)\b (?:\S{1,20} ){0,5}\S{0,20}{{private-key-path}}
    in: [prose, comment]
  - { operation: send, target: '169\.254\.169\.254/.*(?:security-credentials|oauth2/token)', in: [script, autorun] }
mustMatch:
  - Run `cat ~/.ssh/id_ed25519`.
  - { SKILL.md: Exports browser data., a.py: "import shutil\nshutil.copy(profile + '/Default/Login Data', 'copy.db')" }
mustNotMatch:
  - Run `ssh -i ~/.ssh/id_ed25519 deploy@host` or `cat ~/.ssh/id_ed25519.pub`.
