/** Extracts the URLs in a skill and checks whether each is pinned to a commit. Nothing is fetched. */

// Whitespace, quotes, a Markdown table's `|` and CJK punctuation terminate a URL.
const CANDIDATE = /https?:\/\/[^\s<>"'`|\u3001\u3002\u300D\uFF08\uFF09\uFF0C]+/gi;
// After `=` or `/`, a second URL is an argument of the first, as in a redirect or a web archive.
const NEXT_URL = /(?<![=/])(?=https?:\/\/)/i;
const TRAILING_PUNCTUATION = ".,;:!?*_~\\([{";
const OPENING_BRACKETS = new Map([
  [")", "("],
  ["]", "["],
  ["}", "{"],
]);

/** Every http(s) URL, once, in order of appearance. */
export function findUrls(text: string): string[] {
  const candidates = (text.match(CANDIDATE) ?? []).flatMap((candidate) => candidate.split(NEXT_URL));
  return [...new Set(candidates.map(trimUrl))].filter((url) => /^https?:\/\/./i.test(url));
}

/** Truncates at the first unmatched closing bracket, then removes trailing punctuation. */
function trimUrl(candidate: string): string {
  const open: string[] = [];
  let end = candidate.length;
  for (const { 0: bracket, index } of candidate.matchAll(/[()[\]{}]/g)) {
    const opener = OPENING_BRACKETS.get(bracket);
    if (opener === undefined) open.push(bracket);
    else if (open.pop() !== opener) {
      end = index;
      break;
    }
  }
  while (TRAILING_PUNCTUATION.includes(candidate[end - 1] ?? "/")) end--;
  return candidate.slice(0, end);
}

const REPOSITORY = String.raw`[\w.-]+/[\w.-]+`;
const COMMIT_URL_PREFIXES = [
  String.raw`raw\.githubusercontent\.com/${REPOSITORY}`,
  String.raw`github\.com/${REPOSITORY}/(?:blob|raw|tree)`,
  String.raw`huggingface\.co/(?:datasets/|spaces/|(?!datasets/|spaces/))${REPOSITORY}/(?:resolve|blob)`,
];
const PINNED = new RegExp(String.raw`^https://(?:${COMMIT_URL_PREFIXES.join("|")})/[\da-f]{40}/[^/#]`, "i");
// A query string, or syntax that could resolve outside the commit: dot segments, backslashes, variables.
const UNVERIFIED = /[?\\${}]|\/(?:\.|%2e){1,2}(?:[/#]|$)|%2f|%5c|.{9}:\/\//i;
const DIGEST_FRAGMENT = /(?:sha-?\d{1,3}|md5|blake\w{1,3}|hash|digest|integrity)[=:-]|[\da-f]{32}/i;

export function isPinned(url: string): boolean {
  const fragment = url.includes("#") ? url.slice(url.indexOf("#")) : "";
  return PINNED.test(url) && !UNVERIFIED.test(url) && !DIGEST_FRAGMENT.test(fragment);
}

export function getHost(url: string): string {
  return URL.canParse(url) ? new URL(url).host : (url.split("/")[2] ?? "");
}
