import { tables } from "../engine/tables";
import { activity, tell } from "../state/messages";
import { count, messageOf } from "../text";
import { copyFiles, inTurns, type Picked } from "./entries";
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

async function walk(folder: FileSystemDirectoryEntry, path: string, found: Picked[], faults: string[]) {
  const noteFault = (at: string) => (error: unknown) => void faults.push(`${at}: ${messageOf(error)}`);
  const open = (entry: FileSystemFileEntry) =>
    new Promise<File>((...settle) => entry.file(...settle)).then(
      (blob) => ({ path: `${path}/${entry.name}`, blob }),
      noteFault(`${path}/${entry.name}`),
    );
  const reader = folder.createReader();
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle)).catch(noteFault(path));
    if (!some?.length) return;
    const visible = some.filter(({ name }) => !isHidden(name));
    for await (const file of inTurns(visible.filter(({ isFile }) => isFile) as FileSystemFileEntry[], open)) if (file) found.push(file);
    activity.value = { stage: `Found ${count(found.length, "file")}` };
    for (const inner of visible)
      if (inner.isDirectory) await walk(inner as FileSystemDirectoryEntry, `${path}/${inner.name}`, found, faults);
  }
}

function tellFaults(faults: string[]) {
  if (faults.length > 0) tell(`${count(faults.length, "file")} could not be read.`, "error", faults);
}

/** Must be called while the drop event is being handled. */
export async function dropped(data: DataTransfer) {
  const items = [...data.items].map((item) => ({ entry: item.webkitGetAsEntry(), blob: item.getAsFile() }));
  const [found, faults]: [Picked[], string[]] = [[], []];
  activity.value = { stage: "Looking for files" };
  for (const { entry, blob } of items) {
    if (entry?.isDirectory) await walk(entry as FileSystemDirectoryEntry, entry.name, found, faults);
    else if (blob) found.push({ path: blob.name, blob });
  }
  tellFaults(faults);
  return found;
}

export async function take(picked: Picked[]) {
  const stage = `Reading ${count(picked.length, "file")}`;
  const { files, faults } = await copyFiles(picked, (share) => {
    const done = Math.floor(share * 50) / 50;
    if (done !== activity.value?.done) activity.value = { stage, done };
  });
  tellFaults(faults);
  return files;
}

/** In a folder only images count. Of those that cannot be read, only the name is kept, for a notice. */
export function takeImages(picked: Picked[], extensions = tables.imageExtensions) {
  return take(
    picked.flatMap(({ path, blob }) => {
      if (path === topOf(path) || hasExtension(path, extensions)) return { path, blob };
      return hasExtension(path, tables.unreadImageExtensions) ? { path, blob: new Blob() } : [];
    }),
  );
}
