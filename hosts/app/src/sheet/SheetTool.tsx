import { computed, signal } from "@preact/signals";
import { LayoutDashboard, SquareDashed, SquareSlash } from "lucide-preact";
import { tables } from "../engine/tables";
import { folderOf } from "../files/paths";
import { Row } from "../form/Field";
import { Form } from "../form/Form";
import { TextBox } from "../form/TextBox";
import { withKey } from "../project/document";
import { hasEqualNames } from "../project/inputs";
import { atlasName, inheritedValues, pathsOf, unknownKeys, valuesIn, withSetting } from "../project/values";
import { Stage } from "../stage/Stage";
import { sizeText } from "../text";
import { Button } from "../ui/Button";
import { unreadNotice, warning } from "../ui/Notices";
import { totalBytes } from "../ui/OutputList";
import { Tabs } from "../ui/Tabs";
import type { Tool } from "../ui/tool";
import { AddButtons } from "../ui/Welcome";
import { Workbench } from "../ui/Workbench";
import { add, withFolderNames } from "./adding";
import { Browser } from "./Browser";
import { Inputs } from "./Inputs";
import { Inspector, SpriteFacts } from "./Inspector";
import { ProjectMenu } from "./ProjectMenu";
import {
  atlas,
  atlasTable,
  changeAtlas,
  chosenScale,
  document,
  found,
  inputs,
  job,
  matchingSprites,
  query,
  rightTab,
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

function Settings() {
  const table = atlasTable.value;
  const folder = folderOf(pathsOf(document.value, table, "output")[0] ?? "out/");
  const rename = (name: string) =>
    changeAtlas(withKey(atlasTable.value, "output", folder + (name.trim().replaceAll("/", "-") || "atlas")), "name");
  return (
    <Form
      table={tables.sheet}
      values={valuesIn(table, tables.sheet)}
      inherited={inheritedValues(document.value, table)}
      error={job.error.value}
      order={["Output", "Items", "Pages", "Sprites"]}
      closed={["Search"]}
      onChange={(setting, value) =>
        changeAtlas(withSetting(atlasTable.value, setting, value), setting.type === "switch" ? "" : setting.key)
      }
    >
      <Row label="Name" help="Of the pages and the data file, without an extension">
        {(id, helpId) => <TextBox id={id} aria-describedby={helpId} text={atlasName(document.value, table)} onCommit={rename} />}
      </Row>
    </Form>
  );
}

function RightPanel() {
  return (
    <>
      <div class="panel-part">
        <Tabs
          label="Settings of"
          chosen={rightTab.value}
          onChoose={(id) => (rightTab.value = id)}
          tabs={[
            { id: "settings", title: "Atlas" },
            { id: "sprite", title: "Selection" },
          ]}
        />
      </div>
      {rightTab.value === "settings" ? <Settings /> : <Inspector />}
    </>
  );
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
  const remedy = job.state.value === "failed" && hasEqualNames(found.value.images) && (
    <Button onClick={() => workspace.change({ data: withFolderNames(workspace.data.value, workspace.files.value) })}>
      Put folders in the names
    </Button>
  );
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
    <Workbench tool={sheetTool} left={left} right={<RightPanel />} facts={facts} notices={notices.value} remedy={remedy}>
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
  accepts: () => [...tables.imageExtensions, ".toml"],
  takesFolders: true,
  outputName: () => atlasName(document.value, atlasTable.value),
  welcome: {
    title: "Drop sprites here",
    text: "PNG, JPEG, WebP and GIF files, whole folders, or a snugpack.toml. They are packed at once, for the engine of your choice.",
  },
  View,
  Actions: ProjectMenu,
};
