// Browser storage, which may be full or forbidden. What it refuses is kept in memory instead.

type Area = "localStorage" | "sessionStorage";

const PREFIX = "gardner.";
const refused = { localStorage: new Map<string, string>(), sessionStorage: new Map<string, string>() };

export function recall(area: Area, key: string): string | null {
  return refused[area].get(key) ?? attempt(() => window[area].getItem(PREFIX + key)) ?? null;
}

/** Stores a value, or removes it if it is null. */
export function store(area: Area, key: string, value: string | null): void {
  refused[area].delete(key);
  try {
    if (value === null) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, value);
  } catch {
    if (value !== null) refused[area].set(key, value);
  }
}

/** The keys in local storage that start with a prefix. */
export function keys(prefix: string): string[] {
  const stored = (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(PREFIX));
  const all = new Set([...stored.map((key) => key.slice(PREFIX.length)), ...refused.localStorage.keys()]);
  return [...all].filter((key) => key.startsWith(prefix));
}

/** Tries again to store what local storage has refused, and gives the keys that it still refuses. */
export function retry(): string[] {
  for (const [key, value] of [...refused.localStorage]) store("localStorage", key, value);
  return [...refused.localStorage.keys()];
}

function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
