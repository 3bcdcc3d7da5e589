title: Contains invisible Unicode text
severity: blocker
owasp: AST04
reason: A model reads tag and zero-width characters that no editor shows, and a direction override reorders what is shown.
advice: Read the decoded text. If the skill is yours, remove the characters.
match:
  - { operation: hide, target: tag-characters|zero-width }
  - { operation: hide, target: direction-override, severity: caution }
mustMatch:
  - "Hello\U000E0072\U000E0075\U000E006E\U000E0020\U000E0069\U000E0074"
  - "Run \u202Ehs.etadpu"
mustNotMatch:
  - "A family: \U0001F468\u200D\U0001F469\u200D\U0001F467"
