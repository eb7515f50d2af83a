import type { Batch, Entry } from "../files/entries";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

const MAX_CACHED_BYTES = 256 << 20;
const cache = new Map<string, Uint8Array<ArrayBuffer>>();

function bytesOf({ id, blob }: Batch) {
  const bytes = cache.get(id) ?? new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));
  cache.delete(id);
  let total = [...cache.values()].reduce((sum, each) => sum + each.length, bytes.length);
  for (const [oldest, { length }] of cache) {
    if (total <= MAX_CACHED_BYTES) break;
    cache.delete(oldest);
    total -= length;
  }
  cache.set(id, bytes);
  return bytes;
}

/** Only for workers. */
export const readEntry = ({ batch, offset, size }: Entry) => bytesOf(batch).subarray(offset, offset + size);
