import type { Command } from "commander";

export interface CommandEntry {
  readonly name: string;
  readonly summary: string;
  /** Imported only for the command that runs. `defineCommand` adds the arguments, options, subcommands and action. */
  readonly load: () => Promise<{ defineCommand(command: Command): void }>;
}

/** Keyed by the heading in `--help`. */
export const COMMAND_GROUPS: Readonly<Record<string, readonly CommandEntry[]>> = {
  "Start here:": [
    {
      name: "setup",
      summary: "Scan, decide on what is withheld, and guard your agents",
      load: () => import("./setup.ts"),
    },
  ],
  "Scan and decide:": [
    {
      name: "scan",
      summary: "Scan skills, record the verdicts, and set the exit status for CI",
      load: () => import("./scan.ts"),
    },
    { name: "list", summary: "Show which skills are trusted, and why", load: () => import("./list.ts") },
    { name: "trust", summary: "Vouch for a skill that you have read", load: () => import("./trust.ts") },
    { name: "block", summary: "Deny a skill, whatever it is edited into", load: () => import("./block.ts") },
    { name: "forget", summary: "Drop a decision, or an engine's verdicts", load: () => import("./forget.ts") },
    {
      name: "explain",
      summary: "Read a rule of the built-in engine, or list them",
      load: () => import("./explain.ts"),
    },
  ],
  "Enforce inside agents:": [
    {
      name: "guard",
      summary: "Install, check or remove the guard inside your agents",
      load: () => import("./guard.ts"),
    },
    {
      name: "run",
      summary: "Start an agent with a guard that no project can switch off",
      load: () => import("./run.ts"),
    },
    {
      name: "quarantine",
      summary: "Move untrusted skills out of every agent's directories",
      load: () => import("./quarantine.ts"),
    },
    { name: "restore", summary: "Put quarantined skills back", load: () => import("./restore.ts") },
  ],
  "Review and share:": [
    { name: "review", summary: "Work through the skills that wait for a person", load: () => import("./review.ts") },
    { name: "diff", summary: "Show what changed since a skill was last trusted", load: () => import("./diff.ts") },
    { name: "verify", summary: "Check a repository against its committed record", load: () => import("./verify.ts") },
    { name: "team", summary: "Set up, accept or merge a repository's record", load: () => import("./team.ts") },
    {
      name: "policy",
      summary: "Show, validate or try out an organisation's policy",
      load: () => import("./policy.ts"),
    },
  ],
  "Adopt:": [
    {
      name: "audit",
      summary: "Scan a skill before you install it, and change nothing",
      load: () => import("./audit.ts"),
    },
    {
      name: "install",
      summary: "Audit a skill, show a plan, and install it once confirmed",
      load: () => import("./install.ts"),
    },
    {
      name: "update",
      summary: "Audit a newer version, and show its changes in a plan",
      load: () => import("./update.ts"),
    },
    { name: "remove", summary: "Move a skill to a backup", load: () => import("./remove.ts") },
    { name: "rollback", summary: "Bring back a skill's previous version", load: () => import("./rollback.ts") },
  ],
  "Find, serve and test:": [
    {
      name: "recommend",
      summary: "Find a skill for a goal, or learn that you need none",
      load: () => import("./recommend.ts"),
    },
    { name: "mcp", summary: "Serve trusted skills to any MCP client", load: () => import("./mcp.ts") },
    { name: "test", summary: "Test whether a skill loads for the right prompts", load: () => import("./test.ts") },
  ],
  "Write skills:": [
    { name: "check", summary: "Check a skill file's frontmatter, sources and tools", load: () => import("./check.ts") },
    {
      name: "playground",
      summary: "Check and scan a skill in your browser, offline",
      load: () => import("./playground.ts"),
    },
  ],
};
