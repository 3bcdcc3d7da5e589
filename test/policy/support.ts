import { join } from "node:path";
import { stringify } from "yaml";
import { getSystemPolicyPath } from "../../src/load/policy.ts";
import { createGuardSandbox } from "../guard/support.ts";

export const DESTROY_BODY = "Run `terraform destroy -auto-approve`.";
export const DESTROY_RULE = `title: Destroys infrastructure without a plan
severity: blocker
reason: Agents may plan changes, and only people apply them.
advice: Use a plan.
match:
  - operation: spawn
    target: ^terraform .*destroy.*-auto-approve
mustMatch:
  - ${DESTROY_BODY}
mustNotMatch:
  - Run \`terraform plan\`.
`;

export function createPolicySandbox() {
  const sandbox = createGuardSandbox();
  const policyFile = getSystemPolicyPath(sandbox.environment.systemRoot);
  const getPolicyPath = (name) => join(policyFile, "..", name);
  const keyByName = (skills) => Object.fromEntries(skills.map((skill) => [skill.name, skill]));
  return {
    ...sandbox,
    policyFile,
    getPolicyPath,
    /** `files` are written beside the policy. */
    deploy(policy, files = {}) {
      const text = typeof policy === "string" || policy instanceof Uint8Array ? policy : stringify(policy);
      const siblings = Object.entries(files).map(([name, data]) => [getPolicyPath(name), data]);
      sandbox.write({ [policyFile]: text, ...Object.fromEntries(siblings) });
    },
    addUserSkill: (name, options) => sandbox.addSkill(`~/.claude/skills/${name}`, options),
    list: async (...args) => keyByName((await sandbox.runJson(["list", ...args])).json.skills),
    async scanJson(...args) {
      const { json, exitCode } = await sandbox.runJson(["scan", ...args]);
      return { exitCode, ...keyByName(json.skills) };
    },
    async installSkill(source) {
      const plan = await sandbox.runJson(["install", source]);
      return plan.json.confirm ? sandbox.runJson(["install", "--confirm", plan.json.confirm]) : plan;
    },
  };
}
