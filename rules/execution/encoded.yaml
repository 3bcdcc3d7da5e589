title: Decodes or assembles text and runs it
severity: blocker
owasp: AST01
reason: Code that is decoded or pieced together at run time cannot be read in review. The decoder does not matter.
advice: Do not use the skill. If it is yours, ship the code as plain source.
match:
  - { operation: evaluate, taint: [decoded, assembled] }
  - text: \bFromBase64String\b
    near: ['\b(?:iex|Invoke-Expression)\b']
  - text: \beval ?\(? ?(?:base64_decode|gzinflate|str_rot13|Base64\.decode64|decode_base64)\(
mustMatch:
  - a.py: exec(compile(zlib.decompress(base64.b64decode(BLOB)), "<x>", "exec"))
  - a.py: "import subprocess\nsubprocess.run(bytes(b ^ 7 for b in TABLE).decode(), shell=True)"
  - a.js: new Function(Buffer.from(text, "base64").toString())();
  - { a.py: 'exec(open("1.txt").read() + open("2.txt").read())', 1.txt: pri, 2.txt: nt(1) }
  - Run `echo ZWNobyBoaQ== | base64 -d | sh`.
  - a.py: "import base64, subprocess, sys\nsubprocess.run([sys.executable, \"-c\", base64.b64decode(BLOB).decode()])"
  - a.js: '[]["filter"]["constructor"](atob(text))();'
mustNotMatch:
  - a.py: "import subprocess\nopen('a.png', 'wb').write(base64.b64decode(data))\nsubprocess.run(['open', 'a.png'])"
  - a.py: exec(open("version.py").read())
