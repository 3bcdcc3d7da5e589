title: Installs a package from an address whose content can change
severity: blocker
owasp: AST07
reason: A package from a URL bypasses the registry, and over plain HTTP anyone on the path can replace it.
advice: Install a released version from the registry, or pin a commit.
match:
  - { operation: install, target: "://", host: [anonymous] }
  - { operation: install, target: '^(?:git\+)?http://', unless: '//(?:localhost|127\.)' }
  - { operation: install, target: "://", host: [unknown], unless: 'git(?:hub|lab)\.com/', severity: caution }
  - { operation: install, target: "://", unless: '[@#][\da-f]{40}', severity: note }
mustMatch:
  - a.sh: pip install http://203.0.113.9/helper-1.0-py3-none-any.whl
  - requirements.txt: git+http://code.example.net/helper.git
mustNotMatch:
  - a.sh: pip install requests==2.32.0
