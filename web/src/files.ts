// The files that scripts can read: the examples, what the visitor has added, and what scripts have saved.

import { notify } from "./chrome";
import { button, byId, counted, element, iconButton } from "./dom";
import { EXAMPLES } from "./examples";
import type { Bytes } from "./protocol";

const LARGEST_FILE = 256 << 20;
/** The browser could neither show nor store a larger input. */
const LARGEST_INPUT = 2e6;

interface Listener {
  /** A file has been added, changed or removed by the visitor. */
  changed(path: string, bytes: Bytes | undefined): void;
  /** Runs the code that loads a file. */
  show(code: string): void;
  insert(code: string): void;
  useAsInput(bytes: Bytes): void;
}

export function* exampleFiles(): Generator<[string, Bytes]> {
  for (const [path, text] of EXAMPLES) yield [path, new TextEncoder().encode(text)];
}

export class Files {
  private readonly own = new Map<string, Bytes>();
  private readonly rows = new Map<string, HTMLElement>();

  constructor(private readonly listener: Listener) {
    const picker = byId<HTMLInputElement>("picker");
    byId("choose").onclick = () => picker.click();
    picker.onchange = async () => {
      await this.add([...(picker.files ?? [])]);
      picker.value = "";
    };
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // Otherwise the editor would paste the file, or the browser would leave the page to show it.
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", event.type === "dragover");
      if (event.type === "drop") void this.add([...event.dataTransfer.files]);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, { capture: true });
  }

  *[Symbol.iterator](): Iterator<[string, Bytes]> {
    yield* exampleFiles();
    yield* this.own;
  }

  set(path: string, bytes: Bytes | undefined): void {
    this.rows.get(path)?.remove();
    if (bytes) {
      this.own.set(path, bytes);
      this.rows.set(path, byId("files").appendChild(this.row(path, bytes)));
    } else for (const map of [this.own, this.rows]) map.delete(path);
    byId("file-count").textContent = this.own.size > 0 ? String(this.own.size) : "";
  }

  private change(path: string, bytes: Bytes | undefined): void {
    this.set(path, bytes);
    this.listener.changed(path, bytes);
  }

  private async add(files: File[]): Promise<void> {
    const [added, refused, renamed]: [[string, Bytes][], string[], string[]] = [[], [], []];
    for (const file of files) {
      const buffer = file.size > LARGEST_FILE ? undefined : await file.arrayBuffer().catch(() => undefined);
      if (buffer) {
        const bytes = new Uint8Array(buffer);
        renamed.push(...this.makeRoom(file.name, bytes));
        this.change(file.name, bytes);
        added.push([file.name, bytes]);
      } else refused.push(file.name);
    }
    byId<HTMLDetailsElement>("files-drawer").open = true;
    const [first] = added;
    if (added.length > 1) notify(`Added ${counted(added.length, "file")}. **Insert** writes the code that reads one.`);
    else if (first) this.introduce(...first);
    if (renamed.length > 0) notify(renamed.join(" "));
    const limits = "The playground takes files of up to 256 MB, and no folders.";
    if (refused.length > 0) notify(`${refused.join(", ")} cannot be added. ${limits}`, {}, "problem");
  }

  /** Renames a different file that has this name, and gives a sentence about that. */
  private makeRoom(path: string, bytes: Bytes): string[] {
    const old = this.own.get(path);
    if (!old || (old.length === bytes.length && old.every((byte, at) => byte === bytes[at]))) return [];
    let other = path;
    for (let number = 1; this.own.has(other); number++) other = path.replace(/(\.[^.]*)?$/, ` (${number})$&`);
    this.change(other, old);
    return [`The earlier \`${path}\` is now \`${other}\`.`];
  }

  private introduce(path: string, bytes: Bytes): void {
    const code = codeToRead(path);
    const input = fitsInput(path, bytes) && { "Use as input": () => this.listener.useAsInput(bytes) };
    if (code.startsWith("load")) this.listener.show(code);
    else notify(`Added. Use it as \`${code}\`.`, { Insert: () => this.listener.insert(code), ...input });
  }

  private remove(path: string, bytes: Bytes): void {
    const Undo = () => {
      this.makeRoom(path, bytes);
      this.change(path, bytes);
    };
    this.change(path, undefined);
    notify(`\`${path}\` has been removed.`, { Undo });
  }

  private row(path: string, bytes: Bytes): HTMLElement {
    return element(
      "li",
      {},
      element("span", { className: "about" }, element("code", {}, path)),
      element("span", { className: "size" }, sizeOf(bytes)),
      fitsInput(path, bytes) ? button("link", "Use as input", () => this.listener.useAsInput(bytes)) : "",
      button("link", "Insert", () => this.listener.insert(codeToRead(path))),
      button("link", "Download", () => download(path, bytes)),
      iconButton("remove", `Remove ${path}`, () => this.remove(path, bytes)),
    );
  }
}

function fitsInput(path: string, bytes: Bytes): boolean {
  return bytes.length <= LARGEST_INPUT && !/\.(gdn|png|gif|svg|zip|gz)$/i.test(path);
}

/** The code that uses a file, going by its extension. */
function codeToRead(path: string): string {
  const quoted = `"${path.replace(/["\\{]/g, "\\$&")}"`;
  if (/\.gdn$/i.test(path)) return `import ${quoted}`;
  return /\.(txt|in|stdin|csv|tsv|json|md|html|tex|svg)$/i.test(path) ? `read(${quoted})` : `load(${quoted})`;
}

export function sizeOf({ length }: Bytes): string {
  if (length < 1000) return `${length} B`;
  return length < 1e6 ? `${(length / 1e3).toFixed(1)} kB` : `${(length / 1e6).toFixed(1)} MB`;
}

export function download(path: string, bytes: Bytes): void {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  element("a", { href, download: path.split("/").at(-1) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
