// Each example must print in the browser exactly what the native program prints.

import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { declaresTests, runsPrograms } from "../src/script";
import { expect, ROOT, test } from "./playground";

const GARDNER = process.env.GARDNER_BIN ?? join(ROOT, "target/debug/gardner");

function scriptsIn(folder: string): string[] {
  const names = readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" });
  const scripts = names.filter((name) => name.endsWith(".gdn") && !basename(name).startsWith("_"));
  return scripts.filter((name) => !runsPrograms(readFileSync(join(ROOT, folder, name), "utf8"))).sort();
}

const SCRIPTS = [
  ...scriptsIn("examples").map((name) => `examples/${name}`),
  ...scriptsIn("web/starters").map((name) => `starters/${name}`),
].filter((path) => !path.startsWith("examples/judge/"));

for (const path of SCRIPTS) {
  test(path, async ({ playground, page }, { outputDir: cwd }) => {
    cpSync(join(ROOT, "examples"), join(cwd, "examples"), { recursive: true });
    cpSync(join(ROOT, "web/starters"), join(cwd, "starters"), { recursive: true });
    const stdin = join(cwd, path.replace(/\.gdn$/, ".stdin"));
    const input = existsSync(stdin) ? readFileSync(stdin) : "";
    const env = { ...process.env, GARDNER_CACHE: join(cwd, "cache") };
    const native = spawnSync(GARDNER, [path], { cwd, input, env, encoding: "utf8" });
    expect(native.error).toBeUndefined();

    await playground.open("1");
    await page.getByLabel("Pictures").uncheck();
    await page.getByLabel("Examples").selectOption(path);
    await playground.finished();
    if (declaresTests(readFileSync(join(cwd, path), "utf8"))) {
      await expect(playground.output.locator(".summary")).toHaveText(/passed, 0 failed/);
      await playground.button("Run").click();
      await playground.finished();
    }
    await expect.poll(() => playground.stdout()).toBe(native.stdout);
    await expect(page.locator("#status")).toContainText(native.status === 0 ? /Finished|Tests not run/ : "Error");
  });
}
