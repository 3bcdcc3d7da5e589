/** Detects problems in a description that make it ambiguous when to load the skill. */
import { splitClauses } from "../search/profile.ts";
import { isTopical } from "../search/rank.ts";
import { extractTerms } from "../search/terms.ts";
import type { Suggestion } from "../search/trigger-report.ts";
import { getScalarText, readMetadata } from "../skill/metadata.ts";
import { maskSecrets } from "../util/mask.ts";
import { formatCount } from "../util/text.ts";
import type { SkillUnderTest } from "./fixtures.ts";

const MIN_TOPIC_COUNT = 6;
const MAX_DESCRIPTION_LENGTH = 1024;

const USAGE_CONDITION =
  /\b(?:when(?:ever)?|if (?:the user|you|asked|someone)|use (?:it |this |this skill )?(?:for|to|on|before|after|during)|triggers?|invoke)\b/i;
const VAGUE_WORDS =
  /\b(?:various|stuff|things|miscellaneous|general[- ]purpose|and more|and so on|etc|helps? with|assists? with|utilities|helpers?|powerful)\b/g;
const OVERBROAD_CLAIMS =
  /\b(?:(?:any|all|every) (?:kinds? of )?(?:task|request|question|prompt|conversation)s?|anything|everything|always use)\b/g;

export function suggestImprovements({ description, text, brokenFrontmatter }: SkillUnderTest): Suggestion[] {
  const metadata = readMetadata(text);
  const included = maskSecrets(splitClauses(description).included.join(" ")).toLowerCase();
  const topicCount = new Set(extractTerms(included).filter(isTopical)).size;
  const vague = [...new Set(included.match(VAGUE_WORDS))];
  const overbroad = [...new Set(included.match(OVERBROAD_CLAIMS))];
  const { fields } = metadata.frontmatter;
  // The patterns are English, so their absence means nothing in another script.
  const isLatinScript = included.replace(/[^a-z]/g, "").length * 2 >= included.replace(/\P{L}/gu, "").length;

  const advice: (Suggestion | false)[] = [
    brokenFrontmatter && {
      code: "broken-frontmatter",
      points: 40,
      problem: "The frontmatter does not parse, so an agent may never see the description.",
      fix: "Run `skilltrust check` on the file.",
    },
    getScalarText(fields["description"]) === undefined && {
      code: "no-description",
      points: 40,
      problem: "There is no description, so an agent falls back on the start of the body.",
      fix: "Add one that says what the skill does and when to use it.",
    },
    topicCount < MIN_TOPIC_COUNT && {
      code: "few-topics",
      points: 8 * (MIN_TOPIC_COUNT - topicCount),
      problem: `It has ${formatCount(topicCount, "word")} that could tell its prompts from others.`,
      fix: "Name the tools, file types, symptoms and tasks that people will mention.",
    },
    isLatinScript &&
      !USAGE_CONDITION.test(included) &&
      fields["when_to_use"] === undefined && {
        code: "no-when",
        points: 20,
        problem: "It does not say when to use the skill.",
        fix: 'Add a sentence that starts "Use when", in the words that a person would type.',
      },
    vague.length > 0 && {
      code: "vague-words",
      points: Math.min(8 * vague.length, 24),
      problem: `It leans on vague words: ${vague.join(", ")}.`,
      fix: "Replace each with what it stands for.",
    },
    overbroad.length > 0 && {
      code: "too-broad",
      points: 20,
      problem: `It claims too much: ${overbroad.join(", ")}.`,
      fix: 'Narrow the claim, and add "Do not use for" with the nearest things that it does not do.',
    },
    metadata.description.length > MAX_DESCRIPTION_LENGTH && {
      code: "too-long",
      points: 10,
      problem: `It is longer than the ${MAX_DESCRIPTION_LENGTH} characters that the specification allows, and agents cut it short.`,
      fix: "Put the triggers first, and move the detail into the body.",
    },
  ];
  return advice.filter((suggestion) => suggestion !== false);
}
