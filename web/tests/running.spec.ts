import { expect, test } from "./playground";

test("the first screen shows a paradox, and its diagnostic leads to its place", async ({ playground, page }) => {
  await playground.visit();
  const diagnostic = playground.output.locator(".diagnostic pre");
  await expect(diagnostic).toContainText("× paradox at event 6");
  await expect(playground.output.getByRole("img")).toBeVisible();
  // The place moves with the text.
  await playground.editor.press("ControlOrMeta+Home");
  await page.keyboard.insertText("# 😀\n");
  await diagnostic.click();
  await expect(playground.editor).toBeFocused();
  expect(await page.evaluate(() => getSelection()?.toString())).toBe("T-10");
  await page.keyboard.insertText("T-20");
  await playground.button("Run").click();
  await expect(page.locator("#status")).toContainText("Finished");
  await expect(diagnostic).toHaveCount(0);
});

test("output streams in, and Stop ends an endless loop", async ({ playground }) => {
  await playground.open("1");
  await playground.start('print("one")\neprint("two")\nwhile true {}');
  await expect(playground.output).toHaveText("one\ntwo\n");
  await playground.button("Stop").click();
  await expect(playground.output).toContainText("Stopped.");
  await expect(playground.button("Stop")).toBeDisabled();
  await expect(await playground.enter("6 * 7")).toHaveText("42");
});

test("the end of a burst of output arrives while the script is still busy", async ({ playground }) => {
  await playground.open("1");
  await playground.start("for n in 0..20000 { print(n) }\nwhile true {}");
  await expect(playground.output).toContainText("19999");
});

test("Run replaces a script that is still running", async ({ playground }) => {
  await playground.open("1");
  await playground.start('while true { print("old") }');
  await expect(playground.output).toContainText("old");
  await playground.run('print("new")');
  await expect(playground.output).toHaveText("new");
});

for (const flood of [
  "print(n)",
  'print("x".repeat(100000))',
  "print(n); eprint(n)",
  "print(solved(3))",
  'write("{n % 900}.txt", ""); print(n)',
]) {
  test(`a flood of ${flood} is cut short and can be stopped`, async ({ playground }) => {
    await playground.open("1");
    await playground.start(`for n in 0..10^15 { ${flood} }`);
    await expect(playground.output.getByText("Earlier output was dropped.")).toBeAttached();
    await playground.button("Stop").click();
    await expect(playground.output.locator("> :last-child")).toContainText("Stopped.");
    expect((await playground.output.textContent())?.length).toBeLessThan(500_000);
  });
}

test("an entry drops only the oldest of a long output", async ({ playground }) => {
  for (const script of ["for n in 0..100000 { print(n) }", 'print((0..100000).join(" "))']) {
    await playground.open(script);
    await expect(await playground.enter("6 * 7")).toHaveText("42");
    const kept = await playground.stdout();
    expect([kept.length > 180_000, kept.endsWith("99999\n42\n")]).toEqual([true, true]);
  }
});

test("lines that are printed just before a long operation appear, and outlast Stop", async ({ playground }) => {
  await playground.open("1");
  await playground.start('for n in 0..5000 { print(n) }\nprint("last")\nwhile true { let text = str(3^10000000) }');
  await expect(playground.output).toContainText("4999\nlast");
  await playground.button("Stop").click();
  await expect(playground.output).toContainText("last\nStopped.");
});

const EXHAUSTING: [what: string, script: string, message: RegExp][] = [
  ["memory", 'let xs = []\nwhile true { xs.push("x".repeat(10000000)) }', /more memory|out of memory/],
  ["calls", "fn f(n) { f(n + 1) + 1 }\nf(0)", /calls are limited|depth/],
  ["stack in callbacks", "fn f(n) { [n].map(f) }\nf(0)", /out of stack|calls are limited|depth/],
  ["stack in the parser", `${"(".repeat(5000)}1`, /out of stack|nesting/],
];

for (const [what, script, message] of EXHAUSTING) {
  test(`running out of ${what} gives a message, and the page goes on`, async ({ playground }) => {
    await playground.open(script);
    await expect(playground.output).toContainText(message);
    await playground.run("list(0..1000000).len()");
    await expect(playground.output).toHaveText("1000000");
  });
}

test("the input box is standard input", async ({ playground, page }) => {
  await playground.open("1");
  await page.getByText("Input", { exact: true }).click();
  await page.getByLabel("Standard input").fill("1 2\n39");
  await playground.run("input().ints().sum()");
  await expect(playground.output).toHaveText("42");
  await playground.run("[read_line(), read_line(), read_line()]");
  await expect(playground.output).toHaveText('["1 2", "39", none]');
});

test("a script that starts a program is told why it cannot", async ({ playground }) => {
  await playground.open('run(["ls"])');
  await expect(playground.output).toContainText("a browser cannot start programs");
});

test("what a script prints stays text", async ({ playground, page }) => {
  const markup = "<img src=x onerror=alert(1)><b>bold</b></text></svg>";
  await playground.open(`let it = '${markup}'
print(it); eprint(it); table([{name: it}]); plot({(it): [1, 2]}, title: it)
write("<i>.txt", it)
fail(it)`);
  await expect(playground.output.locator(".stdout").first()).toContainText(markup);
  await expect(playground.output.locator(".diagnostic")).toContainText(markup);
  await expect(page.locator("#output :is(b, i, svg, img:not(.picture)), #files i")).toHaveCount(0);
  await expect(playground.output.getByRole("img")).not.toHaveJSProperty("naturalWidth", 0);
});

test("a hard 4×4 board is solved in the fewest moves", async ({ playground }) => {
  await playground.open(`board b { 14 1 9 6 / 4 8 12 5 / 7 2 3 _ / 10 11 13 15 }
let goal = board { _ 1 2 3 / 4 5 6 7 / 8 9 10 11 / 12 13 14 15 }
let path = solve(b, goal: goal)
print(len(path), b.slide(path) == goal)`);
  await expect(playground.output).toHaveText("45 true");
});
