import { BASE_STYLE } from "../src/report/html-style.ts";
import { isSkillFileName } from "../src/skill/skill-file.ts";
import { encodeText } from "../src/util/decode.ts";
import { getErrorMessage } from "../src/util/errors.ts";
import { escapeLine, formatEscapedJson } from "../src/util/escape.ts";
import { compareCodePoints } from "../src/util/text.ts";
import { AnalysisClient } from "./analysis-client.ts";
import type { PlaygroundReport } from "./analyze.ts";
import { BUILD } from "./build.ts";
import { Draft } from "./draft.ts";
import { Editor } from "./editor.ts";
import { EXAMPLES } from "./examples.ts";
import {
  createSingleFileSkill,
  listDroppedFiles,
  listSelectedFiles,
  readSelection,
  type OpenedSkill,
  type Selection,
} from "./selection.ts";
import { PLAYGROUND_STYLE } from "./style.ts";
import { DEFAULT_FORMAT, readTextFile } from "./text-file.ts";
import type { AnalysisResponse } from "./worker.ts";

const DEBOUNCE_MS = 150;

function getElement<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no #${id}`);
  return element;
}

const results = getElement("results", HTMLElement);
const progress = getElement("progress", HTMLElement);
const fileSelect = getElement("files", HTMLSelectElement);
const directoryName = getElement("directory-name", HTMLInputElement);
const clearButton = getElement("clear", HTMLButtonElement);
const saveButton = getElement("save", HTMLButtonElement);
const convertButton = getElement("convert", HTMLButtonElement);
const downloadButton = getElement("download", HTMLButtonElement);
const editor = new Editor(getElement("editor", HTMLElement), (path, text) => {
  draft.setText(path, text);
  clearButton.disabled = saveButton.disabled = false;
  scheduleAnalysis(DEBOUNCE_MS);
});

let draft = new Draft(createSingleFileSkill());
let client: AnalysisClient | undefined;
let report: PlaygroundReport | undefined;
let analysisTimer: number | undefined;
/** Incremented for each selection, so that a slow read cannot replace a later one. */
let selectionCount = 0;

function showNotice(text = "", className = "neutral"): void {
  Object.assign(getElement("notice", HTMLElement), { textContent: escapeLine(text), className });
}

function showResults(response?: AnalysisResponse): void {
  report = response?.report;
  results.innerHTML = response?.markup ?? "";
  results.ariaBusy = "false";
  // The status line repeats the headline, which is below the editor and out of view on a phone.
  progress.textContent =
    response?.error === undefined
      ? (results.querySelector("h2")?.textContent ?? "")
      : escapeLine(`The scan failed: ${response.error}.`);
  downloadButton.disabled = response?.error !== undefined;
  setWelcomeVisible(response === undefined);
  markLines();
}

function setWelcomeVisible(isVisible: boolean): void {
  getElement("welcome", HTMLElement).hidden = !isVisible;
  downloadButton.hidden = isVisible;
}

function markLines(): void {
  const check = report?.check.path === fileSelect.value ? report.check : undefined;
  const findings =
    report?.scan.findings.filter(({ file, severity }) => file === fileSelect.value && severity !== "note") ?? [];
  const warnings = [check?.agentNotes, check?.missingFiles, check?.strict?.repairs, findings].flatMap(
    (items): readonly { line: number | null }[] => items ?? [],
  );
  const errors = [...(check?.rejections ?? []), ...findings.filter(({ severity }) => severity === "blocker")];
  editor.markLines(
    new Map([
      ...warnings.map(({ line }) => [line, "warning"] as const),
      ...errors.map(({ line }) => [line, "error"] as const),
    ]),
  );
}

function scheduleAnalysis(delay = 0): void {
  client?.invalidate();
  results.ariaBusy = "true";
  clearTimeout(analysisTimer);
  analysisTimer = window.setTimeout(() => void updateResults(), delay);
}

async function updateResults(): Promise<void> {
  updateFileStatus();
  if (draft.isBlank()) return showResults();
  setWelcomeVisible(false);
  progress.textContent = "Scanning…";
  const timer = analysisTimer;
  const response = await client?.getResponse();
  // After a later edit, the timer of that edit shows the results.
  if (timer === analysisTimer) showResults(response);
}

function updateFileStatus(): void {
  const { format, isEditable } = readTextFile(draft.getBytes(fileSelect.value));
  const unsavedPaths = draft.listUnsavedPaths();
  getElement("format", HTMLElement).textContent = format;
  getElement("unsaved", HTMLElement).textContent = escapeLine(
    unsavedPaths.length > 0 ? `Unsaved: ${unsavedPaths.join(", ")}` : "",
  );
  convertButton.hidden = !isEditable || format === DEFAULT_FORMAT;
  clearButton.disabled = saveButton.disabled = draft.isBlank();
}

function showFile(path: string): void {
  fileSelect.value = path;
  editor.showFile(path, readTextFile(draft.getBytes(path)));
  updateFileStatus();
  markLines();
}

/** Asks for confirmation if the current draft has unsaved edits. */
function replaceDraft(skill: OpenedSkill): void {
  selectionCount++;
  showNotice();
  const unsavedPaths = draft.listUnsavedPaths();
  if (unsavedPaths.length > 0 && !confirm(escapeLine(`Discard your unsaved edits to ${unsavedPaths.join(", ")}?`)))
    return;
  draft = new Draft(skill);
  client?.terminate();
  client = new AnalysisClient(skill, () => ({
    editedFiles: draft.getEditedFiles(),
    directoryName: directoryName.value,
  }));
  directoryName.value = skill.directoryName;
  directoryName.hidden = getElement("slash", HTMLElement).hidden = !isSkillFileName(skill.entry);
  fileSelect.replaceChildren(
    ...[...skill.files.keys()].sort(compareCodePoints).map((path) => new Option(escapeLine(path), path)),
  );
  editor.clearHistory();
  showResults();
  showFile(skill.entry);
  scheduleAnalysis();
}

/** The current draft stays open unless the selection is a skill. */
function openSelection(selection: Selection): void {
  const selectionNumber = ++selectionCount;
  showNotice("Reading…");
  readSelection(selection).then(
    (skill) => selectionNumber === selectionCount && replaceDraft(skill),
    (error: unknown) =>
      selectionNumber === selectionCount &&
      showNotice(`Nothing was opened: ${getErrorMessage(error).replace(/\.$/, "")}.`, "error"),
  );
}

function downloadFile(name: string, bytes: Uint8Array): void {
  // With a text type, a browser may append an extension to the name.
  const href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

function saveFile(): void {
  const path = fileSelect.value;
  downloadFile(path.slice(path.lastIndexOf("/") + 1), draft.getBytes(path));
  draft.markSaved(path);
  updateFileStatus();
}

results.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  const file = decodeURIComponent(button?.dataset["jump"] ?? "");
  const { files } = draft.skill;
  const container = files.has(file) ? file : file.split("!/")[0];
  if (!container || !files.has(container)) return;
  if (container !== fileSelect.value) showFile(container);
  if (container === file) editor.selectLine(Number(button?.dataset["line"]));
});

for (const kind of ["file", "directory"]) {
  const input = getElement(kind, HTMLInputElement);
  getElement(`open-${kind}`, HTMLButtonElement).onclick = () => input.click();
  input.onchange = () => {
    openSelection(listSelectedFiles(input));
    // Otherwise, selecting the same file again fires no change event.
    input.value = "";
  };
}

for (const type of ["dragover", "dragleave", "drop"] as const) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop") openSelection(listDroppedFiles(event.dataTransfer));
  });
}

addEventListener("beforeunload", (event) => {
  if (draft.listUnsavedPaths().length > 0) event.preventDefault();
});

addEventListener("keydown", (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  saveButton.click();
});

for (const [label, text] of Object.entries(EXAMPLES)) {
  const onclick = (): void => replaceDraft(createSingleFileSkill(encodeText(text)));
  getElement("examples", HTMLElement).append(
    Object.assign(document.createElement("button"), { textContent: label, onclick }),
  );
}

fileSelect.onchange = () => showFile(fileSelect.value);
directoryName.oninput = () => scheduleAnalysis(DEBOUNCE_MS);
clearButton.onclick = () => replaceDraft(createSingleFileSkill());
saveButton.onclick = saveFile;
convertButton.onclick = () => {
  draft.convertToDefaultFormat(fileSelect.value);
  scheduleAnalysis();
};
downloadButton.onclick = async () => {
  const response = await client?.getResponse();
  if (response?.report) downloadFile("skilltrust-report.json", encodeText(`${formatEscapedJson(response.report)}\n`));
};

document.head.append(Object.assign(document.createElement("style"), { textContent: BASE_STYLE + PLAYGROUND_STYLE }));
getElement("build", HTMLElement).textContent = [BUILD.version, BUILD.sourceCommit?.replace(/(?<=^.{7})\w+/, "")]
  .filter(Boolean)
  .join(" · ");
replaceDraft(draft.skill);
