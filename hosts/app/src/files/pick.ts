import { proxy } from "comlink";
import { chores } from "../engine/connection";
import { tables } from "../engine/tables";
import { activity, tell } from "../state/messages";
import { count, messageOf } from "../text";
import type { Picked } from "./entries";
import { hasExtension, isHidden, topOf } from "./paths";

// A hidden file counts only if it is given by itself, as on the command line.
const isVisible = ({ path }: Picked) => !isHidden(path.slice(topOf(path).length));

/** Resolves to nothing if the user cancels. */
export function choose(kind: { folder: true } | { accept: readonly string[]; multiple?: boolean }) {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  if ("folder" in kind) input.webkitdirectory = true;
  else Object.assign(input, { accept: kind.accept.join(), multiple: kind.multiple ?? true });
  return new Promise<Picked[]>((resolve) => {
    input.onchange = () =>
      resolve([...(input.files ?? [])].map((blob) => ({ path: blob.webkitRelativePath || blob.name, blob })).filter(isVisible));
    input.oncancel = () => resolve([]);
    input.click();
  });
}

async function walk(entry: FileSystemEntry, path: string, faults: string[]): Promise<Picked[]> {
  try {
    if (entry.isFile) return [{ path, blob: await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle)) }];
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const found: Picked[][] = [];
    for (;;) {
      const some = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
      if (some.length === 0) return found.flat();
      const visible = some.filter(({ name }) => !isHidden(name));
      found.push(...(await Promise.all(visible.map((inner) => walk(inner, `${path}/${inner.name}`, faults)))));
    }
  } catch (error) {
    faults.push(`${path}: ${messageOf(error)}`);
    return [];
  }
}

function tellFaults(faults: string[]) {
  if (faults.length > 0) tell(`${count(faults.length, "file")} could not be read.`, "error", faults);
}

/** Must be called while the drop event is being handled. */
export async function dropped(data: DataTransfer) {
  const faults: string[] = [];
  const found = [...data.items].map(async (item) => {
    const [entry, blob] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return walk(entry, entry.name, faults);
    return blob ? [{ path: blob.name, blob }] : [];
  });
  activity.value = { stage: "Looking for files" };
  const picked = (await Promise.all(found)).flat();
  tellFaults(faults);
  return picked;
}

export async function take(picked: Picked[]) {
  const report = (done: number) => {
    if (activity.value) activity.value = { stage: `Reading ${count(picked.length, "file")}`, done };
  };
  report(0);
  const { files, faults } = await chores.call((worker) => worker.copyFiles(picked, proxy(report)));
  tellFaults(faults);
  return files;
}

/** In a folder only images count. Of those that cannot be read, only the name is kept, for a notice. */
export function takeImages(picked: Picked[]) {
  return take(
    picked.flatMap(({ path, blob }) => {
      if (path === topOf(path) || hasExtension(path, tables.imageExtensions)) return { path, blob };
      return hasExtension(path, tables.unreadImageExtensions) ? { path, blob: new Blob() } : [];
    }),
  );
}
