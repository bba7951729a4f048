// Decides which script the editor shows, and where changes to it are kept.
//
// The address names a shared script, an example or a saved copy; without one, the editor shows the draft. Changes to
// anything but the draft go to a saved copy, and session storage says which copy this tab shows for an address.

import type { Work } from "./copies";
import * as copies from "./copies";
import { EXAMPLES, titleOf, WELCOME } from "./examples";
import { recall, store } from "./storage";

export type Action = "run" | "test";

export interface Opened extends Work {
  origin: "draft" | "link" | "example" | "copy";
  name: string;
  /** The saved copy that holds the changes, once there are any. */
  id?: string;
  /** The title of that copy. */
  title: string;
  /** What the sender of a link last did. */
  action?: Action;
  /** What was wrong with the address, if anything. */
  problem?: string;
}

const NAME = "script.gdn";

export function hasDraft(): boolean {
  return storedDraft() !== undefined;
}

/** The script that the address names, with this tab's changes to it. */
export function open(): Opened {
  const found = original();
  const changes = recall("sessionStorage", location.hash);
  if (changes === null || found.origin === "draft") return found;
  // Version 0.1 kept the text and the input here, in place of an id.
  const changed: Opened = { ...found, ...JSON.parse(changes) };
  if (changed.id === undefined) return write(changed);
  const copy = stored(changed);
  return copy ? { ...changed, ...copy } : found;
}

/** What storage has for a script. Another tab may have changed it. */
export function stored({ origin, id }: Opened): Work | undefined {
  if (origin === "draft") return storedDraft();
  const copy = id === undefined ? undefined : copies.read(id);
  return copy && { text: copy.text, input: copy.input };
}

/** Keeps a change. What it would overwrite, if this tab has not seen that, becomes a saved copy. */
export function save(opened: Opened, change: Partial<Work>): Opened {
  const theirs = stored(opened);
  if (theirs && !isSame(theirs, opened)) copies.write({ ...theirs, name: opened.name, title: "From another tab" });
  return write({ ...opened, ...change });
}

/** Makes a script the draft. Returns it, and whether an earlier draft has become a saved copy. */
export function adopt(opened: Opened): [Opened, boolean] {
  const old = storedDraft();
  const replaces = old !== undefined && !isSame(old, opened);
  if (replaces) copies.write({ ...old, name: NAME, title: "An earlier draft" });
  forgetChanges();
  return [write({ ...opened, origin: "draft", id: undefined }), replaces];
}

/** Makes this address open its original again. The changes stay among the saved copies. */
export function forgetChanges(): void {
  store("sessionStorage", location.hash, null);
}

/** Changes the address. Without a hash, it names the draft. */
export function navigate(hash = ""): void {
  history.pushState(null, "", location.pathname + location.search + hash);
}

export function isSame(a: Work, b: Work): boolean {
  return a.text === b.text && a.input === b.input;
}

function storedDraft(): Work | undefined {
  const text = recall("localStorage", "script");
  return text === null ? undefined : { text, input: recall("localStorage", "input") ?? "" };
}

function original(): Opened {
  const work = storedDraft() ?? { text: EXAMPLES.get(WELCOME) ?? "", input: "" };
  const draft: Opened = { origin: "draft", name: NAME, title: "", ...work };
  const [, kind, encoded = ""] = /^#(code|test|example|copy)=(.*)$/.exec(location.hash) ?? [];
  if (!kind) return draft;
  let value: string;
  try {
    value = decodeURIComponent(encoded);
  } catch {
    return { ...draft, problem: "The link is damaged. Perhaps it was cut short when it was copied." };
  }
  if (kind === "copy") {
    const copy = copies.read(value);
    return copy ? { origin: "copy", ...copy } : { ...draft, problem: "This browser does not have that saved copy." };
  }
  if (kind === "example") {
    const [text, input = ""] = [value, value.replace(/\.gdn$/, ".stdin")].map((path) => EXAMPLES.get(path));
    if (text === undefined) return { ...draft, problem: `There is no example called ${value}.` };
    return { origin: "example", name: value, title: `Changes to “${titleOf(value)}”`, text, input };
  }
  const action = kind === "test" ? "test" : "run";
  if (value === draft.text) return { ...draft, action };
  return { origin: "link", name: NAME, title: "Changes to a shared script", text: value, input: "", action };
}

function write(opened: Opened): Opened {
  if (opened.origin === "draft") {
    if (location.hash) history.replaceState(null, "", location.pathname + location.search);
    store("localStorage", "script", opened.text);
    store("localStorage", "input", opened.input);
    return opened;
  }
  const id = copies.write(opened);
  if (id !== opened.id) store("sessionStorage", location.hash, JSON.stringify({ id }));
  return { ...opened, id };
}
