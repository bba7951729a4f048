// The script and the input on the page: keeps them in storage, and says where they came from.

import { notify } from "./chrome";
import * as copies from "./copies";
import * as documents from "./documents";
import { button, byId, counted, element, iconButton } from "./dom";
import type { Editor } from "./editor/editor";
import { download } from "./files";
import { retry } from "./storage";

const ORIGINS = {
  link: ["This script was shared with you.", "You have changed this shared script."],
  example: ["This is an example.", "You have changed this example."],
  copy: ["", "This is a saved copy."],
  draft: ["", ""],
};

export class Workspace {
  private readonly input = byId<HTMLTextAreaElement>("input");
  private readonly menu = byId<HTMLSelectElement>("examples");
  private readonly drawer = byId<HTMLDetailsElement>("copies-drawer");
  private opened = documents.open();

  constructor(
    private readonly editor: Editor,
    private readonly onOpen: (opened: documents.Opened) => void,
  ) {
    this.input.oninput = () => this.change({ input: this.input.value });
    this.menu.onchange = () => this.go(`#example=${this.menu.value}`);
    this.drawer.ontoggle = () => this.describe();
    byId("back").onclick = () => this.go();
    byId("keep").onclick = () => this.adopt();
    byId("original").onclick = () => this.showOriginal();
    byId("rescue").onclick = () => downloadScript(this.opened);
    addEventListener("hashchange", () => this.open());
    // A page that the browser has set aside misses the events of storage.
    for (const type of ["storage", "pageshow"]) addEventListener(type, () => this.followOtherTabs());
  }

  /** Shows the script that the address names. */
  open(): void {
    this.opened = documents.open();
    this.editor.open(this.opened);
    this.input.value = this.opened.input;
    byId<HTMLDetailsElement>("input-drawer").open = this.opened.input !== "";
    this.describe();
    this.onOpen(this.opened);
  }

  change(change: Partial<copies.Work>): void {
    if (documents.isSame(this.opened, { ...this.opened, ...change })) return;
    this.opened = documents.save(this.opened, change);
    this.describe();
  }

  replaceInput(input: string): void {
    if (this.opened.input !== "" && this.opened.input !== input) {
      copies.write({ ...this.opened, id: undefined, title: "With an earlier input" });
      notify("The earlier input is under **Saved copies**, with its script.");
    }
    this.input.value = input;
    this.change({ input });
    byId<HTMLDetailsElement>("input-drawer").open = true;
  }

  private go(hash?: string): void {
    documents.navigate(hash);
    this.open();
  }

  private adopt(): void {
    const [draft, replaces] = documents.adopt(this.opened);
    this.opened = draft;
    this.describe();
    if (replaces) notify("Your earlier draft is under **Saved copies**.");
  }

  private showOriginal(): void {
    documents.forgetChanges();
    this.open();
    notify("Your changes are under **Saved copies**.");
  }

  private followOtherTabs(): void {
    const theirs = documents.stored(this.opened);
    if (theirs && !documents.isSame(theirs, this.opened)) {
      this.opened = { ...this.opened, ...theirs };
      this.editor.replace(theirs.text);
      this.input.value = theirs.input;
    }
    this.describe();
  }

  private describe(): void {
    const { origin, name, id, input } = this.opened;
    byId("input-count").textContent = input ? counted(input.trimEnd().split("\n").length, "line") : "";
    this.menu.value = origin === "example" ? name : "";
    byId("visiting").hidden = origin === "draft";
    byId("visiting-text").textContent = ORIGINS[origin][id === undefined ? 0 : 1] ?? "";
    byId("original").hidden = origin === "copy" || id === undefined;
    byId("back").hidden = !documents.hasDraft();

    const isUnsaved = retry().some((key) => key !== "theme");
    byId("unsaved").hidden = !isUnsaved;
    window.onbeforeunload = isUnsaved ? (event) => event.preventDefault() : null;

    const count = copies.count();
    this.drawer.hidden = count === 0;
    byId("copy-count").textContent = String(count);
    if (this.drawer.open) byId("copies").replaceChildren(...copies.all().map((copy) => this.row(copy)));
  }

  private row(copy: copies.Copy): HTMLElement {
    const time = new Date(copy.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const remove = () => {
      copies.remove(copy.id);
      this.describe();
      notify("The copy has been removed.", { Undo: restore });
    };
    const restore = () => {
      copies.write(copy);
      this.describe();
    };
    const [start = ""] = /\S.{0,80}/.exec(copy.text) ?? [];
    return element(
      "li",
      {},
      element("span", { className: "about" }, `${copy.title}, ${time}`, element("code", {}, start)),
      button("link", "Open", () => this.go(`#copy=${copy.id}`)),
      button("link", "Download", () => downloadScript(copy)),
      iconButton("remove", "Remove this copy", remove),
    );
  }
}

function downloadScript({ name, text }: { name: string; text: string }): void {
  download(name, new TextEncoder().encode(text));
}
