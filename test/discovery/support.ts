import { mkdirSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "vitest";
import { discoverInstalled, discoverSkills } from "../../src/discovery/discover.ts";
import { listSkills } from "../../src/load/list.ts";
import { openRecords } from "../../src/load/records.ts";
import { scanSkills } from "../../src/scan/scan.ts";
import { getRelativePath } from "../../src/storage/paths.ts";

export const posixTest = test.skipIf(process.platform === "win32");

const toSortedPaths = (sandbox, locations) =>
  locations.map(({ realPath }) => getRelativePath(sandbox.root, realPath)).sort();

/** Real paths, relative to the sandbox's root. */
export const discoverRealPaths = async (sandbox, paths = [], environment = sandbox.environment) =>
  toSortedPaths(sandbox, await discoverSkills(environment, paths));

/** As `discoverRealPaths`, for one agent. */
export const discoverAgentPaths = async (sandbox, agentId, variables = {}) =>
  toSortedPaths(sandbox, await discoverInstalled(withVariables(sandbox, variables), { agents: [agentId] }));

export const withVariables = ({ environment }, variables) => ({
  ...environment,
  variables: { ...environment.variables, ...variables },
});

export const listDiscovered = async ({ environment }, paths = []) =>
  listSkills(environment, await discoverSkills(environment, paths), openRecords(environment));

export const scanDiscovered = async ({ environment }, paths = []) =>
  scanSkills(environment, await discoverSkills(environment, paths));

export function createLink(sandbox, target, path) {
  mkdirSync(dirname(sandbox.path(path)), { recursive: true });
  symlinkSync(sandbox.path(target), sandbox.path(path));
}

export function writeJson(sandbox, files) {
  sandbox.write(Object.fromEntries(Object.entries(files).map(([file, value]) => [file, JSON.stringify(value)])));
}
