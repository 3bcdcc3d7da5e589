/**
 * `skill://<name>/<file>`, or `skill://~<key>/<name>/<file>` for a skill that its name alone would not reach. A URI is
 * only ever looked up among the files that were hashed, and never joined to a directory.
 */

/** The segments that lead to a skill. The Skills extension requires the last one to be its declared name. */
export type Address = readonly [string] | readonly [key: string, name: string];

const SCHEME = "skill://";

export function isPathKey(segment: string): boolean {
  return /^~[\da-f]{16}$/.test(segment);
}

export function createAddress(name: string, pathKey: string, isResolvableByName: boolean): Address {
  // The first segment is a hostname, which a client may lowercase.
  if (isResolvableByName && /^[a-z\d][a-z\d_-]*$/.test(name)) return [name];
  return [pathKey, name.slice(name.lastIndexOf(":") + 1) || "skill"];
}

export function formatUri(address: Address, file: string): string {
  return SCHEME + [...address, ...file.split("/")].map(encodeURIComponent).join("/");
}

export function parseUri(uri: string): { address: Address; file: string } | undefined {
  if (!uri.startsWith(SCHEME)) return undefined;
  try {
    const [first = "", ...rest] = uri.slice(SCHEME.length).split("/").map(decodeURIComponent);
    const address: Address = isPathKey(first) ? [first, rest.shift() ?? ""] : [first];
    return { address, file: rest.join("/").normalize("NFC") };
  } catch {
    return undefined;
  }
}
