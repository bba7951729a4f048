// Plays an animation. The worker that ran the script draws each frame when it is asked.

import { element, iconButton, setIcon } from "../dom";
import type { Animation } from "../protocol";
import { type Client, Ended } from "../worker/client";
import { PatternView } from "./pattern-view";
import { enlargeable, svgUrl } from "./picture";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 16, 64];
/** At high speeds, frames are skipped so that each one shown lasts at least this many milliseconds. */
const SHORTEST_FRAME = 20;

export function player(animation: Animation, client: Client, onResize: () => void): HTMLElement {
  return new Player(animation, client, onResize).root;
}

/** What a terminal prints in place of a player. */
export function stills({ id }: Animation, client: Client): Promise<string> {
  return client.call("stills", id).catch(whyNot);
}

function whyNot(error: Error): string {
  return error instanceof Ended ? `${error.message} Run the script again to see this.` : error.message;
}

class Player {
  readonly root = element("div", { className: "player", role: "group", ariaLabel: "Animation" });
  private readonly stage = element("div", { className: "stage" });
  private readonly image = element("img", { className: "picture", alt: "The current frame" });
  private readonly caption = element("span", { className: "caption" });
  private readonly toggle = iconButton("play", "Play", () => this.setPlaying(!this.playing));
  private readonly slider = element("input", { type: "range", ariaLabel: "Frame", min: "0", value: "0" });
  private readonly speed = element("select", { ariaLabel: "Speed" });
  private pattern: PatternView | undefined;
  private number = 0;
  private playing = false;
  private visible = true;
  private drawing = false;
  /** Whether the frame or the view has changed since drawing began. */
  private stale = false;
  /** Whether the next frame that is drawn starts the animation again. */
  private restarts = false;
  /** When the current frame was asked for. */
  private since = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly animation: Animation,
    private readonly client: Client,
    private readonly onResize: () => void,
  ) {
    this.speed.append(...SPEEDS.map((it) => element("option", { value: `${it}`, selected: it === 1 }, `${it}×`)));
    Object.assign(this.slider, { max: `${animation.last}`, hidden: animation.last === undefined });
    this.slider.oninput = () => this.stepTo(this.slider.valueAsNumber);
    this.speed.onchange = () => {
      this.cancelNext();
      void this.draw();
    };
    const controls = element(
      "div",
      { className: "controls" },
      iconButton("start", "Restart", () => this.restart()),
      iconButton("back", "Step back", () => this.stepTo(this.number - 1)),
      this.toggle,
      iconButton("forward", "Step forward", () => this.stepTo(this.number + 1)),
      this.slider,
      this.caption,
      this.speed,
    );
    this.root.append(this.stage, controls);
    new IntersectionObserver((entries) => {
      this.visible = entries.at(-1)?.isIntersecting ?? true;
      if (this.visible) void this.draw();
    }).observe(this.root);
    queueMicrotask(() => this.setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches));
  }

  private setPlaying(playing: boolean): void {
    this.playing = playing;
    setIcon(this.toggle, playing ? "pause" : "play", playing ? "Pause" : "Play");
    if (playing && this.number === this.animation.last) this.restart();
    else this.seek(this.number);
  }

  private restart(): void {
    this.restarts = true;
    this.seek(0);
  }

  private stepTo(number: number): void {
    this.setPlaying(false);
    this.seek(number);
  }

  private seek(number: number): void {
    this.number = Math.max(0, Math.min(number, this.animation.last ?? Number.MAX_SAFE_INTEGER));
    this.slider.valueAsNumber = this.number;
    this.since = performance.now();
    this.cancelNext();
    void this.draw();
  }

  /** Draws the current frame, with at most one request under way. */
  private async draw(): Promise<void> {
    this.stale = true;
    if (this.drawing) return;
    this.drawing = true;
    try {
      while (this.stale && this.root.isConnected) {
        this.stale = false;
        const number = this.number;
        await this.show(number);
        if (number === this.number) this.scheduleNext();
      }
    } catch (error) {
      return this.fail(error as Error);
    }
    this.drawing = false;
  }

  /** The next frame is due a fixed time after this one, however often this one is drawn. */
  private scheduleNext(): void {
    if (!this.playing || !this.visible) return;
    const pace = this.animation.pace / Number(this.speed.value);
    const stride = Math.ceil(SHORTEST_FRAME / pace);
    const wait = this.since + pace * stride - performance.now();
    if (this.number === this.animation.last) this.setPlaying(false);
    else this.timer ??= setTimeout(() => this.seek(this.number + stride), wait);
  }

  private cancelNext(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private async show(number: number): Promise<void> {
    const { id, last } = this.animation;
    const restarts = this.restarts;
    this.restarts = false;
    const frame = await this.client.call("frame", id, number);
    const isFirst = !this.stage.hasChildNodes();
    if (frame.kind === "scene") {
      this.image.src = svgUrl(frame.svg);
      if (isFirst) this.stage.append(enlargeable(this.image));
    } else {
      this.pattern ??= new PatternView(this.stage, () => void this.draw());
      if (restarts) this.pattern.reset();
      await this.pattern.draw(frame, (viewport) => this.client.call("cells", id, viewport));
    }
    this.caption.textContent = frame.kind === "scene" ? `${number} of ${last}` : frame.caption;
    if (isFirst) this.onResize();
  }

  private fail(error: Error): void {
    this.root.lastElementChild?.replaceChildren(element("span", { className: "caption" }, whyNot(error)));
  }
}
