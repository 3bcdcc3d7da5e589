/** `skilltrust check` as a function of bytes, shared by the command and the playground. */
import { readMetadata } from "../skill/metadata.ts";
import { isSkillFileName } from "../skill/skill-file.ts";
import { collectStrings } from "../util/json.ts";
import { maskSecrets } from "../util/mask.ts";
import type { Sha256 } from "../util/sha256.ts";
import { VERSION } from "../util/version.ts";
import { listAgentNotes, type AgentNote } from "./agents.ts";
import type { FileLocation, Issue, SkillDirectory } from "./issue.ts";
import { findMissingFiles } from "./references.ts";
import { findUrls, isPinned } from "./sources.ts";
import { findSpecViolations } from "./spec.ts";
import { TARGETS, type TargetId } from "./targets.ts";
import { listUploadNotes, type UploadNote } from "./uploads.ts";
import { parseInBothModes, type Mode, type ParseResult } from "./validator.ts";

export type { AgentNote, Issue, Mode, ParseResult, SkillDirectory, UploadNote };

export const MAX_CHECK_BYTES = 128 * 1024;

export interface CheckPolicy {
  readonly mode: Mode;
  readonly failOnRepair: boolean;
  readonly requirePinnedSources: boolean;
  readonly failOnMissingFile?: boolean;
  /** A note about one of these agents or services rejects the file. */
  readonly targets?: readonly TargetId[];
}

export const DEFAULT_POLICY: CheckPolicy = { mode: "strict", failOnRepair: false, requirePinnedSources: false };

export interface CheckInput {
  /** As the user gave it. */
  readonly path: string;
  readonly fileName: string;
  /** The name of the directory that holds the file, where there is one. */
  readonly directoryName: string | undefined;
  readonly bytes: Uint8Array;
  /** Without it, referenced files and upload size limits are not checked. */
  readonly directory?: SkillDirectory;
}

/** Why a file could not be checked at all. */
export interface InputError {
  readonly code: string;
  readonly message: string;
  readonly hint?: string;
}

export interface FileCheck {
  readonly path: string;
  readonly status: "passed" | "rejected" | "error";
  /** Of the bytes read, in hex. Null when the file was not read whole. */
  readonly sha256: string | null;
  readonly error: InputError | null;
  /** The issues that cause rejection under the policy. */
  readonly rejections: readonly Issue[];
  /** Null, as is `lenient`, when there is an `error`. */
  readonly strict: ParseResult | null;
  readonly lenient: ParseResult | null;
  readonly specDepartures: readonly Issue[];
  readonly agentNotes: readonly AgentNote[];
  readonly uploadNotes: readonly UploadNote[];
  readonly missingFiles: readonly Issue[];
  readonly externalSources: readonly string[];
  readonly unpinnedSources: readonly string[];
  readonly declaredTools: readonly string[];
  readonly notAssessed: readonly string[];
}

export interface CheckReport {
  readonly tool: "skilltrust";
  readonly version: string;
  readonly policy: CheckPolicy;
  readonly passed: boolean;
  readonly files: readonly FileCheck[];
}

export const NOT_ASSESSED = [
  "Whether the instructions are harmful, and the content of the skill's other files: skilltrust scan reads those.",
  "What the external sources serve, and addresses that are built at run time: nothing is fetched or run.",
  "Which tools the skill will use: allowed-tools grants and never restricts, so an empty list does not mean that it is narrow.",
];

export function checkFile(input: CheckInput, policy: CheckPolicy, sha256: Sha256): FileCheck {
  const { path, bytes, directory } = input;
  if (bytes.length > MAX_CHECK_BYTES) {
    const hint = "Move the detail into files that the skill refers to.";
    return createUncheckedFile(path, { code: "too-large", message: "it is over the limit of 128 KiB", hint });
  }
  const text = decodeUtf8(bytes);
  if (text === undefined) {
    const error = {
      code: "not-utf8",
      message: `it is not UTF-8 text${bytes.includes(0) ? ": it holds a NUL byte" : ""}`,
      hint: "Save it as UTF-8.",
    };
    return { ...createUncheckedFile(path, error), sha256: sha256(bytes) };
  }

  const metadata = readMetadata(text);
  const location = getFileLocation(input);
  const parseResults = parseInBothModes(metadata, location);
  // An escape sequence in a quoted YAML value can encode a URL that the raw text does not contain.
  const escaped = metadata.frontmatter.yaml?.includes("\\") ? collectStrings(metadata.frontmatter.fields) : [];
  const urls = findUrls([text, ...escaped].join("\n"));
  const unpinnedSources = maskAndDeduplicate(urls.filter((url) => !isPinned(url)));

  const specDepartures = findSpecViolations(metadata, location);
  const agentNotes = listAgentNotes(metadata, input);
  const uploadNotes = listUploadNotes({ metadata, strict: parseResults.strict, specDepartures, directory });
  const { body, bodyLine } = metadata.frontmatter;
  const missingFiles = directory ? findMissingFiles(body, bodyLine, directory) : [];

  const includesTarget = (names: readonly string[]): boolean =>
    policy.targets?.some((id) => names.includes(TARGETS[id])) ?? false;
  const { errors, repairs } = parseResults[policy.mode];
  const rejections = [
    ...errors,
    ...(policy.failOnRepair ? repairs : []),
    ...(policy.requirePinnedSources ? unpinnedSources.map(createUnpinnedIssue) : []),
    ...(policy.failOnMissingFile ? missingFiles : []),
    ...agentNotes.filter(({ agents }) => includesTarget(agents)),
    ...uploadNotes.filter(({ services }) => includesTarget(services)),
  ];
  return {
    path,
    status: rejections.length === 0 ? "passed" : "rejected",
    sha256: sha256(bytes),
    error: null,
    rejections,
    ...parseResults,
    specDepartures,
    agentNotes,
    uploadNotes,
    missingFiles,
    externalSources: maskAndDeduplicate(urls),
    unpinnedSources,
    declaredTools: maskAndDeduplicate(metadata.declaredTools),
    notAssessed: NOT_ASSESSED,
  };
}

export function createUncheckedFile(path: string, error: InputError): FileCheck {
  return {
    path,
    status: "error",
    sha256: null,
    error,
    rejections: [],
    strict: null,
    lenient: null,
    specDepartures: [],
    agentNotes: [],
    uploadNotes: [],
    missingFiles: [],
    externalSources: [],
    unpinnedSources: [],
    declaredTools: [],
    notAssessed: ["Everything: the file could not be checked."],
  };
}

export function buildCheckReport(files: readonly FileCheck[], policy: CheckPolicy): CheckReport {
  const passed = files.length > 0 && files.every(({ status }) => status === "passed");
  return { tool: "skilltrust", version: VERSION, policy, passed, files };
}

function decodeUtf8(bytes: Uint8Array): string | undefined {
  // UTF-16 with no byte-order mark is valid UTF-8, full of NULs.
  if (bytes.includes(0)) return undefined;
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

function getFileLocation({ fileName, directoryName }: CheckInput): FileLocation {
  return isSkillFileName(fileName)
    ? { name: directoryName, flat: false }
    : { name: fileName.replace(/\.md$/i, ""), flat: true };
}

function maskAndDeduplicate(texts: readonly string[]): string[] {
  return [...new Set(texts.map((text) => maskSecrets(text)))];
}

function createUnpinnedIssue(url: string): Issue {
  return { code: "unpinned-source", message: `not pinned to a commit: ${url}`, line: null };
}
