// Images in the output.

import { button, element } from "../dom";

/** An image at this share of its width needs no enlarging. */
const LEGIBLE = 0.8;

/** An SVG as the address of an image. In an `img` it can run no script and load nothing. */
export function svgUrl(svg: string): string {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/** An image that shrinks to fit. If it has to, a click shows it at full size, to be scrolled. */
export function enlargeable(image: HTMLImageElement): HTMLElement {
  const toggle = button("link", "Enlarge", () => {
    toggle.textContent = figure.classList.toggle("enlarged") ? "Shrink" : "Enlarge";
  });
  const frame = element("div", {}, image);
  const figure = element("div", { className: "figure" }, frame, Object.assign(toggle, { hidden: true }));
  image.onclick = () => toggle.hidden || toggle.click();
  new ResizeObserver(() => {
    toggle.hidden = image.naturalWidth * LEGIBLE <= frame.clientWidth;
  }).observe(frame);
  return figure;
}
