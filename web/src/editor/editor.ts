// The script editor.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintKeymap } from "@codemirror/lint";
import { ChangeSet, EditorState } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import type { Script, Span } from "../protocol";
import { filesChanged, language, problems } from "./language";
import type { Services } from "./services";

export class Editor {
  private readonly view: EditorView;
  private name = "";
  /** The edits since the last run, which move the places that its diagnostics point at. */
  private sinceRun = ChangeSet.empty(0);

  constructor(
    parent: HTMLElement,
    private readonly services: Services,
    private readonly onChange: (text: string) => void,
  ) {
    this.view = new EditorView({ parent });
  }

  get script(): Script {
    return { name: this.name, text: this.view.state.doc.toString() };
  }

  /** Shows another script, with an undo history of its own. */
  open({ name, text }: Script): void {
    this.name = name;
    const context = () => ({ name, text: "" });
    const extensions = [
      lineNumbers(),
      highlightActiveLine(),
      highlightActiveLineGutter(),
      highlightSpecialChars(),
      EditorView.lineWrapping,
      history(),
      closeBrackets(),
      language(this.services, context),
      problems(this.services, context),
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "Script" }),
      EditorView.updateListener.of(({ docChanged, changes, state }) => {
        if (!docChanged) return;
        this.sinceRun = this.sinceRun.compose(changes);
        this.onChange(state.doc.toString());
      }),
    ];
    this.view.setState(EditorState.create({ doc: text, extensions }));
    this.view.scrollDOM.scrollTo(0, 0);
    this.markRun();
  }

  /** Shows what another tab has made of this script. Undo brings back what was here. */
  replace(text: string): void {
    const old = this.script.text;
    const shorter = Math.min(old.length, text.length);
    let [start, end] = [0, 0];
    while (start < shorter && old[start] === text[start]) start++;
    while (start + end < shorter && old.at(-1 - end) === text.at(-1 - end)) end++;
    this.view.dispatch({
      changes: { from: start, to: old.length - end, insert: text.slice(start, text.length - end) },
    });
  }

  markRun(): void {
    this.sinceRun = ChangeSet.empty(this.view.state.doc.length);
  }

  /** Selects a part of the script as it was when it ran. If that has been replaced, nothing is selected. */
  goTo({ from, to }: Span): void {
    const head = this.sinceRun.mapPos(to, -1);
    const selection = { anchor: Math.min(head, this.sinceRun.mapPos(from, 1)), head };
    this.view.dispatch({ selection, effects: EditorView.scrollIntoView(selection.anchor, { y: "center" }) });
    this.view.focus();
  }

  insert(code: string): void {
    this.view.dispatch(this.view.state.replaceSelection(code), { scrollIntoView: true });
    this.view.focus();
  }

  recheck(): void {
    this.view.dispatch({ effects: filesChanged.of(null) });
  }

  /** Returns false if the script cannot be formatted. */
  async format(): Promise<boolean> {
    const { doc } = this.view.state;
    const changes = await this.services.ask("format", this.script);
    if (changes && this.view.state.doc === doc) this.view.dispatch({ changes });
    return Boolean(changes);
  }
}
