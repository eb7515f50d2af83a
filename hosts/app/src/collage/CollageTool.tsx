import { computed, signal } from "@preact/signals";
import { Images, Shuffle } from "lucide-preact";
import { tables, toOptions } from "../engine/tables";
import type { Notice, Values } from "../engine/types";
import { inputsOf, type Picked } from "../files/entries";
import { hasExtension, topOf } from "../files/paths";
import { takeImages } from "../files/pick";
import { PlainForm } from "../form/PlainForm";
import { without } from "../project/inputs";
import { withPictures } from "../stage/pictures";
import { Stage, type Target } from "../stage/Stage";
import { Job } from "../state/job";
import { tell } from "../state/messages";
import { Workspace } from "../state/workspace";
import { compareNames, sizeText } from "../text";
import { Button } from "../ui/Button";
import { Facts } from "../ui/Facts";
import { FileList } from "../ui/FileList";
import { unreadNotice } from "../ui/Notices";
import { totalBytes } from "../ui/OutputList";
import type { Tool } from "../ui/tool";
import { AddButtons } from "../ui/Welcome";
import { Workbench } from "../ui/Workbench";
import { PhotoThumbnail } from "./PhotoThumbnail";

const workspace = new Workspace<Values>("collage", {});
const selection = signal<string[]>([]);
const selectedIds = computed(() => new Set(selection.value));
const target = signal<Target>();

const isUnread = (path: string) => hasExtension(path, tables.unreadImageExtensions);
const notices = computed((): Notice[] => [...workspace.files.value.keys()].filter(isUnread).map(unreadNotice));

const job = new Job(() => {
  const photos = inputsOf(workspace.files.value).filter(({ name }) => !isUnread(name));
  const options = toOptions(workspace.data.value, tables.collage);
  if (photos.length === 0) return undefined;
  return async (engine, report) => {
    const collage = await engine.collage(photos, options, report);
    const pages = (await withPictures(collage.pages, collage.files)).map((page) => ({
      ...page,
      regions: page.photos.map(({ name, place }) => ({ ...place, id: name })),
    }));
    return {
      ...collage,
      pages,
      photos: new Map(pages.flatMap((page) => page.photos.map((photo) => [photo.name, { ...photo, page }] as const))),
    };
  };
});

async function add(picked: Picked[]) {
  const added = await takeImages(picked.toSorted((a, b) => compareNames(a.path, b.path)));
  if (added.size === 0) return tell("There is no PNG, JPEG, WebP or GIF file in that.", "error");
  workspace.change({ files: new Map([...without(workspace.files.value, [...added.keys()].map(topOf)), ...added]) });
}

function describe(id: string) {
  const photo = job.result.value?.photos.get(id);
  return (
    photo && (
      <>
        <b>{id}</b>
        <Facts facts={{ Shown: sizeText(photo.place), Crop: `${sizeText(photo.crop)} from ${photo.crop.x}, ${photo.crop.y}` }} />
      </>
    )
  );
}

function pictureOf(path: string) {
  const photo = job.result.value?.photos.get(path);
  return photo && <PhotoThumbnail page={photo.page} place={photo.place} />;
}

function reveal(paths: string[]) {
  selection.value = paths;
  target.value = { region: paths.at(-1) ?? "" };
}

function shuffle() {
  workspace.change({ data: { ...workspace.data.value, seed: (Number(workspace.data.value.seed) || 0) + 1 } });
}

function paperText({ w, h }: { w: number; h: number }, dpi: number) {
  const millimetres = (pixels: number) => Math.round((pixels * 25.4) / dpi);
  return `${millimetres(w)} × ${millimetres(h)} mm`;
}

function View() {
  const collage = job.result.value;
  const left = (
    <>
      <div class="panel-part">
        <div class="buttons">
          <AddButtons tool={collageTool} />
        </div>
      </div>
      <FileList label="Photos" workspace={workspace} selected={selection.value} onSelect={reveal} pictureOf={pictureOf} />
    </>
  );
  const right = <PlainForm workspace={workspace} table={tables.collage.filter(({ key }) => key !== "recursive")} error={job.error.value} />;
  const first = collage?.pages[0];
  const print: Record<string, string> = first && collage?.dpi ? { Print: paperText(first, collage.dpi) } : {};
  const facts = collage && {
    Photos: String(collage.photos.size),
    Pages: String(collage.pages.length),
    ...print,
    Output: totalBytes(collage.files),
  };
  return (
    <Workbench tool={collageTool} left={left} right={right} facts={facts} notices={notices.value}>
      {collage && (
        <Stage
          pages={collage.pages}
          target={target.value}
          selected={selectedIds.value}
          describe={describe}
          onPick={(id) => (selection.value = id === undefined ? [] : [id])}
        >
          <Button kind="quiet" icon={Shuffle} onClick={shuffle}>
            Another layout
          </Button>
        </Stage>
      )}
    </Workbench>
  );
}

export const collageTool: Tool = {
  id: "collage",
  title: "Collage",
  icon: Images,
  workspace,
  job,
  isEmpty: () => workspace.files.value.size === 0,
  add,
  async addSample() {
    const photos = await takeImages(await (await import("../sample/photos")).samplePhotos());
    workspace.change({ files: photos, data: { gap: 12, border: 12, background: "white" } });
  },
  accepts: () => tables.imageExtensions,
  takesFolders: true,
  outputName: () => "collage",
  welcome: {
    title: "Drop photos here",
    text: "They fill wallpapers or printable pages. Each photo appears once, upright, and with as little cut off as possible.",
  },
  View,
};
