// What the page and its workers say to each other. Most of the types are generated from wasm/src/protocol.rs.

import type { Event, Playground } from "../generated/gardner.js";

export type * from "../generated/gardner.js";

export type Bytes = Uint8Array<ArrayBuffer>;

export type RunEvent = Event | { kind: "dropped" } | { kind: "file"; path: string; bytes: Bytes };

/** What a worker can be asked to do. */
export type Methods = Omit<Playground, "free" | symbol>;

export type Request = WebAssembly.Module | { method: keyof Methods; parameters: unknown[] };

/** Each request gets one `result`, `error` or `crash`, in order. After a crash the worker is of no more use. */
export type Reply =
  { events: RunEvent[] } | { result: unknown; memory: number } | { error: string } | { crash: string };

/** The most characters of output that are kept, and the most texts, pictures and other items. */
export const OUTPUT_LIMIT = 200_000;
export const MOST_BLOCKS = 1000;
