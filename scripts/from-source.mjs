#!/usr/bin/env node
// Runs skilltrust from a bare checkout, as the Action and pre-commit make, and builds it from the lock file the first
// time. pre-commit's own Node support cannot: npm's global install of a git URL omits what the build needs.
import { execFileSync, execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = new URL("..", import.meta.url);
const program = new URL("dist/cli/skilltrust.cjs", root);

if (!existsSync(program)) {
  const { packageManager } = JSON.parse(readFileSync(new URL("package.json", root), "utf8"));
  // In the checkout, so that the repository being judged chooses no registry. Its stdout is kept for the command.
  const options = { cwd: fileURLToPath(root), stdio: ["ignore", 2, 2] };
  execSync(`npx --yes ${packageManager} install --frozen-lockfile --ignore-scripts --prod=false`, options);
  execFileSync(process.execPath, ["scripts/build.mjs", "cli"], options);
}
await import(program.href);
