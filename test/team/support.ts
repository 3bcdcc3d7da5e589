import { readFileSync, writeFileSync } from "node:fs";
import { execa, execaSync } from "execa";
import { discoverSkills } from "../../src/discovery/discover.ts";
import { listSkills } from "../../src/load/list.ts";
import { resolveSkill } from "../../src/load/names.ts";
import { openRecords } from "../../src/load/records.ts";
import { blockSkill } from "../../src/review/block.ts";
import { getOpenBlockers, prepareVouch, recordVouch } from "../../src/review/vouch.ts";
import { scanSkills } from "../../src/scan/scan.ts";
import { prepareAcceptance, saveAcceptance } from "../../src/team/accept.ts";
import { verifyRepository } from "../../src/team/verify.ts";
import { formatRecord, parseRecord } from "../../src/trust/record-text.ts";
import { createSandbox } from "../support/sandbox.ts";

export const RECORD = ".agents/skills.trust.json";
export const TEAM = { record: RECORD };

/** What npm needs, under a throwaway home, to reach the registry that this machine uses. */
export async function registryEnv() {
  const network = Object.entries(process.env).filter(([name]) =>
    /^(?:https?_proxy|no_proxy|node_extra_ca_certs)$/i.test(name),
  );
  const { stdout: registry } = await execa("npm", ["config", "get", "registry"]);
  return { ...Object.fromEntries(network), npm_config_registry: registry };
}

/** A sandbox whose project is a git repository, with the product's steps run in this process. */
export function createRepository() {
  const sandbox = createSandbox();
  const { environment } = sandbox;
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  const git = (...args) =>
    execaSync("git", [...identity, ...args], { cwd: sandbox.project, env: sandbox.env, extendEnv: false }).stdout;
  git("init", "-q", "-b", "main");

  return {
    ...sandbox,
    git,
    commit() {
      git("add", "-A");
      git("commit", "-q", "--allow-empty", "-m", "Change");
    },
    scan: async (choice = {}, paths = ["."]) =>
      scanSkills(environment, await discoverSkills(environment, paths), choice),
    /** Accepts every blocker too. */
    async vouch(skill, options = {}) {
      const candidate = await prepareVouch(environment, await resolveSkill(environment, skill), options);
      return recordVouch(environment, candidate, {
        by: "ana",
        reason: "read it",
        accept: getOpenBlockers(candidate),
        ...options,
      });
    },
    block: async (skill, options = {}) => blockSkill(environment, await resolveSkill(environment, skill), options),
    verify: async (options = {}) => (await verifyRepository(environment, options)).verification,
    accept: async () => saveAcceptance(environment, await prepareAcceptance(environment)),
    async getTrustStatus(path, choice = {}) {
      return (
        await listSkills(environment, await discoverSkills(environment, [path]), openRecords(environment, choice))
      ).skills[0];
    },
    /** Edits the committed record as a pull request could. */
    editRecord(edit) {
      const entries = parseRecord(readFileSync(sandbox.path(RECORD), "utf8"));
      for (const [key, entry] of entries) edit(entry, key, entries);
      writeFileSync(sandbox.path(RECORD), formatRecord(entries));
    },
  };
}
