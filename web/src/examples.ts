// The example scripts, and their menu.

import texts from "../generated/examples.json";
import { element } from "./dom";
import { runsPrograms } from "./script";

/** Every file under `examples/` and `web/starters/`, by its path. */
export const EXAMPLES: ReadonlyMap<string, string> = new Map(Object.entries(texts));

export const WELCOME = "starters/paradox.gdn";

const STARTERS: [path: string, title: string][] = [
  [WELCOME, "A time paradox"],
  ["starters/puzzle.gdn", "Solve a 15-puzzle"],
  ["starters/life.gdn", "A glider gun"],
];

function title(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1).replaceAll("_", " ");
}

/** A script's name in the menu. */
export function titleOf(path: string): string {
  return new Map(STARTERS).get(path) ?? title(path.replace(/^.*\/|\.gdn$/g, ""));
}

export function fillMenu(menu: HTMLSelectElement): void {
  const groups = new Map([["Start here", STARTERS]]);
  for (const [path, text] of EXAMPLES) {
    // A name that starts with an underscore is a helper of another example.
    const [, folder, name] = /^examples\/(?:(.+)\/)?([^_/][^/]*)\.gdn$/.exec(path) ?? [];
    const group = folder ? title(folder) : "General";
    if (name && !runsPrograms(text)) groups.set(group, [...(groups.get(group) ?? []), [path, title(name)]]);
  }
  menu.append(element("option", { value: "", hidden: true }, "Examples"));
  for (const [label, scripts] of groups) {
    menu.append(element("optgroup", { label }, ...scripts.map(([value, name]) => element("option", { value }, name))));
  }
}
