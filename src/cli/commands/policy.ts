import { resolve } from "node:path";
import type { Command } from "commander";
import { getSystemPolicyPath, listPolicyFiles } from "../../load/policy.ts";
import type { RecordOptions } from "../../load/records.ts";
import { renderPolicy, renderPolicyDiff } from "../../report/policy.ts";
import { checkPolicy } from "../../scan/check-policy.ts";
import { diffInventories } from "../../scan/diff-inventories.ts";
import { diffPolicy } from "../../scan/diff-policy.ts";
import { getEnvironment } from "../../storage/environment.ts";
import { createPolicyJsonSchema } from "../../trust/policy-json-schema.ts";
import { SkilltrustError } from "../../util/errors.ts";
import { escapeLine } from "../../util/escape.ts";
import { locateSkills } from "../locate.ts";
import { addJsonOption, addRecordOptions, type JsonFlag } from "../options.ts";
import { colorize, printJson, printLine, setFailureExitCode } from "../output.ts";

export function defineCommand(command: Command): void {
  const check = command
    .command("check", { isDefault: true })
    .summary("Validate a policy and the files that it names, and show its entries")
    .description(
      "Validate a policy and the files that it names, and show its entries. Exits 1 for a warning, and 2 if the policy cannot be used.",
    )
    .argument("[file]", "default: the system's policy");
  addJsonOption(check).action(runCheck);

  const diff = command
    .command("diff")
    .description("Show which skills would stop or start loading if a draft replaced the system's policy")
    .argument("<draft>", "the policy file to try")
    .argument("[path...]", "evaluate every skill beneath these (default: every agent's directories)")
    .option("--inventory <file...>", "apply only the draft's denials, to these outputs of list --json");
  addJsonOption(addRecordOptions(diff)).action(runDiff);

  command
    .command("schema")
    .description("Print the JSON Schema of the policy file")
    .action(() => printJson(createPolicyJsonSchema()));
}

async function runCheck(file: string | undefined, flags: JsonFlag): Promise<void> {
  const environment = getEnvironment();
  const files = file === undefined ? listPolicyFiles(environment) : [resolve(environment.cwd, file)];
  const policies = await Promise.all(files.map(checkPolicy));
  if (flags.json) printJson({ policies });
  else if (policies.length > 0) printLine(policies.map((policy) => renderPolicy(policy, colorize)).join("\n\n"));
  else printLine(`No policy is in force: ${escapeLine(getSystemPolicyPath(environment.systemRoot))} does not exist.`);
  if (policies.some(({ warnings }) => warnings.length > 0)) setFailureExitCode();
}

async function runDiff(
  draft: string,
  paths: string[],
  flags: RecordOptions & JsonFlag & { readonly inventory?: string[] },
): Promise<void> {
  const environment = getEnvironment();
  const resolvePath = (path: string): string => resolve(environment.cwd, path);
  if (flags.inventory && paths.length > 0) throw new SkilltrustError("usage", "give paths or --inventory, not both");
  const diff = flags.inventory
    ? await diffInventories(environment, resolvePath(draft), flags.inventory.map(resolvePath))
    : await diffPolicy(environment, resolvePath(draft), await locateSkills(environment, paths, flags), flags);
  if (flags.json) printJson(diff);
  else printLine(renderPolicyDiff(diff, colorize));
}
