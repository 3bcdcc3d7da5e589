/** The documents that `install --json` and `update --json` print. */
import type { CheckedSkill } from "../report/updates.ts";
import { getErrorCode, getErrorMessage } from "../util/errors.ts";
import type { UpdateStatus } from "./outdated.ts";
import type { InstallStep } from "./plan.ts";
import type { ConfirmationResult, Proposal } from "./workflow.ts";

export function buildProposalDocument(proposal: Proposal): object {
  const { plan, refused, unchanged, failures, diffs, confirmation } = proposal;
  return {
    installed: false,
    planId: plan?.id ?? null,
    confirm: confirmation ?? null,
    planText: plan?.text ?? null,
    skills: (plan?.steps ?? []).map((step) => ({ ...summarizeStep(step), diff: diffs.get(step.destination) })),
    refused: refused.map(({ report, why }) => ({ ...report, why })),
    unchanged,
    failed: failures.map(({ name, error }) => ({ name, code: getErrorCode(error), message: getErrorMessage(error) })),
  };
}

export function buildConfirmationDocument(result: ConfirmationResult): object {
  if (!result.installed) return result;
  const skills = result.steps.map((step) => ({ ...summarizeStep(step), backup: step.backup }));
  return { installed: true, planId: result.planId, skills };
}

function summarizeStep(step: InstallStep): object {
  const { name, source, destination, replaces, vouches, report, content, localFiles = [], notes = [] } = step;
  const { hash, verdict, summary, findings, unscanned, notAssessed, capabilities, hosts, tools } = report;
  const files = content.files.map(({ path, sha256, size, executable = false }) => ({ path, sha256, size, executable }));
  return {
    name,
    source,
    hash,
    destination,
    replaces,
    verdict,
    summary,
    vouches,
    findings,
    unscanned,
    notAssessed,
    capabilities,
    hosts,
    tools,
    files,
    localFiles,
    notes,
  };
}

export function summarizeUpdateStatus(skill: UpdateStatus): CheckedSkill {
  const { name, destination, status, installed } = skill;
  const compared = "latest" in skill ? skill : undefined;
  return {
    name,
    destination,
    status,
    source: installed ? { from: installed.from, ...installed.source } : null,
    latest: compared ? { ...compared.latest.origin, hash: compared.latest.content.hash } : null,
    localFiles: compared?.changes.added ?? [],
    editedFiles: compared?.changes.edited ?? [],
    ...("error" in skill && { error: { code: getErrorCode(skill.error), message: getErrorMessage(skill.error) } }),
  };
}
