import { chores } from "../engine/connection";
import type { OutputFile } from "../engine/types";
import { activity, ask, tell } from "../state/messages";
import { database } from "../state/storage";
import { count } from "../text";
import { baseName } from "./paths";

export const canSaveToFolder = "showDirectoryPicker" in window;

export function download(name: string, blob: Blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function downloadZip(name: string, files: OutputFile[]) {
  activity.value = { stage: "Making the zip" };
  download(`${name}.zip`, await chores.call((worker) => worker.zip(files)));
}

async function fingerprint(name: string, bytes: BufferSource) {
  return `${name}:${new BigUint64Array(await crypto.subtle.digest("SHA-256", bytes)).join()}`;
}

async function handleIn(root: FileSystemDirectoryHandle, path: string, create: boolean) {
  let folder = root;
  for (const part of path.split("/").slice(0, -1)) folder = await folder.getDirectoryHandle(part, { create });
  return folder.getFileHandle(baseName(path), { create });
}

async function existingFile(root: FileSystemDirectoryHandle, path: string) {
  try {
    return await (await handleIn(root, path, false)).getFile();
  } catch (error) {
    if (error instanceof DOMException && error.name === "NotFoundError") return undefined;
    throw new Error(`${path} cannot be written there, so nothing was saved.`, { cause: error });
  }
}

async function chooseFolder() {
  try {
    return await window.showDirectoryPicker({ id: "output", mode: "readwrite" });
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return undefined;
    throw error;
  }
}

/** Replaces without asking only what this app wrote, under that name, and nobody has edited since. */
export async function saveToFolder(files: OutputFile[]) {
  const root = await chooseFolder();
  if (!root) return;
  const stored = await database.catch(() => undefined);
  const changed: (OutputFile & { print: string })[] = [];
  const foreign: string[] = [];
  for (const [i, file] of files.entries()) {
    activity.value = { stage: "Checking the folder", done: i / files.length };
    const print = await fingerprint(file.name, file.bytes);
    const old = await existingFile(root, file.name);
    const oldPrint = old?.size ? await fingerprint(file.name, await old.arrayBuffer()) : undefined;
    if (oldPrint === print) continue;
    changed.push({ ...file, print });
    if (oldPrint && !(await stored?.get("written", oldPrint))) foreign.push(file.name);
  }
  if (foreign.length > 0) {
    const text = "This app did not write these files, or they have been edited since. Replacing them cannot be undone.";
    const title = `Replace ${count(foreign.length, "file")} in “${root.name}”?`;
    if (!(await ask({ title, text, names: foreign, yes: "Replace", no: "Cancel", isDangerous: true }))) return;
  }
  for (const [i, { name, bytes, print }] of changed.entries()) {
    activity.value = { stage: "Saving", done: i / changed.length };
    const stream = await (await handleIn(root, name, true)).createWritable();
    await stream.write(bytes);
    await stream.close();
    // Without the record, the next save only asks.
    await stored?.put("written", true, print).catch(() => undefined);
  }
  tell(changed.length > 0 ? `Saved ${count(changed.length, "file")} to “${root.name}”.` : `“${root.name}” is up to date.`);
}
