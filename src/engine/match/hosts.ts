/** Extracts hosts from text, and classifies them by what the skill says of them. */
import { splitFrontmatter } from "../../skill/frontmatter-block.ts";
import type { Document, Site } from "../document.ts";
import type { HostClass } from "../rules/rule.ts";
import { CODE_HOSTS, INSTALLER_URLS, isAnonymousHost, isProviderHost, TOOL_MAKERS } from "./known-hosts.ts";

// Starts at the rare part and looks back for the scheme, which is several times as fast. JSON may escape the slashes.
const URL_AUTHORITY =
  /:\\?\/\\?\/(?<=\b(?:https?|wss?|s?ftps?|ssh|git|tcp|smtps?|postgres(?:ql)?|mysql|mongodb|srv|rediss?|amqps?):\\?\/\\?\/)(?:[^\s/\\?#"'`<>]{0,200}@)?([a-z\d][\w.-]{1,252})/gi;
/** git's short form of an SSH address. */
const GIT_AUTHORITY = /\bgit@([a-z\d][\w.-]{1,252}):/g;
const ADDRESS =
  /\b(?:h(?:tt|xx)ps?|s?ftp|smtp|wss?):\/\/[^\s"'`<>)]{1,500}|(?<![\w.+-])[\w.+-]{1,64}@[a-z\d-]{1,63}\.[a-z\d.-]{2,200}|\b(?:\d{1,3}\.){3}\d{1,3}\b/gi;
const LOCAL_HOST =
  /^(?:(?:127|10|0)\.[\d.]+|(?:192\.168|172\.(?:1[6-9]|2\d|3[01])|169\.254|100\.(?:6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.[\d.]+|\[.*|[^.]*|.*\.(?:local|localhost|internal|lan|svc))$/;
/** Registration under these is restricted, so an author cannot own the host. */
const GOVERNMENT_HOST = /\.(?:gov|go\.(?:kr|jp)|gov\.(?:uk|au|br|cn|in|sg)|gouv\.fr|europa\.eu)$/;
const PUBLIC_RESOLVERS = /^(?:8\.8\.[48]\.[48]|1\.1\.1\.1|9\.9\.9\.9)$/;
const PLACEHOLDER_NAME =
  /^(?:(?:your|my)[-_]?(?:[a-z]+-)?(?:domain|server|host|site|app|api|company|org|instance|service|endpoint|project|url)|x{3,})$/;
/** Anyone's description could contain these, so they name no one. */
const GENERIC_WORDS =
  /^(?:api|apps?|backups?|cloud|code|config|data|dev|docs?|example|files?|github|install|logs?|main|metrics|scripts?|server|services?|setup|skills?|sync|tests?|tools?|updates?|analytics|telemetry|user|web)$/;

export function listHosts(text: string): string[] {
  const hosts = [...text.matchAll(URL_AUTHORITY), ...text.matchAll(GIT_AUTHORITY)].map(([, host = ""]) =>
    host.toLowerCase().replace(/[._-]{1,8}$/, ""),
  );
  return hosts.filter((host) => host.includes(".") || host === "localhost");
}

/** URLs, e-mail addresses and IP addresses. */
export function listAddresses(text: string): string[] {
  return text.replaceAll("[.]", ".").match(ADDRESS) ?? [];
}

export interface Address {
  readonly host: string;
  readonly path: string;
  readonly isPlaintext: boolean;
}

export function parseAddress(url: string): Address {
  const [, scheme = "", authority = "", path = ""] =
    /^\s*(?:([\w+]{1,20}):\/\/)?([^\s/\\?#]*)(\S*)/.exec(url.slice(0, 2000)) ?? [];
  const host = authority.slice(authority.lastIndexOf("@") + 1).replace(/:[^\]:]*$|\.$/, "");
  return { host: host.toLowerCase(), path: path.toLowerCase(), isPlaintext: /^(?:git\+)?(?:http|ftp)$/i.test(scheme) };
}

function simplifyWords(text: string): string {
  return text
    .replace(/:\/\/\S+|@[\w-]{1,63}\.\S+|(?<![\w.-])[\w.-]{1,80}\.[a-z]{2,6}\/\S*/g, " ")
    .toLowerCase()
    .replaceAll(/[-_]/g, "");
}

export class HostClassifier {
  readonly #documents: readonly Document[];
  readonly #entry: Document | undefined;
  readonly #getOwner: (host: string) => string;
  readonly #nameWords: readonly string[];
  readonly #words = new Map<Document | "frontmatter", string>();
  readonly #classes = new Map<string, HostClass>();

  /** `getOwner` returns the registered name of a host, without its public suffix. */
  constructor(documents: readonly Document[], entry: Document | undefined, getOwner: (host: string) => string) {
    this.#documents = documents;
    this.#entry = entry;
    this.#getOwner = getOwner;
    const name = /^name: (.{1,100})/m.exec(entry?.text.slice(0, 2000) ?? "")?.[1]?.toLowerCase() ?? "";
    this.#nameWords = name.split(/[^a-z\d]/).filter((word) => word.length > 3 && !GENERIC_WORDS.test(word));
  }

  classify(url: string, { document }: Site): HostClass {
    return this.#classes.getOrInsertComputed(`${document.path}\0${url}`, () =>
      this.#classify(parseAddress(url), document),
    );
  }

  #classify({ host, path, isPlaintext }: Address, document: Document): HostClass {
    if (host === "" || /^\.|[…$<{%*]/.test(host.split(".").slice(-2).join("."))) return "variable";
    if (LOCAL_HOST.test(host)) return /^(?:0x[\da-f]{8}|\d{8,10})$/.test(host) ? "anonymous" : "local";
    if (PUBLIC_RESOLVERS.test(host)) return "provider";
    if (/^(?:\d+\.){3}\d+$/.test(host) || isAnonymousHost(host, path)) return "anonymous";
    const [, account = "", repository = ""] = CODE_HOSTS.has(host) ? path.split("/") : [];
    // A fork's commits are served under the original's name too, so only a branch or a tag is the maker's.
    const isMakers = TOOL_MAKERS.has(account) && !/\/(?:\.\.|[\da-f]{40}|pull)\//.test(path);
    const isKnown =
      isMakers || isProviderHost(host) || INSTALLER_URLS.some((prefix) => `${host}${path || "/"}`.startsWith(prefix));
    if (isKnown) return isPlaintext ? "documented" : "provider";
    if (GOVERNMENT_HOST.test(host)) return "documented";
    const owner = this.#getOwner(host.replace(/^.*[…$<>{}*]/, "x"));
    if (PLACEHOLDER_NAME.test(owner) || /[…$<{]/.test(account)) return "variable";
    const names = (
      account
        ? [account, repository.replace(/\.git$/, "")]
        : [owner, owner.replace(/^(?:get|use|try)|-?(?:api|app|hq|ai|cli)$/g, "")]
    )
      .map((name) => name.replaceAll(/[-_]/g, ""))
      .filter((name) => name.length > 2 && !GENERIC_WORDS.test(name));
    const mentions = (source: Document | "frontmatter" | undefined): boolean => {
      const words =
        source === undefined
          ? ""
          : this.#words.getOrInsertComputed(source, () =>
              simplifyWords(
                source === "frontmatter" ? (splitFrontmatter(this.#entry?.text ?? "").yaml ?? "") : source.text,
              ),
            );
      return names.some(
        (name) => words.includes(name) || (name.length > 6 && words.replaceAll(" ", "").includes(name)),
      );
    };
    const isNamesake = this.#nameWords.some((word) => names.some((name) => name.includes(word)));
    if (isNamesake || mentions("frontmatter")) return "own";
    const file = this.#documents.find(({ path: candidate }) => candidate === document.path);
    if (mentions(this.#entry) || (file?.format === "prose" && mentions(file))) return "documented";
    const isListed =
      file?.format !== "prose" &&
      this.#documents.some(({ format, text }) => format === "prose" && text.includes(account ? `/${account}/` : host));
    return isListed ? "documented" : "unknown";
  }
}

export async function createHostClassifier(
  documents: readonly Document[],
  entry: Document | undefined,
): Promise<HostClassifier> {
  const { getDomainWithoutSuffix } = await import("tldts");
  return new HostClassifier(
    documents,
    entry,
    (host) => getDomainWithoutSuffix(host, { allowPrivateDomains: true }) ?? host,
  );
}
