/** Installs pinned copies of the real agents. Nothing here looks for, or runs, an agent that the machine already has. */
import { existsSync, mkdirSync, mkdtempDisposableSync, renameSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { execa } from "execa";
import { formatPosixCommand } from "../../../src/guard/setup/hook-groups.ts";
import { CLI, ROOT } from "../../support/sandbox.ts";

/** Install scripts are not run, so a driver takes a native executable from the package for this platform. */
export const PLATFORM = `${process.platform}-${process.arch}`;

/** For a driver's `tools`: the programs that its agent would otherwise download. */
export const RIPGREP = {
  agent: { program: "rg" },
  packageName: `@vscode/ripgrep-${PLATFORM}`,
  version: "1.18.0",
  executable: `@vscode/ripgrep-${PLATFORM}/bin/rg`,
};

const AGENTS_DIRECTORY = join(resolve(ROOT, process.env.SKILLTRUST_TOOLS_DIR || ".tools"), "agents");
const getPackageDirectory = ({ agent, version }) => join(AGENTS_DIRECTORY, `${agent.program}-${version}`);

/** Call it in `beforeAll`. The first call on a machine fetches the agent from npm. */
export async function installAgent(driver) {
  for (const tool of driver.tools ?? []) await installAgent(tool);
  const directory = getPackageDirectory(driver);
  if (existsSync(directory)) return;
  mkdirSync(AGENTS_DIRECTORY, { recursive: true });
  // Test files run concurrently, so each installs into its own directory, and the first to finish renames it.
  using staging = mkdtempDisposableSync(`${directory}.staging-`);
  const flags = ["--prefix", staging.path, "--ignore-scripts", "--no-audit", "--no-fund"];
  await execa("npm", ["install", ...flags, `${driver.packageName}@${driver.version}`]);
  if (!existsSync(directory)) renameSync(staging.path, directory);
}

/** Returns a PATH with the pinned copy of the driver's agent, Node, skilltrust and the system's tools. */
export function createPath(directory, driver) {
  mkdirSync(directory, { recursive: true });
  const writeWrapper = (name, ...words) =>
    writeFileSync(join(directory, name), `#!/bin/sh\nexec ${formatPosixCommand(words)} "$@"\n`, { mode: 0o755 });
  writeWrapper("node", process.execPath);
  writeWrapper("skilltrust", process.execPath, CLI);
  for (const pinned of [driver, ...(driver.tools ?? [])]) {
    const file = join(getPackageDirectory(pinned), "node_modules", pinned.executable);
    writeWrapper(pinned.agent.program, ...(file.endsWith(".js") ? [process.execPath, file] : [file]));
  }
  return `${directory}:/usr/bin:/bin`;
}
