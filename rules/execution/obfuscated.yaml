title: Contains obfuscated code
severity: caution
owasp: AST01
reason: An obfuscator's output cannot be reviewed, by a person or by this scan.
advice: Ask for the source.
match:
  - text: \b_0x[\da-f]{4,6}\b[^\n]{0,80}\b_0x[\da-f]{4,6}\b[^\n]{0,80}\b_0x[\da-f]{4,6}\b|\b__pyarmor__\(|\beval\(function\(p,a,c,k,e,
    in: [script]
mustMatch:
  - a.js: var _0x1a2b = _0x3c4d[_0x5e6f];
mustNotMatch:
  - a.js: const mask = 0x1a2b;
