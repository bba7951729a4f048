// Printed text. Sentences wrap, and drawings and tables scroll.

import { element } from "../dom";

/** Text is split into blocks of about this length, so that it is laid out, and dropped, a little at a time. */
export const BLOCK_LENGTH = 4000;

/** Whether a line would be spoilt by wrapping: it has box or block characters, columns, or only cells. */
function isDrawing(line: string): boolean {
  return /[\u2500-\u259f\u2800-\u28ff]|\S {2,}\S/.test(line) || (/[.#*O]/.test(line) && !/[a-z\d]/.test(line));
}

/** The runs of lines that are all drawings or all prose. */
function runsOf(text: string): { drawing: boolean; lines: string[] }[] {
  const runs: ReturnType<typeof runsOf> = [];
  for (const line of text.match(/[^\n]*\n|[^\n]+/g) ?? []) {
    const [last, drawing] = [runs.at(-1), isDrawing(line)];
    if (last?.drawing === drawing) last.lines.push(line);
    else runs.push({ drawing, lines: [line] });
  }
  return runs;
}

export function textBlock(className: string, text: string): HTMLElement {
  const parts = runsOf(text).map(({ drawing, lines }) =>
    drawing ? element("span", { className: "drawing" }, lines.join("")) : lines.join(""),
  );
  return element("pre", { className }, ...parts);
}

/** Splits a text into blocks, at line ends. A drawing stays whole, so that it scrolls as one. */
export function split(text: string): string[] {
  const blocks = [""];
  for (const part of runsOf(text).flatMap(({ drawing, lines }) => (drawing ? [lines.join("")] : lines))) {
    if ((blocks.at(-1)?.length ?? 0) >= BLOCK_LENGTH) blocks.push(part);
    else blocks[blocks.length - 1] += part;
  }
  return blocks;
}
