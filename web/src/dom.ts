// Builds elements. Strings only ever become text nodes, so nothing that a script prints can become markup.

type Child = Node | string;

export function element<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<Omit<HTMLElementTagNameMap[K], "innerHTML" | "outerHTML">> = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(className: string, label: Child, onclick: () => void): HTMLButtonElement {
  return element("button", { type: "button", className, onclick }, label);
}

/** An element of index.html. */
export function byId<E extends HTMLElement = HTMLElement>(id: string): E {
  return document.getElementById(id) as E;
}

const ICONS = {
  play: "M7 4.5v11l9-5.5z",
  pause: "M7 5v10M13 5v10",
  start: "M5 5v10M15 5l-7 5 7 5z",
  back: "M12 5l-5 5 5 5",
  forward: "M8 5l5 5-5 5",
  closer: "M10 5v10M5 10h10",
  further: "M5 10h10",
  fit: "M4 8V4h4M12 4h4v4M16 12v4h-4M8 16H4v-4",
  remove: "M6 6l8 8M14 6l-8 8",
  moon: "M16.5 12A7 7 0 0 1 8 3.5a7 7 0 1 0 8.5 8.5z",
  sun: "M10 7a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM10 2v1M10 17v1M2 10h1M17 10h1M4.3 4.3l.7.7M15 15l.7.7M4.3 15.7l.7-.7M15 5l.7-.7",
};

/** Makes a button show an icon, with a label for those who cannot see it. */
export function setIcon(target: HTMLButtonElement, icon: keyof typeof ICONS, label: string): HTMLButtonElement {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.ariaHidden = "true";
  svg.appendChild(document.createElementNS(svg.namespaceURI, "path")).setAttribute("d", ICONS[icon]);
  target.classList.add("icon");
  target.replaceChildren(svg);
  return Object.assign(target, { title: label, ariaLabel: label });
}

export function iconButton(icon: keyof typeof ICONS, label: string, onclick: () => void): HTMLButtonElement {
  return setIcon(button("quiet", "", onclick), icon, label);
}

/** A paragraph in which `code` and **bold** are marked as in Markdown. */
export function prose(text: string): HTMLElement {
  const part = (piece: string, index: number): Child => {
    if (index % 2 === 0) return piece;
    return piece.startsWith("`") ? element("code", {}, piece.slice(1, -1)) : element("b", {}, piece.slice(2, -2));
  };
  return element("p", {}, ...text.split(/(`[^`]+`|\*\*[^*]+\*\*)/).map(part));
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
