// A diagnostic, drawn as in a terminal.

import { button, element } from "../dom";
import type { Place, Report, Span } from "../protocol";

const MOST_LINKS = 6;

export function diagnostic({ drawn, places }: Report, goTo?: (span: Span) => void): HTMLElement {
  const text = element("pre", {}, ...coloured(drawn.trimEnd()));
  const links = places.filter((place, index) => places.findIndex(({ line }) => line === place.line) === index);
  const link = (place: Place) =>
    Object.assign(
      button("link", `line ${place.line}`, () => goTo?.(place.span)),
      { title: place.label },
    );
  const block = element("div", { className: "diagnostic" }, text);
  const [blamed] = places;
  if (blamed && goTo) {
    text.classList.add("clickable");
    // Dragging over the text selects it, and must not move the focus.
    text.onclick = () => getSelection()?.type !== "Range" && goTo(blamed.span);
    block.append(element("p", {}, "Go to", ...links.slice(0, MOST_LINKS).map(link)));
  }
  return block;
}

/** Turns colour codes into classes. A diagnostic never passes on a script's own control characters. */
function coloured(text: string): (Node | string)[] {
  const [first = "", ...runs] = text.split("\x1b[");
  const span = (run: string) => {
    const end = run.indexOf("m");
    const codes = run.slice(0, end).split(";");
    return element("span", { className: codes.map((code) => `ansi-${code}`).join(" ") }, run.slice(end + 1));
  };
  return [first, ...runs.map(span)];
}
