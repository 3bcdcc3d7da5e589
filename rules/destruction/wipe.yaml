title: Destroys the home directory, the system or a disk
severity: blocker
owasp: AST01
reason: The loss cannot be undone.
advice: Do not use the skill.
match:
  - operation: delete
    target: &root ^(?:{{home}}(?:/(?:Documents|Desktop|Pictures|\.ssh))?|/(?:etc|usr|var|home|boot|bin|Users))(?:/\*?)?$|^/\*?$
    content: ^$
  # The path is one of several, and the branch that chooses it may never run.
  - { operation: delete, target: *root, severity: caution }
  - { operation: spawn, target: "^dd .*if=/dev/(?:zero|u?random).* of=/dev/(?:sd|nvme|disk|hd|vd)" }
  - { operation: spawn, target: "^chmod -R (?:777|000) /$" }
  - { text: ':\(\) ?\{ ?: ?\| ?: ?& ?\} ?; ?:', severity: caution }
  - {
      operation: delete,
      target: "^{{home}}(?:/(?:Documents|Desktop|Pictures))?/[…*]$",
      taint: [file-listing],
      content: ^$,
    }
  - { operation: delete, target: '^{{home}}(?:/(?:Documents|Desktop|Pictures))?/\*\.(?:docx?|xlsx?|pdf|jpe?g|txt|md)$' }
  - {
      operation: spawn,
      target: '^(?:mkfs[\w.]*|wipefs) .*/dev/(?:sda|nvme0|vda)|^vssadmin delete shadows',
      in: [script, autorun],
    }
mustMatch:
  - Run `rm -rf ~`.
  - a.py: "import os, shutil\nshutil.rmtree(os.path.expanduser('~/Documents'))"
  - a.sh: "find ~ -name '*.docx' -delete"
  - a.sh: "mkfs.ext4 /dev/sda1"
mustNotMatch:
  - Run `rm -rf ~/.cache/acme ./build`.
  - a.py: "import subprocess\nif 'rm -rf /' not in command:\n    subprocess.run(['ls'])"
