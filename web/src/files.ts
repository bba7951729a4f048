// The files that scripts can read: the examples, what the visitor has added, and what scripts have saved.

import { button, byId, element, iconButton } from "./dom";
import { EXAMPLES } from "./examples";

type Bytes = Uint8Array<ArrayBuffer>;

const LARGEST_FILE = 256 << 20;
const MOST_LISTED = 100;

interface Listener {
  /** A file has been added, changed or removed by the visitor. */
  changed(path: string, bytes: Bytes | undefined): void;
  /** The visitor has added some files. */
  added(paths: string[]): void;
  refused(why: string): void;
  insert(code: string): void;
}

export class Files {
  private readonly own = new Map<string, Bytes>();
  private redraw = 0;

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
    for (const [path, text] of EXAMPLES) yield [path, new TextEncoder().encode(text)];
    yield* this.own;
  }

  set(path: string, bytes: Bytes | undefined): void {
    if (bytes) this.own.set(path, bytes);
    else this.own.delete(path);
    cancelAnimationFrame(this.redraw);
    this.redraw = requestAnimationFrame(() => this.list());
  }

  private list(): void {
    byId("file-count").textContent = this.own.size > 0 ? String(this.own.size) : "";
    byId("files").replaceChildren(...[...this.own].slice(-MOST_LISTED).map(([path, bytes]) => this.row(path, bytes)));
  }

  private change(path: string, bytes: Bytes | undefined): void {
    this.set(path, bytes);
    this.listener.changed(path, bytes);
  }

  private async add(files: File[]): Promise<void> {
    const added: string[] = [];
    for (const file of files) {
      const buffer = file.size > LARGEST_FILE ? undefined : await file.arrayBuffer().catch(() => undefined);
      if (buffer) {
        this.change(file.name, new Uint8Array(buffer));
        added.push(file.name);
      } else
        this.listener.refused(
          `${file.name} cannot be added. The playground takes files of up to 256 MB, and no folders.`,
        );
    }
    byId<HTMLDetailsElement>("files-drawer").open = true;
    this.listener.added(added);
  }

  private row(path: string, bytes: Bytes): HTMLElement {
    return element(
      "li",
      {},
      element("code", {}, path),
      element("span", { className: "size" }, sizeOf(bytes)),
      button("link", "Insert", () => this.listener.insert(codeToRead(path))),
      button("link", "Download", () => download(path, bytes)),
      iconButton("remove", `Remove ${path}`, () => this.change(path, undefined)),
    );
  }
}

/** The code that uses a file, going by its extension. */
export function codeToRead(path: string): string {
  const quoted = `"${path.replace(/["\\{]/g, "\\$&")}"`;
  if (/\.gdn$/i.test(path)) return `import ${quoted}`;
  return /\.(txt|csv|json|md|svg)$/i.test(path) ? `read(${quoted})` : `load(${quoted})`;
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
