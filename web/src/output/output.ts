// The output pane.

import { button, element, prose } from "../dom";
import { download, sizeOf } from "../files";
import { MOST_BLOCKS, OUTPUT_LIMIT, type RunEvent, type Span } from "../protocol";
import type { Client } from "../worker/client";
import { diagnostic } from "./diagnostic";
import { player } from "./player";
import { svgUrl } from "./svg";

/** Text is split into blocks of about this length, so that a new line does not lay out all earlier ones again. */
const BLOCK_LENGTH = 4000;

type Event<K> = Extract<RunEvent, { kind: K }>;

export class Output {
  private characters = 0;
  /** Whether to keep the end in view, as a terminal does until the reader scrolls up. */
  private follows = true;
  private lastTop = 0;
  private scrollRequested = false;
  private readonly dropped = element("p", { className: "note" }, "Earlier output was dropped.");
  private readonly saved = new Map<string, HTMLElement>();

  constructor(
    private readonly root: HTMLElement,
    private readonly goTo: (span: Span) => void,
  ) {
    root.onscroll = () => {
      if (root.scrollTop === this.lastTop) return;
      const atEnd = root.scrollHeight - root.scrollTop - root.clientHeight < 8;
      if (atEnd || root.scrollTop < this.lastTop) this.follows = atEnd;
      this.lastTop = root.scrollTop;
    };
    // An image has no height until it has loaded.
    root.addEventListener("load", () => this.scroll(), { capture: true });
  }

  get isEmpty(): boolean {
    return this.root.childElementCount === 0;
  }

  /** Roughly how many characters fit on a line. */
  get columns(): number {
    return Math.floor((this.root.clientWidth - 64) / 8.2);
  }

  clear(): void {
    this.root.replaceChildren();
    this.saved.clear();
    [this.characters, this.lastTop, this.follows] = [0, 0, true];
  }

  /** Keeps the start of this run's output in view, until the reader scrolls to the end. */
  stayAtTop(): void {
    this.follows = false;
  }

  note(text: string, className = ""): void {
    this.append(Object.assign(prose(text), { className: `note ${className}` }));
  }

  summary(text: string, passed: boolean): void {
    this.append(element("p", { className: `summary ${passed ? "passed" : "failed"}` }, text));
  }

  echo(entry: string): void {
    this.follows = true;
    this.append(element("pre", { className: "entry" }, entry));
  }

  add(event: Exclude<RunEvent, { kind: "progress" }>, client: Client): void {
    switch (event.kind) {
      case "stdout":
      case "stderr":
        this.write(event.kind, event.text);
        break;
      case "dropped":
        this.root.prepend(this.dropped);
        break;
      case "diagnostic":
        this.append(diagnostic(event, this.goTo));
        break;
      case "picture":
        this.append(element("img", { className: "picture", src: svgUrl(event.svg), alt: event.text }));
        break;
      case "animation":
        this.append(player(event, client, () => this.scroll()));
        break;
      case "file":
        this.append(this.file(event));
        break;
      case "test":
        this.test(event);
    }
  }

  private write(className: string, text: string): void {
    if (!text) return;
    const last = this.root.lastElementChild;
    const written = last?.className === className ? last.textContent : undefined;
    if (last && written !== undefined && (written.length < BLOCK_LENGTH || !written.endsWith("\n"))) {
      last.textContent = (written + text).slice(-OUTPUT_LIMIT);
      this.characters += last.textContent.length - written.length;
      if (written.length + text.length > OUTPUT_LIMIT) this.root.prepend(this.dropped);
      this.trim();
    } else this.append(element("pre", { className }, text));
  }

  private file({ path, bytes }: Event<"file">): HTMLElement {
    const size = element("span", { className: "size" }, sizeOf(bytes));
    const offer = button("", `Download ${path}`, () => download(path, bytes));
    const block = element("div", { className: "saved" }, element("p", {}, offer, size));
    if (/\.(png|gif|svg)$/i.test(path)) {
      const src = /\.svg$/i.test(path)
        ? svgUrl(new TextDecoder().decode(bytes))
        : URL.createObjectURL(new Blob([bytes]));
      const release = () => URL.revokeObjectURL(src);
      block.prepend(element("img", { src, alt: path, onload: release, onerror: release }));
    }
    this.saved.get(path)?.remove();
    this.saved.set(path, block);
    return block;
  }

  private test({ name, failure, output, report }: Event<"test">): void {
    const drawn = report ? [diagnostic(report, this.goTo)] : [];
    const why = failure?.replace(/^it/, name === null ? "The script" : "The test").concat(".");
    if (name === null) {
      this.write("stdout", output);
      for (const block of drawn) this.append(block);
      if (why) this.note(why, "problem");
      return;
    }
    const verdict = element("span", { className: why ? "failed" : "passed" }, why ? "✗ failed" : "✓ passed");
    const details = [
      ...(output ? [element("pre", {}, output.slice(-BLOCK_LENGTH))] : []),
      ...drawn,
      ...(why ? [element("p", { className: "note" }, why)] : []),
    ];
    this.append(
      details.length === 0
        ? element("p", { className: "test" }, verdict, name)
        : element("details", { className: "test", open: !!why }, element("summary", {}, verdict, name), ...details),
    );
  }

  private append(block: HTMLElement): void {
    this.root.append(block);
    this.characters += textLength(block);
    this.trim();
  }

  private trim(): void {
    const blocks = this.root.children;
    while (blocks.length > MOST_BLOCKS || (this.characters > OUTPUT_LIMIT && blocks.length > 2)) {
      if (this.root.firstChild !== this.dropped) this.root.prepend(this.dropped);
      const oldest = this.dropped.nextElementSibling;
      this.characters -= oldest ? textLength(oldest) : 0;
      oldest?.remove();
    }
    this.scroll();
  }

  private scroll(): void {
    if (this.scrollRequested) return;
    this.scrollRequested = true;
    requestAnimationFrame(() => {
      this.scrollRequested = false;
      if (this.follows) this.root.scrollTop = this.root.scrollHeight;
    });
  }
}

function textLength(block: Element): number {
  return block.tagName === "PRE" ? block.textContent.length : 0;
}
