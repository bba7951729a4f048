// Plays an animation. The worker that ran the script draws each frame when it is asked.

import { element, iconButton, setIcon } from "../dom";
import type { Animation } from "../protocol";
import { type Client, Ended } from "../worker/client";
import { PatternView } from "./pattern-view";
import { svgUrl } from "./svg";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 16, 64];
/** At high speeds, frames are skipped so that each one shown lasts at least this many milliseconds. */
const SHORTEST_FRAME = 20;

export function player(animation: Animation, client: Client, onResize: () => void): HTMLElement {
  return new Player(animation, client, onResize).root;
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
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly animation: Animation,
    private readonly client: Client,
    private readonly onResize: () => void,
  ) {
    this.speed.append(...SPEEDS.map((it) => element("option", { value: `${it}`, selected: it === 1 }, `${it}×`)));
    Object.assign(this.slider, { max: `${animation.last}`, hidden: animation.last === null });
    this.slider.oninput = () => this.stepTo(this.slider.valueAsNumber);
    const controls = element(
      "div",
      { className: "controls" },
      iconButton("start", "Restart", () => this.seek(0)),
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
    this.seek(playing && this.number === this.animation.last ? 0 : this.number);
  }

  private stepTo(number: number): void {
    this.setPlaying(false);
    this.seek(number);
  }

  private seek(number: number): void {
    this.number = Math.max(0, Math.min(number, this.animation.last ?? Number.MAX_SAFE_INTEGER));
    this.slider.valueAsNumber = this.number;
    void this.draw();
  }

  /** Draws the current frame, with at most one request under way, and then schedules the next. */
  private async draw(): Promise<void> {
    clearTimeout(this.timer);
    this.stale = true;
    if (this.drawing) return;
    this.drawing = true;
    const start = performance.now();
    try {
      while (this.stale && this.root.isConnected) {
        this.stale = false;
        await this.show(this.number);
      }
    } catch (error) {
      return this.fail(error as Error);
    }
    this.drawing = false;
    if (!this.playing || !this.visible || !this.root.isConnected) return;
    if (this.number === this.animation.last) return this.setPlaying(false);
    const pace = this.animation.pace / Number(this.speed.value);
    const stride = Math.ceil(SHORTEST_FRAME / pace);
    this.timer = setTimeout(() => this.seek(this.number + stride), pace * stride - (performance.now() - start));
  }

  private async show(number: number): Promise<void> {
    const { id, last } = this.animation;
    const frame = await this.client.call("frame", id, number);
    const isFirst = !this.stage.hasChildNodes();
    if (frame.kind === "scene") {
      this.image.src = svgUrl(frame.svg);
      if (isFirst) this.stage.append(this.image);
    } else {
      this.pattern ??= new PatternView(this.stage, () => void this.draw());
      await this.pattern.draw(frame, (viewport) => this.client.call("cells", id, viewport));
    }
    this.caption.textContent = frame.kind === "scene" ? `${number} of ${last}` : frame.caption;
    if (isFirst) this.onResize();
  }

  private fail(error: Error): void {
    const why = error instanceof Ended ? `${error.message} Run the script again to play this.` : error.message;
    this.root.lastElementChild?.replaceChildren(element("span", { className: "caption" }, why));
  }
}
