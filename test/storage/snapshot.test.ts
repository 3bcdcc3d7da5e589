import { truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { createContent } from "../../src/skill/memory-tree.ts";
import { sha256 } from "../../src/storage/sha256.ts";
import { getSnapshotPath, readSnapshot, saveSnapshot } from "../../src/storage/snapshot.ts";
import { createSandbox } from "../support/sandbox.ts";

test.each([0, 20, 400])("a snapshot cut to %i bytes is not read, and the next save repairs it", (size) => {
  const directory = createSandbox().path("history");
  const content = createContent({ "SKILL.md": "Text. ".repeat(100), "notes/a.md": "More." }, sha256);
  saveSnapshot(directory, content);
  truncateSync(getSnapshotPath(directory, content.hash), size);
  expect(readSnapshot(directory, content.hash)).toBeUndefined();
  saveSnapshot(directory, content);
  expect(readSnapshot(directory, content.hash).hash).toBe(content.hash);
});
