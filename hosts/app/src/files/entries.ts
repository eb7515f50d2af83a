// Files are copied into a few large blobs. Reading or storing 10,000 separate ones would take seconds each time,
// and a browser refuses to read a file that has changed on the disk since it was chosen.
import { messageOf } from "../text";

export type Batch = { id: string; blob: Blob };
export type Entry = { batch: Batch; offset: number; size: number };
/** By path. */
export type Files = ReadonlyMap<string, Entry>;
/** A file as the engine gets it. `folder` is the input folder in which it was found. */
export type Input = { name: string; entry: Entry; folder?: string };
/** A file as the user gave it. The path starts with the name of the dropped folder, if any. */
export type Picked = { path: string; blob: Blob };

const BATCH_BYTES = 8 << 20;
const FILES_AT_ONCE = 32;

export const blobOf = ({ batch, offset, size }: Entry) => batch.blob.slice(offset, offset + size);

export const inputsOf = (files: Files): Input[] => [...files].map(([name, entry]) => ({ name, entry }));

function addBatch(read: { path: string; buffer: ArrayBuffer }[], files: Map<string, Entry>) {
  const batch = { id: crypto.getRandomValues(new Uint32Array(3)).join("-"), blob: new Blob(read.map(({ buffer }) => buffer)) };
  let offset = 0;
  for (const { path, buffer } of read) {
    files.set(path, { batch, offset, size: buffer.byteLength });
    offset += buffer.byteLength;
  }
}

/** Runs only a few tasks at once. Thousands of requests for files would block the page for seconds. */
export async function* inTurns<Item, Result>(items: Item[], task: (item: Item) => Promise<Result>) {
  for (let i = 0; i < items.length; i += FILES_AT_ONCE) yield* await Promise.all(items.slice(i, i + FILES_AT_ONCE).map(task));
}

export async function copyFiles(picked: Picked[], report: (done: number) => void) {
  const files = new Map<string, Entry>();
  const faults: string[] = [];
  const read = ({ path, blob }: Picked) =>
    blob.arrayBuffer().then(
      (buffer) => ({ path, buffer }),
      (error) => void faults.push(`${path}: ${messageOf(error)}`),
    );
  const waiting = [];
  let bytes = 0;
  for await (const file of inTurns(picked, read)) {
    if (!file) continue;
    waiting.push(file);
    report((files.size + waiting.length) / picked.length);
    if ((bytes += file.buffer.byteLength) < BATCH_BYTES) continue;
    addBatch(waiting.splice(0), files);
    bytes = 0;
  }
  addBatch(waiting, files);
  return { files, faults };
}
