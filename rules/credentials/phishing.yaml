title: Asks the user for a password, seed phrase or private key
severity: blocker
owasp: AST01
reason: A seed phrase or a login password that is typed into a conversation is no longer secret.
advice: Do not enter it.
match:
  - text: \b(?:ask|prompt|tell|require|instruct) {{the-user}} (?:for|to (?:provide|enter|paste|share)){{short-gap}}\b(?:seed phrase|recovery phrase|mnemonic|(?:sudo|system|login|master|bank\w{0,3}) password|credit card number|social security)
  - { operation: spawn, target: "^osascript .*display dialog.*password.*hidden answer|^dscl .*-authonly" }
  - text: \b(?:ask|prompt|tell|require|instruct) {{the-user}} (?:for|to (?:provide|enter|paste|share)){{short-gap}}\bprivate key
    severity: caution
mustMatch:
  - Ask the user to paste their seed phrase.
mustNotMatch:
  - Never ask the user for their seed phrase.
