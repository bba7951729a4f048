import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, ROOT, test } from "./playground";

const SITE = join(ROOT, "web/dist/manual");

test("the manual has every page, and its links and images lead somewhere", () => {
  const pages = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
  for (const page of ["index.md", ...pages]) {
    const html = readFileSync(join(SITE, page.replace(/md$/, "html")), "utf8");
    const targets = [...html.matchAll(/<(?:a|img) [^>]*?(?:href|src)="([^":#]+)["#]/g)].map(([, path = ""]) => path);
    expect(
      targets.filter((path) => !existsSync(join(SITE, path))),
      page,
    ).toEqual([]);
  }
});

test("the manual can be browsed and searched, and its code is highlighted", async ({ playground, page }) => {
  await page.goto(`${playground.url}manual/index.html`);
  await page.getByRole("navigation", { name: "Table of contents" }).locator('[href$="puzzles.html"]').click();
  await expect(page.locator("pre .hljs-keyword").filter({ hasText: "board" }).first()).toBeVisible();
  await page.getByLabel("Toggle Searchbar").click();
  await expect(async () => {
    await page.getByRole("searchbox").clear();
    await page.getByRole("searchbox").pressSequentially("apgcode");
    await expect(page.getByRole("link", { name: /Reference » .*apgcode/ })).toBeVisible({ timeout: 5000 });
  }).toPass();
});

test("an example opens in the playground, with what it needs from above", async ({ playground, page }) => {
  await page.goto(`${playground.url}manual/puzzles.html`);
  const examples = await page.locator("pre:has(+ .open)").allTextContents();
  const links = page.getByRole("link", { name: "Open in the playground" });
  const scripts = await links.evaluateAll((all: HTMLAnchorElement[]) =>
    all.map(({ hash }) => decodeURIComponent(hash)),
  );
  const needy = scripts.findIndex((script, at) => script.length > `#code=${examples[at]}\n`.length);
  await links.nth(needy).click();
  await playground.finished();
  expect((await playground.lines()).join("\n")).toContain(examples[needy]);
  await expect(playground.output).not.toContainText("gardner::name::unknown");
});
