import { expect, test } from "./playground";

test("the prompt shares the script's variables, and remembers its entries", async ({ playground }) => {
  await playground.open("let answer = 21");
  await expect(await playground.enter("answer * 2")).toHaveText("42");
  await expect(await playground.enter("_ + 1")).toHaveText("43");
  await playground.prompt.press("ArrowUp");
  await playground.prompt.press("ArrowUp");
  await expect(playground.prompt).toHaveText("answer * 2");
  await playground.prompt.clear();
  await playground.run("let other = 1");
  await expect(await playground.enter("answer")).toContainText("gardner::name::unknown");
});

test("Enter accepts a completion, and then runs the entry", async ({ playground, page }) => {
  await playground.open("let answer = 21");
  await playground.enter("help answer");
  await playground.prompt.pressSequentially("2 * answ");
  await expect(page.getByRole("option", { name: "answer", selected: true })).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(playground.prompt).toHaveText("2 * answer");
  await page.keyboard.press("Enter");
  await expect(playground.output.locator("> :last-child")).toHaveText("42");
});

test("an unfinished entry gets another line, however fast it is typed", async ({ playground, page }) => {
  await playground.open("1");
  await playground.prompt.pressSequentially("fn f(x) {\n");
  await expect.poll(() => playground.lines(playground.prompt)).toEqual(["fn f(x) {", "  "]);
  await page.keyboard.type("x +\n1\n}\nf(41)\n");
  await expect(playground.output.locator("> :last-child")).toHaveText("42");
  await expect(playground.output.locator(".entry")).toHaveCount(2);
});

test("the prompt gives help, and reads what is pasted, as the REPL does", async ({ playground }) => {
  await playground.open("1");
  await playground.enter("help solve");
  expect(await playground.stdout()).toContain("solve(b");
  await expect(await playground.enter(":vars")).toContainText("only the REPL in a terminal");
  const pasted = { pattern: "x = 3, y = 3\nbo$2bo$3o!", board: "1 2 3\n_ 4 5", timeline: "100 T-50 10 A" };
  for (const [type, text] of Object.entries(pasted)) {
    await expect((await playground.enter(text)).getByRole("img")).toBeVisible();
    await expect(await playground.enter("type(_)")).toHaveText(type);
  }
});

test("a test at the prompt runs and reports", async ({ playground }) => {
  await playground.open("1");
  await expect(await playground.enter('test "sum" { assert 1 + 1 == 3 }')).toContainText("failedsum");
});
