/** An interactive `review` session. Each decision is recorded immediately, so stopping early loses nothing. */
import type { Colorize } from "../report/color.ts";
import { createContextLookup } from "../report/html-context.ts";
import {
  renderBlockers,
  renderFindings,
  renderOverview,
  renderSameFindings,
  type FindingsScreen,
} from "../report/review-findings.ts";
import { renderFullText } from "../report/review.ts";
import { joinLines } from "../report/text.ts";
import { grantsBareShell } from "../skill/capabilities.ts";
import { BUILTIN_ENGINE } from "../skill/rules-version.ts";
import { abbreviatePath } from "../storage/abbreviate-path.ts";
import type { Environment } from "../storage/environment.ts";
import type { ReviewCounts, ReviewGroup } from "../trust/review.ts";
import type { SkillReport } from "../trust/scan-report.ts";
import { SkilltrustError } from "../util/errors.ts";
import { escapeLine, escapeLines } from "../util/escape.ts";
import { formatCount } from "../util/text.ts";
import type { AttributionOptions } from "./attribution.ts";
import { blockSkills } from "./block.ts";
import { compareSkills } from "./compare.ts";
import { loadReview, type Review } from "./details.ts";
import {
  allowsGroupDecision,
  createSingleGroup,
  findSkillsWithSameFindings,
  groupPendingSkills,
  saveCopies,
  scanQueue,
  type PendingOptions,
  type PendingSkill,
} from "./pending.ts";
import { countWaiting, type ReviewQueueItem } from "./queue.ts";
import { restoreVersion } from "./restore.ts";
import { recordVouches } from "./vouch.ts";

/** The terminal interface of a session. */
export interface ReviewPrompter {
  show(text: string): void;
  /** `choices` maps a key on the keyboard to its label. Returns the key that was pressed. */
  choose(question: string, choices: Readonly<Record<string, string>>): Promise<string>;
  ask(question: string, suggestion?: string): Promise<string>;
  page(text: string): Promise<void>;
}

export interface SessionOptions extends PendingOptions, AttributionOptions {
  readonly colorize: Colorize;
  /** Starts with a summary of the whole queue, and one prompt that can decide it. */
  readonly overview?: boolean;
}

interface Session {
  readonly environment: Environment;
  readonly prompter: ReviewPrompter;
  readonly options: SessionOptions;
  /** The skills that have no decision yet, including the skipped ones. */
  readonly undecided: Set<PendingSkill>;
  readonly counts: Record<"vouched" | "blocked" | "restored", number>;
}

type Group = ReviewGroup<PendingSkill>;
type LoadedSkill = Review & FindingsScreen & { readonly pending: PendingSkill };

export async function runReviewSession(
  environment: Environment,
  queue: readonly ReviewQueueItem[],
  prompter: ReviewPrompter,
  options: SessionOptions,
): Promise<ReviewCounts> {
  const scanned = await scanQueue(environment, queue, options);
  for (const { name, error } of scanned.map(({ result }) => result))
    if (error) prompter.show(escapeLines(`Skipped ${name}: the model review failed: ${error.message}`));
  const skills = scanned.filter(({ result }) => !result.error);
  const counts = { vouched: 0, blocked: 0, restored: 0 };
  const session: Session = { environment, prompter, options, undecided: new Set(skills), counts };
  const groups = groupPendingSkills(environment, skills);
  if (options.overview && skills.length > 0) await reviewOverview(session, groups);
  else await reviewGroups(session, groups);
  return { ...counts, waiting: countWaiting(environment, queue, options) };
}

async function reviewOverview(session: Session, groups: readonly Group[]): Promise<void> {
  const { prompter, options, undecided } = session;
  const eligible = [...undecided].filter(allowsGroupDecision);
  const withoutShell = eligible.filter(({ result }) => !grantsBareShell(result.report));
  const overview = renderOverview(
    groups
      .filter(({ skills }) => skills.every(allowsGroupDecision))
      .map(({ label, skills }) => ({ label, skills: listReports(skills) })),
    listReports(undecided.difference(new Set(eligible))),
    options.colorize,
  );
  prompter.show(`${formatCount(undecided.size, "skill needs", "skills need")} your decision:\n${overview}`);
  const choices = {
    ...(withoutShell.length > 0 && { v: `vouch for ${withoutShell.length}` }),
    ...(eligible.length > withoutShell.length && { a: `vouch for ${eligible.length}, with bare shells` }),
    p: "show findings",
    e: "review each",
    s: "skip",
  };
  let key: string;
  while ((key = await prompter.choose("Decide:", choices)) === "p") {
    const skills = groups.flatMap((group) => group.skills);
    await prompter.page(renderFindings(await loadSkills(session, skills), options.colorize));
  }
  if (key === "e") await reviewGroups(session, groups);
  if (key !== "v" && key !== "a") return;
  await vouchForSkills(session, key === "v" ? withoutShell : eligible);
  // A blocker in a plugin's own files withholds all of its skills, so it is not left for a later review.
  const plugins = [...undecided].filter(
    (skill) => skill.result.location.kind === "plugin" && !allowsGroupDecision(skill),
  );
  for (const plugin of await loadSkills(session, plugins)) {
    prompter.show(renderBlockers(plugin, options.colorize));
    if (!(await promptForDecision(session, [plugin], undefined))) return;
  }
}

/** Returns false if the user quits. */
async function reviewGroups(session: Session, groups: readonly Group[]): Promise<boolean> {
  const { prompter, options, undecided } = session;
  for (const [index, { label, skills }] of groups.entries()) {
    const loaded = await loadSkills(
      session,
      skills.filter((skill) => undecided.has(skill)),
    );
    if (loaded.length === 0) continue;
    const title = label === undefined ? "" : ` ${escapeLine(label)}: ${formatCount(loaded.length, "skill")}\n\n`;
    const heading = options.colorize("bold", `\n[${index + 1} of ${groups.length}]${title || " "}`);
    prompter.show(heading + renderFindings(loaded, options.colorize));
    if (!(await promptForDecision(session, loaded, label))) return false;
  }
  return true;
}

/** Omits a skill that has changed since the scan, so that a decision covers only what is shown. */
async function loadSkills(session: Session, skills: readonly PendingSkill[]): Promise<LoadedSkill[]> {
  const loaded: LoadedSkill[] = [];
  for (const pending of skills) {
    const { result, locations, resemblesBlocked } = pending;
    const review = await reportFailure(session, () => loadReview(session.environment, result, session.options));
    if (!review) continue;
    const getContext = await createContextLookup(review.content);
    const skill = {
      ...review.skill,
      path: abbreviatePath(session.environment, result.location.discoveredPaths[0].path),
    };
    loaded.push({ ...review, skill, pending, getContext, resemblesBlocked, copyCount: locations.length - 1 });
  }
  return loaded;
}

/** Prompts until `skills` are decided or skipped. Returns false if the user quits. */
async function promptForDecision(session: Session, skills: LoadedSkill[], label: string | undefined): Promise<boolean> {
  const { prompter, options, undecided } = session;
  const [first] = skills as [LoadedSkill];
  const pending = skills.map((skill) => skill.pending);
  const isSingle = skills.length === 1;
  const isVouchable = first.content.hash !== null;
  const similar = isSingle && isVouchable ? findSkillsWithSameFindings(first.pending, undecided) : [];
  if (similar.length > 0) prompter.show(renderSameFindings(listReports(similar), options.colorize));
  const blockerCount = first.pending.blockerIds.length;
  const suffix = isSingle ? "" : ` all ${skills.length}`;
  const vouchLabel = isSingle ? "vouch" : `vouch for${suffix}`;
  const choices = {
    ...(isVouchable && { v: blockerCount > 0 ? `accept ${formatCount(blockerCount, "blocker")}` : vouchLabel }),
    ...(similar.length > 0 && { f: `vouch for all ${similar.length + 1} with these findings` }),
    b: `block${suffix}`,
    ...(isSingle ? first.restorable && { r: "restore" } : { e: "review each" }),
    p: skills.every(({ diff }) => diff) ? "diff" : "full text",
    s: "skip",
    q: "quit",
  };
  const actions: Record<string, () => Promise<boolean>> = {
    v: () => vouchForSkills(session, pending, first),
    f: () => vouchForSkills(session, [...pending, ...similar], first),
    b: () => blockAllCopies(session, skills),
    r: () => restoreSkill(session, first),
    p: () => pageFullText(session, skills),
    s: async () => true,
  };
  for (;;) {
    const key = await prompter.choose(`${escapeLine(isSingle ? first.skill.name : (label ?? ""))}:`, choices);
    if (key === "e") return reviewGroups(session, pending.map(createSingleGroup));
    const action = actions[key];
    if (!action) return false;
    if (await reportFailure(session, action)) return true;
  }
}

/** One skill that cannot be read or written should not end the session. */
async function reportFailure<Value>({ prompter }: Session, action: () => Promise<Value>): Promise<Value | undefined> {
  try {
    return await action();
  } catch (error) {
    if (!(error instanceof SkilltrustError) || error.code === "interrupted") throw error;
    prompter.show(escapeLines(joinLines([`Not done: ${error.message}`, error.hint])));
    return undefined;
  }
}

/** Returns false if the user gives no reason for accepting the blockers of `shown`. */
async function vouchForSkills(
  session: Session,
  skills: readonly PendingSkill[],
  shown?: LoadedSkill,
): Promise<boolean> {
  const { environment, prompter, options } = session;
  const requests = skills.map(({ result, blockerIds }) => ({ result, accept: blockerIds }));
  const hasBlockers = shown !== undefined && requests.some(({ accept }) => accept.length > 0);
  const reason = hasBlockers ? await promptForReason(session, shown) : options.reason;
  if (reason === "") return false;

  const outcomes = await recordVouches(environment, requests, { ...options, reason });
  for (const [index, outcome] of outcomes.entries())
    if (!outcome.ok) prompter.show(escapeLine(`Not vouched for ${skills[index]?.result.name}: ${outcome.reason}.`));
  const vouched = skills.filter((_, index) => outcomes[index]?.ok);
  await saveCopies(environment, vouched);
  markDecided(session, vouched, "vouched");
  if (vouched.length > 0) prompter.show(`Vouched for ${formatCount(vouched.length, "skill")}.`);
  return true;
}

function promptForReason({ prompter, options }: Session, { pending, skill, reviewed }: LoadedSkill): Promise<string> {
  const { blockerIds } = pending;
  const undisplayedIds = blockerIds.filter((id) => !skill.findings.some((finding) => finding.id === id));
  if (undisplayedIds.length > 0)
    prompter.show(`Another scan recorded these, which this one cannot show: ${escapeLine(undisplayedIds.join(", "))}`);
  const earlier = blockerIds.every((id) => reviewed.has(id)) ? reviewed.get(blockerIds[0] ?? "") : undefined;
  return prompter.ask(
    "Why is it a false positive? (empty goes back)",
    options.reason ?? (earlier?.reason && escapeLine(earlier.reason)),
  );
}

async function blockAllCopies(session: Session, skills: readonly LoadedSkill[]): Promise<boolean> {
  const requests = skills.flatMap(({ pending, content }) =>
    pending.locations.map((location) => ({ location: { ...location, content } })),
  );
  await blockSkills(session.environment, requests, session.options);
  markDecided(
    session,
    skills.map(({ pending }) => pending),
    "blocked",
  );
  session.prompter.show(`Blocked ${formatCount(skills.length, "skill")}.`);
  return true;
}

async function restoreSkill(session: Session, { pending, restorable }: LoadedSkill): Promise<boolean> {
  if (!restorable) return false;
  for (const location of pending.locations) {
    const backup = await restoreVersion(session.environment, location, restorable, session.options);
    session.prompter.show(`Restored. The version that it replaced is in ${escapeLine(backup ?? "")}`);
  }
  markDecided(session, [pending], "restored");
  return true;
}

/** Returns false, since reading decides nothing. */
async function pageFullText({ prompter, options: { colorize } }: Session, skills: readonly Review[]): Promise<false> {
  const texts: string[] = [];
  for (const review of skills) {
    const { skill, content, result, earlier, isEarlierBlocked } = review;
    // The unchanged text of a blocked version needs review too.
    const baseline = isEarlierBlocked ? undefined : earlier;
    const assessment = result.assessments[BUILTIN_ENGINE];
    const diff = await compareSkills(baseline, content, { everyFile: true, assessment });
    const text = renderFullText({ ...review, diff: baseline && diff }, diff, { colorize, verbose: true });
    texts.push(`${colorize("bold", escapeLine(skill.name))}\n${text}`);
  }
  await prompter.page(texts.join("\n\n"));
  return false;
}

function markDecided(session: Session, skills: readonly PendingSkill[], outcome: keyof Session["counts"]): void {
  for (const skill of skills) session.undecided.delete(skill);
  session.counts[outcome] += skills.length;
}

function listReports(skills: Iterable<PendingSkill>): SkillReport[] {
  return Array.from(skills, ({ result }) => result.report);
}
