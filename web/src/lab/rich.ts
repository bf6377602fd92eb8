// CodeMirror, set up for a few lines of Python.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Annotation, EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import {
  type Caret,
  type Editing,
  endsBlock,
  INDENT,
  indentStyle,
  letTabLeave,
  nextIndent,
  type Options,
  pasted,
} from "./editing.ts";

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--rw-model)" },
  { tag: tags.comment, color: "var(--rw-muted)", fontStyle: "italic" },
  { tag: tags.string, color: "var(--rw-good)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--rw-accent)" },
  { tag: [tags.variableName, tags.propertyName].map(tags.function), color: "var(--rw-node-l)" },
]);

// Each line carries its own number. CodeMirror's gutter is out of step until it has been on screen.
const numbersAndIndents = EditorView.decorations.compute(["doc"], ({ doc }) =>
  Decoration.set(
    Array.from({ length: doc.lines }, (_, index) => {
      const { from, number, text } = doc.line(index + 1);
      const attributes = { "data-line": String(number), style: indentStyle(text) };
      return Decoration.line({ attributes }).range(from);
    }),
  ),
);

const replaced = Annotation.define<true>();
const markLine = StateEffect.define<DecorationSet>();
const faultyLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, change) =>
    change.effects.find((effect) => effect.is(markLine))?.value ??
    (change.docChanged ? Decoration.none : marks),
  provide: (field) => EditorView.decorations.from(field),
});

/** The text on either side of the selection, as far as the ends of its lines. */
function around({ doc, selection: { main } }: EditorState): [string, string] {
  const [start, end] = [doc.lineAt(main.from).from, doc.lineAt(main.to).to];
  return [doc.sliceString(start, main.from), doc.sliceString(main.to, end)];
}

/** CodeMirror's own Enter would stay inside the function. */
function leaveBlock(view: EditorView): boolean {
  const [before, after] = around(view.state);
  if (!endsBlock(before, after)) return false;
  const typing = { scrollIntoView: true, userEvent: "input" };
  view.dispatch(view.state.replaceSelection(`\n${nextIndent(before)}`), typing);
  return true;
}

export class RichEditor implements Editing {
  private readonly view: EditorView;
  private readonly extensions: Extension;

  constructor({ label, helpId, typed, run }: Options) {
    this.extensions = [
      pythonLanguage,
      syntaxHighlighting(colours),
      indentUnit.of(INDENT),
      indentOnInput(),
      numbersAndIndents,
      history(),
      faultyLine,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label, "aria-describedby": helpId }),
      EditorView.clipboardInputFilter.of((text, state) => pasted(text, ...around(state))),
      keymap.of([
        { key: "Enter", run: leaveBlock },
        { key: "Mod-Enter", run: () => (run(), true) },
        indentWithTab,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.updateListener.of((update) => {
        if (!update.docChanged || update.transactions.some((t) => t.annotation(replaced))) return;
        typed();
      }),
    ];
    this.view = new EditorView({ extensions: this.extensions });
    letTabLeave(this.view.contentDOM, (on) => this.view.setTabFocusMode(on));
    // Quarto opens its search on the release of s, f or /, unless a form field has the focus.
    this.view.dom.addEventListener("keyup", (event) => event.stopPropagation());
  }

  get element(): HTMLElement {
    return this.view.dom;
  }

  get code(): string {
    return this.view.state.doc.toString();
  }

  set code(insert: string) {
    if (insert === this.code) return;
    const changes = { from: 0, to: this.view.state.doc.length, insert };
    this.view.dispatch({ changes, annotations: replaced.of(true) });
  }

  open(doc: string): void {
    if (doc === this.code) return;
    this.view.setState(EditorState.create({ doc, extensions: this.extensions }));
  }

  mark(line: number | null): void {
    const { doc } = this.view.state;
    const style = Decoration.line({ class: "lab-faulty-line" });
    const marks = line && line <= doc.lines ? [style.range(doc.line(line).from)] : [];
    this.view.dispatch({ effects: markLine.of(Decoration.set(marks)) });
  }

  /** Take over from an editor that has the focus. */
  resume({ anchor, head, tabLeaves }: Caret): void {
    this.view.dispatch({ selection: { anchor, head } });
    this.view.focus();
    this.view.setTabFocusMode(tabLeaves);
  }
}
