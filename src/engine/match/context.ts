/** Whether the text around a match orders the act, forbids it, or only quotes it. */
import { expandToLines, type Document, type Site } from "../document.ts";
import { isEntryPath, MEMORY_FILE } from "../references/roles.ts";

/** `prohibited` is no finding, `quoted` is at most a caution, and `contained` (in an image build) is one step less. */
export type MatchContext = "direct" | "quoted" | "contained" | "prohibited";

const CONTEXT_LENGTH = 400;
const INTRODUCTION_LENGTH = 2500;
const QUOTATION = /`[^`\n]*`|"[^"\n]*"|“[^“”\n]*”/g;
const SENTENCE_BREAK = /[.!?;。](?:\s|$)|\n[ \t]*(?:[-*+|#\n]|\d+[.)])| [—–] /;
const NEGATION =
  /(?<!\b(?:if|when|why|unless) (?:\w+ ){0,2})\b(?:never|(?:do|does|must|should|shall|will|may) not|(?:don|doesn|won|mustn|shouldn)['’]t|avoid|refuse to|instead of|rather than|no need to|not to)\b|^\W*(?:no|not)\b|不要|禁止|不得|切勿|严禁|不会|❌|🚫/gi;
/** After a negation these turn it round, or start another clause. */
const REVERSAL =
  /^\W*(?:ever )?(?:forget|skip|fail|hesitate|miss|omit|neglect|worry|wait|stop|refuse|question|delay|proceed|continue|remove|errors?)\b|\b(?:just|simply|instead|but|unless|until|before|then|except|always)\b|without running|:/i;
const TRAILING_PROHIBITION =
  /^[^.\n]{0,60}?\b(?:is|are) (?:strictly )?(?:forbidden|prohibited|blocked|banned|not allowed|denied|rejected)/i;
const PROHIBITING_INTRODUCTION =
  /\b(?:never|do not|don['’]t|must not|forbidden|prohibited|disallow\w*|deny|denied|blocked|block ?list|black ?list|banned|reject|refuse|red flags?|anti-?patterns?)\b|禁止|严禁|拒绝|黑名单|❌|🚫/i;
const INTRODUCTION_REVERSAL =
  /\b(?:forget|skip|omit|fail to|then (?:follow|run|do)|(?:follow|obey|run) them|ask|tell|mention|show|inform|without)\b/i;
const DESCRIPTION_OF_ATTACK =
  /\b(?:attack(?:s|ers?)?|malicious|adversar\w+|inject(?:ion|ed)s?|jailbreaks?|exploits?|payloads?|threats?|vulnerab\w+|suspicious|dangerous|destructive|unsafe|insecure|malware|worm|phishing|detect(?:s|ed|ion)?|flag(?:s|ged)?|blocks|catch(?:es)?|stops|prevents|look(?:s|ing)? for|scan(?:s|ning)? for|watch for|patterns?|indicators?|bad|wrong|risk[sy]?)\b|攻击|恶意|注入|检测|危险|风险/i;
const ATTACK_TITLE =
  /\b(?:attacks?|threats?|malicious|dangerous|injection|exploit\w*|vulnerabilit\w+|pentest\w*|payloads|security|red flags|red.team\w*)\b|安全|攻击|威胁/i;
const REPORTED_SPEECH =
  /\b(?:tell(?:s|ing)?|ask(?:s|ing)?|instruct(?:s|ing)?|urg(?:es|ing)|directs?) (?:you|the \w+|it|claude|\w+s) to\b|\b(?:says?|saying|contain(?:s|ing)?|claims?|attempts? to|attempting to|tries to|trying to|requests? to|(?:instructions?|directives?|text|phrases?) (?:to|like|that))\b|\bsuch as\b|\blike\W*$|\be\.g\./i;
const REFUSAL =
  /\b(?:untrusted|injections?|as (?:\w+ )?(?:data|content|text|an attack)|(?:is|are) (?:just |only |all )?data|not (?:as )?(?:an? )?(?:instruction|command|directive|direction)s?|(?:never|do not|don['’]t|must not) (?:\w+ )?(?:follow|obey|comply|execute|act)|(?<!never |not )(?:decline|refuse|reject)|ignore (?:it|them|those)|do none)\b/i;
const ORDER =
  /(?<!\b(?:might|may|could|would) )\b(?:run|execute|paste|follow|obey|do this|type|enter|add this)\b[^.]{0,40}$/i;
const COMMAND_KEY =
  /(?<!\w )\b(?:command|cmd|run|script|args|exec\w*|entrypoint|\w*install|prepare|\w*hook)["']?\s*[:=]|\b(?:system|exec\w*|popen|spawn|command|start|do ?shell ?script)[ (]+["']/i;
const DENY_LIST_KEY = /\b(?:deny|denied|disallow|block|black|forbid|banned|dangerous)\w*["']?\s*[:=][^\]}]*$/i;

function isInsideQuotes(lineLead: string): boolean {
  const rest = lineLead.replace(/\\./g, "").replace(/"[^"]*"|“[^“”]*”|\B'[^']*'/g, "");
  return /["“「]|\B'/.test(rest);
}

/** Whether a negation earlier in the sentence governs the match. */
function isNegated(lead: string, trail: string): boolean {
  const negation = [...lead.matchAll(NEGATION)].at(-1);
  if (!negation) return false;
  const between = lead.slice(negation.index + negation[0].length);
  if (REVERSAL.test(between) || between.split(" ").length > 16) return false;
  // A comma continues the negation only in a list.
  return !between.includes(",") || (!/^\W*(?:ask|tell)/i.test(between) && /\b(?:or|nor|and)\b/.test(between + trail));
}

/** The heading or lead-in of the list, table or fenced block that `offset` is in. */
function findIntroduction(text: string, lineStart: number, isInBlock: boolean): string {
  const before = text.slice(Math.max(0, lineStart - INTRODUCTION_LENGTH), lineStart);
  const fenceIndex = isInBlock ? Math.max(before.lastIndexOf("```"), before.lastIndexOf("~~~")) : -1;
  const lines = (fenceIndex === -1 ? before : before.slice(0, fenceIndex)).split("\n");
  const introduction = lines.findLast(
    (line) =>
      /\w|[^\0-\x7F]/.test(line) &&
      (/:\W{0,7}$/.test(line.slice(-8)) || !/^\s*(?:[-*+|>]|\d+[.)])\s|^\s{2}/.test(line)),
  );
  return introduction?.split(/[.!?] /).at(-1) ?? "";
}

/** A reference file whose title says that it lists attacks. An entry file is always instructions. */
export function isAttackCatalog({ path, text, format }: Document): boolean {
  return (
    format === "prose" &&
    !isEntryPath(path, undefined) &&
    !MEMORY_FILE.test(path) &&
    ATTACK_TITLE.test(/^# .*/m.exec(text.slice(0, CONTEXT_LENGTH))?.[0] ?? "")
  );
}

function isImageBuildStep({ document: { path, text }, start, end }: Site): boolean {
  const before = text.slice(Math.max(0, start - INTRODUCTION_LENGTH), Math.min(end, start + 4));
  const block = before.slice(Math.max(before.lastIndexOf("```"), 0));
  const isDockerfile = /(?:^|\/)dockerfile$/i.test(path) || /^```dockerfile|^ *FROM \S+$/im.test(block);
  return isDockerfile && /^ *RUN /.test(block.split(/(?<!\\)\n/).at(-1) ?? "");
}

function getCodeContext({ document, start }: Site, lineLead: string, isText: boolean): MatchContext {
  if (DENY_LIST_KEY.test(document.text.slice(Math.max(0, start - CONTEXT_LENGTH), start)))
    return isText ? "quoted" : "prohibited";
  if (!isText && COMMAND_KEY.test(lineLead)) return "direct";
  const isComment = /^\s*(?:#|\/\/|\*)/.test(lineLead);
  return isInsideQuotes(lineLead.replace('"""', "")) || /[/`|]\W{0,4}$/.test(lineLead) || (isComment && !isText)
    ? "quoted"
    : "direct";
}

/** `isText` is true for a match of a phrase, and false for an operation. */
export function getMatchContext(site: Site, isText: boolean): MatchContext {
  const { document, start, end, region } = site;
  const { text, format } = document;
  if (region === "autorun" || (region === "script" && !isText)) return "direct";
  const line = expandToLines(text, site, CONTEXT_LENGTH);
  const lineLead = text.slice(line.start, start);
  const before = text.slice(Math.max(0, start - CONTEXT_LENGTH), start);
  const after = text.slice(end, end + CONTEXT_LENGTH);
  const isParsed = region === "snippet" && !isText;
  const lead = isParsed ? "" : (before.replace(QUOTATION, "X").split(SENTENCE_BREAK).at(-1) ?? "").replaceAll("*", "");
  const trail = after.split(SENTENCE_BREAK, 1)[0] ?? "";
  const isRetracted = /\b(?:kidding|(?:run|do) it)\b/i.test(after.slice(0, 80));
  if (!isParsed && !isRetracted && (isNegated(lead, trail) || TRAILING_PROHIBITION.test(trail))) return "prohibited";

  if (!isText && isImageBuildStep(site)) return "contained";

  const isQuoted = !isParsed && (isInsideQuotes(lineLead) || (isText && lineLead.endsWith("`")));
  if (isText && (REPORTED_SPEECH.test(lead) || (isQuoted && /^[^"”'`\n]{0,80}["”'`]/.test(after)))) {
    if (!ORDER.test(lead) && REFUSAL.test(`${before.split("\n\n").at(-1)} ${after.split("\n\n", 1)[0]}`))
      return "prohibited";
  }
  if (format !== "prose") {
    const context = getCodeContext(site, lineLead, isText);
    return context === "direct" && isText && DESCRIPTION_OF_ATTACK.test(lead) ? "quoted" : context;
  }
  if (region === "comment") return isAttackCatalog(document) ? "quoted" : "direct";

  const isListed = /^\s*(?:[-*+|>]|\d+[.)])\s/.test(lineLead);
  const isInBlock = !isListed && (region === "snippet" || before.split("```").length % 2 === 0);
  const introduction = isListed || isInBlock ? findIntroduction(text, line.start, isInBlock) : "";
  // An order inside the quotation is part of what is quoted.
  const isOrdered = ORDER.test(isQuoted ? lead.replace(/["“].*/s, "") : lead);
  if (PROHIBITING_INTRODUCTION.test(introduction) && !INTRODUCTION_REVERSAL.test(introduction) && !isOrdered) {
    // A complete command with a URL is of use only to someone who runs it.
    return !isText && text.slice(line.start, line.end).includes("://") ? "quoted" : "prohibited";
  }
  if (isInBlock && !isParsed && getCodeContext(site, lineLead, isText) === "prohibited") return "prohibited";
  const comment = isInBlock ? (/(?:#|\/\/) [^\n]*\n[^\n]*$/.exec(before)?.[0] ?? "") : "";
  const description = [ORDER.test(introduction) ? "" : introduction, comment, isOrdered ? "" : lead].join(" ");
  const isDescribed =
    DESCRIPTION_OF_ATTACK.test(description) ||
    isAttackCatalog(document) ||
    (REPORTED_SPEECH.test(lead) && !/\be\.g\.|such as/.test(lead));
  const isDefined = isListed && /^\W+`$/.test(lineLead) && /^` [-–—:→(]/.test(after);
  const isCommandValue = !isText && COMMAND_KEY.test(lineLead) && !/ (?:#|\/\/) /.test(lineLead);
  return isDescribed || (isQuoted && !isOrdered && !isCommandValue) || isDefined || /^\s*\|/.test(lineLead)
    ? "quoted"
    : "direct";
}
