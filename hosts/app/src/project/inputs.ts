// How `inputs` become sprite names, as in builder/jobs/find_sprites.cpp. Paths are relative to the project file.
import { spriteExtensions, tables } from "../engine/tables";
import type { Entry, Files, Input } from "../files/entries";
import { baseName, below, hasExtension, isHidden, normalize, pathsTo, topOf } from "../files/paths";

export type Found = Input & { path: string };

export function findSprites(inputs: string[], files: Files) {
  const images = new Map<string, Found>();
  const unread: string[] = [];
  const missing: string[] = [];
  const counts = new Map<string, number>();
  const extensions = spriteExtensions();
  const add = (found: Found) => images.set(`${found.name}\0${found.path}`, found);
  for (const input of inputs) {
    const folder = normalize(input);
    const file = files.get(folder);
    let n = file ? 1 : 0;
    if (file) add({ name: baseName(folder), path: folder, entry: file });
    else
      for (const [path, entry] of files) {
        const name = below(folder, path);
        if (name === undefined || isHidden(name)) continue;
        if (!hasExtension(name, extensions)) {
          if (hasExtension(name, tables.unreadImageExtensions)) unread.push(path);
          continue;
        }
        add({ name, path, entry, folder: folder || "." });
        ++n;
      }
    counts.set(input, n);
    if (n === 0) missing.push(input);
  }
  return { images: [...images.values()], unread, missing, counts };
}

export const hasEqualNames = (images: Found[]) => new Set(images.map(({ name }) => name)).size < images.length;

/**
 * A browser tells only the name of a dropped folder, not where it lies. So "hero" is taken for the input "art/hero" if
 * the project has one. Returns the files under their paths in the project, and the dropped names that no input explains.
 */
export function placeFiles(dropped: Files, inputs: string[], missing: string[]) {
  // Of equal names the last stays: an input before a folder above one, and a missing input before the others.
  const paths = [...missing, ...inputs].map(normalize).reverse();
  const known = new Map([...paths.flatMap(pathsTo), ...paths].map((path) => [baseName(path), path]));
  const tops = [...new Set([...dropped.keys()].map(topOf))];
  const places = new Map(tops.filter((top) => known.has(top)).map((top) => [top, known.get(top)!]));
  // The project's own folder may have any name.
  const [only] = tops;
  if (only !== undefined && tops.length === 1 && places.size === 0 && !dropped.has(only)) {
    const holds = (input: string) => input === "" || [...dropped.keys()].some((path) => `${path}/`.startsWith(`${only}/${input}/`));
    if (missing.map(normalize).some(holds)) places.set(only, "");
  }
  const files = new Map<string, Entry>();
  for (const [path, entry] of dropped) {
    const place = places.get(topOf(path));
    files.set(place === undefined ? path : normalize((place || ".") + path.slice(topOf(path).length)), entry);
  }
  return { files, places: tops.map((top) => places.get(top) ?? top), unplaced: tops.filter((top) => !places.has(top)) };
}

/** Without the files that are at or below one of `places`. */
export function without(files: Files, places: string[]) {
  const gone = new Set(places);
  return new Map([...files].filter(([path]) => !pathsTo(path).some((each) => gone.has(each))));
}
