// A worker that holds one instance of the interpreter.

import init, { Playground } from "../../generated/gardner.js";
import type { Methods, Reply, Request, RunEvent } from "../protocol";
import { Outbox } from "./outbox";

const reply = (message: Reply): void => postMessage(message);
const outbox = new Outbox((events) => reply({ events }));
let panic = "";
let memory: WebAssembly.Memory | undefined;
let methods: Promise<Methods> | undefined;

// The module calls these.
Object.assign(globalThis, {
  gardnerEvent(json: string, bytes: Uint8Array<ArrayBuffer>): void {
    const event: RunEvent = JSON.parse(json);
    outbox.add(event.kind === "file" ? { ...event, bytes: bytes.slice() } : event);
  },
  gardnerNow(): number {
    const now = performance.now();
    outbox.tick(now);
    return now;
  },
  gardnerPanic(message: string): void {
    panic = message;
  },
});

async function start(module: WebAssembly.Module): Promise<Methods> {
  ({ memory } = await init({ module_or_path: module }));
  const it = new Playground();
  return {
    run: ({ name, text }, { input, pictures, columns }) => it.run(name, text, input, pictures, columns),
    test: ({ name, text }, { input, columns }) => it.test(name, text, input, columns),
    enter: (entry, { input, pictures, columns }) => it.enter(entry, input, pictures, columns),
    frame: (animation, number) => JSON.parse(it.frame(animation, number)),
    cells: (animation, { x, y, scale, columns, rows }) => it.cells(animation, x, y, scale, columns, rows),
    setFile: (path, bytes) => it.set_file(path, bytes),
    highlight: ({ name, text }) => JSON.parse(it.highlight(name, text)),
    problems: ({ name, text }) => JSON.parse(it.problems(name, text)),
    hover: ({ name, text }, cursor) => JSON.parse(it.hover(name, text, cursor)),
    complete: ({ name, text }, cursor) => JSON.parse(it.complete(name, text, cursor)),
    format: ({ name, text }) => JSON.parse(it.format(name, text)),
    reference: () => JSON.parse(Playground.reference()),
  };
}

/** Why the module trapped. Rust aborts without a panic only when an allocation fails. */
function causeOf(error: unknown): string {
  const text = panic || String(error);
  if (/call stack|recursion|memory access out of bounds/i.test(text)) return "The script ran out of stack space.";
  if (/unreachable|capacity overflow|alloc|invalid string length/i.test(text)) return "The script ran out of memory.";
  return `The interpreter failed, which is a bug in gardner: ${text}.`;
}

addEventListener("message", async ({ data: request }: MessageEvent<Request>) => {
  if (request instanceof WebAssembly.Module) {
    methods = start(request);
    return;
  }
  let answer: Reply;
  try {
    const method = (await methods)?.[request.method] as (...parameters: unknown[]) => unknown;
    answer = { result: method(...request.parameters), memory: memory?.buffer.byteLength ?? 0 };
  } catch (error) {
    // An `Err` from Rust arrives as a string.
    answer = typeof error === "string" ? { error } : { crash: causeOf(error) };
  }
  outbox.flush();
  reply(answer);
});
