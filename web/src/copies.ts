// Saved copies: the visitor's changes to examples and shared scripts, and drafts that were replaced.
//
// Each has a key of its own in local storage, so that two tabs never write one list.

import { keys, recall, store } from "./storage";

/** What the visitor types. */
export interface Work {
  text: string;
  input: string;
}

export interface Copy extends Work {
  id: string;
  /** The script's path, which its imports are relative to. */
  name: string;
  title: string;
  /** When it was last changed, in milliseconds since 1970. */
  time: number;
}

const PREFIX = "copy.";

export function read(id: string): Copy | undefined {
  return JSON.parse(recall("localStorage", PREFIX + id) ?? "null") ?? undefined;
}

/** Writes a copy, which is new unless it has an id. Returns the id. */
export function write({ id = newId(), name, title, text, input }: Omit<Copy, "id" | "time"> & { id?: string }): string {
  store("localStorage", PREFIX + id, JSON.stringify({ id, name, title, text, input, time: Date.now() } satisfies Copy));
  return id;
}

export function remove(id: string): void {
  store("localStorage", PREFIX + id, null);
}

export function count(): number {
  return keys(PREFIX).length;
}

/** The newest first. */
export function all(): Copy[] {
  return keys(PREFIX)
    .flatMap((key) => read(key.slice(PREFIX.length)) ?? [])
    .sort((a, b) => b.time - a.time);
}

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}
