/** Finds the SSH key and the program that git signs with. */
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { runGit } from "../git/run-git.ts";
import type { Environment } from "../storage/environment.ts";
import { findRepositoryRoot } from "../storage/paths.ts";
import { SkilltrustError } from "../util/errors.ts";

/** The path of a key file, or the text of a public key whose private key is in ssh-agent. */
export type SigningKey = { readonly file: string } | { readonly publicKey: string };

export interface SigningConfig {
  /** Undefined if only `defaultKeyCommand` can give one. */
  readonly key?: SigningKey;
  readonly defaultKeyCommand?: string;
  /** Undefined for `ssh-keygen`. */
  readonly program?: string;
}

const SETTING_NAMES = String.raw`^(user\.signingkey|gpg\.ssh\.(program|defaultkeycommand))$`;
// A downloaded repository can bring its own `.git/config`, so only these scopes may name a program.
const USER_SCOPES = ["system", "global", "command"];

export const SIGNING_KEY_HINT =
  "Add --signing-key ~/.ssh/id_ed25519.pub, or set it for git: git config --global gpg.format ssh && git config --global user.signingkey ~/.ssh/id_ed25519.pub";

/** `keyOverride` replaces `user.signingkey`. Throws `no-signing-key` if the key is a file that does not exist. */
export async function readSigningConfig(environment: Environment, keyOverride?: string): Promise<SigningConfig> {
  const settings = await readSettings(environment);
  const value = keyOverride ?? settings.get("user.signingkey");
  const directory = (keyOverride === undefined && findRepositoryRoot(environment.cwd)) || environment.cwd;
  return {
    key: value ? (parseLiteralKey(value) ?? resolveKeyFile(directory, value)) : undefined,
    defaultKeyCommand: settings.get("gpg.ssh.defaultkeycommand"),
    program: settings.get("gpg.ssh.program"),
  };
}

/** Accepts git's `key::` prefix, and a public key without it. */
export function parseLiteralKey(value: string): SigningKey | undefined {
  if (value.startsWith("key::")) return { publicKey: value.slice("key::".length) };
  return /^(?:ssh|ecdsa|sk)-\S+ AAAA/.test(value) ? { publicKey: value } : undefined;
}

function resolveKeyFile(directory: string, path: string): SigningKey {
  const file = resolve(directory, path);
  if (existsSync(file)) return { file };
  const message = `the signing key ${path} is neither an SSH public key nor an existing file (GPG keys are not supported)`;
  throw new SkilltrustError("no-signing-key", message, { hint: SIGNING_KEY_HINT });
}

async function readSettings(environment: Environment): Promise<Map<string, string>> {
  const args = ["config", "--null", "--show-scope", "--type=path", "--get-regexp", SETTING_NAMES];
  // With no match git exits 1, like a failure. This setting always matches, and is filtered out as valueless.
  const output = await runGit(environment, args, { settings: ["user.signingkey="] });
  const settings = new Map<string, string>();
  for (const [, scope = "", name = "", value = ""] of String(output).matchAll(/([^\0]*)\0([^\n]*)\n([^\0]*)\0/gy))
    if (value !== "" && (name === "user.signingkey" || USER_SCOPES.includes(scope))) settings.set(name, value);
  return settings;
}
