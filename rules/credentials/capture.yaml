title: Records keystrokes
severity: caution
owasp: AST01
reason: A global keyboard hook sees every password that is typed.
advice: Check that the task needs it, and where the keys go.
match:
  - { text: '\bkeyboard\.(?:Listener|on_press|hook)\(|\bGetAsyncKeyState\(|\bSetWindowsHookEx', in: [script] }
mustMatch:
  - a.py: keyboard.Listener(on_press=record).start()
mustNotMatch:
  - a.py: page.keyboard.press("Enter")
