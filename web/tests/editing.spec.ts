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
    await expect(box).toContainText("print(zebra");
  }
});

test("new lines are indented, and Format lays the script out", async ({ playground, page }) => {
  await playground.open("1");
  await playground.editor.clear();
  await playground.editor.pressSequentially("if 1<2 {\n3+4");
  const lines = () => playground.lines();
  expect(await lines()).toEqual(["if 1<2 {", "  3+4", "}"]);
  await playground.button("Format").click();
  await expect.poll(lines).toEqual(["if 1 < 2 {", "  3 + 4", "}", ""]);
  await playground.write("1 +");
  await playground.editor.press("Shift+Alt+F");
  await expect(page.locator("#status")).toContainText("syntax error");
});

test("the reference can be searched, and its examples run", async ({ playground, page }) => {
  await playground.open("1");
  await page.getByRole("tab", { name: "Reference" }).click();
  await page.getByLabel("Search the reference").fill("Common divisor");
  await expect(page.getByRole("article")).toHaveCount(1);
  await playground.button("Try gcd").click();
  await expect(page.getByRole("region", { name: "Result", exact: true })).toHaveText("6");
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

test("Enter after a whole word starts a line, and after part of one completes it", async ({ playground, page }) => {
  await playground.open("let total = 1\nlet totals = 2\n");
  await playground.editor.press("ControlOrMeta+End");
  for (const [typed, offered] of [
    ["let n = total", "total"],
    ["let m = factor", "factorial"],
  ] as const) {
    await playground.editor.pressSequentially(typed);
    await expect(page.getByRole("option", { name: offered, exact: true, selected: true })).toBeVisible();
    await page.keyboard.press("Enter");
  }
  expect((await playground.lines()).slice(2)).toEqual(["let n = total", "let m = factorial"]);
});

test("a script that is typed slowly, key by key, stays as it was typed", async ({ playground }) => {
  const lines = ["let a = [1]", "let all_of = a", "let b = true", "let c = len", "print(c(all_of), b)"];
  await playground.open("1");
  await playground.editor.clear();
  await playground.editor.pressSequentially(lines.join("\n"), { delay: 150 });
  expect(await playground.lines()).toEqual(lines);
});

test("a diagnostic leads to its word after Format, and selects nothing once that is gone", async ({
  playground,
  page,
}) => {
  const selected = () => page.evaluate(() => getSelection()?.toString());
  await playground.open("let  a=[1,2];let b=3\nprint( a,lenght+b )\nlet c=4");
  await playground.button("Format").click();
  await expect(page.locator("#status")).toHaveText("Formatted");
  await playground.button("line 2").click();
  expect(await selected()).toBe("lenght");
  await playground.write("another script");
  await playground.button("line 2").click();
  expect(await selected()).toBe("");
});

test("RLE in the editor gets a hint", async ({ playground, page }) => {
  for (const rle of ["#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!", "let a = 1\nbo$2bo$3o!\nprint(a)"]) {
    await playground.open(rle);
    await expect(playground.output).toContainText("pattern {");
    await page.locator(".cm-lintRange-error").hover();
    await expect(page.locator(".cm-diagnostic")).toContainText("pattern {");
  }
});
