import { signal } from "@preact/signals";
import { database } from "./storage";

const loading: Promise<void>[] = [];

/** A text that survives a reload, where the browser lets it. */
export function preference(key: string, initial: string) {
  const value = signal(initial);
  loading.push(
    database.then(async (stored) => {
      value.value = (await stored.get("preferences", key)) ?? initial;
      value.subscribe((now) => void stored.put("preferences", now, key).catch(() => undefined));
    }),
  );
  return value;
}

export const loadPreferences = () => Promise.allSettled(loading);
