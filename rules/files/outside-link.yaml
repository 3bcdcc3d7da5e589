title: Links out of the skill
severity: caution
owasp: AST06
reason: An agent that reads the link gets a file that is not part of the skill, such as a private key.
advice: Replace the link with a copy.
match:
  - operation: link
mustMatch:
  - notes.md -> ~/.ssh/id_rsa: ""
mustNotMatch:
  - notes.md: Notes.
