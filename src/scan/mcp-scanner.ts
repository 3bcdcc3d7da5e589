/** Runs Cisco's mcp-scanner: once a run, offline, in an empty directory, with none of the user's keys. */
import { appendFileSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { execa } from "execa";
import {
  buildResources,
  buildYaraAssessment,
  parseScannerReport,
  YARA_ENGINE,
  type ScanTarget,
} from "../skill-scan.ts";
import type { SkillContent } from "../skill/content.ts";
import { createTemporaryDirectory, HAS_PROCESS_GROUPS, superviseSubprocess } from "../storage/cleanup.ts";
import type { Environment } from "../storage/environment.ts";
import { sha256 } from "../storage/sha256.ts";
import { getErrorMessage, SkilltrustError } from "../util/errors.ts";
import { MIB } from "../util/limits.ts";
import { maskSecrets } from "../util/mask.ts";
import type { EngineOutput } from "./result.ts";

export interface ScannerOptions {
  /** An absolute directory of YARA rules, in place of the stock ones. */
  readonly rulesDir?: string;
  readonly timeoutSeconds?: number;
}

// It starts in about five seconds and then scans several megabytes a second.
const BASE_TIMEOUT_SECONDS = 60;
const SECONDS_PER_MIB = 2;

export async function runMcpScanner(
  environment: Environment,
  contents: Iterable<SkillContent>,
  options: ScannerOptions,
): Promise<EngineOutput> {
  const engine = options.rulesDir === undefined ? YARA_ENGINE : `${YARA_ENGINE}:${hashRules(options.rulesDir)}`;
  // The document holds every skill's text, so it must be deleted on Ctrl-C too.
  using temporaryDirectory = createTemporaryDirectory("skilltrust-");
  const documentFile = join(temporaryDirectory.path, "resources.json");
  const { targets, characterCount } = writeDocument(documentFile, contents);
  const uris = new Set(targets.flat().map(({ uri }) => uri));
  const timeoutSeconds =
    options.timeoutSeconds ?? Math.ceil(BASE_TIMEOUT_SECONDS + (SECONDS_PER_MIB * characterCount) / MIB);
  const stdout =
    uris.size === 0 ? "[]" : await invokeScanner(environment, documentFile, options.rulesDir, timeoutSeconds);
  const report = parseScannerReport(stdout, uris);
  return { engine, assessments: targets.map((files) => buildYaraAssessment(engine, files, report)) };
}

function writeDocument(
  file: string,
  contents: Iterable<SkillContent>,
): { targets: ScanTarget[][]; characterCount: number } {
  const targets: ScanTarget[][] = [];
  let characterCount = 0;
  appendFileSync(file, '{"contents":[');
  for (const content of contents) {
    const resources = buildResources(content, targets.length + 1);
    targets.push(resources.map(({ uri, name }) => ({ uri, file: name })));
    const items = JSON.stringify(resources).slice(1, -1);
    appendFileSync(file, characterCount > 0 && items ? `,${items}` : items);
    characterCount += items.length;
  }
  appendFileSync(file, "]}");
  return { targets, characterCount };
}

/** Another rule set is another engine. The scanner reads the `.yar` and `.yara` files at the top of the directory. */
function hashRules(directory: string): string {
  try {
    const names = readdirSync(directory)
      .filter((name) => /\.yara?$/.test(name))
      .sort();
    if (names.length === 0) throw new Error("it holds no .yar or .yara file");
    return sha256(names.map((name) => sha256(readFileSync(join(directory, name)))).join("")).slice(0, 12);
  } catch (cause) {
    throw new SkilltrustError("yara-rules", `cannot use the YARA rules in ${directory}: ${getErrorMessage(cause)}`, {
      cause,
    });
  }
}

/** `PATH` and the variables that Python needs to start. No credentials. */
function buildScannerVariables(
  { variables, home }: Environment,
  emptyHome: string,
): Record<string, string | undefined> {
  const { PATH = "", SystemRoot, PATHEXT, APPDATA, PYENV_ROOT } = variables;
  return {
    PATH: PATH.split(delimiter).filter(isAbsolute).join(delimiter),
    HOME: emptyHome,
    // After `pip install --user`, the package is found from the real home directory.
    PYTHONUSERBASE: variables["PYTHONUSERBASE"] ?? (process.platform === "linux" ? join(home, ".local") : undefined),
    SystemRoot,
    PATHEXT,
    APPDATA,
    PYENV_ROOT,
    PYTHONUTF8: "1",
    LITELLM_LOCAL_MODEL_COST_MAP: "True",
  };
}

async function invokeScanner(
  environment: Environment,

  documentFile: string,
  rulesDir: string | undefined,
  timeoutSeconds: number,
): Promise<string> {
  const emptyDirectory = join(dirname(documentFile), "empty");
  mkdirSync(emptyDirectory);
  const rules = rulesDir === undefined ? [] : ["--rules-path", rulesDir];
  // Behind a wrapper script, the process that hangs is a descendant, so the scanner gets its own process group.
  const scanner = execa(
    "mcp-scanner",
    ["--analyzers", "yara", "--raw", ...rules, "static", "--resources", documentFile],
    {
      cwd: emptyDirectory,
      extendEnv: false,
      env: buildScannerVariables(environment, emptyDirectory),
      stdin: "ignore",
      maxBuffer: 400 * MIB,
      detached: HAS_PROCESS_GROUPS,
      reject: false,
    },
  );
  using supervisor = superviseSubprocess(scanner.pid, timeoutSeconds, "SIGKILL");
  const result = await scanner;

  if (result.code === "ENOENT") {
    throw createScannerError(
      "scanner-missing",
      "was not found on PATH",
      "Install it (pipx install --python python3.14 cisco-ai-mcp-scanner==4.8.7), or scan with --no-mcp-scanner.",
    );
  }
  if (supervisor.timedOut)
    throw createScannerError(
      "scanner-timeout",
      `gave no answer in ${timeoutSeconds} s`,
      "Allow it longer with --scanner-timeout SECONDS.",
    );
  if (result.failed) {
    const exitStatus = result.signal ?? result.code ?? `exit ${result.exitCode}`;
    const cause = maskSecrets(result.stderr.slice(-1000).trim().split("\n").slice(-6).join("\n"));
    throw createScannerError(
      "scanner-failed",
      `failed (${exitStatus})${cause && `:\n${cause}`}`,
      "Check your YARA rules, and that `mcp-scanner --help` runs.",
    );
  }
  return result.stdout;
}

function createScannerError(code: string, problem: string, remedy: string): SkilltrustError {
  return new SkilltrustError(code, `mcp-scanner ${problem}`, { hint: `Nothing was recorded. ${remedy}` });
}
