import { readFile } from "node:fs/promises";
import { expect, test } from "./playground";

test("a dropped file can be loaded, even after Stop", async ({ playground }) => {
  await playground.open("1");
  await playground.drop("my {glider}.rle", "x = 3, y = 3\r\nbo$2bo$3o!");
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

test("every saved file is kept and listed, up to a limit", async ({ playground, page }) => {
  await playground.open('for n in 0..10^15 { write("{n}.txt", "{n}") }');
  await expect(playground.output).toContainText("at most 1,000 files");
  await expect(page.locator("#files-drawer summary")).toContainText(/\d{3}/);
  await expect(page.locator("#files li")).toHaveCount(Number(await page.locator("#file-count").textContent()));
  await playground.start("while true {}");
  await playground.button("Stop").click();
  await playground.run('(0..800).all(n => read("{n}.txt") == "{n}")');
  await expect(playground.output).toHaveText("true");
});

test("a dropped script can be imported while an example is open", async ({ playground }) => {
  await playground.visit("#example=starters/puzzle.gdn");
  await playground.drop("lib.gdn", "fn double(x) { 2 * x }");
  await expect(playground.notices).toContainText('import "lib.gdn"');
  await playground.run('import "lib.gdn"\ndouble(21)');
  await expect(playground.output).toHaveText("42");
});

test("a dropped file sets aside another of its name, and says so on either tab", async ({ playground, page }) => {
  await playground.open('write("a.txt", "old")');
  await page.getByRole("tab", { name: "Reference" }).click();
  await playground.drop("a.txt", "new");
  await expect(playground.notices.getByText("The earlier a.txt is now a (1).txt.")).toBeVisible();
  await playground.run('print(read("a.txt"), read("a (1).txt"))');
  await expect(playground.output).toHaveText("new old");
});

test("a dropped pattern whose rule is missing asks for the rule's file", async ({ playground }) => {
  await playground.open("1");
  await playground.drop("a.rle", "x = 1, y = 1, rule = Unheard\nA!");
  await expect(playground.output).toContainText(/drop\s+the\s+file\s+on\s+the\s+page/);
  await expect(playground.output).not.toContainText("GARDNER_RULES");
});

test("a dropped text in any encoding can fill Input, and the earlier input is kept", async ({ playground, page }) => {
  const input = page.getByLabel("Standard input");
  await playground.open("1");
  await page.getByText("Input", { exact: true }).click();
  await input.fill("typed");
  await playground.drop("case.txt", Buffer.from("\ufeff1 2\r\né", "utf16le"));
  await playground.notices.getByRole("button", { name: "Use as input" }).click();
  await expect(input).toHaveValue("1 2\né");
  await playground.openCopy("With an earlier input");
  await expect(input).toHaveValue("typed");
});
