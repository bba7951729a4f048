// A canvas that shows part of a pattern, and can be panned and zoomed.

import { element, iconButton } from "../dom";
import type { Bounds, PatternFrame, Viewport } from "../protocol";
import { trackPointers } from "./pointers";

/** Positions count 64ths of a cell. They are big integers, because a pattern can be of any size. */
const FRACTION_BITS = 6n;
/** At zoom level `n` a cell is 2^n pixels wide. */
const CLOSEST = 5;
const CLOSEST_FIT = 4;
/** How far a key pans, in pixels. */
const KEYS: Record<string, [number, number]> = {
  ArrowLeft: [-48, 0],
  ArrowRight: [48, 0],
  ArrowUp: [0, -48],
  ArrowDown: [0, 48],
};

export class PatternView {
  private readonly canvas = element("canvas", {
    tabIndex: 0,
    role: "img",
    ariaLabel: "The pattern. The arrow keys pan, plus and minus zoom, and F fits it into view.",
  });
  private readonly ratio = element("span", { className: "ratio" });
  private centre = { x: 0n, y: 0n };
  private level = CLOSEST_FIT;
  private mode: "fit" | "follow" | "free" = "fit";

  constructor(
    stage: HTMLElement,
    private readonly redraw: () => void,
  ) {
    const tools = element(
      "div",
      { className: "zoom" },
      this.ratio,
      iconButton("further", "Zoom out", () => this.zoom(-1)),
      iconButton("closer", "Zoom in", () => this.zoom(1)),
      iconButton("fit", "Fit", () => this.fit()),
    );
    stage.append(this.canvas, tools);
    new ResizeObserver(redraw).observe(this.canvas);
    this.listen();
  }

  async draw(frame: PatternFrame, cellsIn: (viewport: Viewport) => Promise<Uint8Array>): Promise<void> {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (width === 0) return;
    if (this.mode !== "free") this.aim(frame, width, height);
    // A square is at least two pixels wide. Further out, it stands for 2^scale × 2^scale cells.
    const [pitch, scale] = [2 ** Math.max(this.level, 1), Math.max(1 - this.level, 0)];
    const axis = (centre: bigint, pixels: number) => {
      const edge = centre - this.distance(pixels / 2);
      const cell = (edge >> (FRACTION_BITS + BigInt(scale))) << BigInt(scale);
      const offset = Number(((cell << FRACTION_BITS) - edge) / this.distance(1));
      return { cell: String(cell), offset, count: Math.ceil((pixels - offset) / pitch) };
    };
    const [across, down] = [axis(this.centre.x, width), axis(this.centre.y, height)];
    const squares = await cellsIn({ x: across.cell, y: down.cell, scale, columns: across.count, rows: down.count });

    const density = Math.ceil(devicePixelRatio);
    Object.assign(this.canvas, { width: width * density, height: height * density });
    const pen = this.canvas.getContext("2d");
    if (!pen) return;
    pen.setTransform(density, 0, 0, density, across.offset * density, down.offset * density);
    const gap = pitch >= 8 ? 1 : 0;
    // A rule's own colours are the same in both themes.
    Object.assign(this.canvas.style, { background: frame.ground ?? "", filter: frame.ground ? "none" : "" });
    pen.fillStyle = "#9a8f7430";
    for (let column = 1; gap && column <= across.count; column++)
      pen.fillRect(column * pitch - 1, 0, 1, height + pitch);
    for (let row = 1; gap && row <= down.count; row++) pen.fillRect(0, row * pitch - 1, width + pitch, 1);
    squares.forEach((value, index) => {
      if (value === 0) return;
      pen.fillStyle = frame.colours[scale === 0 ? value : 1] ?? "";
      pen.globalAlpha = scale === 0 ? 1 : 0.55 + 0.45 * Math.sqrt(value / 255);
      pen.fillRect((index % across.count) * pitch, Math.floor(index / across.count) * pitch, pitch - gap, pitch - gap);
    });
    this.ratio.textContent = scale === 0 ? "" : scale <= 16 ? `1:${2 ** scale}` : `1:2^${scale}`;
  }

  /** Makes the next frame choose the view, as the first one does. */
  reset(): void {
    this.mode = "fit";
  }

  /** The distance that so many pixels stand for. */
  private distance(pixels: number): bigint {
    return BigInt(Math.round(pixels)) << (FRACTION_BITS - BigInt(this.level));
  }

  /** Shows what the script asked for. Otherwise the view moves only when the pattern leaves it, so motion shows. */
  private aim({ bounds, view, follow }: PatternFrame, width: number, height: number): void {
    const [shown, followed] = [view ?? bounds, follow && bounds].map((it) => (it ? box(it) : undefined));
    if (!shown) return;
    const centre = followed ?? shown;
    if (followed) this.centre = followed;
    const holds = (offset: bigint, size: bigint, pixels: number) =>
      2n * (offset < 0n ? -offset : offset) + size <= this.distance(pixels);
    const isInView =
      holds(centre.x - this.centre.x, shown.width, width) && holds(centre.y - this.centre.y, shown.height, height);
    if (this.mode === "follow" && isInView) return;
    const levelFor = (size: bigint, pixels: number) =>
      Number(FRACTION_BITS) - (size / BigInt(Math.ceil(pixels * 0.9))).toString(2).length;
    this.level = Math.min(CLOSEST_FIT, levelFor(shown.width, width), levelFor(shown.height, height));
    this.centre = centre;
    this.mode = "follow";
  }

  private fit(): void {
    this.reset();
    this.redraw();
  }

  private pan(right: number, down: number): void {
    this.centre = { x: this.centre.x + this.distance(right), y: this.centre.y + this.distance(down) };
    this.mode = "free";
    this.redraw();
  }

  /** Zooms about a point that is so many pixels from the centre. */
  private zoom(steps: number, right = 0, down = 0): void {
    this.centre = { x: this.centre.x + this.distance(right), y: this.centre.y + this.distance(down) };
    this.level = Math.min(CLOSEST, this.level + steps);
    this.pan(-right, -down);
  }

  private listen(): void {
    const canvas = this.canvas;
    let turned = 0;
    trackPointers(canvas, this.pan.bind(this), this.zoom.bind(this));
    canvas.onwheel = (event) => {
      // Until the canvas has been clicked, the wheel scrolls the output past it. A trackpad's pinch sets `ctrlKey`.
      if (document.activeElement !== canvas && !event.ctrlKey) return;
      event.preventDefault();
      turned += event.deltaY;
      if (Math.abs(turned) < 50) return;
      this.zoom(-Math.sign(turned), event.offsetX - canvas.clientWidth / 2, event.offsetY - canvas.clientHeight / 2);
      turned = 0;
    };
    canvas.onkeydown = (event) => {
      const step = KEYS[event.key];
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (step) this.pan(...step);
      else if ("+=-".includes(event.key)) this.zoom(event.key === "-" ? -1 : 1);
      else if (event.key.toLowerCase() === "f") this.fit();
      else return;
      event.preventDefault();
    };
  }
}

/** The centre and size of some bounds. */
function box(bounds: Bounds): Record<"x" | "y" | "width" | "height", bigint> {
  const [x = 0n, y = 0n, width = 0n, height = 0n] = bounds.map((cells) => BigInt(cells) << FRACTION_BITS);
  return { x: x + width / 2n, y: y + height / 2n, width, height };
}
