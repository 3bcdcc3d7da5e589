import type { Command } from "commander";
import type { RecordOptions } from "../../load/records.ts";
import { renderFullText } from "../../report/review.ts";
import { joinLines } from "../../report/text.ts";
import { compareSkills } from "../../review/compare.ts";
import { loadReview } from "../../review/details.ts";
import { openHistory } from "../../review/last-trusted.ts";
import { prepareVouch } from "../../review/vouch.ts";
import { getEnvironment } from "../../storage/environment.ts";
import { SkilltrustError } from "../../util/errors.ts";
import { escapeLine, quoteShellPath } from "../../util/escape.ts";
import { locateSkill } from "../locate.ts";
import { addJsonOption, addRecordOptions, formatRecordFlags, type JsonFlag } from "../options.ts";
import { colorize, printJson, printLine } from "../output.ts";
import { printPaged } from "../prompt.ts";

export function defineCommand(command: Command): void {
  command
    .description(
      "Compare a skill with its last trusted version: capabilities, hosts and tools gained or lost, then the text. It fetches and records nothing",
    )
    .argument("<skill>", "a name or a path")
    .option("--verbose", "show every line, and every removed file");
  addJsonOption(addRecordOptions(command)).action(runDiff);
}

async function runDiff(query: string, flags: RecordOptions & JsonFlag & { verbose?: boolean }): Promise<void> {
  const environment = getEnvironment();
  const location = await locateSkill(environment, query, flags);
  const result = await prepareVouch(environment, location, flags);
  const review = await loadReview(environment, result, { ...flags, everyFile: flags.verbose });
  const { skill, content, diff, reviewed } = review;
  const { name, path, verdict, trusted, findings } = skill;
  const reviewCommand = `skilltrust review ${quoteShellPath(path)}${formatRecordFlags(flags)}`;
  if (!diff && !openHistory(environment)(location)) {
    throw new SkilltrustError("no-history", `this machine has no trusted version of ${name} to compare with`, {
      hint: `To read all of it: ${reviewCommand}`,
    });
  }
  if (flags.json) {
    const changes = diff ?? (await compareSkills(content, content));
    printJson({ name, path, verdict, trusted, ...changes, findings, alreadyReviewed: Object.fromEntries(reviewed) });
  } else if (diff) {
    await printPaged(
      joinLines([
        renderFullText(review, diff, { colorize, verbose: flags.verbose }),
        !trusted && `  To decide: ${reviewCommand}`,
      ]),
    );
  } else printLine(`${escapeLine(name)} has not changed since it was last trusted.`);
}
