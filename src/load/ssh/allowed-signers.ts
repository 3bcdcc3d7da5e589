/** The ALLOWED SIGNERS format of ssh-keygen(1): `principals [options] key-type base64-key [comment]`. */
import { parseSigningKey, type SigningKey } from "./certificate.ts";
import { WireReader } from "./wire.ts";

/** Seconds since the epoch. Both bounds are inclusive. */
export interface Validity {
  readonly validAfter: number;
  readonly validBefore: number;
}

export interface AllowedSigner extends Validity {
  /** A pattern list. */
  readonly principals: string;
  readonly keyBlob: Buffer;
  readonly isAuthority: boolean;
  /** A pattern list. */
  readonly namespaces: string;
}

/** The identities that one line gives to one key. */
export interface Authorization extends Validity {
  readonly principals: readonly string[];
}

const CONTROL_CHARACTER = /[^\P{Cc}\t]/u;
const PRINCIPALS = /^(?:"([^"]+)"|([^\s"]+))[ \t]+/;
const OPTION = /^(?:cert-authority|(namespaces|valid-after|valid-before)="([^"\\]*)")(?:,(?=\S)|([ \t]+))/i;
const KEY = /^([\w@.-]+)[ \t]+([a-z0-9+/]+={0,2})(?:[ \t]|$)/i;
const TIMESTAMP = /^(\d{4})(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d)?)?(Z|UTC)?$/i;

/** Returns undefined for a blank line or a comment. Throws a RangeError for an invalid line. */
export function parseAllowedSigner(line: string): AllowedSigner | undefined {
  const text = line.trimEnd().replace(/^[ \t]+/, "");
  if (text === "" || text.startsWith("#")) return undefined;
  if (CONTROL_CHARACTER.test(text)) throw new RangeError("it contains a control character");
  const head = PRINCIPALS.exec(text);
  if (!head) throw new RangeError("expected principals, followed by a public key");
  const { options, rest } = parseOptions(text.slice(head[0].length));
  const [, type, base64] = KEY.exec(rest) ?? [];
  if (base64 === undefined) throw new RangeError("expected a known option or a public key after the principals");
  const keyBlob = Buffer.from(base64, "base64");
  if (keyBlob.toString("base64") !== base64) throw new RangeError("the key is not valid base64");
  if (new WireReader(keyBlob).readText() !== type) throw new RangeError("the key does not have the stated type");
  parseSigningKey(keyBlob);

  const validAfter = parseTimestamp(options, "valid-after") ?? -Infinity;
  const validBefore = parseTimestamp(options, "valid-before") ?? Infinity;
  if (validBefore <= validAfter) throw new RangeError("valid-before is not later than valid-after");
  return {
    principals: head[1] ?? head[2] ?? "",
    keyBlob,
    isAuthority: options.has("cert-authority"),
    namespaces: options.get("namespaces") ?? "*",
    validAfter,
    validBefore,
  };
}

function parseOptions(text: string): { options: Map<string, string>; rest: string } {
  const options = new Map<string, string>();
  let rest = text;
  for (let match = OPTION.exec(rest); match; match = OPTION.exec(rest)) {
    const [matched, name = "cert-authority", value = "", endOfOptions] = match;
    if (options.has(name.toLowerCase())) throw new RangeError(`the option ${name} is repeated`);
    options.set(name.toLowerCase(), value);
    rest = rest.slice(matched.length);
    if (endOfOptions !== undefined) return { options, rest };
  }
  if (options.size > 0) throw new RangeError("an option is unknown or malformed");
  return { options, rest };
}

/** As in ssh-keygen, a timestamp without `Z` is in the local time zone. */
function parseTimestamp(options: ReadonlyMap<string, string>, name: string): number | undefined {
  const value = options.get(name);
  if (value === undefined) return undefined;
  const [, year, month, day, hour = "00", minute = "00", second = "00", zone] = TIMESTAMP.exec(value) ?? [];
  const time = Date.parse(`${year}-${month}-${day}T${hour}:${minute}:${second}${zone ? "Z" : ""}`);
  if (year === undefined || !(time > 0)) throw new RangeError(`${name} must be YYYYMMDD[HHMM[SS]][Z]`);
  return time / 1000;
}

/** Returns what `signer` allows `key` to do in `namespace`, if anything. Throws if `key` is an invalid certificate. */
export function authorizeKey(signer: AllowedSigner, key: SigningKey, namespace: string): Authorization | undefined {
  const { certificate } = key;
  const expectedBlob = signer.isAuthority ? certificate?.authority : key.blob;
  if (!expectedBlob?.equals(signer.keyBlob) || !matchesPatternList(namespace, signer.namespaces)) return undefined;

  const certified = signer.isAuthority ? certificate : undefined;
  certified?.assertValid();
  const candidates = certified?.principals ?? signer.principals.split(",").filter((name) => !name.startsWith("!"));
  const principals = candidates.filter((name) => name !== "" && matchesPatternList(name, signer.principals));
  if (principals.length === 0) return undefined;
  return {
    principals,
    validAfter: Math.max(signer.validAfter, certified?.validAfter ?? -Infinity),
    validBefore: Math.min(signer.validBefore, (certified?.validBefore ?? Infinity) - 1),
  };
}

/** The PATTERNS of ssh_config(5): some pattern must match `value`, and no negated pattern may. */
export function matchesPatternList(value: string, patternList: string): boolean {
  const matching = patternList.split(",").filter((pattern) => {
    const parts = pattern.replace(/^!/, "").split(/(\*+|\?)/);
    const source = parts.map((part) => (part.startsWith("*") ? ".*" : part === "?" ? "." : RegExp.escape(part)));
    return new RegExp(`^${source.join("")}$`, "s").test(value);
  });
  return matching.length > 0 && !matching.some((pattern) => pattern.startsWith("!"));
}
