// Browser storage, which may be full or forbidden.

type Area = "localStorage" | "sessionStorage";

export function recall(area: Area, key: string): string | null {
  try {
    return window[area].getItem(`gardner.${key}`);
  } catch {
    return null;
  }
}

/** Stores a value, or removes it if it is null. Returns whether that worked. */
export function store(area: Area, key: string, value: string | null): boolean {
  try {
    if (value === null) window[area].removeItem(`gardner.${key}`);
    else window[area].setItem(`gardner.${key}`, value);
    return true;
  } catch {
    return false;
  }
}
