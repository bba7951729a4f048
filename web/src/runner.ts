// Runs scripts, tests and prompt entries in a worker, and stops them by ending it.

import { Backlog } from "./backlog";
import { counted } from "./dom";
import type { Output } from "./output/output";
import type { Bytes, Options, Outcome, Script } from "./protocol";
import { Client, Ended } from "./worker/client";

/** After this many milliseconds, Stop is offered for an animation's frame too. */
export const SLOW_FRAME = 500;
/** A worker that has grown past this many bytes is not used for another run, which would have too little room. */
const LARGE_MEMORY = 400e6;
/** The most milliseconds that output is held back. */
const LONGEST_REST = 5000;

/** What surrounds a runner. */
interface Surroundings {
  files: Iterable<[string, Uint8Array]>;
  input(): string;
  /** A script has written a file. */
  saved?(path: string, bytes: Bytes): void;
  /** This code has run since the variables were last cleared. */
  ran?(code: string): void;
  status(text: string, detail: string): void;
}

export class Runner {
  private client: Client | undefined;
  /** The jobs that have been started and have not finished. */
  private readonly jobs = new Set<object>();
  private readonly backlog = new Backlog();
  /** Whether output is being held back, to leave the browser time for the keyboard and the mouse. */
  private resting = false;
  private tests = { passed: 0, failed: 0 };

  constructor(
    private readonly output: Output,
    private readonly page: Surroundings,
  ) {}

  get isBusy(): boolean {
    return this.jobs.size > 0 || (this.client?.delay ?? 0) > SLOW_FRAME;
  }

  /** Runs a script. If that skips any tests, `offerTests` is called. */
  run(script: Script, offerTests?: () => void): Promise<void> {
    this.reset();
    return this.perform("Running…", async (client) => {
      const succeeded = this.conclude(await client.call("run", script, this.options()));
      if (succeeded && offerTests && (await client.call("hasTests", script))) {
        offerTests();
        return "Tests not run";
      }
      if (this.output.isEmpty) this.output.note("The script printed nothing.");
      return succeeded ? "Finished" : "Error";
    });
  }

  test(script: Script): Promise<void> {
    this.reset();
    return this.perform("Testing…", async (client) => {
      const succeeded = this.conclude(await client.call("test", script, this.options()));
      const { passed, failed } = this.tests;
      if (passed + failed > 0) this.output.summary(`${counted(passed, "test")} passed, ${failed} failed`, succeeded);
      else if (succeeded)
        this.output.note('The script has no tests. Write one as `test "name" { assert 1 + 1 == 2 }`.');
      return !succeeded ? "Failed" : passed > 0 ? "Passed" : "No tests";
    });
  }

  /** Runs an entry with the variables of the last run. */
  enter(entry: string): Promise<void> {
    this.show();
    this.output.echo(entry);
    return this.perform("Running…", async (client) =>
      this.conclude(await client.call("enter", entry, this.options())) ? "Finished" : "Error",
    );
  }

  stop(): void {
    if (this.isBusy) this.client?.end("Stopped.");
  }

  setFile(path: string, bytes: Uint8Array | undefined): void {
    this.client?.setFile(path, bytes);
  }

  /** Makes way for a new run. An idle worker is kept, since it holds the solver's tables. */
  private reset(): void {
    if (this.isBusy || (this.client?.memory ?? 0) > LARGE_MEMORY) this.client?.end("Stopped.");
    this.jobs.clear();
    for (const event of this.backlog.take()) if (event.kind === "file") this.page.saved?.(event.path, event.bytes);
    this.output.clear();
    this.tests = { passed: 0, failed: 0 };
  }

  private options(): Options {
    return { input: this.page.input(), columns: this.output.columns };
  }

  /** Shows the last of the output, and says whether the run succeeded. */
  private conclude({ status, code }: Outcome): boolean {
    this.show();
    this.page.ran?.(code);
    return status === 0;
  }

  private async perform(doing: string, work: (client: Client) => Promise<string>): Promise<void> {
    if (!this.client || this.client.ended) this.client = new Client(this.page.files);
    const client = this.client;
    let start = performance.now();
    void client.started.then(() => {
      start = performance.now();
    });
    client.onEvents = (events) => {
      for (const event of events) this.backlog.add(event);
      void this.pace();
    };
    const job = work(client);
    this.jobs.add(job);
    this.setStatus(doing);
    const result = await job.catch((error: Error) => error);
    // A later run has taken this one's place.
    if (!this.jobs.delete(job)) return;
    this.show();
    if (typeof result === "string") return this.setStatus(result, ` after ${duration(performance.now() - start)}`);
    const stopped = result instanceof Ended && result.message === "Stopped.";
    this.page.ran?.("");
    this.output.interrupt();
    this.output.note(`${result.message} The variables have been cleared.`, stopped ? "" : "problem");
    this.setStatus(stopped ? "Stopped" : "Error");
  }

  /** Shows the backlog, and then rests for twice as long as that took to draw, so that Stop can always be clicked. */
  private async pace(): Promise<void> {
    while (!this.resting && !this.backlog.isEmpty) {
      const start = performance.now();
      this.resting = true;
      this.show();
      if (!document.hidden) await new Promise(requestAnimationFrame);
      await sleep(0);
      await sleep(Math.min(LONGEST_REST, 2 * (performance.now() - start)));
      this.resting = false;
    }
  }

  private show(): void {
    const client = this.client;
    if (!client) return;
    for (const event of this.backlog.take()) {
      if (event.kind === "file") this.page.saved?.(event.path, event.bytes);
      if (event.kind === "test" && event.name !== undefined) this.tests[event.failure ? "failed" : "passed"]++;
      if (event.kind !== "progress") this.output.add(event, client);
      else
        this.setStatus(`${event.task}${event.fraction === undefined ? "…" : ` ${Math.floor(100 * event.fraction)}%`}`);
    }
  }

  private setStatus(text: string, detail = ""): void {
    this.output.isBusy = this.jobs.size > 0;
    this.page.status(text, detail);
  }
}

function sleep(milliseconds: number): Promise<void> {
  return new Promise((wake) => setTimeout(wake, milliseconds));
}

function duration(milliseconds: number): string {
  return milliseconds < 1000 ? `${Math.ceil(milliseconds)} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}
