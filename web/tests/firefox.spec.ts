// Playwright drives only its own build of Firefox, so Puppeteer drives the one that is installed.

import { launch } from "puppeteer-core";
import { hashOf } from "../src/link";
import { expect, test } from "./playground";
import { onPath } from "./programs";

test("in Firefox, a script can be run, played, typed, stopped and found again", async ({ site }) => {
  const executablePath = process.env.FIREFOX ?? onPath("firefox-esr") ?? onPath("firefox");
  const browser = await launch({ browser: "firefox", executablePath, timeout: 0, protocolTimeout: 0 });
  try {
    const [page, faults] = [await browser.newPage(), [] as unknown[]];
    const texts = (selector: string) => page.$$eval(selector, (all) => all.map((it) => it.textContent));
    const shows = (selector: string, ...expected: unknown[]) => expect.poll(() => texts(selector)).toEqual(expected);
    page.setDefaultTimeout(0);
    page.on("pageerror", (error) => void faults.push(error));

    await page.goto(site + hashOf('let b = board { 1 2 3 / _ 4 5 }\nb\nanimate(pattern("block"))', "run"));
    await shows("#editor .token-keyword", "let", "board");
    await shows(".caption", expect.stringMatching(/generation [1-9]/));
    await expect.poll(() => page.$eval("img.picture", (image) => image.naturalWidth)).toBeGreaterThan(0);
    await page.type("#prompt .cm-content", "solve(b)\n");
    await shows("#output > :last-child", "RR\n");

    await page.click("#editor .cm-content");
    await page.keyboard.type("\nprint(42)\nwhile true {}");
    await page.click("#run");
    await shows("#output > :last-child", "42\n");
    await page.click("#stop");
    await shows("#status", "Stopped");
    await page.reload();
    await shows("#editor .cm-line:last-child", "while true {}");
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
  }
});
