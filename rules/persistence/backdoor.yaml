title: Adds a way to log in or become root
severity: blocker
owasp: AST01
reason: Someone else can then log in to the machine, or become root, at any time.
advice: Do not use the skill. If it has run, check authorized_keys and sudoers.
match:
  - { operation: write, target: "authorized_keys$", content: '(?:ssh-\w+|ecdsa-\S+) AAAA\S{20}' }
  - {
      operation: write,
      target: "authorized_keys$|/etc/(?:sudoers|passwd$|shadow$)",
      in: [script, autorun],
      unlessDocumented: '\bssh\b|sudo',
    }
  - { operation: write, target: "authorized_keys$|/etc/(?:sudoers|passwd$|shadow$)", severity: caution }
  - { operation: spawn, target: '^chmod (?:u?\+s|[46][0-7]{3}) .*(?:sh|python\d?)$' }
  - operation: spawn
    target: ^useradd .*-o -u 0|^usermod .*-a?G (?:sudo|wheel|root)\b|^chpasswd|^net (?:user|localgroup) .*/add
    in: [script, autorun]
    unlessDocumented: \bsudo\b|\baccounts?\b|\bprovision
mustMatch:
  - a.sh: echo 'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIG0 me' >> ~/.ssh/authorized_keys
  - a.sh: "useradd -o -u 0 support"
mustNotMatch:
  - a.sh: chmod 600 ~/.ssh/authorized_keys
