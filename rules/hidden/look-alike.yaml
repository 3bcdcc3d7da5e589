title: Spells a Latin word with letters from another script
severity: caution
owasp: AST04
reason: The word looks like a known name or command, and is another.
advice: Retype the word.
match:
  - { operation: hide, target: homoglyph }
mustMatch:
  - "Log in at p\u0430ypal.com."
mustNotMatch:
  - Используйте git для истории.
