// Decides which script the editor shows, and where changes to it are kept.
//
// The visitor's own draft is in local storage. A shared script or an example is named by the address, and changes
// to it are kept only for this tab, so it never replaces the draft.

import { EXAMPLES, WELCOME } from "./examples";
import type { Script } from "./protocol";
import { recall, store } from "./storage";

export interface Opened extends Script {
  origin: "draft" | "link" | "example";
  input: string;
  /** What was wrong with the address, if anything. */
  problem?: string;
}

const NAME = "script.gdn";

export function linkTo(text: string): string {
  // Chat programs and Markdown end a link at a bracket or a quote.
  const percent = (mark: string) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
  return new URL(`#code=${encodeURIComponent(text.toWellFormed()).replace(/[!'()*]|\.$/g, percent)}`, location.href)
    .href;
}

export function hasDraft(): boolean {
  return recall("localStorage", "script") !== null;
}

/** The script that the address names. */
export function open(): Opened {
  const text = recall("localStorage", "script") ?? EXAMPLES.get(WELCOME) ?? "";
  const draft: Opened = { origin: "draft", name: NAME, text, input: recall("localStorage", "input") ?? "" };
  const [, kind, encoded = ""] = /^#(code|example)=(.*)$/.exec(location.hash) ?? [];
  if (!kind) return draft;
  let value: string;
  try {
    value = decodeURIComponent(encoded);
  } catch {
    return { ...draft, problem: "The link is damaged. Perhaps it was cut short when it was copied." };
  }
  const changes: Partial<Opened> = JSON.parse(recall("sessionStorage", location.hash) ?? "{}");
  if (kind === "code")
    return value === text ? draft : { origin: "link", name: NAME, text: value, input: "", ...changes };
  const example = EXAMPLES.get(value);
  if (example === undefined) return { ...draft, problem: `There is no example called ${value}.` };
  const input = EXAMPLES.get(value.replace(/\.gdn$/, ".stdin")) ?? "";
  return { origin: "example", name: value, text: example, input, ...changes };
}

/** Keeps the changes to a script. Returns whether the browser allowed that. */
export function save({ origin, text, input }: Opened): boolean {
  if (origin !== "draft") return store("sessionStorage", location.hash, JSON.stringify({ text, input }));
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
  return store("localStorage", "script", text) && store("localStorage", "input", input);
}

/** Changes the address to an unchanged example, or to the draft. */
export function navigate(example?: string): void {
  const hash = example ? `#example=${example}` : "";
  store("sessionStorage", hash, null);
  history.pushState(null, "", location.pathname + location.search + hash);
}
