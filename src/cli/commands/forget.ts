import { resolve } from "node:path";
import { Option, type Command } from "commander";
import { listSkills } from "../../load/list.ts";
import { openRecords, type RecordOptions } from "../../load/records.ts";
import { forgetEngine, forgetKeys, forgetSkill } from "../../review/forget.ts";
import { unmarkOwnWork } from "../../review/own-work.ts";
import type { SkillLocation } from "../../skill/location.ts";
import { getEnvironment, type Environment } from "../../storage/environment.ts";
import { resolveRealPath } from "../../storage/paths.ts";
import { getPolicyAdvice } from "../../trust/policy-advice.ts";
import { SkilltrustError } from "../../util/errors.ts";
import { escapeLine } from "../../util/escape.ts";
import { formatCount } from "../../util/text.ts";
import { formatScopeArguments, locateSkill } from "../locate.ts";
import { addIgnoredYesOption, addJsonOption, addRecordOptions, type JsonFlag } from "../options.ts";
import { printJson, printLine } from "../output.ts";

interface Flags extends RecordOptions, JsonFlag {
  readonly engine?: string;
  readonly mine?: boolean;
}

export function defineCommand(command: Command): void {
  command
    .description("Drop a skill's verdicts, vouch and block. It is untrusted until it is scanned again")
    .argument("[skill]", "a name, a path, or a key from the record")
    .addOption(
      new Option("--mine", "drop only the marks of own work at and beneath this path").conflicts(["engine", "record"]),
    )
    .option(
      "--engine <engine>",
      "drop only this engine's verdicts (llm, yara, yara:<digest> or rules:<digest>), on every skill if none is named",
    );
  addIgnoredYesOption(addJsonOption(addRecordOptions(command))).action(runForget);
}

async function runForget(query: string | undefined, flags: Flags): Promise<void> {
  const environment = getEnvironment();
  const printResult = (dropped: number, text: string): void =>
    flags.json ? printJson({ dropped }) : printLine(escapeLine(text));
  if (flags.engine !== undefined) {
    const location = query === undefined ? undefined : await locateSkill(environment, query, flags);
    const dropped = await forgetEngine(environment, flags.engine, location, flags);
    return printResult(dropped, `Dropped ${formatCount(dropped, "verdict")} of ${flags.engine}.`);
  }
  if (query === undefined) throw new SkilltrustError("usage", "name a skill, or an engine with --engine");
  if (flags.mine) {
    const path = resolve(environment.cwd, query);
    const markCount = await unmarkOwnWork(environment, resolveRealPath(path) ?? path);
    return printResult(markCount, `Dropped ${formatCount(markCount, "mark")} of own work.`);
  }
  const location = /^(?:sha256|identity):[0-9a-f]{64}$/.test(query)
    ? undefined
    : await locateSkill(environment, query, flags);
  const dropped = await (location
    ? forgetSkill(environment, location, flags)
    : forgetKeys(environment, [query], flags));
  const blockSuffix = dropped.some(({ block }) => block) ? ", and lifted its block" : "";
  const summary = dropped.length === 0 ? `The record says nothing of ${query}.` : `Forgot ${query}${blockSuffix}.`;
  const remainingDecision = location && (await describeRemainingDecision(environment, location, flags));
  printResult(dropped.length, `${summary} ${remainingDecision ?? "It is untrusted until it is scanned again."}`);
}

/** `forget` writes to one record, so a policy, or a team or shared record, may still decide the skill's status. */
async function describeRemainingDecision(
  environment: Environment,
  location: SkillLocation,
  options: RecordOptions,
): Promise<string | undefined> {
  const [skill] = (await listSkills(environment, [location], openRecords(environment, options))).skills;
  if (skill?.policy && skill.code !== "not-scanned")
    return `It is still withheld: ${skill.reason}. ${getPolicyAdvice(skill, formatScopeArguments([skill.path], options).trim()) ?? ""}`.trim();
  if (!skill?.record || skill.status === "untrusted") return undefined;
  const { kind, file } = skill.record;
  const suggestion = `skilltrust forget${formatScopeArguments([skill.path], { record: file })}`;
  return `It is still ${skill.status} by the ${kind} record. To change that for all who use it: ${suggestion}${kind === "team" ? " && skilltrust team accept" : ""}`;
}
