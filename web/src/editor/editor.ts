// The script editor.

import { closeBracketsKeymap } from "@codemirror/autocomplete";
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

  markRun(): void {
    this.sinceRun = ChangeSet.empty(this.view.state.doc.length);
  }

  /** Selects a part of the script as it was when it ran. */
  goTo({ from, to }: Span): void {
    const selection = { anchor: this.sinceRun.mapPos(from, 1), head: this.sinceRun.mapPos(to, -1) };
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
