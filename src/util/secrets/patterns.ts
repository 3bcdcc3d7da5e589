/**
 * Finds the ranges of a text in which a secret is expected. No range contains a line terminator. Every repetition
 * is bounded, so the search takes linear time and cannot overflow the stack. A bound over 4,096 lets `classifyValue`
 * see that a value is too long to mask.
 */
import { ASSIGNMENT, isQuotedSecret, isUnquotedSecret } from "./assignment.ts";
import { isGenerated, isLiteral, isRandom, isWordSequence } from "./value.ts";

export interface Range {
  readonly start: number;
  readonly end: number;
}

interface SecretPattern {
  /** The group named `value` is the secret. Flags must include `d` and `g`. */
  readonly regex: RegExp;
  readonly accept?: (value: string, match: RegExpExecArray) => boolean;
  /** Restricts the pattern to files whose path matches. */
  readonly path?: RegExp;
}

const QUOTED = String.raw`(?:"(?<value>(?:[^"\\\r\n]|\\.){1,4096})"|'(?<value>[^'\r\n]{1,4096})'|\\"(?<value>[^"\\\r\n]{1,4096})\\")`;
/** Ends where a shell word or an expression would. A final full stop belongs to the sentence. */
const UNQUOTED = String.raw`(?<value>[^\s"'\x60;&|<>(){}[\],\\=](?:[^\s"'\x60;&|<>(){}[\],\\]{0,4096}[^\s"'\x60;&|<>(){}[\],\\.])?)`;
const ARGUMENT = `(?:${QUOTED}|${UNQUOTED})`;

const DOTENV_PATH = /(?:^|\/)\.env(?:rc|[.-](?!example$|sample$|template$)[^/]{1,64})?$|\.env$/i;

const createRegex = (source: string, flags = ""): RegExp => new RegExp(source, `dg${flags}`);

/** Tokens that their issuer's prefix identifies. */
const TOKEN_PATTERNS: readonly SecretPattern[] = [
  { regex: /\b(?<value>(?:AKIA|ASIA)[\dA-Z]{16})\b/dg },
  {
    regex:
      /\b(?<value>(?:gh[pousr]_|github_pat_|glpat-|gl(?:c|sa)_|npm_|pypi-|hf_|xox[abeoprs]-|xapp-|sk-|[rs]k_(?:live|test)_|whsec_|gsk_|lin_api_|ntn_|shp(?:at|ca|pa|ss)_|dckr_pat_|figd_|tskey-|vc[aikpr]_|cf(?:k|at|ut)_|dapi|ops_ey|AIza|ya29\.|hv[brs]\.|SG\.[\w-]{16,32}\.)[\w-]{16,4097})/dg,
    accept: (value) => /\d/.test(value.slice(4)) || !isWordSequence(value, 2),
  },
  { regex: /(?<![\w-])(?<value>eyJ[\w-]{8,1024}\.[\w-]{8,2048}\.[\w-]{8,1024})/dg },
];

/** Secrets that the text around them identifies. */
function createContextPatterns(): SecretPattern[] {
  return [
    // URLs.
    {
      regex:
        /(?:hooks\.slack\.com\/services\/|\/api\/webhooks\/\d{6,24}\/|api\.telegram\.org\/bot\d{6,16}:)(?<value>[\w/-]{12,4097})/dg,
    },
    {
      // In `//a:80#@b` the host is `a`, and what follows its colon is not a password.
      regex: /:\/\/[^\s/:?#\\]{0,128}:(?!\d{0,5}[?#\\])(?<value>[^\s/@"']{1,256}(?:@[^\s/@?#\\"']{0,64}){0,4})@/dg,
      accept: isLiteral,
    },
    { regex: /:\/\/(?<value>[\w-]{16,256}):?@/dg, accept: isRandom },

    // HTTP headers.
    {
      regex: createRegex(
        String.raw`authorization(?:["'],|\\?["']?\]?[ \t]{0,4}[:=])[ \t]{0,4}\\?["']?(?:[a-z-]{3,16} )?${UNQUOTED}`,
        "i",
      ),
      accept: (value) =>
        isLiteral(value) && (isGenerated(value) || /^[a-z]{12,}$|^[A-Za-z]+=$|[a-z][A-Z]{2}/.test(value)),
    },
    {
      regex: createRegex(String.raw`\b(?:Bearer|Basic) ${UNQUOTED}`),
      accept: (value) => isGenerated(value) && !/^[A-Z]?[a-z]+\W*$/.test(value),
    },

    // Command-line arguments.
    {
      regex: createRegex(
        String.raw`(?<!\S)(?:-[a-zA-Z]{0,4}[uU] {0,4}|--(?:proxy-)?user[ =])(?:"[\w.@$\{\}-]{0,128}:(?!\\|//)(?<value>[^"\r\n]{1,256})"|'[\w.@-]{0,128}:(?<value>[^'\r\n]{1,256})'|(?!\d{1,10}:)[\w.@$\{\}-]{0,128}:(?!//)${ARGUMENT})`,
      ),
      accept: isLiteral,
    },
    {
      regex: createRegex(
        String.raw`\b(?:(?:mysql|mariadb)[\w-]{0,8} (?:[^\r\n;|&]{0,256}? )?-p|(?:sshpass|docker login|mongo(?:sh|dump)?) (?:[^\r\n;|&]{0,256}? )?-p ?|redis-cli (?:[^\r\n;|&]{0,256}? )?-a )${ARGUMENT}`,
      ),
      accept: isLiteral,
    },
    {
      regex: createRegex(
        String.raw`--(?:[a-z]{1,16}-){0,2}(?:(?<name>pass(?:word|phrase)?)|token|(?:api)?key|secret) (?!-)${ARGUMENT}`,
      ),
      accept: (value, match) => isLiteral(value) && (match.groups?.["name"] !== undefined || isGenerated(value)),
    },

    // Assignments. The quoted and unquoted forms are separate, so that one is found inside the other.
    { regex: createRegex(ASSIGNMENT + QUOTED, "i"), accept: isQuotedSecret },
    { regex: createRegex(ASSIGNMENT + UNQUOTED, "i"), accept: isUnquotedSecret },

    // Files that exist to store secrets.
    {
      path: DOTENV_PATH,
      regex: createRegex(
        String.raw`^[ \t#]{0,32}(?:export )?[\w.-]{1,128}[ \t]{0,32}=[ \t]{0,32}(?:${QUOTED}|(?!""|'')(?<value>[^\s#](?:(?![ \t]{1,32}(?:#|[A-Z_][A-Z\d_]{0,64}=))[^\r\n]){0,4096}))`,
        "m",
      ),
    },
    // A finding's excerpt joins lines with spaces.
    { path: DOTENV_PATH, regex: createRegex(String.raw`[ \t][A-Z_][A-Z\d_]{0,64}=${ARGUMENT}`) },
    { path: /(?:^|\/)[._]netrc$/, regex: createRegex(String.raw`\bpassword[ \t]{1,32}${ARGUMENT}`) },
    { path: /(?:^|\/)id_\w{1,16}$|\.(?:key|pem)$/i, regex: /(?<value>[\w+/=-]{20,4097})/dg, accept: isRandom },
  ];
}

let contextPatterns: readonly SecretPattern[] | undefined;

/** The ranges are unordered, and can overlap. */
export function* findSecretRanges(text: string, path: string): Generator<Range> {
  yield* findPrivateKeyLines(text);
  // The hook masks only skill names, and need not compile patterns that a single word cannot match.
  const isWord = path === "" && /^[\w.-]*$/.test(text);
  for (const pattern of isWord
    ? TOKEN_PATTERNS
    : [...TOKEN_PATTERNS, ...(contextPatterns ??= createContextPatterns())]) {
    if (pattern.path && !pattern.path.test(path)) continue;
    for (const match of text.matchAll(pattern.regex)) {
      const [start = 0, end = 0] = match.indices?.groups?.["value"] ?? [];
      const value = text.slice(start, end).trimEnd();
      if (pattern.accept?.(value, match) ?? true) yield { start, end: start + value.length };
    }
  }
}

/** Returns the generated parts of a URL, such as a key in its path. `offset` is the position of `url` in the text. */
export function findUrlSecretRanges(url: string, offset: number): Range[] {
  const pathStart = /^\w{1,16}:\/\/[^/?#]*/.exec(url)?.[0].length;
  if (pathStart === undefined || /\s/.test(url)) return [];
  return [...url.slice(pathStart).matchAll(/[\w-]{16,4097}/g)]
    .filter(([run]) => isRandom(run))
    .map(({ 0: run, index }) => ({ start: offset + pathStart + index, end: offset + pathStart + index + run.length }));
}

const PRIVATE_KEY_HEADER = /-{5}BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-{5}/g;
/** Whitespace, an escaped line break, the punctuation between string literals, or a PEM header field. */
const KEY_SEPARATOR = String.raw`(?:[\s"',#]|\\{1,2}[rn]|\+\s|(?:Proc-Type|DEK-Info|Version): [\w,. -]{1,64}(?![\w,. -])){0,64}`;
const KEY_LINE = new RegExp(
  String.raw`${KEY_SEPARATOR}(?<value>[A-Za-z\d+/]{16,4097}={0,2}|[A-Za-z\d+/=]{4,16}(?=${KEY_SEPARATOR}(?:-{5}END |=)))`,
  "y",
);
/** An 8,192-bit RSA key has about 6,400 characters. */
const MAX_KEY_LENGTH = 16_384;

/** Yields the base64 lines that directly follow a private key header. Any other text ends the key. */
function* findPrivateKeyLines(text: string): Generator<Range> {
  for (const header of text.matchAll(PRIVATE_KEY_HEADER)) {
    let end = header.index + header[0].length;
    for (;;) {
      KEY_LINE.lastIndex = end;
      const value = KEY_LINE.exec(text)?.groups?.["value"];
      end = KEY_LINE.lastIndex;
      if (value === undefined || /^[A-Z]?[a-z]{5,}$/.test(value) || end - header.index > MAX_KEY_LENGTH) break;
      yield { start: end - value.length, end };
    }
  }
}
