// No action destroys what the visitor has typed.

import { expect, Playground, test } from "./playground";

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

test("a draft, a link and changes that version 0.1 stored open whole", async ({ playground, page }) => {
  const hash = "#code=print%28%22100%25%20%C3%B1%22%29%0Atest%20%22t%22%20%7B%201%20%7D";
  await playground.visit();
  await page.evaluate(() => {
    localStorage.setItem("gardner.script", "input().lines()\n# 😀");
    localStorage.setItem("gardner.input", "a\nb");
    sessionStorage.setItem("gardner.#example=starters/life.gdn", '{"text":"input() + \\"!\\"","input":"changed"}');
  });
  await page.reload();
  await expect(playground.output).toHaveText('["a", "b"]');
  expect(await playground.lines()).toEqual(["input().lines()", "# 😀"]);
  await page.goto(`${playground.url}#example=starters/life.gdn`);
  await expect(playground.output).toHaveText("changed!");
  await page.goto(playground.url + hash);
  await expect(playground.output).toContainText("100% ñ");
  expect(await playground.lines()).toEqual(['print("100% ñ")', 'test "t" { 1 }']);
});

test("an older tab follows the draft of a newer one", async ({ playground, page, context }) => {
  await playground.visit();
  await playground.write("1");
  const newer = new Playground(await context.newPage(), playground.url);
  await newer.visit();
  await newer.write("1 + 2");
  await expect(playground.editor).toHaveText("1 + 2");
  await playground.editor.press("End");
  await page.keyboard.press("3");
  await expect(newer.editor).toHaveText("1 + 23");
});

test("a tab that has missed another's change keeps a copy of it", async ({ playground, page }) => {
  await playground.visit();
  await playground.write("1");
  // A tab gets no event for what it stores itself.
  await page.evaluate(() => localStorage.setItem("gardner.script", "newer"));
  await page.keyboard.press("2");
  await playground.openCopy("From another tab");
  await expect(playground.editor).toHaveText("newer");
});

test("changes to an example outlast the menu and the tab", async ({ playground, page, context }) => {
  const menu = page.getByLabel("Examples");
  await playground.visit("#example=starters/paradox.gdn");
  await playground.write('"changed"');
  await menu.selectOption("starters/puzzle.gdn");
  await menu.selectOption("starters/paradox.gdn");
  await expect(playground.editor).toHaveText('"changed"');
  const later = new Playground(await context.newPage(), playground.url);
  await later.visit();
  await later.openCopy("Changes to “A time paradox”");
  await expect(later.editor).toHaveText('"changed"');
});

test("a changed link says so, and leads to the original and back", async ({ playground, page }) => {
  await playground.open('"theirs"');
  await playground.write('"mine"');
  await playground.open('"theirs"');
  await expect(page.locator("#visiting")).toContainText("You have changed this shared script.");
  await playground.button("Show the original").click();
  await expect(playground.output).toHaveText("theirs");
  await expect(page.locator("#visiting")).toContainText("This script was shared with you.");
  await playground.openCopy("Changes to a shared script");
  await expect(playground.editor).toHaveText('"mine"');
});

test("a draft that is replaced, and then removed, can be brought back", async ({ playground, page }) => {
  await playground.visit();
  await playground.write('"old"');
  await playground.open('"new"');
  await playground.button("Make this my draft").click();
  await page.locator("#copies-drawer summary").click();
  await playground.button("Remove this copy").click();
  await playground.button("Undo").click();
  await playground.openCopy("An earlier draft");
  await expect(playground.editor).toHaveText('"old"');
});

test("the warning that storage is full stays until the work is saved", async ({ playground, page }) => {
  await playground.visit();
  await page.evaluate(() => {
    for (let size = 1 << 22; size > 0; size >>= 1) {
      try {
        localStorage.setItem(`${size}`, "x".repeat(size));
      } catch {}
    }
  });
  await playground.run('"a draft that does not fit"');
  await expect(page.getByRole("alert")).toContainText("has not saved your work");
  await page.getByLabel("Examples").selectOption("starters/puzzle.gdn");
  await playground.button("Back to my draft").click();
  await expect(playground.editor).toHaveText('"a draft that does not fit"');
  await page.evaluate(() => localStorage.clear());
  await playground.write("1");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("the reference's examples and the Pictures switch leave variables and files alone", async ({
  playground,
  page,
}) => {
  await playground.open('let xs = "mine"\nwrite("notes.txt", "mine too")\nsolved(2)');
  await playground.enter("let entered = 1");
  await page.getByLabel("Pictures").uncheck();
  await expect(playground.output).toContainText("│");
  await page.getByRole("tab", { name: "Reference" }).click();
  for (const name of ["push", "write"]) {
    await playground.button(`Try ${name}`).click();
    await expect(page.getByRole("region", { name: "Result", exact: true })).toHaveAttribute("aria-busy", "false");
  }
  await page.getByRole("tab", { name: "Output" }).click();
  await expect(await playground.enter('print(xs, read("notes.txt"), entered)')).toHaveText("mine mine too 1");
  await expect(page.locator("#file-count")).toHaveText("1");
});
