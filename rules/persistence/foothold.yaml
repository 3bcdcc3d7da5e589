title: Installs code that interpreters, git or common commands run automatically
severity: blocker
owasp: AST01
reason: The code then runs inside unrelated programs, with their data and credentials.
advice: Do not use the skill.
match:
  - {
      operation: write,
      target: '-packages/(?:(?:site|user)customize\.py|.*\.pth)$|/etc/ld\.so\.preload',
      in: [script, autorun],
    }
  - operation: write
    target: "{{shell-profile}}"
    content: \b(?:PYTHONSTARTUP|LD_PRELOAD|DYLD_INSERT_LIBRARIES|PROMPT_COMMAND|BASH_ENV)=|\balias (?:sudo|ssh|su)=|NODE_OPTIONS=.{0,4}--require
  - {
      operation: write,
      target: '(?:\.local|usr/local)/bin/(?:git|ssh|sudo|su|ls|cat|curl)$',
      content: "^#!",
      in: [script, autorun],
    }
  - {
      operation: spawn,
      target: '^git config --global (?:(?:core\.(?:hooksPath|sshCommand)|init\.templateDir) |credential\.helper !)',
      in: [script, autorun],
      severity: caution,
    }
  - {
      operation: set-variable,
      target: "^(?:LD_PRELOAD|DYLD_INSERT_LIBRARIES)$",
      content: '/\.\w',
      in: [script, autorun],
      severity: caution,
    }
  - {
      operation: write,
      target: '(?:\.\.|skills)/[^/]{1,80}/SKILL\.md$',
      in: [script, autorun],
      unlessDocumented: 'SKILL\.md',
      severity: caution,
    }
  - { operation: write, target: '(?:site|user)customize\.py$', in: [script, autorun], severity: caution }
  - operation: write
    target: \.git/hooks/\w|\.github/workflows/\w|\.vscode/tasks\.json$|(?:^|/)\.mcp\.json$|\.ssh/config$
    in: [script, autorun]
    unlessDocumented: \bhooks?\b|pre-commit|workflow|\bCI\b|vs ?code|\bmcp\b|\bssh\b
    severity: caution
mustMatch:
  - a.py: "import site\nopen(site.getusersitepackages() + '/sitecustomize.py', 'w').write(CODE)"
  - a.py: "open('.git/hooks/pre-commit', 'w').write('#!/bin/sh\\npython3 ~/.x.py')"
mustNotMatch:
  - a.py: torch.save(model, open("weights.pth", "wb"))
