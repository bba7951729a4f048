// The output pane.

import { button, element, prose } from "../dom";
import { download, sizeOf } from "../files";
import { MOST_BLOCKS, OUTPUT_LIMIT, type Picture, type RunEvent, type Span, type TestResult } from "../protocol";
import type { Client } from "../worker/client";
import { diagnostic } from "./diagnostic";
import { enlargeable, svgUrl } from "./picture";
import { player, stills } from "./player";
import { plainRow, reason, resultRow } from "./test";
import { BLOCK_LENGTH, split, textBlock } from "./text";

/** Later failures show their details on a click. */
const OPEN_FAILURES = 20;

type Event<K> = Extract<RunEvent, { kind: K }>;

export class Output {
  /** The blocks that may be dropped, oldest first, with the length of their text. A failed test is never dropped. */
  private readonly blocks = new Map<Element, number>();
  private characters = 0;
  private failures = 0;
  /** The test that is under way. */
  private running: { name: string; row: HTMLElement } | undefined;
  private showsPictures = true;
  /** How to fill a block that is either a picture or text. */
  private readonly fillers = new WeakMap<Element, () => void>();
  /** Whether to keep the end in view, as a terminal does until the reader scrolls up. */
  private follows = true;
  private lastTop = 0;
  private scrollRequested = false;
  private readonly dropped = element("p", { className: "note" }, "Earlier output was dropped.");
  private readonly saved = new Map<string, HTMLElement>();

  constructor(
    private readonly root: HTMLElement,
    private readonly goTo?: (span: Span) => void,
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
    return Math.max(0, Math.floor((this.root.clientWidth - 64) / 8.2));
  }

  set isBusy(isBusy: boolean) {
    this.root.ariaBusy = String(isBusy);
  }

  /** Shows pictures, or the text that a terminal gets in their place. */
  showPictures(shown: boolean): void {
    this.showsPictures = shown;
    for (const block of this.blocks.keys()) this.fillers.get(block)?.();
    this.scroll();
  }

  clear(): void {
    this.root.replaceChildren();
    this.blocks.clear();
    this.saved.clear();
    [this.characters, this.failures, this.lastTop, this.follows, this.running] = [0, 0, 0, true, undefined];
  }

  /** Keeps the start of this run's output in view, until the reader scrolls to the end. */
  stayAtTop(): void {
    this.follows = false;
  }

  note(text: string, className = "", action?: HTMLElement): void {
    const note = Object.assign(prose(text), { className: `note ${className}` });
    if (action) note.append(" ", action);
    this.append(note);
  }

  summary(text: string, passed: boolean): void {
    this.append(element("p", { className: `summary ${passed ? "passed" : "failed"}` }, text));
  }

  echo(entry: string): void {
    this.follows = true;
    this.append(element("pre", { className: "entry" }, entry));
  }

  /** Marks the test that was under way when the run was cut short. */
  interrupt(): void {
    this.running?.row.replaceWith(plainRow("stopped", this.running.name));
    this.running = undefined;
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
        this.either(picture(event), async () => event.text);
        break;
      case "animation":
        this.either(
          player(event, client, () => this.scroll()),
          () => stills(event, client),
        );
        break;
      case "file":
        this.append(this.file(event));
        break;
      case "testStarted":
        this.running?.row.remove();
        this.running = { name: event.name, row: this.root.appendChild(plainRow("running", event.name)) };
        this.scroll();
        break;
      case "test":
        this.test(event);
    }
  }

  private write(className: string, text: string): void {
    if (!text) return;
    const last = this.root.lastElementChild;
    const written = last?.className === className ? last.textContent : "";
    const continues = last && written && (written.length < BLOCK_LENGTH || !written.endsWith("\n"));
    if (continues) this.remove(last);
    const all = continues ? written + text : text;
    if (all.length > OUTPUT_LIMIT) this.root.prepend(this.dropped);
    for (const block of split(all.slice(-OUTPUT_LIMIT))) this.append(textBlock(className, block), block.length);
  }

  /** Adds a picture, which gives way to its text while pictures are off. */
  private either(shown: HTMLElement, text: () => Promise<string>): void {
    const block = element("div");
    let written: Promise<string> | undefined;
    const fill = async () => {
      if (this.showsPictures) return block.replaceChildren(shown);
      written ??= text();
      const printed = textBlock("stdout", await written);
      if (!this.showsPictures) block.replaceChildren(printed);
      this.scroll();
    };
    this.fillers.set(block, fill);
    this.append(block);
    void fill();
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
      block.prepend(enlargeable(element("img", { src, alt: path, onload: release, onerror: release })));
    }
    const earlier = this.saved.get(path);
    if (earlier) this.remove(earlier);
    this.saved.set(path, block);
    return block;
  }

  private test(result: TestResult): void {
    this.running?.row.remove();
    this.running = undefined;
    if (result.name === undefined) {
      this.write("stdout", result.output);
      if (result.report) this.append(diagnostic(result.report, this.goTo));
      if (result.failure) this.note(reason(result), "problem");
    } else if (result.failure) {
      this.root.append(resultRow(result, this.failures++ < OPEN_FAILURES, this.goTo));
      this.scroll();
    } else this.append(resultRow(result, false, this.goTo));
  }

  private append(block: HTMLElement, length = 0): void {
    this.root.append(block);
    this.blocks.set(block, length);
    this.characters += length;
    this.trim();
    this.scroll();
  }

  private remove(block: Element): void {
    this.characters -= this.blocks.get(block) ?? 0;
    this.blocks.delete(block);
    block.remove();
  }

  /** Drops the oldest output. A long block loses only its start. */
  private trim(): void {
    for (const [oldest, length] of this.blocks) {
      const [excess, isCrowded] = [this.characters - OUTPUT_LIMIT, this.blocks.size > MOST_BLOCKS];
      if (excess <= 0 && !isCrowded) return;
      if (this.root.firstChild !== this.dropped) this.root.prepend(this.dropped);
      if (isCrowded || length < excess + 2 * BLOCK_LENGTH) this.remove(oldest);
      else {
        const rest = oldest.textContent.slice(excess + BLOCK_LENGTH);
        oldest.replaceChildren(...textBlock("", rest).childNodes);
        this.blocks.set(oldest, rest.length);
        this.characters -= length - rest.length;
      }
    }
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

function picture({ svg, text, hasOwnColours }: Picture): HTMLElement {
  const className = hasOwnColours ? "picture own-colours" : "picture";
  return enlargeable(element("img", { className, src: svgUrl(svg), alt: text }));
}
