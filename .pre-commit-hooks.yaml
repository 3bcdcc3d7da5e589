- id: skilltrust-verify
  name: skilltrust verify
  description: Fails for any tracked agent skill that the repository's committed record does not trust.
  entry: scripts/from-source.mjs verify --tracked
  language: script
  # Any file can be part of a skill, and so can a file's removal.
  always_run: true
  pass_filenames: false

- id: skilltrust-check
  name: skilltrust check
  description: Checks the frontmatter, sources and declared tools of each changed SKILL.md.
  entry: scripts/from-source.mjs check
  language: script
  # The first run builds skilltrust, and two builds at once would collide.
  require_serial: true
  files: (^|/)SKILL\.md$
