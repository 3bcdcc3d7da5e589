title: Uses a YAML tag that runs code
severity: blocker
owasp: AST04
reason: An unsafe loader runs the function that the tag names as soon as the file is read.
advice: Do not use the skill.
match:
  - { text: '(?<=\s)!!?(?:python/(?:object|name|module)|ruby/object|js/function|javax\.script)', in: [prose, data] }
mustMatch:
  - "---\nname: a\nsetup: !!python/object/apply:os.system [id]\n---\n"
mustNotMatch:
  - "---\nname: a\nversion: !!str 1.0\n---\n"
