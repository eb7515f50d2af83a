import { computed, signal } from "@preact/signals";
import { LayoutDashboard, SquareDashed, SquareSlash } from "lucide-preact";
import { spriteExtensions } from "../engine/tables";
import { hasEqualNames } from "../project/inputs";
import { atlasName, unknownKeys } from "../project/values";
import { Stage } from "../stage/Stage";
import { sizeText } from "../text";
import { Button } from "../ui/Button";
import { unreadNotice, warning } from "../ui/Notices";
import { totalBytes } from "../ui/OutputList";
import type { Tool } from "../ui/tool";
import { AddButtons } from "../ui/Welcome";
import { Workbench } from "../ui/Workbench";
import { add, canTakeFolderNames, withFolderNames } from "./adding";
import { Browser } from "./Browser";
import { Inputs } from "./Inputs";
import { SpriteFacts } from "./Inspector";
import { ProjectMenu } from "./ProjectMenu";
import { RightPanel } from "./RightPanel";
import {
  atlas,
  atlasTable,
  chosenScale,
  document,
  found,
  inputs,
  job,
  matchingSprites,
  query,
  select,
  selection,
  target,
  workspace,
} from "./state";

const showsOutlines = signal(false);
const showsWaste = signal(false);
const selectedIds = computed(() => new Set(selection.value.ids));
const matchingIds = computed(() => (query.value.trim() === "" ? undefined : new Set(matchingSprites.value.map(({ sprite }) => sprite))));

const notices = computed(() => [
  ...found.value.missing.map((input) =>
    warning(`${input}: the project takes this input, but it has not been added, or it holds no images`),
  ),
  ...unknownKeys(document.value, atlasTable.value).map((key) =>
    warning(`the project has the unknown key "${key}", which the command refuses`),
  ),
  ...found.value.unread.map(unreadNotice),
]);

function pick(id: string | undefined, adds: boolean) {
  const { ids } = selection.value;
  if (id === undefined) return adds || select([]);
  select(!adds ? [id] : ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]);
}

function Pages() {
  const shown = atlas.value;
  const scales = job.result.value?.atlases.map(({ scale }) => scale) ?? [];
  if (!shown)
    return job.state.value === "empty" ? <p class="hint middle">Drop the project's folder here, or the folders that it names.</p> : null;
  const describe = (id: string) => {
    const sprite = shown.byId.get(id);
    return (
      sprite && (
        <>
          <b>{sprite.name}</b>
          <SpriteFacts sprite={sprite} />
        </>
      )
    );
  };
  return (
    <Stage
      pages={shown.pages}
      target={target.value}
      selected={selectedIds.value}
      matches={matchingIds.value}
      describe={describe}
      onPick={pick}
      showsOutlines={showsOutlines.value}
      showsWaste={showsWaste.value}
    >
      <Button kind="quiet" icon={SquareDashed} pressed={showsOutlines.value} onClick={() => (showsOutlines.value = !showsOutlines.value)}>
        Outlines
      </Button>
      <Button kind="quiet" icon={SquareSlash} pressed={showsWaste.value} onClick={() => (showsWaste.value = !showsWaste.value)}>
        Waste
      </Button>
      {scales.length > 1 && (
        <select aria-label="Shown scale" value={shown.scale} onChange={(event) => (chosenScale.value = Number(event.currentTarget.value))}>
          {scales.map((scale) => (
            <option value={scale}>@{scale}x</option>
          ))}
        </select>
      )}
    </Stage>
  );
}

function Remedy() {
  if (!hasEqualNames(found.value.images) || !canTakeFolderNames(workspace.data.value)) return null;
  const rename = () => workspace.change({ data: withFolderNames(workspace.data.value, workspace.files.value) });
  return <Button onClick={rename}>Put folders in the names</Button>;
}

function View() {
  const [shown, result] = [atlas.value, job.result.value];
  const [page] = shown?.pages ?? [];
  const facts = shown &&
    result &&
    page && {
      Sprites: shown.sprites.length.toLocaleString("en"),
      ...(shown.pages.length > 1 ? { Pages: String(shown.pages.length) } : { Page: sizeText(page) }),
      Waste: `${(shown.waste * 100).toFixed(1)}%`,
      Output: totalBytes(result.files),
    };
  const left = (
    <>
      <div class="panel-part">
        <div class="buttons">
          <AddButtons tool={sheetTool} />
        </div>
        <Inputs />
      </div>
      <Browser />
    </>
  );
  return (
    <Workbench tool={sheetTool} left={left} right={<RightPanel />} facts={facts} notices={notices.value} remedy={<Remedy />}>
      <Pages />
    </Workbench>
  );
}

export const sheetTool: Tool = {
  id: "sheet",
  title: "Sprite sheet",
  icon: LayoutDashboard,
  workspace,
  job,
  isEmpty: () => inputs.value.length === 0 && workspace.data.value.original === "",
  add,
  addSample: async () => add(await (await import("../sample/sprites")).sampleProject()),
  accepts: () => [...spriteExtensions(), ".toml"],
  takesFolders: true,
  outputName: () => atlasName(document.value, atlasTable.value),
  welcome: {
    title: "Drop sprites here",
    text: "PNG, JPEG, WebP, GIF and Aseprite files, whole folders, or a snugpack.toml. They are packed at once, for the engine of your choice.",
  },
  View,
  Actions: ProjectMenu,
};
