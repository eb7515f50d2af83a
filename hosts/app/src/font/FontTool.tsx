import sampleUrl from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?url";
import { signal } from "@preact/signals";
import { Type } from "lucide-preact";
import { tables, toOptions } from "../engine/tables";
import type { Values } from "../engine/types";
import { inputsOf, type Picked } from "../files/entries";
import { baseName, hasExtension, stemOf, topOf } from "../files/paths";
import { take } from "../files/pick";
import { PlainForm } from "../form/PlainForm";
import { listOf } from "../project/document";
import { withPictures } from "../stage/pictures";
import { Stage, type Target } from "../stage/Stage";
import { Job } from "../state/job";
import { tell } from "../state/messages";
import { Workspace } from "../state/workspace";
import { decodeText, messageOf, sizeText } from "../text";
import { Facts } from "../ui/Facts";
import { OutputList, totalBytes } from "../ui/OutputList";
import type { Tool } from "../ui/tool";
import { AddButtons } from "../ui/Welcome";
import { Workbench } from "../ui/Workbench";
import { MISSING, readMetrics } from "./metrics";
import { FONT_EXTENSIONS, fontsIn, inFolder, MoreFonts } from "./MoreFonts";
import { SampleLine } from "./SampleLine";

const USUAL = { px: 32 };

const workspace = new Workspace<Values>("font", {});
const target = signal<Target>();

const fontFile = () => inputsOf(workspace.files.value).find(({ name }) => !name.includes("/"));
const outputName = () => stemOf(fontFile()?.name ?? "font").replace(/["=]/g, "_");

const job = new Job(() => {
  const file = fontFile();
  const more = { fallback: fontsIn(workspace.files.value, "fallback"), alsoFont: fontsIn(workspace.files.value, "also-font") };
  const options = { ...USUAL, ...toOptions(workspace.data.value, tables.font), name: outputName() };
  return (
    file &&
    (async (engine, report) => {
      const font = await engine.font(file, more, options, report);
      const fonts = font.fonts.map(({ name }) => ({
        name,
        metrics: readMetrics(new TextDecoder().decode(font.files.find((each) => each.name === name)?.bytes)),
      }));
      const glyphs = fonts.flatMap(({ metrics }) => [...metrics.glyphs].map(([code, glyph]) => ({ ...glyph, code })));
      const pages = (await withPictures(font.pages, font.files)).map((page, i) => ({
        ...page,
        regions: glyphs.flatMap((glyph, id) => (glyph.page === i ? { ...glyph.from, id: String(id) } : [])),
      }));
      return { ...font, pages, fonts, glyphs };
    })
  );
});

/** Asking for any character turns off the default, printable ASCII, so that is then asked for too. */
function withCharacters(values: Values, characters: string): Values {
  const isDefault = !("chars" in values || "range" in values || values.all);
  const added = [...new Set(characters.replace(/\p{Cc}/gu, ""))].sort().join("");
  return added === "" ? values : { ...values, ...(isDefault && { range: ["32-126"] }), chars: [...listOf(values.chars), added] };
}

async function add(picked: Picked[]) {
  const loose = picked.filter(({ path }) => path === topOf(path));
  const texts = loose.filter(({ path }) => hasExtension(path, [".txt"]));
  const fonts = picked.filter(({ path }) => hasExtension(path, FONT_EXTENSIONS));
  const font = fonts[0] ?? loose.find((file) => !texts.includes(file));
  if (!font && (texts.length === 0 || !fontFile())) return tell("There is no font file in that.", "error");
  if (font && fonts.length > 1) tell(`${font.path} is the font, and the others are its fallbacks.`);
  let data = workspace.data.value;
  for (const { path, blob } of texts) {
    try {
      data = withCharacters(data, decodeText(new Uint8Array(await blob.arrayBuffer())));
    } catch (error) {
      tell(`${path}: ${messageOf(error)}`, "error");
    }
  }
  if (!font) return workspace.change({ data });
  const added = await take([{ path: baseName(font.path), blob: font.blob }, ...inFolder(fonts.slice(1), "fallback")]);
  const kept = [...workspace.files.value].filter(([path]) => path !== fontFile()?.name);
  workspace.change({ data, files: new Map([...kept, ...added]) });
}

function describe(id: string) {
  const glyph = job.result.value?.glyphs[Number(id)];
  const title = (code: number) =>
    code === MISSING ? "Missing character" : `${String.fromCodePoint(code)} U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
  return (
    glyph && (
      <>
        <b>{title(glyph.code)}</b>
        <Facts facts={{ Size: sizeText(glyph.from), Advance: String(Number(glyph.advance.toFixed(2))) }} />
      </>
    )
  );
}

function View() {
  const font = job.result.value;
  const left = (
    <>
      <div class="panel-part">
        <div class="buttons">
          <AddButtons tool={fontTool} files="Choose a font or a text" />
        </div>
        <div class="card">
          <Type size={22} />
          <div>
            <b>{font?.family ?? "Font"}</b>
            <small>{fontFile()?.name}</small>
          </div>
        </div>
        <MoreFonts workspace={workspace} />
        <p class="note">Drop a .txt file, such as your game's script, to add all its characters.</p>
      </div>
      <h2 class="list-title">Output</h2>
      <OutputList files={font?.files ?? []} onChoose={(page) => (target.value = { page })} />
    </>
  );
  const right = (
    <PlainForm
      workspace={workspace}
      table={tables.font.filter(({ key }) => key !== "rotate")}
      inherited={USUAL}
      error={job.error.value}
      order={["Output", "Glyphs"]}
      closed={["More fonts", "Pages", "Search"]}
    />
  );
  const facts = font && {
    Characters: font.glyphs.length.toLocaleString("en"),
    "Kerning pairs": font.fonts.reduce((sum, { metrics }) => sum + metrics.kerning.size, 0).toLocaleString("en"),
    Pages: String(font.pages.length),
    Output: totalBytes(font.files),
  };
  const addCharacters = (characters: string) => workspace.change({ data: withCharacters(workspace.data.value, characters) });
  return (
    <Workbench tool={fontTool} left={left} right={right} facts={facts}>
      {font && <Stage pages={font.pages} target={target.value} describe={describe} hasDarkPages />}
      {font && <SampleLine fonts={font.fonts} pages={font.pages} onAdd={addCharacters} />}
    </Workbench>
  );
}

export const fontTool: Tool = {
  id: "font",
  title: "Font",
  icon: Type,
  workspace,
  job,
  isEmpty: () => !fontFile(),
  add,
  addSample: async () => add([{ path: "Inter.woff2", blob: await (await fetch(sampleUrl)).blob() }]),
  accepts: () => [...FONT_EXTENSIONS, ".txt"],
  takesFolders: false,
  outputName,
  welcome: {
    title: "Drop a font here",
    text: "A TrueType, OpenType or WOFF file becomes a bitmap font or a distance field, with its kerning. Try it on a line of your own.",
  },
  View,
};
