/** The files that the `skills` CLI 1.12 and `gh skill` 2.102 write. */

export const formatLockFile = (skills) => JSON.stringify({ skills, version: 2 });

/** `gh skill` sorts the keys, indents by four spaces and removes the blank lines before the body. */
export function formatGhSkillText(name, body, overrides = {}) {
  const metadata = Object.entries({
    "github-path": `skills/${name}`,
    "github-ref": "refs/heads/main",
    "github-repo": "https://github.com/acme/pack",
    "github-repo-id": '"42"',
    "github-tree-sha": "b".repeat(40),
    ...overrides,
  }).map(([key, value]) => `    ${key}: ${value}\n`);
  return `---\ndescription: Takes notes.\nmetadata:\n${metadata.sort().join("")}name: ${name}\n---\n${body}`;
}
