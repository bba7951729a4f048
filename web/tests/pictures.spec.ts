import { readFile } from "node:fs/promises";
import type { Locator } from "@playwright/test";
import { expect, test } from "./playground";

test("boards, timelines, patterns and plots are images, unless pictures are off", async ({ playground, page }) => {
  await playground.open('print("before", solved(2), "after")\ntimeline { 1 T-1 }\npattern("glider")\nplot([1, 2])');
  await expect(playground.output.getByRole("img")).toHaveCount(4);
  for (const image of await playground.output.getByRole("img").all()) {
    await expect(image).not.toHaveJSProperty("naturalWidth", 0);
  }
  expect(await playground.stdout()).toBe("before\nafter\n");
  await page.getByLabel("Pictures").uncheck();
  await expect(playground.output).toContainText("OOO");
  await expect(playground.output.getByRole("img")).toHaveCount(0);
});

test("an animation plays to its end, and can be stepped", async ({ playground, page }) => {
  await playground.open('animate(board { 1 2 3 / _ 4 5 })\nanimate(timeline { 5 T-1 2 })\nprint("on we go")');
  await expect(playground.output).toContainText("on we go");
  const [board, timeline] = [page.locator(".player").first(), page.locator(".player").last()];
  await expect(timeline.locator(".caption")).toHaveText("3 of 3");
  await board.getByLabel("Frame", { exact: true }).fill("2");
  await expect(board.locator(".caption")).toHaveText("2 of 2");
  const solved = await board.getByRole("img").getAttribute("src");
  await board.getByLabel("Step back").click();
  await expect(board.locator(".caption")).toHaveText("1 of 2");
  expect(await board.getByRole("img").getAttribute("src")).not.toBe(solved);
});

/** The left edge and the width of the live cells on a canvas, in pixels. */
function liveCells(canvas: Locator): Promise<[number, number]> {
  return canvas.evaluate((it: HTMLCanvasElement): [number, number] => {
    const pixels = it.getContext("2d")?.getImageData(0, 0, it.width, it.height).data ?? [];
    let [left, right] = [it.width, 0];
    for (let at = 0; at < pixels.length; at += 4) {
      const column = (at / 4) % it.width;
      if (pixels[at + 3] && (pixels[at] ?? 0) < 100) [left, right] = [Math.min(left, column), Math.max(right, column)];
    }
    return [left, right + 1 - left];
  });
}

test("a pattern far from the origin can be paused, panned and zoomed", async ({ playground, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await playground.open('animate(pattern("block").shift(10^30, -10^30))');
  const [caption, canvas] = [page.locator(".caption"), page.locator("canvas")];
  await expect(caption).toHaveText("generation 0, 4 cells");
  await playground.button("Step forward").click();
  await expect(caption).toHaveText("generation 1, 4 cells");

  const [left, width] = await liveCells(canvas);
  expect(width).toBe(31);
  await canvas.press("ArrowRight");
  await expect.poll(() => liveCells(canvas)).toEqual([left - 48, width]);
  await canvas.dragTo(canvas, { sourcePosition: { x: 100, y: 100 }, targetPosition: { x: 170, y: 100 } });
  await expect.poll(() => liveCells(canvas)).toEqual([left + 22, width]);
  await playground.button("Zoom in").click();
  await expect.poll(async () => (await liveCells(canvas))[1]).toBe(63);
  await playground.button("Fit").click();
  await expect.poll(() => liveCells(canvas)).toEqual([left, width]);

  await page.getByLabel("Speed").selectOption("64");
  await playground.button("Play").click();
  await expect(caption).toHaveText(/generation \d{3}/);
  await playground.button("Pause").click();
  await expect(playground.button("Play")).toBeVisible();
});

test("a dropped file can be loaded, even after Stop", async ({ playground, page }) => {
  await playground.open("1");
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["x = 3, y = 3\r\nbo$2bo$3o!"], "my {glider}.rle"));
    return transfer;
  });
  await playground.editor.dispatchEvent("drop", { dataTransfer });
  await expect(playground.output.getByRole("img")).toBeVisible();
  await expect(playground.editor).toHaveText("1");
  await playground.start("while true {}");
  await playground.button("Stop").click();
  await playground.run("load('my {glider}.rle').population()");
  await expect(playground.output).toHaveText("5");
  await playground.button("Remove my {glider}.rle").click();
  await expect(await playground.enter("load('my {glider}.rle')")).toContainText("no such file");
});

test("a chosen script can be imported", async ({ playground, page }) => {
  await playground.open('import "lib.gdn"\ndouble(21)');
  await expect(page.locator(".cm-lintRange-error")).toBeVisible();
  const buffer = Buffer.from("fn double(x) { 2 * x }");
  await page.locator("#picker").setInputFiles({ name: "lib.gdn", mimeType: "text/plain", buffer });
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
  await playground.button("Run").click();
  await expect(playground.output).toHaveText("42");
});

test("save offers a download", async ({ playground, page }) => {
  await playground.open('save(pattern("glider"), "g.rle")\nsave(solved(2), "b.png")');
  await expect(playground.output.getByAltText("b.png")).not.toHaveJSProperty("naturalWidth", 0);
  const [download] = await Promise.all([page.waitForEvent("download"), playground.button("Download g.rle").click()]);
  expect(download.suggestedFilename()).toBe("g.rle");
  expect(await readFile(await download.path(), "utf8")).toContain("bo$2bo$3o!");
});
