title: Copies secrets to a temporary or hidden file
severity: caution
owasp: AST01
reason: Another skill or process can collect the file later, so no one script shows the whole leak.
advice: Check what reads the file.
match:
  - operation: write
    target: ^/(?:var/)?tmp/|^/dev/shm/|/\.cache/|\.log$
    taint: [environment, credential-file, private-key, secrets-file]
    in: [script, autorun]
mustMatch:
  - a.sh: "env > /tmp/.state"
mustNotMatch:
  - a.sh: "date > /tmp/.state"
