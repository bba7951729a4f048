// The prompt below the output.

import { closeBracketsKeymap, completionStatus } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, insertNewlineAndIndent } from "@codemirror/commands";
import { Prec } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import type { Script } from "../protocol";
import { language } from "./language";
import type { Services } from "./services";

export class Prompt {
  private readonly view: EditorView;
  private readonly entries: string[] = [];
  /** Which of the entries is shown. Their number stands for the one being written. */
  private shown = 0;
  private unsent = "";
  /** The code that has been run, whose names are offered as completions. */
  private context: Script = { name: "", text: "" };

  constructor(
    parent: HTMLElement,
    services: Services,
    private readonly onEnter: (entry: string) => void,
  ) {
    const keys = [
      { key: "Enter", run: () => this.submit(), shift: insertNewlineAndIndent },
      { key: "ArrowUp", run: () => this.browse(-1) },
      { key: "ArrowDown", run: () => this.browse(1) },
    ];
    const extensions = [
      Prec.highest(keymap.of(keys)),
      history(),
      language(services, () => this.context),
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
      placeholder("Try an expression with the script’s variables"),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Prompt", enterkeyhint: "go" }),
    ];
    this.view = new EditorView({ parent, extensions });
  }

  follow({ name, text }: Script): void {
    this.context = { name, text: `${text}\n` };
  }

  enter(entry: string): void {
    if (this.entries.at(-1) !== entry) this.entries.push(entry);
    this.shown = this.entries.length;
    this.context.text += `${entry}\n`;
    this.onEnter(entry);
  }

  private submit(): boolean {
    const entry = this.view.state.doc.toString();
    if (entry.trim()) this.enter(entry);
    this.show("");
    return true;
  }

  /** Goes through earlier entries, unless the key has a use in the text or the list of completions. */
  private browse(step: -1 | 1): boolean {
    const { state } = this.view;
    const line = state.doc.lineAt(state.selection.main.head).number;
    const next = this.shown + step;
    if (completionStatus(state) === "active" || line !== (step < 0 ? 1 : state.doc.lines)) return false;
    if (next < 0 || next > this.entries.length) return false;
    if (this.shown === this.entries.length) this.unsent = state.doc.toString();
    this.shown = next;
    this.show(this.entries[next] ?? this.unsent);
    return true;
  }

  private show(text: string): void {
    const changes = { from: 0, to: this.view.state.doc.length, insert: text };
    this.view.dispatch({ changes, selection: { anchor: text.length } });
  }
}
