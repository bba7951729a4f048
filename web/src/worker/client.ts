// The page's side of a worker.

import type { Methods, Reply, RunEvent } from "../protocol";

/** Compiled once, so that a new worker starts at once. The type is set here because static hosts may get it wrong. */
const compiled: Promise<WebAssembly.Module> = fetch("gardner.wasm").then((response) => {
  if (!response.ok) throw new Error(`gardner.wasm gave status ${response.status}`);
  return WebAssembly.compileStreaming(new Response(response.body, { headers: { "Content-Type": "application/wasm" } }));
});

/** The reason that a worker has ended. Every call that it has not answered fails with this. */
export class Ended extends Error {}

export class Client {
  ended: Ended | undefined;
  /** The size of its WebAssembly memory, which never shrinks. */
  memory = 0;
  onEvents: (events: RunEvent[]) => void = () => {};
  private readonly worker = new Worker("worker.js", { type: "module" });
  private readonly pending: { resolve(result: unknown): void; reject(error: Error): void; since: number }[] = [];
  /** Settles when the module has been downloaded and compiled. */
  readonly started: Promise<void>;

  constructor(files: Iterable<[string, Uint8Array]>) {
    const failToLoad = (why: string) =>
      this.end(`The interpreter could not be loaded: ${why}. Try reloading the page.`);
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => this.receive(data);
    this.worker.onerror = () => failToLoad("its worker did not start");
    this.started = compiled.then(
      (module) => this.worker.postMessage(module),
      (error: Error) => failToLoad(error.message),
    );
    for (const [path, bytes] of files) this.setFile(path, bytes);
  }

  /** How many milliseconds the oldest unanswered call has waited. */
  get delay(): number {
    return this.pending[0] ? performance.now() - this.pending[0].since : 0;
  }

  async call<M extends keyof Methods>(
    method: M,
    ...parameters: Parameters<Methods[M]>
  ): Promise<ReturnType<Methods[M]>> {
    await this.started;
    if (this.ended) throw this.ended;
    this.worker.postMessage({ method, parameters });
    const result = new Promise((resolve, reject) => this.pending.push({ resolve, reject, since: performance.now() }));
    return result as Promise<ReturnType<Methods[M]>>;
  }

  setFile(path: string, bytes: Uint8Array | undefined): void {
    // If this worker has ended, the next one gets the file when it starts.
    this.call("setFile", path, bytes).catch(() => {});
  }

  /** Ends the worker, whatever it is doing. */
  end(reason: string): void {
    this.ended ??= new Ended(reason);
    this.worker.onmessage = null;
    this.worker.terminate();
    for (const call of this.pending.splice(0)) call.reject(this.ended);
  }

  private receive(reply: Reply): void {
    if ("events" in reply) this.onEvents(reply.events);
    else if ("crash" in reply) this.end(reply.crash);
    else if ("error" in reply) this.pending.shift()?.reject(new Error(reply.error));
    else {
      this.memory = reply.memory;
      this.pending.shift()?.resolve(reply.result);
    }
  }
}
