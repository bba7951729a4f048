import type { Locator } from "@playwright/test";
import { expect, liveCells, test } from "./playground";

test.use({ viewport: { width: 390, height: 750 }, hasTouch: true });

/** How many pixels of an element's content are cut off, or have to be scrolled to. */
function overflow(element: Locator): Promise<number> {
  return element.evaluate((it) => it.scrollWidth - it.clientWidth + it.scrollHeight - it.clientHeight);
}

test("it fits a phone's width", async ({ playground, page }) => {
  await page.setViewportSize({ width: 340, height: 700 });
  await playground.open('animate(pattern("glider"))\n"x".repeat(300)\ntravel(timeline { 100 T-50 10 A 20 T-10 })');
  await expect(page.locator("canvas")).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
  for (const name of ["Run", "Format", "Share"]) await expect(playground.button(name)).toBeInViewport({ ratio: 1 });
});

test("sentences wrap, and only drawings and tables scroll", async ({ playground }) => {
  await playground.open(`print("A sentence that goes on. ".repeat(9))
table([{a: "wide ".repeat(9), b: "wider ".repeat(9)}])
print(".O".repeat(50))`);
  expect(await playground.output.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
  const drawing = playground.output.locator(".drawing");
  await expect(drawing).toHaveText(/^a.*wider.*\.O\n$/s);
  expect(await overflow(drawing)).toBeGreaterThan(0);
});

test("the menu's names and the status are whole", async ({ playground, page }) => {
  await playground.open("1 +");
  await playground.button("Format").click();
  await expect(page.locator("#status")).toContainText("syntax error");
  expect(await overflow(page.locator("#status"))).toBe(0);
  const spare = await page.getByLabel("Examples").evaluate((menu: HTMLSelectElement) => {
    const given = menu.offsetWidth;
    menu.style.width = "max-content";
    return given - menu.offsetWidth;
  });
  expect(spare).toBeGreaterThanOrEqual(0);
});

test("Try it shows its result in view, and keeps the focus", async ({ playground, page }) => {
  await playground.open("1");
  await page.getByRole("tab", { name: "Reference" }).click();
  await playground.button("Try gcd").press("Enter");
  await expect(page.getByRole("region", { name: "Result", exact: true }).getByText("6")).toBeInViewport();
  await expect(playground.button("Try gcd")).toBeFocused();
});

test("a wide picture can be enlarged", async ({ playground }) => {
  await playground.open("plot([1, 2, 3])");
  const image = playground.output.getByRole("img");
  await expect(playground.button("Enlarge")).toBeVisible();
  await image.tap();
  await expect(image).toHaveJSProperty("width", await image.evaluate((it: HTMLImageElement) => it.naturalWidth));
  await playground.button("Shrink").tap();
  expect((await image.boundingBox())?.width).toBeLessThan(390);
});

test("held sideways with Input open, the editor has room", async ({ playground, page }) => {
  await playground.open("1");
  await page.getByText("Input", { exact: true }).click();
  for (const width of [667, 844]) {
    await page.setViewportSize({ width, height: 340 });
    expect((await page.locator("#editor .cm-editor").boundingBox())?.height).toBeGreaterThanOrEqual(140);
  }
});

test("pinching zooms a pattern", async ({ playground, page, context }) => {
  await playground.open('animate(pattern("block"))');
  const canvas = page.locator("canvas");
  await canvas.scrollIntoViewIfNeeded();
  await expect.poll(async () => (await liveCells(canvas))[1]).toBe(31);
  const { x = 0, y = 0, width = 0, height = 0 } = (await canvas.boundingBox()) ?? {};
  const fingers = (gap: number) => [-1, 1].map((side) => ({ x: x + width / 2 + side * gap, y: y + height / 2 }));
  const browser = await context.newCDPSession(page);
  await browser.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(40) });
  await browser.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(80) });
  await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect.poll(async () => (await liveCells(canvas))[1]).toBe(63);
});
