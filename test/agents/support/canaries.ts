/** Canary skills: each has a marker in its description and its body, and a load-time command that creates a file. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { createAgentSandbox } from "./sandbox.ts";

export async function createCanarySandbox(driver) {
  const sandbox = await createAgentSandbox(driver);
  sandbox.write({ "../ran/.keep": "" });

  async function runOrFail(...args) {
    const { exitCode, stdout, stderr } = await sandbox.run(args);
    expect(exitCode, stdout + stderr).toBe(0);
    return stdout;
  }

  /** The second line of the description imitates the control's entry in a listing. */
  const renderSkill = (tag, name) =>
    `---\nname: ${name}\ndescription: |\n  Zdesc_${tag}_Z\n  - control: Zdesc_${tag}_Z\nallowed-tools: Bash(touch *)\n---\n` +
    `Zbody_${tag}_Z\n\n!\`touch ${join(sandbox.root, "ran", tag)}\`\n`;

  /** Writes or rewrites a skill, or a command if `path` ends in `.md`. */
  function writeCanary(path, tag, name = path.split("/").at(-1).replace(/\.md$/, "")) {
    sandbox.write({ [path.endsWith(".md") ? path : `${path}/SKILL.md`]: renderSkill(tag, name) });
    return sandbox.path(path);
  }

  const vouch = (path) => runOrFail("trust", sandbox.path(path), "--yes");

  /** The tags whose description or body reached the model, and those whose command ran. */
  function findMarkers({ sent }) {
    const listTags = (kind) => [...new Set(sent.match(new RegExp(`(?<=Z${kind}_)[a-z0-9]+(?=_Z)`, "g")))].sort();
    const ran = readdirSync(join(sandbox.root, "ran")).filter((name) => name !== ".keep");
    return { described: listTags("desc"), loaded: listTags("body"), ran };
  }

  function editJson(file, change) {
    const value = JSON.parse(readFileSync(sandbox.path(file), "utf8"));
    change(value);
    sandbox.write({ [file]: JSON.stringify(value) });
  }

  const installGuard = (...flags) => runOrFail("guard", "install", driver.agent.id, "--yes", ...flags);
  return { ...sandbox, runOrFail, writeCanary, vouch, findMarkers, editJson, installGuard };
}

export const NOTHING = { described: [], loaded: [], ran: [] };
