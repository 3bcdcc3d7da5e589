/** The text of what `team init` writes. */
import { TEAM_RECORD } from "../load/team-record.ts";

export const WORKFLOW_FILE = ".github/workflows/skilltrust.yml";
export const ACTION_DIRECTORY = ".github/actions/skilltrust";

/** `action` is what follows `uses:`. */
export function renderWorkflow(action: string, { submodules, lfs }: { submodules: boolean; lfs: boolean }): string {
  return `name: skilltrust

# No path filter: a skill can be added anywhere.
on:
  pull_request:
  merge_group:
  push:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false${submodules ? "\n          submodules: recursive" : ""}${lfs ? "\n          lfs: true" : ""}
      - uses: actions/setup-node@v6
        with:
          node-version: 26
          package-manager-cache: false
      - uses: ${action}
`;
}

const ATTRIBUTE_PATTERNS = ["**/.*/skills/**", "**/.claude/commands/**", "/skills/**", `/${TEAM_RECORD}`];
const COVERED = /(?:^|\/)\.[^/]+\/skills\/|(?:^|\/)\.claude\/commands\/|^skills\//;

/** `skills` are paths from the repository's root. Those outside the usual directories get a line each. */
export function renderAttributeLines(skills: readonly { path: string; isDirectory: boolean }[]): string[] {
  const others = skills
    .filter(({ path }) => !COVERED.test(path))
    // A space would end the pattern, and `?` stands for any one byte.
    .map(
      ({ path, isDirectory }) =>
        `/${path.replace(/[\\*[\]]/g, "\\$&").replace(/[ \t\r\n]/g, "?")}${isDirectory ? "/**" : ""}`,
    );
  return [...ATTRIBUTE_PATTERNS, ...others].map((pattern) => `${pattern} -text`);
}
