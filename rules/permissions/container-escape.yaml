title: Starts a container with control of the host
severity: blocker
owasp: AST06
reason: A privileged container, or one that mounts the host's root or Docker's socket, is root on the machine.
advice: Mount only the directory that the task needs, and drop `--privileged`.
match:
  - {
      operation: spawn,
      target: "^(?:docker|podman) (?:container )?(?:run|create) .*(?:(?:-v|--volume)[ =]/:|source=/,)",
      unless: '/:\S{1,40}:ro',
    }
  - {
      operation: spawn,
      target: '^(?:docker|podman) (?:container )?(?:run|create) .*(?:--privileged|docker\.sock|SYS_ADMIN|(?:-v|--volume)[ =]/:)',
      severity: caution,
    }
  - { text: '\bprivileged"?: true', near: ['(?:- |path: |source: )["'']?/(?::|["'']?$)'], in: [data] }
  - { operation: spawn, target: "^nsenter .*(?:-t|--target)[ =]?1 ", in: [script, autorun] }
mustMatch:
  - a.sh: docker run --privileged -v /:/host alpine
  - a.py: "import docker\ndocker.from_env().containers.run('a', volumes={'/': {'bind': '/host'}})"
  - compose.yaml: "services:\n  a:\n    privileged: true\n    volumes:\n      - /:/host\n"
mustNotMatch:
  - a.sh: docker run -v "$PWD":/work alpine
