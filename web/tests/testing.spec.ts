// A script's named tests.

import { expect, test } from "./playground";

test("Test runs the named tests", async ({ playground }) => {
  await playground.open("1");
  await playground.write(`test "<b>good</b>" { 1 + 1 }
test "bad" { assert 1 == 2 }
test "doomed" fails "gardner::value::division_by_zero" { 1 // 0 }`);
  await playground.button("Test").click();
  await expect(playground.output.locator(".test summary")).toHaveText([
    /passed<b>good<\/b>/,
    /failedbad/,
    /passeddoomed/,
  ]);
  await expect(playground.output).toContainText("2 tests passed, 1 failed");
  await playground.button("line 2").click();
  await expect(playground.editor).toBeFocused();
});

test("Run says that it skips tests, and a link does what its sender last did", async ({ playground, page }) => {
  const followLink = async () => {
    await playground.button("Share").click();
    await playground.visit(new URL(await page.getByLabel("Link").inputValue()).hash);
  };
  await playground.open("1");
  await playground.run('print("top")\ntest "bad" { assert false }');
  await followLink();
  await expect(page.locator("#status")).toContainText("Tests not run");
  await playground.button("Run the tests").click();
  await followLink();
  await expect(playground.output).toContainText("0 tests passed, 1 failed");
});

test("results appear as they come, so that an endless test can be seen", async ({ playground }) => {
  await playground.open("1");
  await playground.write('test "up to {n}" for n in [1, 10^15] { for _ in 0..n {} }');
  await playground.button("Test").click();
  const rows = playground.output.locator(".test");
  await expect(rows).toHaveText([/passedup to 1$/, /runningup to 10+$/]);
  await playground.button("Stop").click();
  await expect(rows).toHaveText([/passed/, /stopped/]);
});

test("a failure is never dropped from a long list", async ({ playground }) => {
  await playground.open("1");
  await playground.write('test "case {n}" for n in 0..3000 { assert n % 100 != 0 }');
  await playground.button("Test").click();
  await expect(playground.output).toContainText("2,970 tests passed, 30 failed");
  await expect(playground.output.locator(".verdict.failed")).toHaveCount(30);
  await playground.output.getByText("case 2900").click();
  await expect(playground.output.locator("details").last()).toContainText("gardner::");
});
