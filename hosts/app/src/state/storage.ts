import { type DBSchema, openDB } from "idb";
import type { Batch, Files } from "../files/entries";

/** The format of all that is stored. A change needs a new number, and a step in `upgrade` that converts the old data. */
const FORMAT_VERSION = 1;

interface Schema extends DBSchema {
  work: { key: string; value: { data: unknown; files: [path: string, batch: string, offset: number, size: number][] } };
  batches: { key: [tab: string, id: string]; value: Batch };
  /** The fingerprints of the files that were saved to a folder. */
  written: { key: string; value: true };
  preferences: { key: string; value: string };
}

// Browsers refuse to open a database of a later version, so an older app cannot damage it.
export const database = (async () => {
  const opened = await openDB<Schema>("snugpack", FORMAT_VERSION, {
    upgrade(created) {
      for (const store of ["work", "batches", "written", "preferences"] as const) created.createObjectStore(store);
    },
    blocking: () => opened.close(),
  });
  return opened;
})();

const batchesOf = (tab: string) => IDBKeyRange.bound([tab], [tab, []]);

export async function loadWork(tab: string) {
  const transaction = (await database).transaction(["work", "batches"]);
  const work = await transaction.objectStore("work").get(tab);
  if (!work) return undefined;
  const batches = new Map((await transaction.objectStore("batches").getAll(batchesOf(tab))).map((batch) => [batch.id, batch]));
  const files: Files = new Map(
    work.files.flatMap(([path, id, offset, size]) => {
      const batch = batches.get(id);
      return batch ? [[path, { batch, offset, size }]] : [];
    }),
  );
  return { data: work.data, files };
}

/** One transaction, so a reload or a second window never finds half of it. */
export async function storeWork(tab: string, data: unknown, files: Files) {
  const transaction = (await database).transaction(["work", "batches"], "readwrite");
  const store = transaction.objectStore("batches");
  const unstored = new Map([...files.values()].map(({ batch }) => [batch.id, batch]));
  const unused = (await store.getAllKeys(batchesOf(tab))).filter(([, id]) => !unstored.delete(id));
  await Promise.all([
    ...unused.map((key) => store.delete(key)),
    ...[...unstored.values()].map((batch) => store.put(batch, [tab, batch.id])),
    transaction
      .objectStore("work")
      .put({ data, files: [...files].map(([path, { batch, offset, size }]) => [path, batch.id, offset, size]) }, tab),
    transaction.done,
  ]);
}
