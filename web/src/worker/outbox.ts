// Sends a script's output to the page.
//
// A script blocks its worker's timers, so what is held back stays unseen during a long operation, and is lost on Stop.
// Each event is therefore sent at once, unless the script has printed so much that the page would fall behind.

import { Backlog, weight } from "../backlog";
import type { RunEvent } from "../protocol";

/** The weight that a run can send at once: 250,000 lines, or 50 MB. */
const ALLOWANCE = 250;
/** After that, batches are sent at this interval in milliseconds, and each one earns a little allowance. */
const INTERVAL = 100;
const EARNED = 0.1;

export class Outbox {
  private readonly backlog = new Backlog();
  private allowance = ALLOWANCE;
  private lastBatch = 0;

  constructor(private readonly send: (events: RunEvent[]) => void) {}

  add(event: RunEvent): void {
    const cost = weight(event) + (event.kind === "file" ? event.bytes.length / 1e6 : 0);
    this.backlog.add(event);
    if (this.allowance > 0) this.flush();
    this.allowance = Math.max(0, this.allowance - cost);
    this.tick(performance.now());
  }

  /** Sends a batch if one is due. The interpreter's clock calls this. */
  tick(now: number): void {
    if (now - this.lastBatch < INTERVAL) return;
    this.flush();
    [this.allowance, this.lastBatch] = [Math.min(ALLOWANCE, this.allowance + EARNED), now];
  }

  endRun(): void {
    this.flush();
    this.allowance = ALLOWANCE;
  }

  private flush(): void {
    if (!this.backlog.isEmpty) this.send(this.backlog.take());
  }
}
