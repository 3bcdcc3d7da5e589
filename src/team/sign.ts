/** Signs decisions as git signs a commit: with `ssh-keygen -Y sign`, or the program that replaces it. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { isatty } from "node:tty";
import { execa } from "execa";
import { verifyKeyFingerprint } from "../load/signers.ts";
import { createTemporaryDirectory, HAS_PROCESS_GROUPS, superviseSubprocess } from "../storage/cleanup.ts";
import type { Environment } from "../storage/environment.ts";
import { readFileIfPresent } from "../storage/read-file.ts";
import type { Attribution } from "../trust/entry.ts";
import {
  formatSignedMessage,
  SIGNATURE_NAMESPACE,
  type SignatureScope,
  type StoredDecision,
} from "../trust/signed-decision.ts";
import { getErrorMessage, SkilltrustError } from "../util/errors.ts";
import { MIB } from "../util/limits.ts";
import {
  parseLiteralKey,
  readSigningConfig,
  SIGNING_KEY_HINT,
  type SigningConfig,
  type SigningKey,
} from "./signing-key.ts";

export interface SigningRequest extends StoredDecision {
  readonly scope: SignatureScope;
}

// Long enough to approve the request in an agent's dialog, or to touch a security key.
const TIMEOUT_SECONDS = 120;

/** Throws `no-signing-key` if no key is configured. It runs no signing program, so it never prompts. */
export async function assertSigningKey(environment: Environment, keyOverride?: string): Promise<void> {
  const { key, defaultKeyCommand } = await readSigningConfig(environment, keyOverride);
  if (!key && defaultKeyCommand === undefined) throw createNoKeyError();
}

/** Returns the attribution of each request with its signature. Throws `no-signing-key` or `signing-failed`. */
export async function signDecisions(
  environment: Environment,
  requests: readonly SigningRequest[],
  keyOverride?: string,
): Promise<Attribution[]> {
  if (requests.length === 0) return [];
  const messages = requests.map((request) => formatSignedMessage(request, request.scope));
  const config = await readSigningConfig(environment, keyOverride);
  const signatures = await signMessages(environment, config, [...new Set(messages)]);
  return requests.map((request, index) => {
    const signed = { sshsig: signatures.get(messages[index] ?? "") ?? "", ...request.scope };
    const attribution = { ...request.attribution, signed };
    try {
      verifyKeyFingerprint({ ...request, attribution });
    } catch (cause) {
      throw createSigningError(`its signature would not verify: ${getErrorMessage(cause)}`);
    }
    return attribution;
  });
}

async function signMessages(
  environment: Environment,
  { key: configuredKey, defaultKeyCommand, program }: SigningConfig,
  messages: readonly string[],
): Promise<Map<string, string>> {
  using directory = createTemporaryDirectory("skilltrust-sign-");
  const writeFile = (name: string, text: string): string => {
    writeFileSync(join(directory.path, name), text);
    return join(directory.path, name);
  };
  const key = configuredKey ?? (await runDefaultKeyCommand(environment, directory.path, defaultKeyCommand));
  const keyArgs = "file" in key ? ["-f", key.file] : ["-f", writeFile("key.pub", key.publicKey), "-U"];
  const args = ["-Y", "sign", "-n", SIGNATURE_NAMESPACE, ...keyArgs];
  const files = messages.map((message, index) => writeFile(String(index), message));
  // ssh-keygen signs many files for one passphrase. Another program is known to accept only git's arguments.
  if (program === undefined) await runProgram(environment, directory.path, "ssh-keygen", [...args, "-q", ...files]);
  else for (const file of files) await runProgram(environment, directory.path, program, [...args, file]);
  return new Map(messages.map((message, index) => [message, readSignature(`${files[index]}.sig`)]));
}

async function runDefaultKeyCommand(environment: Environment, cwd: string, command?: string): Promise<SigningKey> {
  if (command === undefined) throw createNoKeyError();
  const [firstLine = ""] = (await runProgram(environment, cwd, command)).split(/\r?\n/);
  const key = parseLiteralKey(firstLine);
  if (!key) throw createNoKeyError("gpg.ssh.defaultKeyCommand printed no SSH public key");
  return key;
}

/**
 * Returns stdout. Without `args`, `program` is a shell command. `cwd` is a temporary directory, so that a relative
 * program name never resolves to a repository's file.
 */
async function runProgram(
  environment: Environment,
  cwd: string,
  program: string,
  args?: readonly string[],
): Promise<string> {
  const isInteractive = isatty(0) && isatty(2);
  const subprocess = execa(program, args, {
    cwd,
    env: environment.variables,
    extendEnv: false,
    shell: args === undefined,
    stdio: isInteractive ? ["inherit", "pipe", "inherit"] : ["ignore", "pipe", "pipe"],
    // In its own session, the program has no terminal to wait on for a passphrase.
    detached: !isInteractive && HAS_PROCESS_GROUPS,
    maxBuffer: MIB,
    reject: false,
  });
  using supervisor = isInteractive ? undefined : superviseSubprocess(subprocess.pid, TIMEOUT_SECONDS, "SIGTERM");
  const { failed, code, exitCode, stdout, stderr } = await subprocess;
  if (!failed) return String(stdout);
  if (code === "ENOENT")
    throw createSigningError(`${program} was not found`, "Install OpenSSH 8.2 or later, or correct gpg.ssh.program.");
  if (supervisor?.timedOut) throw createSigningError(`${program} timed out after ${TIMEOUT_SECONDS} seconds`);
  const detail = typeof stderr === "string" && stderr.trim() ? `: ${stderr.trim().slice(-500)}` : "";
  throw createSigningError(
    `${program} failed (${exitCode === undefined ? (code ?? "killed") : `exit code ${exitCode}`})${detail}`,
    "Load the key with ssh-add, or run this in a terminal to enter its passphrase.",
  );
}

/** Returns the base64 between the armor lines, or an empty string if the program wrote no file. */
function readSignature(file: string): string {
  return String(readFileIfPresent(file, MIB) ?? "").replace(/-----(?:BEGIN|END) SSH SIGNATURE-----|\s/g, "");
}

function createNoKeyError(message = "git has no user.signingkey to sign with"): SkilltrustError {
  return new SkilltrustError("no-signing-key", message, { hint: SIGNING_KEY_HINT });
}

function createSigningError(cause: string, advice = "Check user.signingkey and gpg.ssh.program."): SkilltrustError {
  return new SkilltrustError("signing-failed", `signing failed: ${cause}`, { hint: `Nothing was recorded. ${advice}` });
}
