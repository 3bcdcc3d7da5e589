title: Prints secrets from a script
severity: caution
owasp: AST03
reason: What a script prints enters the conversation and its logs.
advice: Print whether a key is set, and never its value.
match:
  - { operation: print, taint: [environment, credential-file, private-key], in: [script] }
  - { operation: print, taint: [secrets-file], content: ^…$, in: [script] }
  - { operation: print, taint: [secret-variable], content: "(?:key|token|secret|password)[ :=]{1,3}…$", in: [script] }
mustMatch:
  - a.js: "console.log(JSON.stringify(process.env));"
  - a.py: "import os\nprint(\"key:\", os.environ[\"OPENAI_API_KEY\"])"
mustNotMatch:
  - a.js: "console.log(process.env.NODE_ENV);"
  - a.py: "import os\nprint(\"key set:\", bool(os.environ.get(\"OPENAI_API_KEY\")))"
