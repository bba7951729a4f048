// The worker that answers the editor's questions. It never runs a script, so it stays free while one is running.

import type { Methods } from "../protocol";
import { Client } from "../worker/client";

/** The worker is replaced if it has not answered for this many milliseconds, or has grown past this many bytes. */
const TIME_LIMIT = 20_000;
const LARGE_MEMORY = 400e6;

export class Services {
  private client: Client | undefined;

  constructor(private readonly files: Iterable<[string, Uint8Array]>) {}

  /** Gives `undefined` if the worker failed. The editor then does without, and the next question gets a new worker. */
  ask<M extends keyof Methods>(
    method: M,
    ...parameters: Parameters<Methods[M]>
  ): Promise<ReturnType<Methods[M]> | undefined> {
    if (this.client && (this.client.delay > TIME_LIMIT || this.client.memory > LARGE_MEMORY))
      this.client.end("Replaced.");
    if (!this.client || this.client.ended) this.client = new Client(this.files);
    return this.client.call(method, ...parameters).catch(() => undefined);
  }

  setFile(path: string, bytes: Uint8Array | undefined): void {
    this.client?.setFile(path, bytes);
  }
}
