import { computed, signal } from "@preact/signals";
import type { Atlas, Frame, OutputFile } from "../engine/types";
import { newAtlas, newDocument, type Table, tablesIn, withKey } from "../project/document";
import { findSprites } from "../project/inputs";
import { pathsOf, sheetOptions } from "../project/values";
import { type Page, withPictures } from "../stage/pictures";
import type { Target } from "../stage/Stage";
import { Job } from "../state/job";
import { Workspace } from "../state/workspace";
import { compareNames } from "../text";
import { matcherFor } from "../ui/Search";

/** `original` is the text of the project file as it was opened. `shown` counts its [[atlas]] tables. */
export type Project = { document: Table; original: string; shown: number };
export type Sprite = Frame & { page: Page };

export const NEW_PROJECT: Project = { document: newDocument(), original: "", shown: 0 };

export const workspace = new Workspace("sheet", NEW_PROJECT);

export const document = computed(() => workspace.data.value.document);
export const atlasOf = ({ document, shown }: Project) => tablesIn(document, "atlas")[shown] ?? newAtlas();
export const atlasTable = computed(() => atlasOf(workspace.data.value));
export const inputs = computed(() => pathsOf(document.value, atlasTable.value, "inputs"));

// As text, so that a change to something else neither searches nor builds again.
const inputsText = computed(() => JSON.stringify(inputs.value));
const optionsText = computed(() => JSON.stringify(sheetOptions(document.value, atlasTable.value)));
export const found = computed(() => findSprites(JSON.parse(inputsText.value) as string[], workspace.files.value));

export function withAtlas(project: Project, atlas: Table): Project {
  const atlases = tablesIn(project.document, "atlas").toSpliced(project.shown, 1, atlas);
  return { ...project, document: withKey(project.document, "atlas", atlases) };
}

export const changeAtlas = (atlas: Table, topic?: string) => workspace.change({ data: withAtlas(workspace.data.value, atlas) }, topic);

async function forShowing(atlas: Atlas, { files, previews }: { files: OutputFile[]; previews: OutputFile[] }) {
  const pages = (await withPictures(atlas.pages, files, previews)).map((page) => ({
    ...page,
    regions: page.frames.map(({ sprite, x, y, rotated, kept: { w, h } }) => ({
      id: sprite,
      x,
      y,
      ...(rotated ? { w: h, h: w } : { w, h }),
    })),
  }));
  const onPages = pages.map((page) => page.frames.map((frame): Sprite => ({ ...frame, page })));
  const sprites = onPages.flat().sort((a, b) => compareNames(a.sprite, b.sprite));
  const animations = atlas.animations.map(({ name, plays, frames }) => ({
    name,
    plays,
    frames: frames.map(({ page, frame, duration }) => ({ sprite: onPages[page]![frame]!, duration })),
  }));
  return { ...atlas, pages, sprites, animations, byId: new Map(sprites.map((sprite) => [sprite.sprite, sprite])) };
}

export type ShownAtlas = Awaited<ReturnType<typeof forShowing>>;
export type ShownAnimation = ShownAtlas["animations"][number];

export const job = new Job(() => {
  const { images } = found.value;
  const options = JSON.parse(optionsText.value) as Record<string, unknown>;
  if (images.length === 0) return undefined;
  return async (engine, report) => {
    const sheet = await engine.sheet(
      images.map(({ name, entry, folder }) => ({ name, entry, folder })),
      options,
      report,
    );
    const atlases = await Promise.all(sheet.atlases.map((atlas) => forShowing(atlas, sheet)));
    return { ...sheet, atlases, sourceScale: Number(options.sourceScale ?? 1) };
  };
});

export const chosenScale = signal<number>();
export const atlas = computed(() => {
  const { atlases = [], sourceScale } = job.result.value ?? {};
  return atlases.find(({ scale }) => scale === (chosenScale.value ?? sourceScale)) ?? atlases[0];
});

export const query = signal("");
export const matchingSprites = computed(() => {
  const matches = matcherFor(query.value);
  return atlas.value?.sprites.filter(({ sprite, name }) => matches(sprite) || matches(name)) ?? [];
});

export const selection = signal<{ ids: string[]; animation?: string }>({ ids: [] });
export const selectedSprites = computed(() => selection.value.ids.flatMap((id) => atlas.value?.byId.get(id) ?? []));
export const target = signal<Target>();
export const rightTab = signal<"settings" | "sprite">("settings");

export function select(ids: string[], animation?: string) {
  selection.value = { ids, animation };
  rightTab.value = ids.length > 0 ? "sprite" : "settings";
}

const imageNames = computed(() => new Set(found.value.images.map(({ name }) => name)));

/** The cells of a grid and the frames of a GIF come from one image. */
export const imageOf = ({ sprite }: Sprite) => (imageNames.value.has(sprite) ? sprite : sprite.replace(/#\d+(?=(\.9)?(\.[^./]*)?$)/, ""));

export const selectedImages = computed(() => [...new Set(selectedSprites.value.map(imageOf))]);

/** The images that could not be packed. */
export const skippedImages = computed(() => {
  const packed = new Set(atlas.value?.sprites.map(imageOf));
  const omitted = new Set(job.result.value?.notices.filter(({ kind }) => kind === "omission").map(({ file }) => file));
  return [...imageNames.value].filter((name) => omitted.has(name) && !packed.has(name));
});
