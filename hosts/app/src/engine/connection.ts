import { wrap } from "comlink";
import type { Api } from "./worker";
import workerUrl from "./worker?worker&url";

// A worker obeys the page's Content-Security-Policy only if it starts from a blob.
const starter = URL.createObjectURL(
  new Blob([`import ${JSON.stringify(new URL(workerUrl, location.href).href)};`], { type: "text/javascript" }),
);

/** A worker that holds the engine. Calls to one that has ended never return. */
export function connect() {
  const worker = new Worker(starter, { type: "module" });
  const api = wrap<Api>(worker);
  const failure = new Promise<never>((_, reject) =>
    worker.addEventListener("error", (event) => reject(new Error(event.message || "The packer could not be loaded."))),
  );
  return { call: <T>(task: (remote: typeof api) => Promise<T>) => Promise.race([task(api), failure]), end: () => worker.terminate() };
}

export type Connection = ReturnType<typeof connect>;
export type Remote = Parameters<Parameters<Connection["call"]>[0]>[0];

/** For the work that must go on while an atlas is being built. */
export const chores = connect();
