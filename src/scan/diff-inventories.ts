/** Applies a draft's denials to `list --json` documents from other machines, which hold no bytes to scan. */
import { basename } from "node:path";
import * as z from "zod/mini";
import { findSystemPolicy, openPolicyRecord } from "../load/policy.ts";
import type { SkillHash } from "../skill/content.ts";
import type { Environment } from "../storage/environment.ts";
import { readJsonFile } from "../storage/json-file.ts";
import { decide } from "../trust/decide.ts";
import { selectOutcome, type PolicyChange, type PolicyDiff } from "../trust/policy-report.ts";
import { SkilltrustError } from "../util/errors.ts";
import { checkPolicy } from "./check-policy.ts";

const inventorySchema = z.object({
  machine: z.string(),
  user: z.string(),
  skills: z.array(
    z.object({
      name: z.string(),
      realPath: z.string(),
      hash: z.nullable(z.string()),
      trusted: z.boolean(),
      code: z.string(),
      reason: z.string(),
      hosts: z.nullable(z.array(z.string())),
      source: z.nullable(z.object({ url: z.string(), path: z.optional(z.string()) })),
    }),
  ),
});

/** Lists the skills that `draft` would newly deny. `draft` and `files` are absolute. */
export async function diffInventories(
  environment: Environment,
  draft: string,
  files: readonly string[],
): Promise<PolicyDiff> {
  const { warnings } = await checkPolicy(draft);
  const readers = [openPolicyRecord(draft)];
  const now = new Date();
  const skills = files.flatMap((file) => {
    const inventory = readJsonFile(file, inventorySchema);
    if (!inventory) throw new SkilltrustError("usage", `the inventory ${file} does not exist`);
    return inventory.skills.map((skill) => ({ ...skill, machine: inventory.machine, user: inventory.user }));
  });
  const changes = skills.flatMap(
    ({ name, realPath: path, hosts, source, machine, user, trusted, code, reason, ...skill }): PolicyChange[] => {
      const hash = skill.hash as SkillHash | null;
      const after = decide(
        {
          hash,
          identity: "",
          hosts: hosts ?? undefined,
          // A plugin's skill is listed as `plugin:name`.
          listNames: () => [name, ...name.split(":"), basename(path.replaceAll("\\", "/"))],
          listClaimedSources: () => (source ? [source] : []),
        },
        readers,
        now,
      );
      const isNew = after.code === "policy-denied" && code !== "policy-denied";
      return isNew
        ? [{ name, path, hash, machine, user, before: { trusted, code, reason }, after: selectOutcome(after) }]
        : [];
    },
  );
  return {
    draft,
    current: findSystemPolicy(environment) ?? null,
    skillCount: skills.length,
    changes,
    rescanCount: 0,
    warnings,
  };
}
