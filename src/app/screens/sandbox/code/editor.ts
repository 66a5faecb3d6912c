import { javascript } from "@codemirror/lang-javascript";
import { Prec, StateEffect, StateField } from "@codemirror/state";
import { oneDark } from "@codemirror/theme-one-dark";
import { Decoration, type DecorationSet, EditorView, keymap } from "@codemirror/view";
import { basicSetup } from "codemirror";

export type Editor = { markLine(line: number | undefined): void; show(text: string): void; destroy(): void };

type Options = { label: string; text: string; onEdit(text: string): void; onRun(): void };

const blamed = StateEffect.define<DecorationSet>();
const blame = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) => effects.find((effect) => effect.is(blamed))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** CodeMirror, which is loaded only when it is first opened. */
export function createEditor(parent: Element, { label, text, onEdit, onRun }: Options): Editor {
  const run = (): boolean => {
    onRun();
    return true;
  };
  const view = new EditorView({
    parent,
    doc: text,
    extensions: [
      Prec.highest(keymap.of([{ key: "Mod-Enter", run }])),
      basicSetup,
      javascript({ typescript: true }),
      oneDark,
      blame,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ tabindex: "0", "aria-label": label }),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && onEdit(state.doc.toString())),
    ],
  });
  return {
    markLine(line) {
      const { doc } = view.state;
      if (!line || line > doc.lines) return view.dispatch({ effects: blamed.of(Decoration.none) });
      const { from } = doc.line(line);
      const mark = Decoration.set(Decoration.line({ class: "blamed" }).range(from));
      view.dispatch({ effects: [blamed.of(mark), EditorView.scrollIntoView(from, { y: "center" })] });
    },
    show(insert) {
      const { doc } = view.state;
      if (insert !== doc.toString()) view.dispatch({ changes: { from: 0, to: doc.length, insert } });
    },
    destroy: () => view.destroy(),
  };
}
