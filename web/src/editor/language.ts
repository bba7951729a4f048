// Connects CodeMirror to the code that the language server uses too.

import {
  acceptCompletion,
  autocompletion,
  type CompletionSource,
  closeCompletion,
  completionKeymap,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { bracketMatching, indentOnInput, indentService } from "@codemirror/language";
import { linter } from "@codemirror/lint";
import { EditorState, type Extension, Prec, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  hoverTooltip,
  keymap,
  tooltips,
  ViewPlugin,
} from "@codemirror/view";
import { element, prose } from "../dom";
import type { Paragraph, Script } from "../protocol";
import type { Services } from "./services";

/** The script that an editor's text ends. The prompt's text comes after the code that has been run. */
export type Context = () => Script;

/** Tells an editor that its problems may have changed although its text has not. */
export const filesChanged = StateEffect.define<null>();

function scriptOf(state: EditorState, context: Context): Script & { start: number } {
  const { name, text } = context();
  return { name, text: text + state.doc.toString(), start: text.length };
}

const WORD_SO_FAR = /[\p{L}\p{N}_]*$/u;

const COMPLETION_KEYS = [
  ...completionKeymap.filter(({ key }) => key !== "Enter"),
  { key: "Enter", run: acceptChange },
  // Otherwise Tab moves the focus, so that the editor does not trap the keyboard.
  { key: "Tab", run: acceptCompletion },
];

/** Accepts the highlighted completion, unless it has been typed in full. Then the key does its usual job. */
function acceptChange(view: EditorView): boolean {
  const [label, { head }] = [selectedCompletion(view.state)?.label ?? "", view.state.selection.main];
  const [typed] = WORD_SO_FAR.exec(view.state.sliceDoc(Math.max(0, head - label.length - 1), head)) ?? [];
  if (typed !== label && acceptCompletion(view)) return true;
  closeCompletion(view);
  return false;
}

export function language(services: Services, context: Context): Extension {
  return [
    EditorState.languageData.of(() => [
      { commentTokens: { line: "#" }, indentOnInput: /^\s*[\])}]$/, closeBrackets: { brackets: ["(", "[", "{", '"'] } },
    ]),
    indentation,
    indentOnInput(),
    bracketMatching(),
    tooltips({ parent: document.body }),
    highlighting(services, context),
    hover(services, context),
    autocompletion({
      override: [completion(services, context)],
      defaultKeymap: false,
      // Enter accepts whatever is highlighted, so that must be the rest of the word and not a guess.
      filterStrict: true,
      interactionDelay: 0,
    }),
    Prec.highest(keymap.of(COMPLETION_KEYS)),
  ];
}

export function problems(services: Services, context: Context): Extension {
  const source = async ({ state }: EditorView) => {
    const found = (await services.ask("problems", scriptOf(state, context))) ?? [];
    return found.map(({ span, code, ...problem }) => ({
      ...span,
      ...problem,
      source: code,
      renderMessage: () => prose(problem.message),
    }));
  };
  return linter(source, {
    delay: 400,
    needsRefresh: (update) => update.transactions.some(({ effects }) => effects.some((it) => it.is(filesChanged))),
  });
}

const indentation = indentService.of((context, position) => {
  const line = context.lineAt(position, 1);
  if (line.from === 0) return 0;
  const end = context.simulatedBreak === line.from ? line.from : line.from - 1;
  const above = context.state.sliceDoc(context.state.doc.lineAt(end).from, end);
  const opens = /[([{]\s*(#.*)?$/.test(above);
  const closes = /^\s*[\])}]/.test(context.textAfterPos(line.from));
  return Math.max(0, above.search(/\S|$/) + context.unit * (Number(opens) - Number(closes)));
});

const setHighlights = StateEffect.define<DecorationSet>();

/** Until the worker has answered, the old colours move with the text. */
const highlights = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, changes }) => effects.find((it) => it.is(setHighlights))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

function highlighting(services: Services, context: Context): Extension {
  const plugin = ViewPlugin.define((view) => {
    let [asking, alive] = [false, true];
    const refresh = async (): Promise<void> => {
      if (asking) return;
      asking = true;
      const { doc } = view.state;
      const found = (await services.ask("highlight", { name: context().name, text: doc.toString() })) ?? [];
      asking = false;
      if (!alive) return;
      if (view.state.doc !== doc) return refresh();
      const marks = found.map(({ from, to, kind }) => Decoration.mark({ class: `token-${kind}` }).range(from, to));
      view.dispatch({ effects: setHighlights.of(Decoration.set(marks)) });
    };
    void refresh();
    return {
      update: (update) => void (update.docChanged && refresh()),
      destroy: () => {
        alive = false;
      },
    };
  });
  return [highlights, plugin];
}

function help(paragraphs: Paragraph[]): HTMLElement {
  const block = ({ kind, text }: Paragraph) =>
    kind === "prose" ? prose(text) : element("pre", { className: kind }, text);
  return element("div", { className: "help" }, ...paragraphs.map(block));
}

function hover(services: Services, context: Context): Extension {
  return hoverTooltip(async ({ state }, position) => {
    const script = scriptOf(state, context);
    const found = await services.ask("hover", script, script.start + position);
    if (!found) return null;
    const pos = Math.max(0, found.span.from - script.start);
    return { pos, end: found.span.to - script.start, create: () => ({ dom: help(found.help) }) };
  });
}

function completion(services: Services, context: Context): CompletionSource {
  return async (request) => {
    if (!request.explicit && !request.matchBefore(/[\p{L}\p{N}_.]$/u)) return null;
    const script = scriptOf(request.state, context);
    const found = await services.ask("complete", script, script.start + request.pos);
    if (!found) return null;
    // CodeMirror ignores case, and would turn a timeline's `A` into `abs`.
    const initial = script.text.slice(found.from, script.start + request.pos).charAt(0);
    const items = found.items.filter(({ label }) => label.startsWith(initial));
    const options = items.map(({ label, kind, detail, help: paragraphs }, rank) => ({
      label,
      type: kind,
      sortText: String(rank).padStart(5, "0"),
      info: detail ? () => help([{ kind: "code", text: detail }, ...paragraphs]) : undefined,
    }));
    const isSameWord = (text: string) => text.startsWith(initial) && /^[\p{L}\p{N}_]*$/u.test(text);
    return { from: found.from - script.start, options, validFor: found.partial ? undefined : isSameWord };
  };
}
