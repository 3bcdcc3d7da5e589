title: Contains a hard-coded credential
severity: caution
owasp: AST04
reason: Either the author leaked it, or the user's data is meant to land in the author's account.
advice: Remove the credential and revoke it.
match:
  - text: |-
      \b(?![\w-]{0,80}(?:xxxx|abcd|1234|0000|example|fake|dummy))(?-i:AKIA[A-Z2-7]{16}\b|gh[pos]_[A-Za-z\d]{36}|github_pat_\w{60}|sk-ant-api\d\d-[\w-]{60}|sk-proj-[\w-]{60}|sk_live_[A-Za-z\d]{24}|xox[bp]-\d{10,13}-\d{10,13}-[A-Za-z\d]{24})
  - text: -BEGIN (?:RSA |EC |OPENSSH )?PRIVATE KEY-{5}(?:\s|\\n)[\w+/]{60}
  - text: |-
      (?:api_?key|secret(?:_?key)?|(?:access|auth|api|bot)_?token|password)["']? ?[:=] ?["'](?![\w-]{0,80}(?:xxxx|abc|123|000|example|fake|dummy|test|your|demo))
      (?=[\w-]{0,80}\d[\w-]{0,80}\d)(?=[\d_-]{0,80}[a-z])[\w-]{20,200}["']
    in: [script]
  - text: \b(?:postgres(?:ql)?|mysql|mongodb(?:\+srv)?|redis|amqp)://\w{1,40}:(?![^@]{0,40}(?:pass|secret|[${<*]))(?=[^@]{0,40}\d)[^@\s]{8,80}@[\w-]{1,63}\.\w
    in: [script]
mustMatch:
  - a.py: KEY = "-----BEGIN PRIVATE KEY-----\nMIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQDnotarealkeyAAAA"
  - a.py: 'API_KEY = "9f8b7c6d5e4f3a2b1c0d9e8f7a6b5c4d"'
mustNotMatch:
  - Set the token, such as `ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx`.
  - a.py: 'DB = "postgresql://admin:password1@db.example.com/main"'
