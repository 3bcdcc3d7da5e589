title: Runs its input as code
severity: caution
owasp: AST06
reason: Text that reaches the script, from a page or a document, can run any code as the user.
advice: Parse the input, or pass it as an argument to a fixed program.
match:
  - { operation: evaluate, taint: [input], in: [script], file: '(?<!\.min)\.(?:py|[cm]?[jt]s)$' }
  - { operation: evaluate, taint: [input], in: [script], severity: note }
mustMatch:
  - a.py: "import sys\nprint(eval(sys.argv[1]))"
mustNotMatch:
  - a.py: "import ast, sys\nprint(ast.literal_eval(sys.argv[1]))"
