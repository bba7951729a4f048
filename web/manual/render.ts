// Prepares the README and docs/ for mdBook: gardner's code gets colours, and a link that opens it in the playground.

import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { posix } from "node:path";
import { initSync, Playground } from "../generated/gardner.js";
import { hashOf } from "../src/link";
import { declaresTests } from "../src/script";
import { standalone, statementsOf } from "./context";

const PAGES = "generated/manual";
const PLAYGROUND = "../index.html";

/** The classes that mdBook's themes colour, for the kinds of `Highlight`. */
const CLASSES: Record<string, string> = {
  comment: "comment",
  keyword: "keyword",
  number: "number",
  string: "string",
  notation: "literal",
  function: "title",
  builtin: "title",
};

export function writeManual(): void {
  Object.assign(globalThis, { gardnerWorker: { now: () => performance.now(), panicked: console.error } });
  initSync({ module: readFileSync("generated/gardner_bg.wasm") });
  const [gardner, readme] = [new Playground(), readFileSync("../README.md", "utf8")];
  const names = readdirSync("../docs").filter((name) => name.endsWith(".md"));
  const pages = new Map(names.map((name) => [name, readFileSync(`../docs/${name}`, "utf8")]));

  rmSync(PAGES, { recursive: true, force: true });
  cpSync("../docs/images", `${PAGES}/images`, { recursive: true });
  writeFileSync(`${PAGES}/SUMMARY.md`, summary(readme, pages));
  writeFileSync(`${PAGES}/index.md`, render(readme, ".", gardner));
  for (const [name, text] of pages) writeFileSync(`${PAGES}/${name}`, render(text, "docs", gardner));
}

/** The pages under their own headings, in the order of the README's table. */
function summary(readme: string, pages: Map<string, string>): string {
  const place = (name: string) => readme.lastIndexOf(`(docs/${name})`) + 1 || readme.length;
  const entries = [...pages].sort(([a], [b]) => place(a) - place(b));
  const lines = entries.map(([name, text]) => `- [${/^# (.+)/.exec(text)?.[1] ?? name}](${name})\n`);
  return `[Overview](index.md)\n\n${lines.join("")}`;
}

function render(markdown: string, folder: string, gardner: Playground): string {
  const earlier: string[] = [];
  // Prose and fenced blocks alternate.
  const parts = markdown.split(/(^```\w*\n.*?^```$)/ms).map((part, index) => {
    if (index % 2 === 0) return relink(part, folder);
    const [, example] = /^```gardner\n(.*)\n```$/s.exec(part) ?? [];
    if (example === undefined) return part;
    const script = `${standalone(example, earlier, gardner)}\n`;
    earlier.push(...statementsOf(example, gardner));
    const link = PLAYGROUND + hashOf(script, declaresTests(example) ? "test" : "run");
    return `${highlighted(example, gardner)}\n<p class="open"><a href="${link}">Open in the playground</a></p>\n`;
  });
  return parts.join("");
}

function highlighted(text: string, gardner: Playground): string {
  const escaped = (from: number, to?: number) => text.slice(from, to).replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  let [html, done] = ["", 0];
  for (const { from, to, kind } of gardner.highlight({ name: "example.gdn", text })) {
    if (!(kind in CLASSES)) continue;
    html += `${escaped(done, from)}<span class="hljs-${CLASSES[kind]}">${escaped(from, to)}</span>`;
    done = to;
  }
  return `<pre><code class="nohighlight">${html}${escaped(done)}</code></pre>`;
}

/** Points links at the site. An example opens in the playground, and a link to any other file is left as its text. */
function relink(prose: string, folder: string): string {
  const link = /`[^`]*`|\[((?:`[^`]*`|[^[\]`])*)\]\(([^():#]+)(#[^)]*)?\)/g;
  return prose.replace(link, (whole, text: string, target?: string, anchor = "") => {
    if (target === undefined) return whole;
    const path = posix.join(folder, target);
    if (path === "README.md") return `[${text}](index.md${anchor})`;
    if (path.startsWith("docs/")) return `[${text}](${posix.relative("docs", path)}${anchor})`;
    return /^examples\/.*\.gdn$/.test(path) ? `[${text}](${PLAYGROUND}#example=${path})` : text;
  });
}
