/** Exports a skill's files for reading, as numbered `.txt` files that no agent loads or executes. */
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SkilltrustError } from "../util/errors.ts";
import { escapeLine } from "../util/escape.ts";
import type { AcquiredSkill } from "./acquire.ts";

export const INDEX_FILE = "index.txt";

export function exportSkillFiles(directory: string, skills: readonly AcquiredSkill[]): void {
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  if (readdirSync(directory).length > 0)
    throw new SkilltrustError("not-empty", `${directory} is not empty`, {
      hint: "Name a new directory for the files.",
    });
  const indexLines = skills.flatMap(({ name, content }, skillIndex) => [
    `${name}  ${content.hash ?? "no hash"}`,
    ...content.files.map(({ path, bytes }, fileIndex) => {
      if (!bytes) return `  (not copied)  ${path}`;
      const fileName = `${skillIndex + 1}-${fileIndex + 1}-${path.replace(/[^a-z\d]+/gi, "-").slice(-60)}.txt`;
      writeFileSync(join(directory, fileName), bytes, { flag: "wx" });
      return `  ${fileName}  ${path}`;
    }),
  ]);
  writeFileSync(join(directory, INDEX_FILE), `${indexLines.map(escapeLine).join("\n")}\n`);
}
