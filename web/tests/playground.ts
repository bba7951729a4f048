// Serves web/dist as a plain static host would, and gives the tests their handles on the page.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export const ROOT = join(import.meta.dirname, "../..");

const FOLDER = "/some/deep path/";
/** There is no type for `.wasm`, as on some hosts. */
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export class Playground {
  readonly editor: Locator;
  readonly prompt: Locator;
  readonly output: Locator;
  readonly notices: Locator;

  constructor(
    readonly page: Page,
    readonly url: string,
  ) {
    this.editor = page.getByRole("textbox", { name: "Script" });
    this.prompt = page.getByRole("textbox", { name: "Prompt" });
    this.output = page.getByRole("log");
    this.notices = page.locator(".notices");
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async visit(hash = ""): Promise<void> {
    await this.page.goto("about:blank");
    await this.page.goto(this.url + hash);
  }

  /** Opens a link to a script, and waits for it to end. */
  async open(script: string): Promise<void> {
    await this.visit(`#code=${encodeURIComponent(script)}`);
    await this.finished();
  }

  async write(script: string): Promise<void> {
    await this.editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(script);
  }

  async start(script: string): Promise<void> {
    await this.write(script);
    await this.editor.press("ControlOrMeta+Enter");
  }

  async run(script: string): Promise<void> {
    await this.start(script);
    await this.finished();
  }

  /** Runs an entry at the prompt, and gives the last thing in the output. */
  async enter(entry: string): Promise<Locator> {
    await this.prompt.focus();
    await this.page.keyboard.insertText(entry);
    await this.prompt.press("Escape");
    await this.prompt.press("Enter");
    await expect(this.output.locator(".entry").last()).toHaveText(entry);
    await this.finished();
    return this.output.locator("> :last-child");
  }

  /** Drops a file on the editor. */
  async drop(name: string, content: string | Uint8Array): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      (file) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(file.bytes)], file.name));
        return transfer;
      },
      { name, bytes: [...Buffer.from(content)] },
    );
    await this.editor.dispatchEvent("drop", { dataTransfer });
  }

  lines(box = this.editor): Promise<string[]> {
    return box.locator(".cm-line").allTextContents();
  }

  async openCopy(title: string): Promise<void> {
    const drawer = this.page.locator("#copies-drawer");
    if ((await drawer.getAttribute("open")) === null) await drawer.getByText("Saved copies").click();
    await drawer.getByRole("listitem").filter({ hasText: title }).getByRole("button", { name: "Open" }).click();
  }

  async finished(): Promise<void> {
    await expect(this.output).toHaveAttribute("aria-busy", "false");
  }

  async stdout(): Promise<string> {
    return (await this.output.locator(".stdout").allTextContents()).join("");
  }
}

/** The left edge and the width of the live cells on a canvas, in pixels. */
export function liveCells(canvas: Locator): Promise<[number, number]> {
  return canvas.evaluate((it: HTMLCanvasElement): [number, number] => {
    const pixels = it.getContext("2d")?.getImageData(0, 0, it.width, it.height).data ?? [];
    let [left, right] = [it.width, 0];
    for (let at = 0; at < pixels.length; at += 4) {
      const column = (at / 4) % it.width;
      if (pixels[at + 3] && (pixels[at] ?? 0) < 100) [left, right] = [Math.min(left, column), Math.max(right, column)];
    }
    return [left, right + 1 - left];
  });
}

export const test = base.extend<{ playground: Playground }, { site: string }>({
  site: [
    async ({ browserName: _ }, use) => {
      const server = createServer(async (request, response) => {
        const path = decodeURIComponent(new URL(request.url ?? "", "http://localhost").pathname);
        const name = path === FOLDER ? "index.html" : path.slice(FOLDER.length);
        const body = path.startsWith(FOLDER) && (await readFile(join(ROOT, "web/dist", name)).catch(() => false));
        response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
        response.end(body || "");
      });
      await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
      await use(encodeURI(`http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`));
      server.close();
    },
    { scope: "worker" },
  ],

  // Any test fails on an uncaught exception, an error in the console, or a request outside the site's folder.
  playground: async ({ page, site }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on(
      "request",
      (request) => /^http/.test(request.url()) && !request.url().startsWith(site) && faults.push(request.url()),
    );
    await use(new Playground(page, site));
    expect(faults).toEqual([]);
  },
});

export { expect };
