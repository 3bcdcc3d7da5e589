/** Loads the fixtures of test/fixtures/stored/format-1, whose README describes the file format. */
import { createHash } from "node:crypto";
import { chmodSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { parse } from "yaml";
import { createSandbox, ROOT } from "./sandbox.ts";

export const RECORD_FILE = "~/.config/agent/skills.trust.json";
export const DATA_DIRECTORY = "~/.local/share/skilltrust";

/** Writes the fixture `name` into a new sandbox. `values` holds the value of each placeholder in that sandbox. */
export function loadFixture(name) {
  const sandbox = createSandbox();
  const fixture = parse(readFileSync(join(ROOT, "test/fixtures/stored/format-1", `${name}.yaml`), "utf8"));
  const values: Record<string, string> = { root: sandbox.root, node: process.execPath, account: "user" };
  const expandPlaceholders = (text) =>
    text.replaceAll(/\{\{(\w+)\}\}/g, (placeholder, key) => {
      if (!(key in values)) throw new Error(`${name}.yaml has an undefined placeholder: ${placeholder}`);
      return values[key];
    });
  for (const [key, { input, length }] of Object.entries(fixture.digests ?? {}))
    values[key] = createHash("sha256").update(expandPlaceholders(input)).digest("hex").slice(0, length);

  const resolvePath = (path) => join(sandbox.root, expandPlaceholders(path));
  const files = new Map<string, string>();
  for (const [path, template] of Object.entries(fixture.files)) {
    const text = expandPlaceholders(template);
    files.set(resolvePath(path), /"identity:\{\{/.test(template) ? regroupRecord(text) : text);
  }
  sandbox.write(Object.fromEntries(files));
  for (const path of fixture.executables ?? []) chmodSync(resolvePath(path), 0o755);
  for (const path of fixture.emptyDirectories ?? []) mkdirSync(resolvePath(path), { recursive: true });
  for (const [path, target] of Object.entries(fixture.symlinks ?? {})) {
    mkdirSync(dirname(resolvePath(path)), { recursive: true });
    symlinkSync(expandPlaceholders(target), resolvePath(path));
  }

  const readText = (path) => readFileSync(sandbox.path(path), "utf8");
  /** The text of `path` as loaded, whatever a command has done to the file since. */
  const getStoredText = (path) => {
    if (!files.has(sandbox.path(path))) throw new Error(`${name}.yaml has no file ${path}`);
    return files.get(sandbox.path(path));
  };

  /** Sends `event` to the built hook, or to the plugin's hook for "plugin". Returns undefined for an empty reply. */
  async function runHook(agent, event, env = {}) {
    const args =
      agent === "plugin"
        ? [join(ROOT, "dist/plugin/hook.cjs")]
        : [join(ROOT, "dist/hook/hook.cjs"), agent, sandbox.path(`${getGuardDirectory(agent)}/pin.json`)];
    const { stdout } = await execa(process.execPath, args, {
      cwd: sandbox.project,
      extendEnv: false,
      env: { ...sandbox.env, ...env },
      input: JSON.stringify({ cwd: sandbox.project, ...event }),
    });
    return stdout === "" ? undefined : JSON.parse(stdout);
  }
  const getGuardDirectory = (agent) => `${DATA_DIRECTORY}/guard/${agent}-${values[agent.replace("-", "_")]}`;

  return {
    ...sandbox,
    values,
    storedPaths: [...files.keys()],
    getStoredText,
    getStoredJson: (path) => JSON.parse(getStoredText(path)),
    getGuardDirectory,
    readText,
    readJson: (path) => JSON.parse(readText(path)),
    runHook,
    async listSkills(...args) {
      const { json } = await sandbox.runJson(["list", ...args]);
      return Object.fromEntries(json.skills.map((skill) => [skill.name, skill]));
    },
  };
}

/** A record's entries by key, without the grouping. */
export function flattenRecord(record) {
  return Object.assign({}, ...Object.values(record.entries));
}

/** A recomputed `identity:` key belongs in another group. Restores the order and the layout of format 1. */
function regroupRecord(text) {
  const record = JSON.parse(text);
  const entries = Object.entries(flattenRecord(record)).sort(([a], [b]) => (a.slice(-64) < b.slice(-64) ? -1 : 1));
  for (const digit of Object.keys(record.entries))
    record.entries[digit] = Object.fromEntries(entries.filter(([key]) => key.at(-64) === digit));
  return `${JSON.stringify(record, null, 2).replaceAll(/^( {4}"[0-9a-f]": \{)\}/gm, "$1\n    }")}\n`;
}
