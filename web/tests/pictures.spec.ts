import { expect, liveCells, test } from "./playground";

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

test("grids, scatter plots and calendar years have pictures too", async ({ playground, page }) => {
  await playground.open(`draw(["AAB", "C.B"])
plot([[1, 2], [3, 1]], kind: "scatter")
timeline { from 1985 T=1955 1 A T=1985 }
animate([draw(["A."]), draw([".A"])])`);
  await expect(playground.output.getByRole("img")).toHaveCount(4);
  await expect(playground.output.getByRole("img").nth(2)).toHaveAttribute("src", /1955/);
  await expect(page.locator(".caption")).toHaveText("1 of 1");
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

test("an animation gives way to its stills while pictures are off", async ({ playground, page }) => {
  await playground.open('animate(pattern("blinker"))');
  await page.getByLabel("Pictures").uncheck();
  await expect(playground.output).toContainText("OOO");
  await page.getByLabel("Pictures").check();
  await expect(page.locator(".caption")).toHaveText(/generation \d\d/);
});

test("a long timeline plays from its first event", async ({ playground, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await playground.open(`animate(timeline { ${"7 ".repeat(26)}})`);
  await expect(page.locator(".caption")).toHaveText("0 of 26");
});

test("Restart brings back the first view", async ({ playground, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await playground.open('animate(pattern("block"))');
  await expect(page.locator(".caption")).toContainText("generation 0");
  const [canvas, first] = [page.locator("canvas"), await liveCells(page.locator("canvas"))];
  await canvas.press("ArrowLeft");
  await expect.poll(() => liveCells(canvas)).not.toEqual(first);
  await playground.button("Restart").click();
  await expect.poll(() => liveCells(canvas)).toEqual(first);
});

test("panning does not put off the next frame, and a change of speed applies at once", async ({ playground, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.clock.install();
  await playground.open('animate(timeline { 1 1 1 })\nanimate(pattern("block"))');
  const [timeline, block] = [page.locator(".player").first(), page.locator(".player").last()];
  await expect(block.locator(".caption")).toContainText("generation 0");
  await page.clock.pauseAt(Date.now() + 3_600_000);

  // A frame of a timeline lasts 1.2 s at normal speed.
  await timeline.getByLabel("Play").click();
  await page.clock.runFor(600);
  await timeline.getByLabel("Speed").selectOption("4");
  await expect(async () => {
    await page.clock.runFor(1);
    expect(await timeline.locator(".caption").textContent()).toBe("1 of 3");
  }).toPass();

  await block.getByLabel("Play").click();
  await expect(async () => {
    await block.locator("canvas").press("ArrowLeft");
    await page.clock.runFor(40);
    expect(await block.locator(".caption").textContent()).not.toContain("generation 0");
  }).toPass({ intervals: [50] });
});

test("the dark theme leaves a rule's own colours alone", async ({ playground, page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await playground.open(`write("Wires.rule", "@RULE WireWorld\\n@COLORS\\n1 255 255 0\\n")
pattern("glider")
pattern("glider").under(load("Wires.rule"))`);
  const images = playground.output.getByRole("img");
  await expect(images.first()).toHaveCSS("filter", /invert/);
  await expect(images.last()).toHaveCSS("filter", "none");
});
