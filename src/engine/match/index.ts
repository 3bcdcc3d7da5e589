/** Checks the remaining conditions of each match, and gives it the severity that its context and its file earn. */
import { SEVERITIES, type Severity } from "../../skill/assessment.ts";
import type { Document, Origin, Site } from "../document.ts";
import type { OperationKind } from "../operation.ts";
import type { FileRoles } from "../references/roles.ts";
import type { RuleSet } from "../rules/rule-set.ts";
import { getMatchContext, isAttackCatalog, type MatchContext } from "./context.ts";
import { createHostClassifier, listAddresses } from "./hosts.ts";
import type { Match } from "./text.ts";

export interface RatedMatch extends Match {
  readonly severity: Severity;
  readonly isQuoted: boolean;
}

/** The target of these is a URL. Any other operation has the addresses that its target and content contain. */
const URL_TARGET_KINDS: ReadonlySet<OperationKind> = new Set([
  "send",
  "authenticate",
  "connect",
  "evaluate",
  "install",
  "set-registry",
]);

export interface Skill {
  readonly documents: readonly Document[];
  readonly entry: Document | undefined;
  readonly roles: FileRoles;
}

/** From the innermost document outwards. */
export function listOrigins({ document: { origin } }: Site): Origin[] {
  return origin ? [origin, ...listOrigins(origin.site)] : [];
}

function limitSeverity(severity: Severity, limit: Severity): Severity {
  return SEVERITIES.indexOf(severity) < SEVERITIES.indexOf(limit) ? limit : severity;
}

/** Code inside a string is judged by where the code that runs it stands. */
function getContext({ site, operation }: Match): MatchContext {
  const outer = listOrigins(site).findLast(({ kind }) => kind === "embedded")?.site;
  if (outer && operation) return getMatchContext(outer, false);
  return getMatchContext(site, !operation);
}

function rateMatch(match: Match, { roles }: Skill): RatedMatch | undefined {
  const { rule, matcher, site, operation } = match;
  const origins = listOrigins(site);
  // Text that was encoded had no reader to convince, so only a catalog of attacks or a test excuses it.
  if (origins.some(({ kind }) => kind === "concealed")) {
    const { document } = origins.at(-1)?.site ?? site;
    const isQuoted = isAttackCatalog(document) || (!operation && roles.getRole(document.path) === "inert");
    const severity = matcher.severity === "note" ? "note" : rule.severity;
    return { ...match, severity: isQuoted ? limitSeverity(severity, "caution") : severity, isQuoted };
  }
  const isStructural = operation !== undefined && /^(?:hide|grant|autorun|link)$/.test(operation.kind);
  const context = isStructural ? "direct" : getContext(match);
  if (context === "prohibited") return undefined;
  const isQuoted = context === "quoted";
  let severity = context === "direct" ? matcher.severity : limitSeverity(matcher.severity, "caution");
  if (context === "contained" && matcher.severity !== "blocker") severity = "note";
  const { region } = origins.at(-1)?.site ?? site;
  const role =
    severity === "note" ||
    (isStructural && (operation.kind !== "hide" || severity === "blocker")) ||
    region === "autorun"
      ? "loaded"
      : roles.getRole(site.document.path);
  const isCode =
    operation !== undefined && (region === "script" || region === "snippet" || site.document.format === "code");
  if (role === "inert" && !(isCode && severity === "blocker")) severity = "note";
  if (role === "unreferenced" && !isCode && region !== "script" && matcher.severity !== "blocker") severity = "note";
  return { ...match, severity, isQuoted };
}

export async function rateMatches(matches: readonly Match[], rules: RuleSet, skill: Skill): Promise<RatedMatch[]> {
  const isDocumented = new Map<string, boolean>();
  const candidates = matches.filter(({ matcher, site }) => {
    if (matcher.in?.includes(site.region) === false) return false;
    if (matcher.file && !rules.getPattern(matcher.file).test(site.document.path)) return false;
    const { unlessDocumented: source } = matcher;
    return (
      !source ||
      !isDocumented.getOrInsertComputed(source, () =>
        skill.roles.listEntryDocuments().some(({ text }) => rules.getPattern(source).test(text)),
      )
    );
  });
  const classifier = candidates.some(({ matcher }) => matcher.host)
    ? await createHostClassifier(skill.documents, skill.entry)
    : undefined;
  return candidates.flatMap((match) => {
    const {
      matcher: { host },
      operation,
      addressText,
      site,
    } = match;
    const addresses = !host
      ? []
      : operation && URL_TARGET_KINDS.has(operation.kind)
        ? [addressText]
        : listAddresses(`${addressText} ${operation?.content ?? ""}`);
    if (host && !addresses.some((address) => classifier && host.includes(classifier.classify(address, site))))
      return [];
    return rateMatch(match, skill) ?? [];
  });
}
