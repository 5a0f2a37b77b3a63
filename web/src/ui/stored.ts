import { useSyncExternalStore } from "react";

/** `sessionStorage` is one tab's own, and survives its reloads. */
type Area = "localStorage" | "sessionStorage";

const PREFIX = "hotboard:";

/** Holds what the browser refused to keep, because its storage is full or turned off, until the page closes. */
const unsaved = new Map<string, string | null>();

export function readStored(key: string, area: Area = "localStorage"): string | null {
  if (unsaved.has(`${area} ${key}`)) return unsaved.get(`${area} ${key}`) ?? null;
  try {
    return window[area].getItem(PREFIX + key);
  } catch {
    return null;
  }
}

export function writeStored(key: string, value: string | null, area: Area = "localStorage"): void {
  try {
    if (value === null) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, value);
    unsaved.delete(`${area} ${key}`);
  } catch {
    unsaved.set(`${area} ${key}`, value);
  }
  // The browser tells only the other tabs.
  if (area === "localStorage") dispatchEvent(new Event("storage"));
}

export function storedKeys(prefix: string): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) =>
      key.startsWith(PREFIX + prefix) ? key.slice(PREFIX.length) : [],
    );
  } catch {
    // Storage is turned off, so it holds nothing.
    return [];
  }
}

export function onStorage(onChange: () => void): () => void {
  addEventListener("storage", onChange);
  return () => removeEventListener("storage", onChange);
}

/** Whatever `read` takes from storage, kept up to date. A server has no storage, so it renders with null. */
export function useFromStorage(read: () => string | null): string | null {
  return useSyncExternalStore(onStorage, read, () => null);
}

/** A value that survives a reload, and is the same in every tab. */
export function useStored(key: string): string | null {
  return useFromStorage(() => readStored(key));
}
