// Puts the page together.

import { setUpTheme, share, showTab } from "./chrome";
import type { Action } from "./documents";
import { button, byId, element } from "./dom";
import { Editor } from "./editor/editor";
import { Prompt } from "./editor/prompt";
import { Services } from "./editor/services";
import { fillMenu } from "./examples";
import { exampleFiles, Files } from "./files";
import { hashOf } from "./link";
import { Output } from "./output/output";
import { showReference } from "./reference";
import { Runner, SLOW_FRAME } from "./runner";
import { declaresTests } from "./script";
import { Workspace } from "./workspace";

let lastAction: Action = "run";

const files: Files = new Files({
  changed(path, bytes) {
    runner.setFile(path, bytes);
    services.setFile(path, bytes);
    editor.recheck();
  },
  show: (code) => prompt.enter(code),
  insert: (code) => editor.insert(code),
  async useAsInput(bytes) {
    const text = await services.ask("decode", bytes);
    if (text !== undefined) workspace.replaceInput(text);
  },
});
const services = new Services(files);
const editor = new Editor(byId("editor"), services, (text) => workspace.change({ text }));
const workspace: Workspace = new Workspace(editor, ({ text, action, problem }) => {
  start(action ?? (declaresTests(text) ? "test" : "run"));
  output.stayAtTop();
  if (problem) output.note(problem, "problem");
});
const output = new Output(byId("output"), (span) => editor.goTo(span));
const runner: Runner = new Runner(output, {
  files,
  input: () => byId<HTMLTextAreaElement>("input").value,
  saved(path, bytes) {
    files.set(path, bytes);
    services.setFile(path, bytes);
  },
  ran(text) {
    prompt.context = { name: editor.script.name, text };
  },
  status(text, detail) {
    byId("status").replaceChildren(text, element("span", {}, detail));
    updateStop();
  },
});
const prompt = new Prompt(byId("prompt"), services, (entry) => {
  showTab("output");
  void runner.enter(entry);
});

// The reference's examples have their own interpreter, so that they leave the visitor's variables and files alone.
const trialOutput = element("div", { className: "output", role: "region", ariaLabel: "Result", ariaLive: "polite" });
const trial = new Runner(new Output(trialOutput), {
  files: { [Symbol.iterator]: exampleFiles },
  input: () => "",
  status() {
    trialOutput.scrollIntoView({ block: "nearest" });
    updateStop();
  },
});

function start(action: Action): void {
  lastAction = action;
  showTab("output");
  editor.markRun();
  void (action === "test" ? runner.test(editor.script) : runner.run(editor.script, offerTests));
}

function offerTests(): void {
  const offer = button("link", "Run the tests", () => start("test"));
  output.note("**Run** skips the script’s tests.", "", offer);
}

function stop(): void {
  runner.stop();
  trial.stop();
}

function updateStop(): void {
  // A disabled button would lose the keyboard's focus.
  byId("stop").ariaDisabled = String(!runner.isBusy && !trial.isBusy);
}

async function format(): Promise<void> {
  byId("status").textContent = (await editor.format()) ? "Formatted" : "Fix the syntax error first";
}

async function openReference(): Promise<void> {
  showTab("reference");
  byId("search").focus();
  if (byId("reference").hasChildNodes()) return;
  const builtins = await services.ask("reference");
  if (builtins) showReference(builtins, tryExample);
}

function tryExample(text: string, article: HTMLElement): void {
  article.append(trialOutput);
  void trial.run({ name: "example.gdn", text });
}

function onShortcut(event: KeyboardEvent): void {
  const command = event.ctrlKey || event.metaKey;
  if (command && event.key === "Enter") start(event.shiftKey ? "test" : "run");
  else if (command && event.key === ".") stop();
  else if (event.shiftKey && event.altKey && event.code === "KeyF") void format();
  else return;
  event.preventDefault();
  event.stopPropagation();
}

const pictures = byId<HTMLInputElement>("pictures");
pictures.onchange = () => output.showPictures(pictures.checked);
byId("run").onclick = () => start("run");
byId("test").onclick = () => start("test");
byId("stop").onclick = stop;
byId("format").onclick = format;
byId("share").onclick = () => share(new URL(hashOf(editor.script.text, lastAction), location.href).href);
byId("output-tab").onclick = () => showTab("output");
byId("reference-tab").onclick = openReference;
addEventListener("keydown", onShortcut, { capture: true });
setInterval(updateStop, SLOW_FRAME);

setUpTheme();
fillMenu(byId("examples"));
// A reload may keep the switch as it was.
output.showPictures(pictures.checked);
workspace.open();
