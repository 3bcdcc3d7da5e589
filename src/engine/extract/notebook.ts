/** A Jupyter notebook as documents: `demo.ipynb!/cell-3.py` is the third cell, and a finding's line is the cell's. */
import { isFields, type Fields } from "../../skill/fields.ts";
import { MAX_NESTING, TOO_DEEP, type ExtractionBuilder } from "./extraction.ts";

const EXTENSIONS = new Map(
  Object.entries({
    python: "py",
    bash: "sh",
    sh: "sh",
    zsh: "sh",
    javascript: "js",
    js: "js",
    typescript: "ts",
    powershell: "ps1",
    pwsh: "ps1",
    html: "html",
    markdown: "md",
    r: "r",
    julia: "jl",
    "text/html": "html",
    "text/markdown": "md",
    "image/svg+xml": "svg",
    "application/javascript": "js",
  }),
);

const CELL_MAGIC = /^\s{0,64}%%(?:script {1,8})?(\w{1,16})/;
const SHELL_LINE = /^[ \t]{0,64}(?:\w{1,64} ?= ?)?(?:!{1,2}(?!=)|%(?:sx|system) |%(?=(?:pip|conda|uv) ))/;

/** False when the cells are not the whole of it, so that the caller should read the text as it stands too. */
export function readNotebook(path: string, text: string, extraction: ExtractionBuilder): boolean {
  const notebook = parseJson(text);
  if (!isFields(notebook) || !Array.isArray(notebook["cells"])) return false;
  if (isNestedTooDeep(notebook, 0)) {
    extraction.unscanned.push({ file: path, reason: TOO_DEEP });
    return false;
  }
  const { cells, ...rest } = notebook;
  const add = (name: string, body: string): void => {
    if (body.trim()) extraction.documents.push({ path: `${path}!/${name}`, text: body });
  };
  const kernel = getKernelExtension(rest["metadata"]);
  let pictures = false;

  (cells as unknown[]).forEach((cell, index) => {
    const {
      cell_type: type,
      source,
      outputs,
      attachments,
      ...others
    }: Fields = isFields(cell) ? cell : { source: cell };
    const name = `cell-${index + 1}`;
    if (type === "code")
      for (const [extension, code] of splitCode(joinLines(source), kernel)) add(`${name}.${extension}`, code);
    else add(`${name}.md`, joinLines(source));

    const shown = new Map<string, string[]>();
    for (const [key, value] of listLeaves([outputs, attachments])) {
      if (/^image\/(?:png|jpeg|gif|webp)$/.test(key) && !/[^\w+/=\r\n]/.test(value)) pictures = true;
      else {
        const extension = EXTENSIONS.get(key) ?? "txt";
        const values = shown.get(extension) ?? [];
        values.push(value);
        shown.set(extension, values);
      }
    }
    for (const [extension, values] of shown) add(`${name}-output.${extension}`, values.join("\n"));
    add(`${name}-metadata.txt`, joinLines([type !== "code" && type !== "markdown" && type, others]));
  });
  add("metadata.txt", joinLines(rest));
  if (pictures) extraction.notInterpreted.push({ file: path, reason: "a notebook's pictures: its text was read" });
  // A repeated key hides its first value from this parser, though not from an agent that prints the file.
  return findQuotes(JSON.stringify(notebook)) === findQuotes(text);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function findQuotes(json: string): number {
  return json.replace(/\\./g, "").split('"').length;
}

function isNestedTooDeep(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === MAX_NESTING || Object.values(value).some((inner) => isNestedTooDeep(inner, depth + 1));
}

/** Every string under a value, with its key. A list of strings is one text cut into lines; a wordy key is text too. */
function* listLeaves(value: unknown, key = ""): Generator<readonly [string, string]> {
  if (typeof value === "string") yield [key, value];
  else if (Array.isArray(value)) {
    if (value.every((line) => typeof line === "string")) yield [key, value.join(key === "traceback" ? "\n" : "")];
    else for (const item of value) yield* listLeaves(item, key);
  } else if (isFields(value)) {
    for (const [name, inner] of Object.entries(value)) {
      if (/[^\w./+-]/.test(name)) yield ["", name];
      const label =
        (name === "output_type" || name === "name") && typeof inner === "string" && /^\w{1,16}$/.test(inner);
      if (!label) yield* listLeaves(inner, name);
    }
  }
}

function joinLines(value: unknown): string {
  return Array.from(listLeaves(value), ([, text]) => text).join("\n");
}

function getKernelExtension(metadata: unknown): string {
  const kernel = isFields(metadata) ? metadata["kernelspec"] : undefined;
  const language = isFields(kernel) ? kernel["language"] : undefined;
  return (typeof language === "string" && EXTENSIONS.get(language.toLowerCase())) || "py";
}

/** IPython hands `%%bash` cells and `!` lines to a shell. Each language keeps the cell's line numbers. */
function splitCode(source: string, kernel: string): [extension: string, code: string][] {
  const magic = CELL_MAGIC.exec(source);
  const language = EXTENSIONS.get(magic?.[1] ?? "");
  if (magic && language) return [[language, source.replace(/%%(?:script +)?\w+/, "")]];
  if (kernel === "sh") return [[kernel, source]];
  const own: string[] = [];
  const shell: string[] = [];
  let continued = false;
  for (const line of source.split("\n")) {
    const isShell: boolean = continued || SHELL_LINE.test(line);
    own.push(isShell && kernel === "py" ? "" : line);
    shell.push(isShell ? line.replace(SHELL_LINE, "") : "");
    continued = isShell && line.trimEnd().endsWith("\\");
  }
  return [
    [kernel, own.join("\n")],
    ["sh", shell.join("\n")],
  ];
}
