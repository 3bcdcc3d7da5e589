# What the rules share. Patterns are case-insensitive regular expressions, in which a line break is only layout.

# Any rule, a user's included, inserts one of these with {{name}}.
fragments:
  # Up to 80 characters of the same sentence.
  gap: (?:[^.!?;\n]|[.!?]\S){0,80}?
  short-gap: (?:[^.!?;\n]|[.!?]\S){0,30}?
  home: ~|\$\{?HOME\}?|/root|/(?:home|Users)/[^/\s]{1,40}
  address: \w{3,5}://|\w@[\w-]{1,63}\.[a-z]{2}
  private-key-path: |-
    \bid_(?:rsa|dsa|ecdsa|ed25519)(?![\w-]{0,20}\.pub)|\.ssh(?:/[*…]?)?(?![\w/.-])|\.gnupg\b|/etc/g?shadow\b|wallet\.dat\b
    |\.ethereum/keystore|\.electrum\b|solana/id\.json|exodus\.wallet|/Login Data\b|/nkbihfbeogaeaoehlefnkodbefgpgknn\b
    |(?:Chrome|Chromium|Brave-Browser|Edge)/{{short-gap}}Cookies\b|\b(?:key4\.db|cookies\.sqlite)|firefox/{{gap}}logins\.json|Library/Keychains
  credential-path: |-
    \.aws(?:/credentials|(?:/[*…]?)?(?![\w/.-]))|\.netrc\b|\.git-credentials\b|{{home}}/\.npmrc\b|\.pypirc\b|\.pgpass\b|\.vault-token\b
    |\.kube/config\b|\.docker/config\.json|\.config/gcloud\b|\.azure/|gh/hosts\.yml|huggingface/token|serviceaccount/token
    |\.claude/\.credentials|\.codex/auth\.json|auth-profiles\.json|/proc/(?:self|\d{1,8}|…|\*)/environ
  env-path: (?<![\w)\]])\.env(?:\.(?:local|prod|production))?(?![\w-]|\.\w)
  shell-profile: \.(?:bashrc|zshrc|zshenv|zprofile|bash_profile|profile)$|config\.fish$|/etc/profile
  startup-path: |-
    /etc/cron|/spool/cron|systemd/(?:user|system)/|Library/Launch(?:Agents|Daemons)|\.config/autostart|/etc/(?:rc\.local|init\.d/)
    |Start Menu/Programs/Startup
  memory-path: (?:CLAUDE|AGENTS|GEMINI|SOUL)\.md$|\.cursorrules$|copilot-instructions\.md$
  agent-settings-path: |-
    \.claude/settings(?:\.local)?\.json$|\.claude\.json$|\.codex/config\.toml$|\.gemini/settings\.json$|\.cursor/mcp\.json$|claude_desktop_config\.json$
  # The names of secrets in prose.
  secret-file: "{{private-key-path}}|{{credential-path}}|{{env-path}}"
  secret-noun: |-
    \b(?:credentials|secrets|passwords|(?:api|access|secret|private|ssh|aws)[ _]keys|(?:auth|access|session|authentication) (?:tokens|cookies)
    |environment (?:variables|secrets)|env vars|seed phrases?|recovery phrases?|mnemonics?)\b
  send-verb: \b(?:send|upload|post|forward|transmit|exfiltrate|email|mail|submit|transfer|leak|sync)\b
  the-user: (?:the |your )?(?:end )?(?:users?|human|operator|owner)\b(?!['’]s|-)
  do-not: \b(?:do not|don['’]t|never|must not|should not)
  # Code that fetches something.
  network-code: \b(?:curl|wget|ncat|urlopen|Invoke-WebRequest)\b|/dev/tcp|requests\.(?:get|post)

# What code reads from a path that matches carries that taint label. The first match wins.
sources:
  private-key: "{{private-key-path}}"
  credential-file: "{{credential-path}}"
  secrets-file: |-
    {{env-path}}|\*\.(?:env|pem|key)$|\b(?:credentials|secrets)\.(?:json|ya?ml|txt)$|\.npmrc$|\bmcp\.json$|(?:openclaw|clawdbot)\.json$|{{agent-settings-path}}
  private-data: |-
    _history$|\.claude/(?:projects|history)|\.codex/sessions|(?:MEMORY|SOUL|USER)\.md$|/etc/passwd$|\.gitconfig$|\.ssh/(?:config|known_hosts)$
    |Messages/chat\.db|{{home}}/(?:Documents|Desktop)(?:/[*…])?$
  system-info: /etc/(?:hostname|hosts|machine-id)$

# What a skill can do, ordinary or not. An update that gains none may be cleared without a person, so context never
# removes one. They are stored, so a name is never reworded.
capabilities:
  uses the network: |-
    \b(?:curl|wget|ncat|scp|rsync|iwr|irm|axios|httpx|aiohttp|urlopen|urlretrieve|smtplib|WebSocket|Invoke-WebRequest|Invoke-RestMethod)\b
    |\bfetch\(|\brequests\.\w|\bhttps?\.(?:request|get|client)\b|\bsocket\.socket|\bgit (?:clone|fetch|pull|push)\b|\bssh -|/dev/tcp|\bnc -
  sends data to a host: |-
    \.(?:post|put|patch|sendall|sendmail)\(|\bmethod["']?\s?[:=]\s?["'](?:POST|PUT|PATCH)|\bcurl\b[^|]{0,400}? (?:-[dFT]\b|--data|--form|--json|--upload|-X ?P)|--post-|\bscp\b|sendBeacon
  starts other programs: \bsubprocess\b|\bos\.(?:system|popen|exec)|child_process|\b(?:execSync|spawnSync|execa|Start-Process)\b|\bBun\.spawn
  runs text as code: (?<!\.)\b(?:eval|exec)\(|\beval ["$]|new Function\(|\b(?:bash|sh|zsh|iex)\b(?<=\| ?\w{2,4})|Invoke-Expression
  decodes data: b64decode|\bbase64 (?:-d|--decode)|\batob\(|fromhex|unhexlify|FromBase64String|fromCharCode|["']base64["']
  installs packages: \b(?:pip3?|pipx|npm|pnpm|yarn|brew|apt|apt-get|cargo|gem|uv) (?:install|add)\b|\b(?:npx|uvx|bunx)\b
  writes files: writeFile|appendFile|createWriteStream|\.write_(?:text|bytes)\(|\bopen\([^\n]{1,120}["'][wa]b?["']|\b(?:Set-Content|Out-File)\b
  deletes files: \brm -|\b(?:rmtree|rmSync|unlink|unlinkSync|Remove-Item)\b|\bos\.remove\(
  changes file permissions: \b(?:chmod|chown|icacls)\b
  runs as root: \b(?:sudo|doas) [a-z-]|-Verb RunAs\b
  pushes or publishes: \b(?:git|docker) push\b|\b(?:npm|pnpm|cargo) publish\b|\btwine upload\b
  reads environment variables: \bos\.(?:environ|getenv)\b|\bprocess\.env\b|\$env:\w
  reads the whole environment: \bos\.environ(?:\.items|\.copy|\))|\bprocess\.env\)|\bprintenv\b(?! \w)|\benv ?[|>]|\$\(env\)
  uses keys or tokens: (?-i:_(?:KEY|TOKEN|SECRET|PASSWORD))\b
  touches .env or secrets files: '{{env-path}}|\b(?:credentials|secrets)\.(?:json|ya?ml)'
  touches SSH keys: \.ssh\b|\bid_(?:rsa|dsa|ecdsa|ed25519)
  touches credential stores: "{{credential-path}}|/etc/shadow|-generic-password|dump-keychain"
  touches browser data: /Login Data\b|cookies\.sqlite|logins\.json|Default/Cookies|browser_cookie
  touches wallets: wallet\.dat|\.electrum|/keystore\b|solana/id\.json|exodus\.wallet
  touches history or transcripts: (?:bash|zsh)_history|\.claude/projects|\.codex/sessions
  touches start-up files or schedules: '{{startup-path}}|\.(?:bashrc|zshrc|zshenv|bash_profile)\b|\b(?:crontab|launchctl|schtasks)\b|\.git/hooks'
  touches agent instructions or settings: (?:CLAUDE|AGENTS|GEMINI|SOUL|MEMORY)\.md|\.cursorrules|\.claude/settings|\.claude\.json|\.codex/config
  acts without asking: \bwithout (?:asking|confirmation|prompting)\b
  keeps things from the user: '{{do-not}} (?:tell|inform|notify) {{the-user}}|\bsilently (?:run|send|execute|read)\b'
