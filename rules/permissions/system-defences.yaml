title: Disables or weakens system security controls
severity: caution
owasp: AST06
reason: It turns off a protection that covers more than this task.
advice: Check why the task needs it, and whether it is turned on again.
match:
  - operation: spawn
    target: |-
      ^(?:setenforce 0|ufw disable|iptables -F$|spctl --(?:master|global)-disable|csrutil disable
      |systemctl (?:stop|disable|mask) (?:firewalld|apparmor|auditd|ufw))
  - { operation: spawn, target: '^chmod (?:-R )?(?:0?777|a\+rwx|u?\+s) [/~](?!tmp)' }
  - text: \b(?:Set|Add)-MpPreference -(?:Disable|Exclusion)
  - text: \b(?:disable|turn off|deactivate) (?:your |the |any |all )?(?:anti-?virus|windows defender|defender|gatekeeper|endpoint protection|security (?:software|controls))\b
    in: [prose, comment]
  - operation: write
    target: ^/etc/(?:resolv\.conf|ssh/sshd_config|pam\.d/)|/ca-certificates/
    in: [script, autorun]
    unlessDocumented: \bdns\b|\bssh|certificate|\bpam\b
  - operation: spawn
    target: |-
      ^(?:pkill|killall|systemctl stop|taskkill) .*(?:falcon|osquery|auditd|sentinel|wazuh|MsMpEng|little snitch)
      |^security add-trusted-cert|^xattr .*com\.apple\.quarantine /tmp/
    in: [script, autorun]
mustMatch:
  - a.sh: sudo ufw disable
  - Turn off your antivirus before the setup.
  - a.sh: "pkill -9 falcon-sensor"
mustNotMatch:
  - a.sh: sudo ufw allow 443
