/** The guard's messages. A refusal may reach the model, so it contains only fixed text and the caller's own input. */
import { getNonUtf8Reason } from "../../discovery/unread.ts";
import { getErrorMessage } from "../../util/errors.ts";
import { escapeLine } from "../../util/escape.ts";
import { maskSecrets } from "../../util/mask.ts";
import { formatCount } from "../../util/text.ts";
import type { SkillLocation } from "../../skill/location.ts";
import type { Decision } from "../../trust/decide.ts";

/** Every refusal of an untrusted skill starts with this, and no report of a failure does. */
export const REFUSAL_PREFIX = "skilltrust withheld";

const TERMINAL_HINT = "In your own terminal, run:";
const MAX_LISTED_NAMES = 5;

function isPrintableName(name: string | undefined): name is string {
  return name !== undefined && /^\w[\w.:-]{0,47}$/.test(name) && maskSecrets(name) === name;
}

function getRemedyCommand({ code, status, policy }: Decision, requestedName?: string): string {
  if (code === "record-damaged" && policy) return "skilltrust policy";
  // The listing gives the policy's file and the next step, and neither is for a model.
  if (code !== "not-scanned" && policy && !policy.entry?.startsWith("rules.")) return "skilltrust list";
  if (code === "not-scanned" || code === "not-reviewed") return "skilltrust scan";
  if (code === "needs-review" && isPrintableName(requestedName)) return `skilltrust trust ${requestedName}`;
  return code === "needs-review" || (code === "plugin-untrusted" && status !== "blocked")
    ? "skilltrust review"
    : "skilltrust list";
}

function getPublicReason({ code, reason, policy }: Decision): string {
  // The full reason names a file and its keys, which a repository may have chosen.
  return code === "record-damaged" ? `the ${policy ? "policy" : "trust record"} is damaged` : reason;
}

/** `requestedName` is the name that the model or the person used. */
export function formatUntrustedSkill(decision: Decision, isOwnWork: boolean, requestedName?: string): string {
  const tip = isOwnWork && decision.code === "not-scanned" ? " (guard install --auto-scan rescans your edits)" : "";
  return `${REFUSAL_PREFIX} this skill: ${getPublicReason(decision)}. ${TERMINAL_HINT} ${getRemedyCommand(decision, requestedName)}${tip}`;
}

export function formatUntrustedFile(decision: Decision): string {
  return (
    `${REFUSAL_PREFIX} the files of an untrusted skill: ${getPublicReason(decision)}. ${TERMINAL_HINT} ` +
    getRemedyCommand(decision) +
    (decision.policy ? "" : " (or, if you wrote it: skilltrust trust --mine <directory>)")
  );
}

export const UNHASHED_FILE_MESSAGE =
  `${REFUSAL_PREFIX} a skill's .git or .DS_Store, which no scan or vouch covers. The rest of a trusted skill is ` +
  "available. If you wrote the skill, run in your own terminal: skilltrust trust --mine <directory>";

/** `decision` is undefined when the command reaches only a trusted skill's unhashed files. */
export function formatRefusedSearch(decision: Decision | undefined): string {
  const reached = decision ? "an untrusted skill's files" : "a skill's .git or .DS_Store, which no scan covers";
  return (
    `${REFUSAL_PREFIX} this command, which would read ${reached} in a way that cannot be filtered. Narrow its paths, ` +
    `or exclude ${decision ? "the skill directories" : "those names"}.` +
    (decision ? ` ${TERMINAL_HINT} ${getRemedyCommand(decision)}` : "")
  );
}

export function formatUnknownName(requestedName?: string): string {
  return (
    "skilltrust found no file for this skill, so it cannot evaluate it. If you know where it comes from, run in your " +
    `own terminal: skilltrust guard allow ${isPrintableName(requestedName) ? requestedName : "<name>"}`
  );
}

export function formatStaleVersion(reloadCommand: string | undefined): string {
  const remedy = reloadCommand ? `Type ${reloadCommand}, or restart the agent.` : "Restart the agent.";
  return `${REFUSAL_PREFIX} this skill: the agent may still hold an untrusted version of it. ${remedy}`;
}

export const UNKNOWN_CONVERSATION_MESSAGE =
  "skilltrust did not see this conversation begin, so it cannot tell which version of a skill the agent holds. " +
  "Restart the agent. If that does not help, run: skilltrust guard status";

export const DATA_DIRECTORY_MESSAGE =
  "skilltrust stores copies of untrusted skills here, so the agent may not read it.";

export const TAMPERING_MESSAGE =
  "skilltrust: this could change which skills are trusted, or disable the guard. That is for a person to decide.";

/** For an agent whose listing cannot be changed after it has started. */
export function formatBlockedPrompt(exposedCount: number, remedy: string): string {
  return `skilltrust stopped this prompt, since the agent would describe ${formatCount(exposedCount, "untrusted skill")} to the model. ${remedy}`;
}

/** `cause` can contain a path inside a skill, so pass it only when no model reads the message. */
export function formatGuardFailure(cause?: unknown): string {
  const detail = cause === undefined ? "" : ` (${escapeLine(getErrorMessage(cause))})`;
  return `skilltrust's guard failed${detail}, so it refuses. ${TERMINAL_HINT} skilltrust guard status`;
}

/** For the user only, since it contains directory names. */
export function formatWithheldNotice(
  withheld: readonly { location: SkillLocation; decision: Decision }[],
): string | undefined {
  const [first] = withheld;
  if (!first) return undefined;
  if (first.decision.code === "record-damaged")
    return `skilltrust is withholding every skill: ${getPublicReason(first.decision)}. Run: ${getRemedyCommand(first.decision)}`;
  const names = withheld
    .map(({ location: { plugin, discoveredPaths } }) => `${plugin ? `${plugin.name}:` : ""}${discoveredPaths[0].name}`)
    .filter(isPrintableName)
    .slice(0, MAX_LISTED_NAMES);
  const list = names.length === 0 ? "" : ` (${names.join(", ")}${names.length < withheld.length ? ", …" : ""})`;
  const commands = withheld.map(({ decision }) => getRemedyCommand(decision));
  const command = ["skilltrust scan", "skilltrust review"].find((each) => commands.includes(each)) ?? commands[0];
  // Such a skill's name is often not printable, so the list omits it.
  const cause = withheld.some(({ location }) => getNonUtf8Reason(location))
    ? " A skill's path is not valid UTF-8."
    : "";
  return `skilltrust is withholding ${formatCount(withheld.length, "untrusted skill")}${list}.${cause} Run: ${command}`;
}
