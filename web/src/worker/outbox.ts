// Sends a script's output to the page as it appears, but never so fast that the page stops responding.

import { Backlog, weight } from "../backlog";
import type { RunEvent } from "../protocol";

/** In each period of this many milliseconds, events up to this weight are sent at once, and the rest at its end. */
const INTERVAL = 100;
const BURST = 0.1;

export class Outbox {
  private readonly backlog = new Backlog();
  /** The weight of the events since `periodStart`. */
  private recent = 0;
  private periodStart = 0;

  constructor(private readonly send: (events: RunEvent[]) => void) {}

  add(event: RunEvent): void {
    this.backlog.add(event);
    this.recent += weight(event) + (event.kind === "file" ? event.bytes.length / 1e6 : 0);
    if (this.recent < BURST) this.flush();
    this.tick(performance.now());
  }

  /** Sends a batch if one is due. A script blocks its worker's timers, so the interpreter's clock calls this. */
  tick(now: number): void {
    if (now - this.periodStart < INTERVAL) return;
    this.flush();
    [this.recent, this.periodStart] = [0, now];
  }

  flush(): void {
    if (!this.backlog.isEmpty) this.send(this.backlog.take());
  }
}
