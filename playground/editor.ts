/** A CodeMirror editor with marked lines and an undo history for each file. It renders only the visible lines. */
import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { EditorState, StateEffect, StateField, type Extension, type Text } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
  type DecorationSet,
} from "@codemirror/view";
import type { TextFile } from "./text-file.ts";

const PLACEHOLDER =
  "---\nname: my-skill\ndescription: What it does, and when to use it.\n---\n\nPaste or drop a skill here.";

const setMarks = StateEffect.define<DecorationSet>();
const marksField = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) => effects.find((effect) => effect.is(setMarks))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  readonly #view: EditorView;
  readonly #extensions: Extension;
  readonly #statesByPath = new Map<string, EditorState>();
  #path = "";

  constructor(parent: HTMLElement, onEdit: (path: string, text: Text) => void) {
    this.#view = new EditorView({ parent });
    this.#extensions = [
      lineNumbers(),
      history(),
      highlightSpecialChars(),
      marksField,
      keymap.of([...standardKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "The file's text" }),
      // The page opens dropped files. CodeMirror would also insert their text.
      EditorView.domEventHandlers({ drop: ({ dataTransfer }) => dataTransfer?.types.includes("Files") }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (!docChanged) return;
        this.#statesByPath.set(this.#path, state);
        onEdit(this.#path, state.doc);
      }),
    ];
  }

  clearHistory(): void {
    this.#statesByPath.clear();
  }

  showFile(path: string, { text, isEditable, format }: TextFile): void {
    this.#path = path;
    const extensions = [
      this.#extensions,
      EditorState.readOnly.of(!isEditable),
      placeholder(isEditable ? PLACEHOLDER : format),
    ];
    this.#view.setState(this.#statesByPath.get(path) ?? EditorState.create({ doc: text, extensions }));
    this.#view.scrollDOM.scrollTo(0, 0);
  }

  /** `classByLine` maps a line number to its CSS class. */
  markLines(classByLine: ReadonlyMap<number | null, string>): void {
    const { doc } = this.#view.state;
    const marks = [...classByLine].flatMap(([line, className]) =>
      line && line <= doc.lines ? Decoration.line({ class: className }).range(doc.line(line).from) : [],
    );
    this.#view.dispatch({ effects: setMarks.of(Decoration.set(marks, true)) });
  }

  selectLine(line: number): void {
    const { doc } = this.#view.state;
    const { from, to } = doc.line(Math.min(line, doc.lines));
    this.#view.dispatch({
      selection: { anchor: from, head: to },
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    });
    this.#view.focus();
  }
}
