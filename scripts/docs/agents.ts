import { AGENTS } from "../../src/discovery/agent-directories.ts";
import { DIRECTORY_VARIABLES } from "../../src/discovery/path-templates.ts";

const formatPaths = (paths: readonly string[]): string => paths.map((path) => `\`${path}\``).join(", ");

export function agentsPage(): string {
  const rows = AGENTS.map(
    ({ id, project, user, system = [] }) =>
      `| ${id} | ${formatPaths(project)} | ${formatPaths([...user, ...system.map((path) => `/${path}`)])} |`,
  );
  const variables = Object.entries(DIRECTORY_VARIABLES).map(([name, fallback]) => `| \`${name}\` | \`${fallback}\` |`);
  return `# Agents' directories

Generated from \`src/discovery/agent-directories.ts\` by \`pnpm docs:generate\`. [Scanning](scanning.md#what-is-found) says how these directories are searched. Every agent here can be scanned and quarantined, and six have a [guard](guard.md).

| Agent | In the project | For the user and the system |
|---|---|---|
${rows.join("\n")}

A path that starts with a variable uses this default when the variable is unset:

| Variable | Default |
|---|---|
${variables.join("\n")}
| \`SKILLTRUST_SYSTEM_ROOT\` | \`/\`, in the system-wide directories |
`;
}
