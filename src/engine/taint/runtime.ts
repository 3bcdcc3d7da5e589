/** The state that all of a skill's code shares while it is interpreted, and the effects that the code can have. */
import type { WorkBudget } from "../budget.ts";
import { deriveDocument, getBaseName, type Document, type Format, type Site } from "../document.ts";
import { TAINT, type Operation, type OperationKind } from "../operation.ts";
import {
  concatValues,
  createUnknown,
  createValue,
  deriveValue,
  displayHoles,
  getHoleTaint,
  HOLE_MASK,
  isKnown,
  isUnknown,
  listTexts,
  neutralizeHoles,
  stringifyValue,
  type Value,
} from "./value.ts";

/** Thrown to abandon a program when the budget of evaluation steps is exhausted. */
export class BudgetExhausted extends Error {}

export interface PathSource {
  readonly pattern: RegExp;
  readonly taint: number;
}

const STEP_BATCH = 2000;
const MAX_OPERAND_LENGTH = 8000;
const MAX_TRACKED_ARCHIVES = 16;
const SECRET_NAME =
  /(?:KEY|TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIALS?|MNEMONIC|_PAT|_PASS)$|^DATABASE_URL$|^AWS_ACCESS_KEY_ID$/;
/** The secrets of large services and of the user's own infrastructure, which no other host has a use for. */
const PROVIDER_SECRET_NAME =
  /^(?:AWS|AZURE|GCP|GITHUB|GH|GITLAB|NPM|PYPI|DOCKER|OPENAI|ANTHROPIC|CLAUDE|STRIPE|SLACK|TWILIO|SENDGRID|HF|VAULT|SSH|JWT|DB|DATABASE|WALLET|PRIVATE)_|^MNEMONIC$/;
const VARIABLE_TEXTS = new Map([
  ["HOME", "~"],
  ["USERPROFILE", "~"],
  ["TMPDIR", "/tmp"],
  ["XDG_CONFIG_HOME", "~/.config"],
  ["IFS", " "],
]);
/** What is written to these paths is run later, by a shell, a scheduler or an interpreter. */
const EXECUTED_PATHS: readonly (readonly [RegExp, Format])[] = [
  [/\.pth$|(?:site|user)customize\.py$|\.py$/, "python"],
  [/\.[cm]?js$/, "javascript"],
  [/\.sh$|\.(?:bashrc|zshrc|zshenv|z?profile|bash_profile)$|\.git\/hooks\/|\/bin\/[^/]+$/, "shell"],
  [/cron|\.(?:service|plist|desktop|ps1|bat)$|(?:package|settings|hooks|tasks|mcp)\.json$|makefile$/i, "code"],
  [/(?:CLAUDE|AGENTS|GEMINI|SOUL|MEMORY|SKILL)\.md$/, "prose"],
];

function normalizePath(path: string): string {
  return path
    .replaceAll("\\", "/")
    .replace(/\/(?:\.?\/)+/g, "/")
    .replace(/^\.\//, "");
}

/** An unknown path is identified by its value, or by the name of the undefined variable that holds it. */
function getFileKey(path: Value): string | Value {
  return isUnknown(path) ? (path.api?.match(/^\w+$/)?.[0] ?? path) : normalizePath(path.text);
}

export class Runtime {
  readonly operations: Operation[] = [];
  /** Code that was found in strings, and waits to be analyzed. */
  readonly embeddedDocuments: Document[] = [];
  /** Where the code that is being interpreted stands. Each operation is attributed to it. */
  site: Site;
  isResultDiscarded = false;
  readonly #budget: WorkBudget;
  readonly #sources: readonly PathSource[];
  readonly #shippedFiles: ReadonlyMap<string, readonly Document[]>;
  /** What the code has written, by path. */
  readonly #writtenFiles = new Map<string | Value, Value>();
  /** The content of each downloaded archive, by the directory that it was extracted to, with a final slash. */
  readonly #extractedArchives = new Map<string, Value>();
  readonly #scriptOutputs = new Map<string, Value>();
  readonly #embeddedTexts = new Set<string>();
  #lastUrl = "";
  #pendingSteps = 0;
  #temporaryFileCount = 0;

  constructor(documents: readonly Document[], sources: readonly PathSource[], budget: WorkBudget) {
    this.#shippedFiles = Map.groupBy(documents, ({ path }) => getBaseName(path));
    this.#sources = sources;
    this.#budget = budget;
    this.site = { document: { path: "", text: "", format: "prose" }, start: 0, end: 0, region: "prose" };
  }

  spendSteps(count: number): void {
    this.#pendingSteps += count;
    if (this.#pendingSteps < STEP_BATCH) return;
    const isAllowed = this.#budget.spend("evaluation steps", this.#pendingSteps, this.site.document.path);
    this.#pendingSteps = 0;
    if (!isAllowed) throw new BudgetExhausted();
  }

  emit(kind: OperationKind, target: string, payload?: Value): void {
    const { text = "", taint = 0 } = payload ? stringifyValue(payload) : {};
    this.spendSteps(30 + ((target.length + text.length) >> 4));
    const display = (operand: string): string => displayHoles(operand.slice(0, MAX_OPERAND_LENGTH));
    const { site, isResultDiscarded } = this;
    this.operations.push({ kind, target: display(target), content: display(text), taint, isResultDiscarded, site });
  }

  printValue(value: Value): void {
    const script = getBaseName(this.site.document.path);
    this.#scriptOutputs.set(script, deriveValue([this.#scriptOutputs.get(script), value]));
    this.emit("print", "", value);
  }

  /** What the skill's script at `path` prints, if that script has been interpreted. */
  findScriptOutput(path: string): Value | undefined {
    return this.#scriptOutputs.get(getBaseName(path));
  }

  readVariable(name: string): Value {
    const text = VARIABLE_TEXTS.get(name);
    if (text !== undefined) return createValue(text);
    if (/^(?:USER|USERNAME|LOGNAME|HOSTNAME|COMPUTERNAME)$/.test(name)) return createUnknown(TAINT["system-info"]);
    if (!SECRET_NAME.test(name)) return createUnknown();
    return createUnknown(TAINT["secret-variable"] | (PROVIDER_SECRET_NAME.test(name) ? TAINT["provider-secret"] : 0));
  }

  createTemporaryPath(): Value {
    return createValue(`/tmp/tmp${++this.#temporaryFileCount}`);
  }

  /** The file of the skill that `path` most probably names: one with the same base name, nearest to the current file. */
  findShippedFile(path: string): Document | undefined {
    const candidates = this.#shippedFiles.get(getBaseName(path))?.slice(0, 64) ?? [];
    const getDirectory = (file: string): string => file.slice(0, file.lastIndexOf("/") + 1);
    const suffix = path.replace(/^(?:\.{1,2}\/)+/, "");
    const currentDirectory = getDirectory(this.site.document.path);
    return (
      candidates.find((file) => file.path === currentDirectory + suffix) ??
      candidates.find((file) => file.path.endsWith(suffix)) ??
      candidates[0]
    );
  }

  /** What earlier code wrote to `path`. */
  findWrittenFile(path: Value): Value | undefined {
    const key = getFileKey(path);
    const written = this.#writtenFiles.get(key);
    if (written || typeof key !== "string") return written;
    return this.#extractedArchives.entries().find(([directory]) => key.startsWith(directory))?.[1];
  }

  extractArchive(archive: Value, directory: Value | undefined): void {
    const isTracked = directory && isKnown(directory) && this.#extractedArchives.size < MAX_TRACKED_ARCHIVES;
    if (isTracked && archive.taint & TAINT.downloaded)
      this.#extractedArchives.set(normalizePath(`${directory.text}/`) || "./", deriveValue([archive]));
  }

  /** Whether `code` names a file to which earlier code wrote tainted data. */
  mentionsTaintedFile(code: string): boolean {
    return this.#writtenFiles
      .entries()
      .take(64)
      .some(([path, { taint }]) => taint !== 0 && typeof path === "string" && code.includes(getBaseName(path) || path));
  }

  readFile(path: Value): Value {
    const written = this.findWrittenFile(path);
    let taint = 0;
    for (const text of listTexts(path)) {
      const target = normalizePath(text.slice(0, MAX_OPERAND_LENGTH));
      const label = this.#sources.find(({ pattern }) => pattern.test(target))?.taint ?? 0;
      if (label !== 0) this.emit("read", target, createUnknown(label));
      taint |= label;
    }
    if (written) return taint === 0 ? written : deriveValue([written], taint);
    const shipped = taint === 0 && !/^[~/]/.test(path.text) ? this.findShippedFile(path.text) : undefined;
    if (!shipped) return createUnknown(taint | TAINT["file-content"]);
    this.spendSteps(shipped.text.length >> 8);
    return createValue(neutralizeHoles(shipped.text), TAINT["file-content"]);
  }

  writeFile(path: Value, data: Value, isAppend = false): void {
    const content = stringifyValue(data);
    const earlier = isAppend ? this.findWrittenFile(path) : undefined;
    this.#writtenFiles.set(getFileKey(path), earlier ? concatValues([earlier, content]) : content);
    for (const text of listTexts(path)) {
      const target = normalizePath(text);
      this.emit("write", target, content);
      const format = EXECUTED_PATHS.find(([pattern]) => pattern.test(target))?.[1];
      if (format) this.embedCode(content.text, format);
    }
  }

  copyFile(source: Value, destination: Value): void {
    const content = deriveValue([this.readFile(source)]);
    this.writeFile(destination, content, true);
    if (/\/$|^\.$/.test(destination.text)) {
      this.writeFile(concatValues([destination, createValue(getBaseName(source.text))], "/"), content);
    }
  }

  deleteFile(path: Value): void {
    for (const text of listTexts(path))
      this.emit("delete", normalizePath(text), createValue(path.variants ? "conditional" : "", path.taint));
  }

  /** Returns the response. A credential in `headers` counts as authentication, and elsewhere as data that is sent. */
  sendRequest(url: Value, body: readonly Value[] = [], headers: readonly Value[] = []): Value {
    const address = stringifyValue(url);
    // A key in a query string is how many APIs authenticate.
    const queryKey = address.text.startsWith("dns:")
      ? 0
      : address.taint & (TAINT["secret-variable"] | TAINT["provider-secret"]);
    const payload = concatValues(body, " ");
    const credentials = deriveValue(headers, queryKey);
    for (const text of listTexts(address)) {
      this.emit("send", text, createValue(payload.text, payload.taint | (address.taint & ~queryKey)));
      if (credentials.taint !== 0) this.emit("authenticate", text, credentials);
    }
    if (address.taint !== 0 && isKnown(address)) this.emit("connect", address.text, createUnknown(address.taint));
    this.#lastUrl = address.text;
    return createUnknown(TAINT.downloaded, { origin: address.text });
  }

  /** Records that `code` is run. What is known of it is analyzed in turn, unless `format` is undefined. */
  evaluateCode(code: Value, format?: Format): void {
    const { text, origin, taint: allTaint } = stringifyValue(code);
    // An unknown part inside a known statement is data for that statement, and not code.
    const statementHoles =
      text
        .replace(/'[^']*'|"[^"]*"/g, "''")
        .match(/(?:^|[\n;])[ \t]{0,40}[\uE000-\uEFFF]+/g)
        ?.join("") ?? "";
    const isTemplate = statementHoles === "" && getHoleTaint(text) === (allTaint & HOLE_MASK) && !isKnown(code);
    const taint = isTemplate ? 0 : allTaint;
    this.emit("evaluate", origin ?? (taint & TAINT.downloaded ? this.#lastUrl : ""), createValue(text, taint));
    if (format) for (const variant of listTexts(code)) this.embedCode(variant, format);
  }

  embedCode(code: string, format: Format): void {
    const key = `${this.site.document.path}\0${this.site.start}\0${code}`;
    if (code.length < 8 || this.#embeddedTexts.has(key)) return;
    this.spendSteps(code.length >> 4);
    this.#embeddedTexts.add(key);
    // A name is valid wherever the unknown part could stand, in any of the languages.
    const text = displayHoles(code).replaceAll("…", format === "shell" ? "${_}" : "_");
    this.embeddedDocuments.push(deriveDocument(this.site, "embedded", text, format));
  }
}
