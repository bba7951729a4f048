// The searchable reference of the built-in functions.

import { button, byId, element, prose } from "./dom";
import type { Builtin } from "./protocol";

/** Runs an example, and shows the result at the end of its article. */
type Run = (example: string, article: HTMLElement) => void;

export function showReference(builtins: Builtin[], run: Run): void {
  const [search, list] = [byId<HTMLInputElement>("search"), byId("reference")];
  const entries = new Map(builtins.map((builtin) => [builtin, entry(builtin, run)]));
  const jumpTo = (builtin: Builtin) => {
    const link = button("link", builtin.name, () => entries.get(builtin)?.querySelector("h3")?.focus());
    link.addEventListener("click", () => entries.get(builtin)?.scrollIntoView());
    return link;
  };
  const topics = [...Map.groupBy(builtins, ({ topic }) => topic)];
  const index = element(
    "dl",
    {},
    ...topics.flatMap(([topic, members]) => [element("dt", {}, topic), element("dd", {}, ...members.map(jumpTo))]),
  );
  const update = () => {
    const query = search.value.trim().toLowerCase();
    const found = query ? matching(builtins, query) : builtins;
    const nothing = element("p", { className: "note" }, `No function matches “${search.value.trim()}”.`);
    const heading = query ? (found.length > 0 ? [] : [nothing]) : [index];
    list.replaceChildren(...heading, ...found.flatMap((builtin) => entries.get(builtin) ?? []));
    list.scrollTop = 0;
  };
  search.oninput = update;
  update();
}

/** The functions whose entry has every word of a query, with the closest names first. */
function matching(builtins: Builtin[], query: string): Builtin[] {
  const rank = ({ name }: Builtin) => (name === query ? 0 : name.startsWith(query) ? 1 : name.includes(query) ? 2 : 3);
  const matches = ({ topic, usage, paragraphs }: Builtin) => {
    const text = [topic, usage, ...paragraphs].join(" ").toLowerCase();
    return query.split(/\s+/).every((word) => text.includes(word));
  };
  return builtins.filter(matches).sort((a, b) => rank(a) - rank(b));
}

function entry({ topic, name, usage, paragraphs, example, output }: Builtin, run: Run): HTMLElement {
  const start = usage.indexOf(`${name}(`);
  const signature = [usage.slice(0, start), element("b", {}, name), usage.slice(start + name.length)];
  const tryIt = Object.assign(
    button("link", "Try it", () => run(example, article)),
    { ariaLabel: `Try ${name}` },
  );
  const article: HTMLElement = element(
    "article",
    {},
    element("header", {}, element("h3", { tabIndex: -1 }, ...signature), element("span", {}, topic)),
    ...paragraphs.map(prose),
    element("div", { className: "example" }, element("pre", {}, example, "\n", element("samp", {}, output)), tryIt),
  );
  return article;
}
