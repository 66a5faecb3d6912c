import { indentWithTab, invertedEffects, isolateHistory, redo, undo } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { Prec, StateEffect, StateField, type Transaction } from "@codemirror/state";
import { oneDark } from "@codemirror/theme-one-dark";
import { Decoration, type DecorationSet, EditorView, keymap } from "@codemirror/view";
import { basicSetup } from "codemirror";
import type { Draft } from "../../../work/draft.ts";

const blamed = StateEffect.define<DecorationSet>();
const blame = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) => effects.find((effect) => effect.is(blamed))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** Marks a step in which another text took the place of the whole, and the undoing or redoing of that step. */
const swap = StateEffect.define();
const swapsIn = ({ effects }: Transaction): StateEffect<null>[] => effects.filter((effect) => effect.is(swap));

/** CodeMirror, which is loaded only when it is first opened. */
export class Editor {
  onRun: (() => void) | undefined;
  private readonly view: EditorView;

  constructor(private readonly draft: Draft) {
    const run = (): boolean => {
      this.onRun?.();
      return true;
    };
    const label = `${draft.kind === "driver" ? "Driver" : "Predictor"} code`;
    this.view = new EditorView({
      doc: draft.text,
      extensions: [
        Prec.highest(keymap.of([{ key: "Mod-Enter", run }])),
        basicSetup,
        keymap.of([indentWithTab]),
        invertedEffects.of(swapsIn),
        javascript({ typescript: true }),
        oneDark,
        blame,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ tabindex: "0", "aria-label": label, "aria-describedby": "code-keys" }),
        EditorView.updateListener.of(({ docChanged, transactions }) => {
          if (!docChanged || this.isInStep) return;
          const text = this.view.state.doc.toString();
          if (transactions.flatMap(swapsIn).length > 0) draft.replace(text);
          else draft.write(text);
        }),
      ],
    });
  }

  get element(): HTMLElement {
    return this.view.dom;
  }

  /** A file's line endings may not be the editor's. */
  private get isInStep(): boolean {
    const { state } = this.view;
    return state.doc.eq(state.toText(this.draft.text));
  }

  markLine(line: number | undefined): void {
    const { view } = this;
    const from = line && line <= view.state.doc.lines ? view.state.doc.line(line).from : undefined;
    if (from === undefined) view.dispatch({ effects: blamed.of(Decoration.none) });
    else {
      const mark = Decoration.set(Decoration.line({ class: "blamed" }).range(from));
      view.dispatch({ effects: [blamed.of(mark), EditorView.scrollIntoView(from, { y: "center" })] });
    }
  }

  /** Shows the draft's text, if something else has replaced it. That is one step to undo. */
  catchUp(): void {
    if (this.isInStep) return;
    const changes = { from: 0, to: this.view.state.doc.length, insert: this.draft.text };
    this.view.dispatch({ changes, effects: swap.of(null), annotations: isolateHistory.of("full") });
  }

  travel(way: "undo" | "redo"): void {
    ({ undo, redo })[way](this.view);
  }
}
