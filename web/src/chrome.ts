// The parts of the page that know nothing of scripts: the theme, the tabs, notices and the share dialog.

import { button, byId, element, iconButton, prose, setIcon } from "./dom";
import { recall, store } from "./storage";

/** Follows the system's theme until the visitor chooses the other one. */
export function setUpTheme(): void {
  const [system, toggle] = [matchMedia("(prefers-color-scheme: dark)"), byId<HTMLButtonElement>("theme")];
  const preferred = () => (system.matches ? "dark" : "light");
  const apply = (theme: string) => {
    const other = theme === "dark" ? "light" : "dark";
    document.documentElement.dataset.theme = theme;
    setIcon(toggle, theme === "dark" ? "sun" : "moon", `Use the ${other} theme`).onclick = () => {
      store("localStorage", "theme", other === preferred() ? null : other);
      apply(other);
    };
  };
  const update = () => apply(recall("localStorage", "theme") ?? preferred());
  system.onchange = update;
  update();
}

export type Tab = "output" | "reference";

export function showTab(shown: Tab): void {
  for (const tab of ["output", "reference"]) {
    byId(`${tab}-tab`).ariaSelected = String(tab === shown);
    byId(`${tab}-panel`).hidden = tab !== shown;
  }
}

const MOST_NOTICES = 3;

/** Shows a message above both panes, until it is dismissed or one of its actions is chosen. */
export function notify(text: string, actions: Record<string, () => void> = {}, className = ""): void {
  const [notices, notice] = [byId("notices"), element("div", { className: `notice ${className}` }, prose(text))];
  for (const [label, action] of Object.entries(actions)) {
    notice.appendChild(button("link", label, action)).addEventListener("click", () => notice.remove());
  }
  notice.append(iconButton("remove", "Dismiss", () => notice.remove()));
  notices.append(notice);
  if (notices.childElementCount > MOST_NOTICES) notices.firstElementChild?.remove();
}

export async function share(link: string): Promise<void> {
  const [field, status] = [byId<HTMLInputElement>("link"), byId("copied")];
  field.value = link;
  status.textContent = "Copy the link above.";
  byId<HTMLDialogElement>("share-dialog").showModal();
  field.setSelectionRange(0, link.length, "backward");
  field.scrollLeft = 0;
  try {
    await navigator.clipboard.writeText(link);
    status.textContent = "Copied to the clipboard.";
  } catch {
    // The clipboard needs HTTPS and permission. The link is selected, so copying it takes one key.
  }
}
