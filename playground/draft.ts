/** An opened skill and the edits to its files. */
import { encodeText } from "../src/util/decode.ts";
import type { OpenedSkill } from "./selection.ts";
import { areBytesEqual, encodeEdit, readTextFile } from "./text-file.ts";

/** Such as the editor's document. */
interface LazyText {
  toString(): string;
}

export class Draft {
  readonly skill: OpenedSkill;
  /** Each file's encoding and line endings come from these bytes. */
  readonly #templates: Map<string, Uint8Array>;
  readonly #savedFiles: Map<string, Uint8Array>;
  readonly #editedFiles = new Map<string, Uint8Array>();
  /** Encoded on demand, so that the cost of a keystroke does not depend on the file's size. */
  readonly #pendingTexts = new Map<string, LazyText>();

  constructor(skill: OpenedSkill) {
    this.skill = skill;
    this.#templates = new Map(skill.files);
    this.#savedFiles = new Map(skill.files);
  }

  setText(path: string, text: LazyText): void {
    this.#pendingTexts.set(path, text);
  }

  getEditedFiles(): ReadonlyMap<string, Uint8Array> {
    for (const [path, text] of this.#pendingTexts)
      this.#editedFiles.set(path, encodeEdit(this.#templates.get(path) ?? new Uint8Array(), text.toString()));
    this.#pendingTexts.clear();
    return this.#editedFiles;
  }

  getBytes(path: string): Uint8Array {
    return this.getEditedFiles().get(path) ?? this.skill.files.get(path) ?? new Uint8Array();
  }

  /** True if nothing has been opened or typed. */
  isBlank(): boolean {
    return this.skill.source === "text" && this.getBytes(this.skill.entry).length === 0;
  }

  convertToDefaultFormat(path: string): void {
    const bytes = encodeText(readTextFile(this.getBytes(path)).text);
    this.#templates.set(path, bytes);
    this.#editedFiles.set(path, bytes);
  }

  markSaved(path: string): void {
    this.#savedFiles.set(path, this.getBytes(path));
  }

  listUnsavedPaths(): string[] {
    if (this.isBlank()) return [];
    return [...this.getEditedFiles()]
      .filter(([path, bytes]) => !areBytesEqual(bytes, this.#savedFiles.get(path) ?? new Uint8Array()))
      .map(([path]) => path);
  }
}
