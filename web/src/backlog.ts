// Output that is waiting to be passed on. It stays small however fast a script prints, by dropping the oldest.

import { MOST_BLOCKS, OUTPUT_LIMIT, type RunEvent } from "./protocol";

export class Backlog {
  private events: RunEvent[] = [];
  /** What has been added since the last trim, where 1 is as much as the page keeps. */
  private load = 0;

  get isEmpty(): boolean {
    return this.events.length === 0;
  }

  add(event: RunEvent): void {
    const last = this.events.at(-1);
    if (event.kind === "test" && last?.kind === "testStarted") this.events.pop();
    const continues = isText(event) && last?.kind === event.kind;
    if (continues) last.text += event.text;
    else this.events.push(event);
    this.load += continues ? event.text.length / OUTPUT_LIMIT : weight(event);
    if (this.load > 4) this.trim();
  }

  take(): RunEvent[] {
    if (this.load > 1) this.trim();
    this.load = 0;
    return this.events.splice(0);
  }

  /** Keeps the newest output, every test's result, and the last version of every file. */
  private trim(): void {
    const [kept, paths]: [RunEvent[], Set<string>] = [[], new Set()];
    let [room, dropped] = [2, false];
    for (const event of this.events.reverse()) {
      if (event.kind === "file") {
        if (!paths.has(event.path)) kept.push(event);
        paths.add(event.path);
      } else if (room > 0 || event.kind === "test") {
        dropped ||= isText(event) && event.text.length > OUTPUT_LIMIT;
        if (isText(event)) event.text = event.text.slice(-OUTPUT_LIMIT);
        room -= weight(event);
        kept.push(event);
      } else dropped = true;
    }
    if (dropped) kept.push({ kind: "dropped" });
    [this.events, this.load] = [kept.reverse(), 0];
  }
}

function isText(event: RunEvent): event is Extract<RunEvent, { kind: "stdout" | "stderr" }> {
  return event.kind === "stdout" || event.kind === "stderr";
}

/** The share of the page's room that an event takes. */
export function weight(event: RunEvent): number {
  return Math.max(1 / MOST_BLOCKS, isText(event) ? event.text.length / OUTPUT_LIMIT : 0);
}
