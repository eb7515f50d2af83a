import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { parse } from "smol-toml";
import {
  assertSameOutput,
  built,
  button,
  chooseInProjectMenu,
  downloaded,
  drop,
  field,
  filesIn,
  folderWith,
  image,
  openApp,
  openSample,
  output,
  row,
  savedProject,
  snugpack,
  type,
  unzipped,
} from "./harness.js";

function builtByCommand(folder, project, out = "out") {
  fs.writeFileSync(path.join(folder, "snugpack.toml"), project);
  snugpack(folder, "build");
  return filesIn(path.join(folder, out));
}

const walk = (folder, seed) => Object.fromEntries([1, 2, 3].map((i) => [`${folder}/walk${i}.png`, image(20 + 7 * i, 44, seed + i, i)]));

test("the command builds the same atlas from the saved project", async (t) => {
  const folder = folderWith({
    ...walk("art", 0),
    "art/ui/[ok]?.png": image(30, 30, 9),
    "art/ui/größe.png": image(50, 12, 10),
    "art/cut.png": "not a picture",
    "boss.png": image(60, 50, 11, 3),
  });
  // A page of an earlier atlas is not a sprite.
  snugpack(folder, "sheet", "boss.png", "-o", "art/old");
  const page = await openApp(t);
  await drop(page, folder, "art", "boss.png");
  await field(page, "Rotate").check();
  await type(page, "Scale", "1, 0.5");
  await type(page, "Max size", "100 x 80");
  await type(page, "Extension", "''");
  await built(page);
  await row(page, "[ok]?").click();
  await button(page, "Slice").click();
  await button(page, "Bottom centre").click();
  await built(page);
  const project = await downloaded(page, async () => {
    await chooseInProjectMenu(page, "Save snugpack.toml");
    assert.equal(await page.locator("dialog pre").textContent(), "cut.png");
    await button(page, "Leave out").click();
  });
  assertSameOutput(await output(page), builtByCommand(folder, project));
});

test("the sample, saved with its images, builds with the command", async (t) => {
  const page = await openApp(t);
  await openSample(page);
  const files = unzipped(await downloaded(page, () => chooseInProjectMenu(page, "Save with its images")));
  assertSameOutput(await output(page), builtByCommand(folderWith(files), files["snugpack.toml"]));
});

test("folders with equal file names keep their own names in the sprites'", async (t) => {
  const folder = folderWith({ ...walk("hero", 0), ...walk("orc", 10), ...walk("unused", 20) });
  const page = await openApp(t);
  await drop(page, folder, "hero");
  await row(page, "walk1").click();
  await button(page, "Top left").click();
  await drop(page, folder, "orc");
  await button(page, "Put folders in the names").click();
  const files = await output(page);
  assert.deepEqual(JSON.parse(files["atlas.json"]).frames["hero/walk1.png"].anchor, { x: 0, y: 0 });
  assertSameOutput(files, builtByCommand(folder, await savedProject(page)));

  await button(page, "Start again").click();
  for (const name of ["snugpack.toml", "orc", "hero"]) await drop(page, folder, name);
  assertSameOutput(await output(page), files);
});

const PROJECT = `\ufeff# The game's atlases
Version = 1

[Defaults]
FORMAT = "Pixi"
exclude = "*3.png"
size = [256, 256]
no_trim = true
quality = 50
incremental = true

[[Defaults.sprites]]
match = "walk2*"
pivot = ["4px", "8px"]

[[atlas]]
inputs = ["./art/hero/"]
output = "out/hero"
Width = 90 # of the strip
exclude = ["skip*"]
image-format = "PNG"
seed = 9007199254740993

[[atlas.animation]]
name = "pounce"
frames = ["walk2.png", "walk1.png"]
durations = [80, 200]

[[atlas]]
inputs = "art/orc"
output = "other/orc"
image-format = "webp"

[[font]]
input = "text.ttf"
output = "other/text"
px = 12
`.replaceAll("\n", "\r\n");

test("a project is read as the command reads it, and saving keeps all that the app does not show", async (t) => {
  const font = fs.readFileSync("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf");
  const images = { ...walk("art/hero", 0), ...walk("art/orc", 10), "art/hero/skip.png": image(9, 9, 1) };
  const folder = folderWith({ ...images, "text.ttf": font, "snugpack.toml": PROJECT });
  const page = await openApp(t);
  await drop(page, folder, "snugpack.toml");
  await page.getByText("not added yet").waitFor();
  await drop(page, folder, "art");
  await type(page, "Width", "120");
  await built(page);
  await row(page, "walk1").click();
  await button(page, "Top left").click();

  const saved = await savedProject(page);
  const read = (text) => parse(text.toString().replace("\ufeff", ""), { integersAsBigInt: "asNeeded" });
  const expected = read(
    PROJECT.replace("Width = 90", "Width = 120").replace(
      "[[atlas.animation]]",
      '[[atlas.sprites]]\nmatch = "/walk1.png"\npivot = [0, 0]\n$&',
    ),
  );
  assert.deepEqual(read(saved), expected);
  assert.match(saved.toString(), /# The game's atlases[^]*# of the strip/);

  const byCommand = builtByCommand(folder, saved);
  delete byCommand["hero.snugstate"];
  assertSameOutput(await output(page), byCommand);
  await field(page, "Atlas").selectOption({ index: 1 });
  assert.deepEqual((await output(page))["orc.json"], fs.readFileSync(path.join(folder, "other/orc.json")));
});

test("a project that cannot be read is named, and the work stays", async (t) => {
  const folder = folderWith({
    "a.png": image(8, 8, 1),
    "broken.toml": "version = 1\n[[atlas]\n",
    "later.toml": "version = 2\n[[atlas]]\n",
  });
  const page = await openApp(t);
  await drop(page, folder, "a.png");
  const before = await output(page);
  await drop(page, folder, "broken.toml");
  await page.getByText("broken.toml: line 2 is not valid TOML").waitFor();
  await drop(page, folder, "later.toml");
  await page.getByText("later.toml: this release reads only version 1").waitFor();
  assert.deepEqual(await output(page), before);
});
