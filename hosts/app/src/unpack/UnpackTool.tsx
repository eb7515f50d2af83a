import { computed, signal } from "@preact/signals";
import { proxy } from "comlink";
import { LayoutDashboard, Scissors } from "lucide-preact";
import { chores } from "../engine/connection";
import { tables, toOptions } from "../engine/tables";
import type { OutputFile, Values } from "../engine/types";
import { inputsOf, type Picked } from "../files/entries";
import { baseName, hasExtension, stemOf, topOf } from "../files/paths";
import { take } from "../files/pick";
import { PlainForm } from "../form/PlainForm";
import { startWith } from "../sheet/adding";
import { Job } from "../state/job";
import { attempt, tell } from "../state/messages";
import { activeTab } from "../state/tab";
import { Workspace } from "../state/workspace";
import { compareNames } from "../text";
import { Button } from "../ui/Button";
import { FileList } from "../ui/FileList";
import { totalBytes } from "../ui/OutputList";
import { matcherFor, Search } from "../ui/Search";
import type { Tool } from "../ui/tool";
import { AddButtons } from "../ui/Welcome";
import { Workbench } from "../ui/Workbench";
import { Gallery } from "./Gallery";

// In a folder, only these are taken for data files. A file that is given by itself may have any name.
const DATA_EXTENSIONS = [".json", ".atlas", ".plist", ".xml"];

const workspace = new Workspace<Values>("unpack", {});
const selection = signal<string[]>([]);
const query = signal("");

const isImage = (path: string) => hasExtension(path, tables.imageExtensions);
const dataFiles = computed(() => inputsOf(workspace.files.value).filter(({ name }) => !isImage(name)));
const outputName = () => `${stemOf(dataFiles.value[0]?.name ?? "atlas")}-sprites`;

const job = new Job(() => {
  const [data, images] = [dataFiles.value, inputsOf(workspace.files.value).filter(({ name }) => isImage(name))];
  const options = toOptions(workspace.data.value, tables.unpack);
  return data.length === 0 ? undefined : (engine, report) => engine.unpack(data, images, options, report);
});

const sprites = computed(() => job.result.value?.files.filter(({ name }) => isImage(name)).sort((a, b) => compareNames(a.name, b.name)));
const matchingSprites = computed(() => sprites.value?.filter(({ name }) => matcherFor(query.value)(name)));

const asPicked = (files: OutputFile[], folder = "") => files.map(({ name, bytes }) => ({ path: folder + name, blob: new Blob([bytes]) }));

async function add(picked: Picked[]) {
  const added = await take(picked.filter(({ path }) => path === topOf(path) || isImage(path) || hasExtension(path, DATA_EXTENSIONS)));
  if (added.size === 0) return tell("There is no data file or page in that.", "error");
  workspace.change({ files: new Map([...workspace.files.value, ...added]) });
}

async function addSample() {
  const drawn = (await (await import("../sample/sprites")).sampleProject()).filter(({ path }) => isImage(path));
  const images = inputsOf(await take(drawn.map(({ path, blob }) => ({ path: baseName(path), blob }))));
  await add(
    asPicked(
      (
        await chores.call((engine) =>
          engine.sheet(
            images,
            { rotate: true },
            proxy(() => {}),
          ),
        )
      ).files,
    ),
  );
}

async function packAgain() {
  await startWith(asPicked(job.result.value?.files ?? [], `${outputName()}/`));
  activeTab.value = "sheet";
}

function View() {
  const files = job.result.value?.files;
  const left = (
    <>
      <div class="panel-part">
        <div class="buttons">
          <AddButtons tool={unpackTool} />
        </div>
      </div>
      <FileList
        label="Data files and pages"
        workspace={workspace}
        selected={selection.value}
        onSelect={(paths) => (selection.value = paths)}
      />
    </>
  );
  const facts = files && { Sprites: (sprites.value?.length ?? 0).toLocaleString("en"), Output: totalBytes(files) };
  const right = <PlainForm workspace={workspace} table={tables.unpack} error={job.error.value} />;
  return (
    <Workbench tool={unpackTool} left={left} right={right} facts={facts}>
      {job.state.value === "empty" && <p class="hint middle">Now drop the data file that describes these pages.</p>}
      {matchingSprites.value && (
        <>
          <div class="gallery-bar">
            <Search query={query} />
            <Button icon={LayoutDashboard} disabled={job.state.value !== "done"} onClick={() => attempt(packAgain)}>
              Open as a sprite sheet
            </Button>
          </div>
          <Gallery sprites={matchingSprites.value} />
        </>
      )}
    </Workbench>
  );
}

export const unpackTool: Tool = {
  id: "unpack",
  title: "Unpack",
  icon: Scissors,
  workspace,
  job,
  isEmpty: () => workspace.files.value.size === 0,
  add,
  addSample,
  accepts: () => [],
  takesFolders: true,
  outputName,
  welcome: {
    title: "Drop an atlas here",
    text: "Give its data file and its pages, and get each sprite back. It reads JSON, libGDX, Spine, cocos2d, Starling and MapLibre.",
  },
  View,
};
