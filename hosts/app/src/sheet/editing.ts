import { tables } from "../engine/tables";
import type { Value } from "../engine/types";
import { normalize } from "../files/paths";
import { type Table, tablesIn, textsIn, withKey, withList } from "../project/document";
import { findSprites } from "../project/inputs";
import { patternFor, withSpriteSetting } from "../project/rules";
import { pathsOf } from "../project/values";
import { atlasTable, changeAtlas, found, inputs, select, selectedImages, type ShownAnimation, withAtlas, workspace } from "./state";

export function setForSelection(key: string, value: Value | undefined, merges = false) {
  const setting = tables.sprite.find((row) => row.key === key)!;
  changeAtlas(
    withSpriteSetting(atlasTable.value, selectedImages.value, setting, value),
    merges ? `${key} ${selectedImages.value.join()}` : "",
  );
}

/** Replaces the animation's table, or adds one. */
export function setFrameDuration({ name, frames, plays }: ShownAnimation, duration: number) {
  const all = tablesIn(atlasTable.value, "animation");
  const index = all.findLastIndex((table) => textsIn(table, "name")[0] === name);
  const table = all[index] ?? { name, frames: frames.map(({ sprite }) => sprite.sprite), ...(plays > 0 && { plays }) };
  const changed = all.toSpliced(index < 0 ? all.length : index, 1, withKey(table, "durations", duration));
  changeAtlas(withKey(atlasTable.value, "animation", changed), `durations ${name}`);
}

/** Also forgets the files that no atlas takes any more. */
function changeInputs(atlas: Table) {
  const data = withAtlas(workspace.data.value, atlas);
  const all = tablesIn(data.document, "atlas").flatMap((each) => pathsOf(data.document, each, "inputs"));
  const { images, unread } = findSprites(all, workspace.files.value);
  const used = new Set([...unread, ...images.map(({ path }) => path)]);
  workspace.change({ data, files: new Map([...workspace.files.value].filter(([path]) => used.has(path))) });
}

export function removeInputs(names: string[]) {
  const removed = new Set(names);
  changeInputs(
    withKey(
      atlasTable.value,
      "inputs",
      inputs.value.filter((input) => !removed.has(input)),
    ),
  );
}

/** An image that is an input by itself stops being one. An image in a folder is excluded. */
export function leaveOut(names: string[]) {
  const chosen = new Set(names);
  const images = found.value.images.filter(({ name }) => chosen.has(name));
  const single = new Set(images.filter(({ folder }) => folder === undefined).map(({ path }) => path));
  const patterns = images.filter(({ folder }) => folder !== undefined).map(({ name }) => patternFor(name));
  let atlas = withList(atlasTable.value, "exclude", [...new Set([...textsIn(atlasTable.value, "exclude"), ...patterns])]);
  if (single.size > 0)
    atlas = withKey(
      atlas,
      "inputs",
      inputs.value.filter((input) => !single.has(normalize(input))),
    );
  changeInputs(atlas);
  select([]);
}
