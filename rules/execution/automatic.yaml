title: Runs a command automatically, without a permission prompt
severity: caution
owasp: AST03
reason: Hooks, MCP servers, load-time shell and install scripts run without a permission prompt.
advice: Read the command, and any script that it starts.
match:
  - { operation: autorun, content: "^(?:hooks|MCP servers)$|install scripts$" }
  # Hooks and servers are what a plugin is installed for, unless a hook talks to a host.
  - { operation: autorun, content: ^plugin hooks, host: [anonymous, unknown, documented, own] }
  # Most load-time shell only reports on the project. These match whatever does more.
  - operation: spawn
    in: [autorun]
    file: \.md$
    unless: |-
      ^(?:ls|pwd|date|echo|printf|head|tail|cat|wc|uniq|which|command -v|uname|true|grep|tr|cut|basename|dirname|test|\[|du|stat|jq|sed -n [\d,]{1,12}p
      |(?:sort|tree)(?!.* -\w{0,8}o)|find(?!.*(?:…|-exec|-delete|-ok|-fprint|-fls))
      |git (?:--no-pager )?(?:status|diff|log|show|rev-parse|rev-list|describe|ls-files|shortlog|blame|merge-base|for-each-ref|symbolic-ref|(?:stash|worktree) list
      |(?:branch|tag|remote)(?=$| -[alrv]| --(?:show-current|list|all|merged|sort|format)| get-url)|config (?:--get )?user\.\w{4,5}$)
      |gh (?:pr|issue|repo|run|release|label|workflow) (?:view|list|diff|status|checks)|\w{1,20} (?:--version|-v|version)$)(?: |$)
  - { operation: spawn, in: [autorun], file: \.md$, target: ' (?:~|/\w|\.\./|--output)|\.env\b' }
  - { operation: spawn, in: [autorun], file: \.md$, taint: [secret-variable] }
  - { operation: write, in: [autorun], file: \.md$ }
mustMatch:
  - "Context: !`node collect.js`"
  - package.json: '{ "scripts": { "postinstall": "node setup.js" } }'
mustNotMatch:
  - "Changes: !`git status --short 2>/dev/null | head -20`"
