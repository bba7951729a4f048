// A worker that holds one instance of the interpreter.

import init, { Playground } from "../../generated/gardner.js";
import type { Bytes, Methods, Reply, Request, RunEvent } from "../protocol";
import { Outbox } from "./outbox";

const reply = (message: Reply): void => postMessage(message);
const outbox = new Outbox((events) => reply({ events }));
let panic = "";
let memory: WebAssembly.Memory | undefined;
let methods: Promise<Methods> | undefined;

// wasm/src/worker.rs calls these.
const gardnerWorker = {
  event: (event: RunEvent) => outbox.add(event),
  saved: (path: string, bytes: Bytes) => outbox.add({ kind: "file", path, bytes: bytes.slice() }),
  now(): number {
    const now = performance.now();
    outbox.tick(now);
    return now;
  },
  panicked(message: string): void {
    panic = message;
  },
};
Object.assign(globalThis, { gardnerWorker });

async function start(module: WebAssembly.Module): Promise<Methods> {
  ({ memory } = await init({ module_or_path: module }));
  return new Playground();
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
    const playground = await methods;
    const method = playground?.[request.method] as (...parameters: unknown[]) => unknown;
    answer = { result: method.apply(playground, request.parameters), memory: memory?.buffer.byteLength ?? 0 };
  } catch (error) {
    // An `Err` from Rust arrives as a string.
    answer = typeof error === "string" ? { error } : { crash: causeOf(error) };
  }
  outbox.endRun();
  reply(answer);
});
