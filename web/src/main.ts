// Puts the page together.

import { setUpTheme, share, showTab } from "./chrome";
import * as documents from "./documents";
import { byId, counted } from "./dom";
import { Editor } from "./editor/editor";
import { Prompt } from "./editor/prompt";
import { Services } from "./editor/services";
import { fillMenu } from "./examples";
import { codeToRead, Files } from "./files";
import { Output } from "./output/output";
import { showReference } from "./reference";
import { Runner } from "./runner";

const input = byId<HTMLTextAreaElement>("input");
const menu = byId<HTMLSelectElement>("examples");
let opened = documents.open();
let lastAction: "run" | "test" = "run";

const files: Files = new Files({
  changed(path, bytes) {
    runner.setFile(path, bytes);
    services.setFile(path, bytes);
    editor.recheck();
  },
  added(paths) {
    for (const code of paths.map(codeToRead)) {
      if (code.startsWith("load") && paths.length === 1) prompt.enter(code);
      else output.note(`Added. Use it as \`${code}\`.`);
    }
  },
  refused: (why) => output.note(why, "problem"),
  insert: (code) => editor.insert(code),
});
const services = new Services(files);
const editor = new Editor(byId("editor"), services, (text) => save({ text }));
const output = new Output(byId("output"), (span) => editor.goTo(span));
const runner = new Runner(output, files, (path, bytes) => {
  files.set(path, bytes);
  services.setFile(path, bytes);
});
const prompt = new Prompt(byId("prompt"), services, (entry) => {
  showTab("output");
  void runner.enter(entry);
});

function start(action: "run" | "test"): void {
  lastAction = action;
  showTab("output");
  editor.markRun();
  prompt.follow(editor.script);
  void runner[action](editor.script);
}

/** Shows the script that the address names, and runs it. */
function open(): void {
  opened = documents.open();
  editor.open(opened);
  input.value = opened.input;
  byId<HTMLDetailsElement>("input-drawer").open = opened.input !== "";
  describe();
  start(/^test\s*["']/m.test(opened.text) ? "test" : "run");
  output.stayAtTop();
  if (opened.problem) output.note(opened.problem, "problem");
}

function save(change: Partial<documents.Opened>): void {
  opened = { ...opened, ...change };
  if (!documents.save(opened)) byId("status").textContent = "The browser did not save the script";
  describe();
}

function describe(): void {
  const lines = opened.input.trimEnd().split("\n").length;
  byId("input-count").textContent = opened.input ? counted(lines, "line") : "";
  menu.value = opened.origin === "example" ? opened.name : "";
  byId("visiting").hidden = opened.origin === "draft";
  byId("visiting-text").textContent =
    opened.origin === "link" ? "This script was shared with you." : "This is an example.";
  byId("back").hidden = !documents.hasDraft();
}

async function format(): Promise<void> {
  byId("status").textContent = (await editor.format()) ? "Formatted" : "Fix the syntax error, then format";
}

async function openReference(): Promise<void> {
  showTab("reference");
  byId("search").focus();
  if (byId("reference").hasChildNodes()) return;
  const builtins = await services.ask("reference");
  if (builtins) showReference(builtins, (example) => prompt.enter(example));
}

function onShortcut(event: KeyboardEvent): void {
  const command = event.ctrlKey || event.metaKey;
  if (command && event.key === "Enter") start(event.shiftKey ? "test" : "run");
  else if (command && event.key === ".") runner.stop();
  else if (event.shiftKey && event.altKey && event.code === "KeyF") void format();
  else return;
  event.preventDefault();
  event.stopPropagation();
}

function go(example?: string): void {
  documents.navigate(example);
  open();
}

byId("run").onclick = () => start("run");
byId("test").onclick = () => start("test");
byId("stop").onclick = () => runner.stop();
byId("format").onclick = format;
byId("share").onclick = () => share(documents.linkTo(editor.script.text));
byId("back").onclick = () => go();
byId("keep").onclick = () => save({ origin: "draft" });
byId("pictures").onchange = () => start(lastAction);
byId("output-tab").onclick = () => showTab("output");
byId("reference-tab").onclick = openReference;
input.oninput = () => save({ input: input.value });
menu.onchange = () => go(menu.value);
addEventListener("hashchange", open);
addEventListener("keydown", onShortcut, { capture: true });

setUpTheme();
fillMenu(menu);
open();
