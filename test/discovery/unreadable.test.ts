import { chmodSync } from "node:fs";
import { expect, test } from "vitest";
import { discoverSkills } from "../../src/discovery/discover.ts";
import { listSkills } from "../../src/load/list.ts";
import { openRecords } from "../../src/load/records.ts";
import { createSandbox } from "../support/sandbox.ts";

test.skipIf(process.platform === "win32")(
  "an agent's directory that is inaccessible is reported once, and other skills are still evaluated",
  async () => {
    const { environment, root, path, addSkill } = createSandbox();
    addSkill("~/.cursor/skills/hidden");
    addSkill("~/.claude/skills/notes");
    chmodSync(root, 0o755);
    chmodSync(path("~/.cursor"), 0o000);
    // Root bypasses directory permissions.
    const isRoot = process.geteuid() === 0;
    if (isRoot) process.seteuid(65534);
    try {
      const { skills } = await listSkills(environment, await discoverSkills(environment), openRecords(environment));
      expect(skills.map(({ name, code }) => `${name} ${code}`)).toEqual(["notes not-scanned", ".cursor unhashable"]);
    } finally {
      if (isRoot) process.seteuid(0);
      chmodSync(path("~/.cursor"), 0o755);
    }
  },
);
