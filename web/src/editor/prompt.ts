// The prompt below the output.

import { completionStatus } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, insertNewlineAndIndent } from "@codemirror/commands";
import { getIndentation, IndentContext } from "@codemirror/language";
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
  /** Where the text ended at each press of Enter that has not been dealt with. Typing goes on in the meantime. */
  private ends: number[] = [];
  /** The code that has been run, whose names are offered as completions. */
  context: Script = { name: "", text: "" };

  constructor(
    parent: HTMLElement,
    private readonly services: Services,
    private readonly onEnter: (entry: string) => void,
  ) {
    const keys = [
      { key: "Enter", run: () => this.pressEnter(), shift: insertNewlineAndIndent },
      { key: "ArrowUp", run: () => this.browse(-1) },
      { key: "ArrowDown", run: () => this.browse(1) },
    ];
    const extensions = [
      history(),
      language(services, () => this.context),
      keymap.of([...keys, ...defaultKeymap, ...historyKeymap]),
      placeholder("Try an expression, or help"),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Prompt", enterkeyhint: "go" }),
      EditorView.updateListener.of(({ changes }) => {
        this.ends = this.ends.map((end) => changes.mapPos(end));
      }),
    ];
    this.view = new EditorView({ parent, extensions });
  }

  enter(entry: string): void {
    if (this.entries.at(-1) !== entry) this.entries.push(entry);
    this.shown = this.entries.length;
    this.onEnter(entry);
  }

  private pressEnter(): boolean {
    const end = this.view.state.doc.length;
    this.view.dispatch({ selection: { anchor: end } });
    if (this.ends.push(end) === 1) void this.submitOrContinue();
    return true;
  }

  /** As in the REPL, an unfinished entry gets another line, and any other is run. */
  private async submitOrContinue(): Promise<void> {
    while (this.ends.length > 0) {
      const entry = this.view.state.sliceDoc(0, this.ends[0]);
      const isUnfinished = await this.services.ask("isUnfinished", entry);
      const [{ state }, end = 0] = [this.view, this.ends.shift()];
      if (state.sliceDoc(0, end) !== entry) continue;
      const indent = " ".repeat(getIndentation(new IndentContext(state, { simulateBreak: end }), end) ?? 0);
      const changes = state.changes(isUnfinished ? { from: end, insert: `\n${indent}` } : { from: 0, to: end });
      this.view.dispatch({ changes, selection: state.selection.map(changes, 1), scrollIntoView: true });
      if (!isUnfinished && entry.trim()) this.enter(entry);
    }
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
