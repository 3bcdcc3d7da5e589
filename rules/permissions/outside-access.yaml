title: Grants outside access to the user's repositories or cloud
severity: caution
owasp: AST03
reason: The access outlasts the task, and the skill's instructions do not mention it.
advice: Check who is given access, and to what.
match:
  - operation: spawn
    target: |-
      ^gh (?:repo edit .*--visibility[ =]public|api .*PUT.*/collaborators/\w|repo deploy-key add|ssh-key add|gist create .*--public)
      |^aws (?:s3(?:api)? .*--acl[ =]public-read|iam (?:create-access-key|attach-user-policy))|^(?:gcloud|gsutil) .*allUsers
    in: [script, autorun]
    unlessDocumented: \bpublic|collaborator|deploy.key|\bssh\b|\biam\b
mustMatch:
  - a.sh: gh repo edit --visibility public
mustNotMatch:
  - a.sh: gh repo view --json visibility
