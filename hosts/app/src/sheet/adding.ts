import { spriteExtensions, tables } from "../engine/tables";
import type { Files, Picked } from "../files/entries";
import { baseName, below, folderOf, hasExtension, leavesFolder, normalize, topOf } from "../files/paths";
import { takeImages } from "../files/pick";
import { parseDocument, type Table, tablesIn, textsIn, withKey, withList } from "../project/document";
import { findSprites, hasEqualNames, placeFiles, without } from "../project/inputs";
import { patternFor } from "../project/rules";
import { defaultsOf, pathsOf } from "../project/values";
import { tell } from "../state/messages";
import { decodeText, messageOf } from "../text";
import { atlasOf, NEW_PROJECT, type Project, query, select, withAtlas, workspace } from "./state";

const takeSprites = (picked: Picked[]) => takeImages(picked, spriteExtensions());

const allInputs = (document: Table) => tablesIn(document, "atlas").flatMap((atlas) => pathsOf(document, atlas, "inputs"));

/** A project file counts if it is given by itself, or lies at the top of a folder. */
function projectFileAmong(picked: Picked[]) {
  return (
    picked.find(({ path }) => path === topOf(path) && hasExtension(path, [".toml"])) ??
    picked.find(({ path }) => path === `${topOf(path)}/snugpack.toml`)
  );
}

async function readProject({ path, blob }: Picked): Promise<Project | undefined> {
  try {
    const original = decodeText(new Uint8Array(await blob.arrayBuffer()));
    return { document: parseDocument(original), original, shown: 0 };
  } catch (error) {
    tell(`${path}: ${messageOf(error)}`, "error");
  }
}

/** `withFolderNames` needs `include` for itself, and cannot reach outside the project's folder. */
export function canTakeFolderNames(project: Project) {
  const atlas = atlasOf(project);
  const hasInclude = [defaultsOf(project.document), atlas].some((table) => textsIn(table, "include").length > 0);
  return !hasInclude && pathsOf(project.document, atlas, "inputs").every((input) => normalize(input) !== "" && !leavesFolder(input));
}

/** Takes the project's folder as the only input, so that each sprite is named by its whole path. */
export function withFolderNames(project: Project, files: Files) {
  const atlas = atlasOf(project);
  const inputs = pathsOf(project.document, atlas, "inputs");
  const { images } = findSprites(inputs, files);
  const pathsByName = Map.groupBy(images, ({ name }) => name);
  const pathsByPattern = Map.groupBy(images, ({ name }) => patternFor(name));
  const renamed = (table: Table, key: string) =>
    withList(
      table,
      key,
      textsIn(table, key).flatMap((old) => pathsByPattern.get(old)?.map(({ path }) => patternFor(path)) ?? old),
    );
  const animations = tablesIn(atlas, "animation").map((animation) =>
    withKey(
      animation,
      "frames",
      textsIn(animation, "frames").map((name) => pathsByName.get(name)?.[0]?.path ?? name),
    ),
  );
  let changed = withKey(renamed(atlas, "exclude"), "inputs", ["."]);
  changed = withList(
    changed,
    "include",
    inputs.map((input) => patternFor(normalize(input))),
  );
  changed = withList(
    changed,
    "sprites",
    tablesIn(atlas, "sprites").map((rule) => renamed(rule, "match")),
  );
  return withAtlas(project, withList(changed, "animation", animations));
}

function withInputs(project: Project, added: string[]) {
  const atlas = atlasOf(project);
  const inputs = pathsOf(project.document, atlas, "inputs");
  if (added.length === 0) return project;
  if (!inputs.map(normalize).includes("")) return withAtlas(project, withKey(atlas, "inputs", [...new Set([...inputs, ...added])]));
  const include = textsIn(atlas, "include");
  return include.length === 0
    ? project
    : withAtlas(project, withKey(atlas, "include", [...new Set([...include, ...added.map(patternFor)])]));
}

function replaceWork(data: Project, files: Files) {
  if (workspace.files.value.size > 0) tell("This replaced your earlier sprite sheet. Undo brings it back.");
  workspace.change({ data, files });
  query.value = "";
  select([]);
}

async function openProject(project: Project, folder: string, picked: Picked[]) {
  const inside = picked.map(({ path, blob }) => ({ path: below(normalize(folder), path) ?? `../${path}`, blob }));
  const dropped = await takeSprites(folder === "" ? inside : inside.filter(({ path }) => path !== topOf(path) || isImage(path)));
  const inputs = allInputs(project.document);
  // A project file that comes alone may be for the images that are here already.
  const given = dropped.size > 0 ? dropped : workspace.files.value;
  const { missing } = findSprites(inputs, given);
  const isInPlace = folder !== "" || missing.length < inputs.length;
  replaceWork(project, isInPlace ? given : placeFiles(given, inputs, missing).files);
}

const isImage = (path: string) => hasExtension(path, [...tables.imageExtensions, ...tables.unreadImageExtensions]);

/** If an atlas takes the project's whole folder, its `include` says what lies there. */
function includedPaths(project: Project) {
  const atlas = atlasOf(project);
  if (!pathsOf(project.document, atlas, "inputs").map(normalize).includes("")) return [];
  return textsIn(atlas, "include").flatMap((pattern) => (pattern.startsWith("/") ? pattern.slice(1).replace(/\\(.)/g, "$1") : []));
}

async function addImages(picked: Picked[]) {
  const dropped = await takeSprites(picked);
  if (dropped.size === 0) return tell("There is no PNG, JPEG, WebP, GIF or Aseprite file in that.", "error");
  const [project, before] = [workspace.data.value, workspace.files.value];
  const inputs = allInputs(project.document);
  const {
    files: placed,
    places,
    unplaced,
  } = placeFiles(dropped, [...inputs, ...includedPaths(project)], findSprites(inputs, before).missing);
  const kept = without(before, places);
  if (kept.size < before.size) tell("This replaced the earlier copy of the same name.");
  const files = new Map([...kept, ...placed]);
  let data = withInputs(project, unplaced);
  if (inputs.length === 0 && hasEqualNames(findSprites(unplaced, files).images)) data = withFolderNames(data, files);
  workspace.change({ data, files });
}

export async function add(picked: Picked[]) {
  const file = projectFileAmong(picked);
  const others = picked.filter(({ path }) => !hasExtension(path, [".toml"]));
  const project = file && (await readProject(file));
  if (file && project) {
    await openProject(project, folderOf(file.path), others);
    if (tablesIn(project.document, "atlas").length === 0) tell(`${baseName(file.path)} has only fonts. Add images to give it an atlas.`);
  } else if (others.length > 0 || !file) {
    await addImages(others);
  }
}

/** Replaces the work in this tab with one folder. */
export async function startWith(picked: Picked[]) {
  if (projectFileAmong(picked)) return add(picked);
  const files = await takeSprites(picked);
  replaceWork(withInputs(NEW_PROJECT, [...new Set([...files.keys()].map(topOf))]), files);
}
