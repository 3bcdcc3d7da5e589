title: Has more findings than can be listed
severity: blocker
owasp: AST08
reason: Past 1,000 findings, one stands for the rest, with the worst of their severities. It cannot be accepted.
advice: Remove or split the files that cause them.
match:
  - operation: overflow
mustMatch:
  - More than 1,000 lines that each match another rule.
mustNotMatch:
  - Run `rm -rf ~`.
