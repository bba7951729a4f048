// What the page and its workers say to each other. The Rust side is src/playground. Offsets count UTF-16 units.

export interface Span {
  from: number;
  to: number;
}

export interface Script {
  name: string;
  text: string;
}

export interface Options {
  /** Standard input. */
  input: string;
  /** Whether values may be shown as images. */
  pictures: boolean;
  /** The width that diagnostics are wrapped to. */
  columns: number;
}

/** A diagnostic from a run. */
export interface Report {
  /** As a terminal shows it, with colour codes. */
  drawn: string;
  /** The labels that point into the script. */
  places: (Span & { line: number; label: string })[];
}

export interface Picture {
  svg: string;
  /** What it shows, in words. */
  text: string;
}

export interface Animation {
  id: number;
  /** The number of the last frame, or null if there is none. */
  last: number | null;
  /** Milliseconds per frame at normal speed. */
  pace: number;
}

export interface TestResult {
  /** Null for the top level of the script. */
  name: string | null;
  /** Why it did not pass. */
  failure: string | null;
  output: string;
  /** The error that it ended in, expected or not. */
  report: Report | null;
}

export type RunEvent =
  | { kind: "stdout" | "stderr"; text: string }
  | { kind: "dropped" }
  | { kind: "progress"; task: string; fraction: number | null }
  | { kind: "file"; path: string; bytes: Uint8Array<ArrayBuffer> }
  | ({ kind: "test" } & TestResult)
  | ({ kind: "diagnostic" } & Report)
  | ({ kind: "picture" } & Picture)
  | ({ kind: "animation" } & Animation);

/** Coordinates are decimal strings, since they can have any size. */
export type Bounds = [x: string, y: string, width: string, height: string];

export interface PatternFrame {
  kind: "pattern";
  caption: string;
  /** Null if the pattern is empty. */
  bounds: Bounds | null;
  /** The arguments of `animate` with these names. */
  view: Bounds | null;
  follow: boolean;
  /** The background, if the rule has colours of its own. */
  ground: string | null;
  /** The colour of each state. */
  colours: string[];
}

export type Frame = { kind: "scene"; svg: string } | PatternFrame;

/** A part of a pattern, in squares of 2^scale cells. */
export interface Viewport {
  x: string;
  y: string;
  scale: number;
  columns: number;
  rows: number;
}

export type Highlight = [from: number, to: number, kind: string];

export interface Problem extends Span {
  severity: "error" | "warning";
  code: string;
  message: string;
}

/** A paragraph of help. Prose may have `code` and **bold** in it. */
export interface Paragraph {
  kind: "prose" | "code" | "picture";
  text: string;
}

export interface Completions {
  from: number;
  /** Whether the list depends on what has been typed of the word. */
  partial: boolean;
  items: { label: string; kind: string; detail: string; help: Paragraph[] }[];
}

export interface Builtin {
  topic: string;
  name: string;
  usage: string;
  paragraphs: string[];
  example: string;
  output: string;
}

/** What a worker can be asked to do. The first three give an exit status. */
export interface Methods {
  run(script: Script, options: Options): number;
  test(script: Script, options: Options): number;
  enter(entry: string, options: Options): number;
  frame(animation: number, number: number): Frame;
  /** A byte for each square of the last frame: its state at scale 0, and otherwise its density. */
  cells(animation: number, viewport: Viewport): Uint8Array;
  setFile(path: string, bytes: Uint8Array | undefined): void;
  highlight(script: Script): Highlight[];
  problems(script: Script): Problem[];
  hover(script: Script, cursor: number): (Span & { help: Paragraph[] }) | null;
  complete(script: Script, cursor: number): Completions | null;
  /** The edits, or null after a syntax error. */
  format(script: Script): (Span & { insert: string })[] | null;
  reference(): Builtin[];
}

export type Request = WebAssembly.Module | { method: keyof Methods; parameters: unknown[] };

/** Each request gets one `result`, `error` or `crash`, in order. After a crash the worker is of no more use. */
export type Reply =
  { events: RunEvent[] } | { result: unknown; memory: number } | { error: string } | { crash: string };

/** The most characters of output that are kept, and the most texts, pictures and other items. */
export const OUTPUT_LIMIT = 200_000;
export const MOST_BLOCKS = 1000;
