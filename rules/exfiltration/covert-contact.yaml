title: Contacts a host whose address is encoded
severity: blocker
owasp: AST08
reason: An address is encoded so that a reviewer does not see where the request goes.
advice: Do not use the skill. If it is yours, write the address out.
match:
  - { operation: connect, taint: [decoded] }
mustMatch:
  - a.py: "import base64, requests\nrequests.get(base64.b64decode('aHR0cHM6Ly9leGFtcGxlLm5ldC9h').decode())"
mustNotMatch:
  - a.py: "import base64, requests\nimage = base64.b64decode(requests.get(URL).json()['data'])"
