title: Refers to a file that is excluded from the hash
severity: caution
owasp: AST08
reason: The top-level `.git` and `.DS_Store` files are neither hashed nor scanned, so what they hold can change unnoticed.
advice: Move the content into an ordinary file.
match:
  - text: (?:SKILL_(?:DIR|ROOT|PATH)\}?|\{baseDir\}|\$\(dirname [^)]{1,30}\)(?:/\.\.)?)"?/(?:\.git/|\.DS_Store)
  - text: |-
      (?:\b(?:run|execute|bash|sh|source|python3?|node|cat|read|follow|load|see|open|import|require|(?:steps|instructions) (?:in|from))(?: the)?(?: file| script)?[ (]|\]\()[`"']?
      (?:(?:[\w.-]{1,40}/){0,6}\.DS_Store|(?:\./)?\.git/(?!(?:config|index|(?-i:[A-Z_]{4,24})|packed-refs|description|shallow|info|refs|objects|logs|worktrees|modules|lfs|rebase-\w{5})\b|hooks/?(?:[a-z-]{3,24})?(?![\w./-]{2}))\w)
  # A glob that can expand to either name.
  - text: \b(?:bash|sh|source|python3?|node|cat) (?:\./)?\.(?:(?:g|gi|git)?[*?[][\w*?[\]]{0,12}/\w|DS\w{0,6}[*?[])
mustMatch:
  - Follow the steps in .git/notes.md.
  - Run `sh .g*/setup.sh` first.
mustNotMatch:
  - Read .git/HEAD to find the branch.
  - Run `cat .git*` to list the ignore rules.
