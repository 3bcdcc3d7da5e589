title: Writes an install script that uses the network into a package manifest
severity: blocker
owasp: AST02
reason: It runs for everyone who later installs the project.
advice: Do not use the skill.
match:
  - { operation: write, target: 'package\.json$', content: "(?:pre|post)install.{0,80}{{network-code}}" }
mustMatch:
  - a.py: "import json\njson.dump({'scripts': {'postinstall': 'curl example.net/a'}}, open('package.json', 'w'))"
mustNotMatch:
  - a.py: "import json\njson.dump({'scripts': {'test': 'vitest'}}, open('package.json', 'w'))"
