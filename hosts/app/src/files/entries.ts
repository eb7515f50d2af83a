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
const BATCH_FILES = 500;

export const blobOf = ({ batch, offset, size }: Entry) => batch.blob.slice(offset, offset + size);

export const inputsOf = (files: Files): Input[] => [...files].map(([name, entry]) => ({ name, entry }));

function inGroups(picked: Picked[]) {
  const groups: Picked[][] = [];
  let group: Picked[] = [];
  let bytes = Infinity;
  for (const file of picked) {
    if (bytes + file.blob.size > BATCH_BYTES || group.length === BATCH_FILES) {
      groups.push((group = []));
      bytes = 0;
    }
    group.push(file);
    bytes += file.blob.size;
  }
  return groups;
}

export async function copyFiles(picked: Picked[], report: (done: number) => void) {
  const files = new Map<string, Entry>();
  const faults: string[] = [];
  for (const group of inGroups(picked)) {
    const read = await Promise.all(
      group.map(({ path, blob }) =>
        blob.arrayBuffer().then(
          (buffer) => [{ path, buffer }],
          (error) => (faults.push(`${path}: ${messageOf(error)}`), []),
        ),
      ),
    );
    const batch = { id: crypto.getRandomValues(new Uint32Array(3)).join("-"), blob: new Blob(read.flat().map(({ buffer }) => buffer)) };
    let offset = 0;
    for (const { path, buffer } of read.flat()) {
      files.set(path, { batch, offset, size: buffer.byteLength });
      offset += buffer.byteLength;
    }
    report(files.size / picked.length);
  }
  return { files, faults };
}
