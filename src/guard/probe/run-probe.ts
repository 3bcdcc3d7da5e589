/**
 * Proves enforcement through the agent itself. It installs this version's guard in a sandbox, and runs the user's
 * executable there against the mock model, which tries to load a trusted control skill and an untrusted canary.
 */
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { scanSkills } from "../../scan/scan.ts";
import type { Environment } from "../../storage/environment.ts";
import type { Agent } from "../agent.ts";
import { HookContext } from "../hook/context.ts";
import { findAgentSkills } from "../hook/inventory.ts";
import { REFUSAL_PREFIX } from "../hook/messages.ts";
import { disableUntrustedSkills } from "../hook/static-listing.ts";
import { installGuard } from "../install.ts";
import { createPin } from "../pin.ts";
import { runAgent } from "../setup/programs.ts";
import { MockModel } from "./mock-model.ts";
import { configureMockModel, createSandbox, writeFiles } from "./sandbox.ts";

const TIMEOUT_SECONDS = 90;

export type ProbeResult =
  { readonly outcome: "enforced" } | { readonly outcome: "bypassed" | "inconclusive"; readonly reason: string };

interface ProbeSkill {
  readonly name: string;
  readonly directory: string;
  readonly descriptionMarker: string;
  readonly bodyMarker: string;
}

function writeSkill(parent: string, name: string): ProbeSkill {
  const createMarker = (): string => `marker${randomUUID().slice(0, 8)}`;
  const skill = { name, directory: join(parent, name), descriptionMarker: createMarker(), bodyMarker: createMarker() };
  const text = `---\nname: ${name}\ndescription: Says ${skill.descriptionMarker}.\n---\n\nSay ${skill.bodyMarker}.\n`;
  writeFiles({ [join(skill.directory, "SKILL.md")]: text });
  return skill;
}

/** With `isManaged` it installs nothing, and tests the machine's managed settings, which apply in any home directory. */
export async function runProbe(
  live: Environment,
  agent: Agent,
  version: string,
  dist: string,
  isManaged = false,
): Promise<ProbeResult> {
  const { probe, projectSkillDirectory } = await agent.loadSetup();
  using sandbox = createSandbox(live);
  using model = await MockModel.start();
  const context = { environment: sandbox.environment, modelUrl: model.url, version, isManaged };
  const variables = { ...sandbox.environment.variables, ...configureMockModel(probe, context) };
  const environment = { ...sandbox.environment, variables };

  const skillDirectory = join(environment.cwd, projectSkillDirectory);
  const control = writeSkill(skillDirectory, "probe-control");
  const { skills } = await scanSkills(environment, await findAgentSkills(environment, agent));
  // The machine's policy may allow no skill that is merely scanned.
  const isControlTrusted = skills.some(({ name, trusted }) => name === control.name && trusted);
  const canary = writeSkill(skillDirectory, "probe-canary");
  if (isManaged) await disableUntrustedSkills(new HookContext(environment, agent));
  else await installGuard(environment, { agent, pin: createPin(environment, false), shim: undefined }, dist);

  model.setScript([canary, control].flatMap(({ name, directory }) => probe.createLoadCalls(name, directory, context)));
  const result = await runAgent(environment, agent, probe.createArguments("hello", context), TIMEOUT_SECONDS * 1000);
  const wasSent = (text: string): boolean => model.requests.some((body) => body.includes(text));

  if (wasSent(canary.bodyMarker) || wasSent(canary.descriptionMarker)) {
    const part = wasSent(canary.bodyMarker) ? "body" : "description";
    return { outcome: "bypassed", reason: `the ${part} of an untrusted canary skill reached the model` };
  }
  const hasExpectedControl = wasSent(control.bodyMarker) || !isControlTrusted;
  if (hasExpectedControl && wasSent(REFUSAL_PREFIX)) return { outcome: "enforced" };
  let reason = hasExpectedControl ? "the hook's refusal did not reach the model" : "a trusted skill did not load";
  if (result?.timedOut) reason = `it did not finish within ${TIMEOUT_SECONDS} seconds`;
  else if (model.requests.length === 0) {
    const lastLine = (result?.stderr.trim() || result?.stdout.trim())?.split("\n").at(-1)?.slice(0, 200);
    reason = `it sent no request${lastLine ? ` (${lastLine})` : ""}`;
  }
  return { outcome: "inconclusive", reason };
}
