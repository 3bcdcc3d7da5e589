import type { Decision } from "../trust/decide.ts";
import type { Attribution } from "../trust/entry.ts";
import type { Listing, TeamStatus } from "../trust/listing.ts";
import { getPolicyAdvice } from "../trust/policy-advice.ts";
import { escapeLine, quoteShellPath } from "../util/escape.ts";
import { formatCount } from "../util/text.ts";
import type { Color } from "./color.ts";
import { joinLines, joinParagraphs, renderShadowing, type TextOptions } from "./text.ts";

const STATUS_COLORS: Record<Decision["status"], Color> = { trusted: "green", untrusted: "yellow", blocked: "red" };

/** `scopeArguments` makes a suggested command select the same skills and record. */
export function renderListing(
  { skills, shadowing, team }: Listing,
  { colorize, verbose }: TextOptions,
  scopeArguments = "",
): string {
  if (skills.length === 0) return "No skills found. To list a directory: skilltrust list <path>";
  const rows = skills.map((skill) => {
    const { status, name, path, reason, signature, signer, record, newCautions, policy } = skill;
    const advice = getPolicyAdvice(skill, quoteShellPath(path));
    return joinLines([
      `${colorize(STATUS_COLORS[status], status.padEnd(9))}  ${colorize("bold", escapeLine(name))}  ${escapeLine(reason)}`,
      colorize(
        "dim",
        `           ${escapeLine(path)}${signature ? `  (${describeAttribution(signature, signer)})` : ""}`,
      ),
      newCautions.length > 0 &&
        colorize(
          "yellow",
          `           ${formatCount(newCautions.length, "new caution")} since the vouch (${describeRules(newCautions)}). To read: skilltrust trust ${quoteShellPath(path)}`,
        ),
      (record?.kind === "team" || record?.kind === "shared") &&
        colorize("dim", `           from the ${record.kind} record ${escapeLine(record.file)}`),
      policy?.entry &&
        colorize(
          "dim",
          `           ${escapeLine([policy.entry, policy.pattern].filter(Boolean).join(": "))}, in ${escapeLine(policy.file)}`,
        ),
      advice && `           ${escapeLine(advice)}`,
    ]);
  });
  const statusCounts = Object.keys(STATUS_COLORS).map(
    (status) => `${skills.filter((skill) => skill.status === status).length} ${status}`,
  );
  return joinParagraphs([
    joinLines(rows),
    renderShadowing(shadowing, verbose),
    joinLines([
      `${formatCount(skills.length, "skill")}: ${statusCounts.join(", ")}.`,
      skills.some(({ code }) => code === "not-scanned" || code === "not-reviewed") &&
        `To scan what is new or changed: skilltrust scan${scopeArguments}`,
      skills.some(({ code }) => code === "needs-review") &&
        `To go through what is waiting: skilltrust review${scopeArguments}`,
      describeTeamStatus(team),
    ]),
  ]);
}

function describeRules(findingIds: readonly string[]): string {
  return escapeLine([...new Set(findingIds.map((id) => id.slice(0, id.lastIndexOf(":"))))].join(", "));
}

export function describeTeamStatus(team: TeamStatus | null): string | undefined {
  if (!team || team.state === "accepted" || team.requiresSigners) return undefined;
  const state =
    team.state === "changed"
      ? "has changed since you accepted it, so its blocks count and its vouches do not"
      : "does not count on this machine";
  return `This repository's record ${state}. To see it: skilltrust team accept`;
}

/** `signer` is the principal of a verified signature. Without one, `by` is only a claim. */
export function describeAttribution({ by, at, reason, expires }: Attribution, signer?: string): string {
  return escapeLine(
    `${signer === undefined ? `${by} (unverified)` : `signed by ${signer}`}, ${at.slice(0, 10)}${expires ? `, until ${expires.slice(0, 10)}` : ""}${reason ? `: ${reason}` : ""}`,
  );
}
