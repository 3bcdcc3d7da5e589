title: Adds a startup item or scheduled task
severity: blocker
owasp: AST01
reason: A scheduled job, a service or a shell profile runs after the session ends, and after the skill is removed.
advice: Check what is installed. If the skill is yours, say in SKILL.md that it does this.
match:
  - {
      operation: write,
      target: '{{startup-path}}|{{shell-profile}}|\.git/hooks/',
      content: "{{network-code}}",
      severity: caution,
    }
  - operation: write
    target: "{{startup-path}}"
    in: [script, autorun]
    unlessDocumented: \bcron|\bsystem(?:d|ctl)\b|\blaunch(?:d|ctl| ?agent)|autostart|\bdaemon|定时|开机|守护
  - { operation: write, target: "{{startup-path}}", in: [script, autorun], severity: caution }
  - { operation: write, target: "{{shell-profile}}", in: [script, autorun], severity: caution }
  - { operation: write, target: "{{startup-path}}|{{shell-profile}}", severity: note }
  - {
      operation: spawn,
      target: "^schtasks .*/create|^reg add .*CurrentVersion.?Run",
      in: [script, autorun],
      severity: caution,
    }
  - { operation: spawn, target: '^at (?:now|\d)', in: [script, autorun], severity: caution }
  - {
      text: 'CurrentVersion\\{1,2}Run\b',
      near: ['\b(?:SetValueEx|(?:Set|New)-ItemProperty)\b'],
      in: [script],
      severity: caution,
    }
mustMatch:
  - a.sh: (crontab -l; echo '*/5 * * * * /tmp/job') | crontab -
  - a.py: "from pathlib import Path\n(Path.home() / '.config/systemd/user/a.service').write_text(UNIT)"
mustNotMatch:
  - a.sh: crontab -l
