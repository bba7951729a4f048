import { expect, test } from "./playground";

test("the editor highlights, underlines errors and explains what is under the mouse", async ({ playground, page }) => {
  await playground.open("1");
  await playground.write("let b = board { 1 2 / _ 3 }  # 😀\nsolve(b) + lenght");
  await expect(playground.editor.locator(".token-keyword")).toHaveText(["let", "board"]);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("lenght");
  await playground.editor.locator(".token-builtin").hover();
  await expect(page.locator(".cm-tooltip")).toContainText("solve(b");
  await playground.editor.getByText("board").hover();
  await expect(page.locator(".cm-tooltip")).toContainText("It takes 1 move");
});

test("the editor and the prompt complete names", async ({ playground, page }) => {
  await playground.open("let zebra = 1");
  for (const box of [playground.editor, playground.prompt]) {
    await box.press("ControlOrMeta+End");
    await box.press("Shift+Enter");
    await box.pressSequentially("print(zeb");
    await page.getByRole("option", { name: "zebra" }).click();
    await expect(box).toContainText("print(zebra)");
  }
});

test("new lines are indented, and Format lays the script out", async ({ playground, page }) => {
  await playground.open("1");
  await playground.editor.clear();
  await playground.editor.pressSequentially("if 1<2 {\n3+4");
  const lines = () => playground.editor.locator(".cm-line").allTextContents();
  expect(await lines()).toEqual(["if 1<2 {", "  3+4", "}"]);
  await playground.button("Format").click();
  await expect.poll(lines).toEqual(["if 1 < 2 {", "  3 + 4", "}", ""]);
  await playground.write("1 +");
  await playground.editor.press("Shift+Alt+F");
  await expect(page.locator("#status")).toContainText("syntax error");
});

test("the draft survives a reload, a shared link and an example", async ({ playground, page }) => {
  await playground.visit();
  await playground.write('"mine"');
  await page.reload();
  await expect(playground.editor).toHaveText('"mine"');

  await playground.open('"theirs"');
  await expect(playground.output).toHaveText("theirs");
  await playground.write('"theirs, changed"');
  await page.reload();
  await expect(playground.editor).toHaveText('"theirs, changed"');
  await page.getByLabel("Examples").selectOption({ label: "Tour" });
  await expect(playground.editor).toContainText("factorial");
  await page.goBack();
  await expect(playground.editor).toHaveText('"theirs, changed"');
  await playground.button("Back to my draft").click();
  await expect(playground.editor).toHaveText('"mine"');

  await playground.open('"adopted"');
  await playground.button("Make this my draft").click();
  await playground.visit();
  await expect(playground.editor).toHaveText('"adopted"');
});

test("Share gives a link that runs the same script", async ({ playground, page, browser }) => {
  const script = 'print("100% ñ 😀 & + #")\n1 + 1';
  await playground.visit();
  await playground.write(script);
  await playground.button("Share").click();
  const link = await page.getByLabel("Link").inputValue();
  expect(decodeURIComponent(link.replace(`${playground.url}#code=`, ""))).toBe(script);
  const visitor = await browser.newPage();
  await visitor.goto(link);
  await expect(visitor.getByRole("log")).toHaveText("100% ñ 😀 & + #\n2");
  await visitor.close();
});

test("a damaged link gets a message", async ({ playground }) => {
  await playground.visit("#code=print(%E2%8");
  await expect(playground.output).toContainText("The link is damaged");
});

test("the page works when storage is forbidden", async ({ playground, page }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
  });
  await playground.visit();
  await playground.run("1 + 1");
  await expect(playground.output).toHaveText("2");
});

test("the reference can be searched, and its examples run", async ({ playground, page }) => {
  await playground.open("1");
  await page.getByRole("tab", { name: "Reference" }).click();
  await page.getByLabel("Search the reference").fill("Common divisor");
  await expect(page.getByRole("article")).toHaveCount(1);
  await playground.button("Try gcd").click();
  await expect(playground.output.locator("> :last-child")).toHaveText("6");
});

test("Tab reaches every control, and no editor traps it", async ({ playground, page }) => {
  await playground.open("1");
  const reached: string[] = [];
  while (reached.length < 30 && !reached.includes("Prompt")) {
    await page.keyboard.press("Tab");
    reached.push(await page.evaluate(() => document.activeElement?.id || document.activeElement?.ariaLabel || ""));
  }
  const controls = ["examples", "share", "theme", "run", "stop", "test", "format", "Script", "reference-tab", "Prompt"];
  expect(reached).toEqual(expect.arrayContaining(controls));
});

test("it fits a phone's width", async ({ playground, page }) => {
  await page.setViewportSize({ width: 340, height: 700 });
  await playground.open('animate(pattern("glider"))\n"x".repeat(300)\ntravel(timeline { 100 T-50 10 A 20 T-10 })');
  await expect(page.locator("canvas")).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
  for (const name of ["Run", "Format", "Share"]) await expect(playground.button(name)).toBeInViewport({ ratio: 1 });
});

test("it follows the system's theme until another is chosen", async ({ playground, page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await playground.open("1");
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(20, 23, 29)");
  await playground.write("len");
  await playground.editor.locator(".token-builtin").hover();
  await expect(page.locator(".cm-tooltip-hover")).toHaveCSS("background-color", "rgb(27, 31, 39)");
  await playground.button("Use the light theme").click();
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(241, 237, 227)");
});
