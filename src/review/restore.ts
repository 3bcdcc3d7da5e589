import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { readProvenance } from "../install/provenance.ts";
import { replaceSkill, runTransaction } from "../install/transaction.ts";
import type { RecordOptions } from "../load/records.ts";
import type { SkillContent } from "../skill/content.ts";
import type { SkillLocation } from "../skill/location.ts";
import { createTemporaryDirectory } from "../storage/cleanup.ts";
import { copyVerbatim, pathExists } from "../storage/copy.ts";
import type { Environment } from "../storage/environment.ts";
import { readSkill } from "../storage/read-skill.ts";
import { SkilltrustError } from "../util/errors.ts";

/** Replaces the skill with `trusted`, and returns the path of the replaced version's backup. */
export async function restoreVersion(
  environment: Environment,
  location: SkillLocation,
  trusted: SkillContent,
  options: RecordOptions = {},
): Promise<string | undefined> {
  const { kind, realPath, excluded = [] } = location;
  // The directory may hold more than the hashed files: `.git`, or a plugin's skills.
  const unhashedPaths =
    kind === "command" ? [] : [".git", ...excluded].filter((path) => path !== "." && pathExists(join(realPath, path)));
  // `rollback` takes the source from the backup.
  const operation = {
    destination: realPath,
    replacedSource: readProvenance(environment, options)(realPath, trusted.hash),
  };
  if (unhashedPaths.length === 0)
    return (await runTransaction(environment, [{ ...operation, content: trusted }]))[0]?.backup;

  using temporaryDirectory = createTemporaryDirectory("restoring-", environment.dataDir);
  const mergedPath = join(temporaryDirectory.path, "merged");
  await replaceSkill(environment, trusted, mergedPath);
  // A nested skill was already copied with its parent.
  for (const path of unhashedPaths.toSorted()) {
    if (pathExists(join(mergedPath, path))) continue;
    mkdirSync(dirname(join(mergedPath, path)), { recursive: true });
    copyVerbatim(join(realPath, path), join(mergedPath, path));
  }
  const assertRestorable = (): void => {
    const hasCollision = trusted.files.some((file) =>
      unhashedPaths.some((path) => `${file.path}/`.startsWith(`${path}/`)),
    );
    if (!hasCollision && readSkill({ kind, realPath: mergedPath, excluded }).hash === trusted.hash) return;
    throw new SkilltrustError("not-restorable", "the trusted files conflict with the paths of this plugin's skills", {
      hint: "Nothing was changed. Install the earlier version of the plugin instead.",
    });
  };
  const [result] = await runTransaction(environment, [{ ...operation, copySource: mergedPath }], {
    before: assertRestorable,
  });
  return result?.backup;
}
