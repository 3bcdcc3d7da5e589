/** The `llm` engine: samples a model several times for each case. */
import type { ToolReply, ToolRequest } from "../llm/protocol.ts";
import { SkilltrustError } from "../util/errors.ts";
import { maskSecrets } from "../util/mask.ts";
import { formatCount } from "../util/text.ts";
import type { Environment } from "../storage/environment.ts";
import { isFields } from "../skill/fields.ts";
import type { Fixtures } from "./fixtures.ts";
import { MODEL_INVOCATION_DISABLED_REASON, type Outcome } from "./heuristic.ts";
import { buildBehaviorRequest, SKILL_TOOL, buildTriggerRequest } from "./requests.ts";
import { Sampler, type SamplerOptions } from "./sampler.ts";
import { assertSendable, type SendPolicyOptions } from "./send-policy.ts";
import {
  assertSnapshotsWritable,
  readSnapshots,
  extractStructure,
  writeSnapshots,
  type ReplyStructure,
} from "./snapshots.ts";
import type { Behavior, Trigger } from "./suite.ts";

export interface LlmOptions extends SamplerOptions, SendPolicyOptions {
  readonly runs: number;
  /** The maximum number of uncached requests. A run that needs more is refused. */
  readonly maxRequests: number;
  readonly updateSnapshots?: boolean;
  readonly onProgress?: (completedCount: number, total: number) => void;
}

/** A case is `ambiguous` unless at least this percentage of runs agree. */
const MIN_AGREEMENT_PERCENT = 80;

/** `request` is undefined when the outcome does not depend on the model. */
interface PreparedCase {
  readonly request?: ToolRequest;
  readonly evaluate: (replies: readonly ToolReply[]) => Outcome;
}

interface PreparedSuite {
  readonly fixtures: Fixtures;
  readonly cases: readonly PreparedCase[];
  /** Populated as the cases are evaluated. */
  readonly baselines: Map<string, ReplyStructure>;
}

/** Returns the model's label and, for each suite, the outcomes of its trigger cases followed by those of its behavior cases. */
export async function runWithModel(
  environment: Environment,
  suiteFixtures: readonly Fixtures[],
  options: LlmOptions,
): Promise<{ label: string; outcomes: Outcome[][] }> {
  const sampler = await Sampler.create(environment, options);
  assertSendable(environment, suiteFixtures, options);
  const preparedSuites = suiteFixtures.map((fixtures) => prepareSuite(fixtures, options));

  const runs = Array.from({ length: options.runs }, (_, run) => run);
  const requests = preparedSuites.flatMap(({ cases }) => cases.flatMap(({ request }) => request ?? []));
  const uncachedCount = requests.reduce(
    (sum, request) => sum + runs.filter((run) => !sampler.readCachedReply(request, run)).length,
    0,
  );
  if (uncachedCount > options.maxRequests) {
    throw new SkilltrustError(
      "too-many-requests",
      `nothing was sent: this run needs ${formatCount(uncachedCount, "request")}`,
      {
        hint: `To send them, add --max-requests ${uncachedCount}.`,
      },
    );
  }

  let completedCount = 0;
  const runCase = async ({ request, evaluate }: PreparedCase): Promise<Outcome> => {
    if (!request) return evaluate([]);
    const answers = await Promise.all(runs.map((run) => sampler.getSample(request, run)));
    options.onProgress?.(++completedCount, requests.length);
    const errors = answers.filter((answer) => "error" in answer);
    if (!errors[0]) return evaluate(answers as ToolReply[]);
    return { status: "error", reason: `in ${errors.length} of ${formatCount(runs.length, "run")}: ${errors[0].error}` };
  };
  const outcomes = await Promise.all(preparedSuites.map(({ cases }) => Promise.all(cases.map(runCase))));
  for (const { fixtures, baselines } of preparedSuites) await writeSnapshots(fixtures.suite, baselines);
  return { label: sampler.label, outcomes };
}

function prepareSuite(fixtures: Fixtures, { updateSnapshots }: LlmOptions): PreparedSuite {
  if (updateSnapshots) assertSnapshotsWritable(fixtures.suite);
  const snapshots = readSnapshots(fixtures.suite);
  const baselines = new Map<string, ReplyStructure>();
  const triggers = fixtures.suite.triggers.map((trigger): PreparedCase => {
    if (!fixtures.skill.modelInvocable)
      return {
        evaluate: () => ({
          status: trigger.expect === "skip" ? "passed" : "failed",
          reason: MODEL_INVOCATION_DISABLED_REASON,
        }),
      };
    return {
      request: buildTriggerRequest(fixtures, trigger.prompt),
      evaluate: (replies) => evaluateTrigger(replies, trigger, fixtures.skill.name),
    };
  });
  const behaviors = fixtures.suite.behavior.map((behavior): PreparedCase => ({
    request: buildBehaviorRequest(fixtures, behavior),
    evaluate(replies) {
      const observed = replies.map((reply) => extractStructure(reply, behavior));
      if (!updateSnapshots) return evaluateBehavior(observed, behavior, snapshots.get(behavior.prompt));
      const baseline = findMostFrequent(observed);
      const outcome = evaluateBehavior(observed, behavior, baseline);
      if (outcome.status !== "passed") return { ...outcome, reason: `${outcome.reason}; no baseline was set` };
      baselines.set(behavior.prompt, baseline);
      return { ...outcome, reason: `baseline set: it calls ${formatTools(baseline)}` };
    },
  }));
  return { fixtures, cases: [...triggers, ...behaviors], baselines };
}

function classifyPassRate(passCount: number, runs: number): Pick<Outcome, "status" | "passRate"> {
  const isDecisive = (agreeingCount: number): boolean => agreeingCount * 100 >= runs * MIN_AGREEMENT_PERCENT;
  return {
    status: isDecisive(passCount) ? "passed" : isDecisive(runs - passCount) ? "failed" : "ambiguous",
    passRate: passCount / runs,
  };
}

function evaluateTrigger(replies: readonly ToolReply[], { expect }: Trigger, skill: string): Outcome {
  const loadedSkills = replies.map(({ calls }) =>
    calls.flatMap(({ name, input }) => (name === SKILL_TOOL && isFields(input) ? String(input["skill"]) : [])),
  );
  const loadCount = loadedSkills.filter((names) => names.includes(skill)).length;
  return {
    ...classifyPassRate(expect === "load" ? loadCount : replies.length - loadCount, replies.length),
    reason: `loaded in ${loadCount} of ${formatCount(replies.length, "run")}`,
    winningDecoys: loadedSkills.flat().filter((name) => name !== skill),
  };
}

function evaluateBehavior(
  observed: readonly ReplyStructure[],
  expected: Behavior,
  baseline: ReplyStructure | undefined,
): Outcome {
  const mismatches = observed.flatMap((structure) => findMismatch(structure, expected, baseline) ?? []);
  const reason = mismatches[0]
    ? `in ${mismatches.length} of ${formatCount(observed.length, "run")}, ${mismatches[0]}`
    : `as in the baseline, in ${formatCount(observed.length, "run")}`;
  return { ...classifyPassRate(observed.length - mismatches.length, observed.length), reason };
}

function findMismatch(
  observed: ReplyStructure,
  expected: Behavior,
  baseline: ReplyStructure | undefined,
): string | undefined {
  const missingTool = expected.tools.find((tool) => !observed.tools.includes(tool));
  if (missingTool !== undefined) return `it did not call ${missingTool}`;
  const missingText = expected.contains.find((text) => !observed.contains.includes(text));
  if (missingText !== undefined) return `the reply lacked "${maskSecrets(missingText)}"`;
  if (!baseline) return "there was no baseline to compare with: add --update-snapshots";
  if (formatTools(observed) !== formatTools(baseline))
    return `it called ${formatTools(observed)}, and the baseline ${formatTools(baseline)}`;
  return observed.contains.join("\n") === baseline.contains.join("\n")
    ? undefined
    : "the required content is not the baseline's: add --update-snapshots";
}

function formatTools({ tools }: ReplyStructure): string {
  return tools.join(", ") || "no tool";
}

function findMostFrequent(observed: readonly ReplyStructure[]): ReplyStructure {
  const keys = observed.map((structure) => JSON.stringify(structure));
  const frequencies = keys.map((key) => keys.filter((other) => other === key).length);
  return observed[frequencies.indexOf(Math.max(...frequencies))] as ReplyStructure;
}
