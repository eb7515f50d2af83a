// Sprite sheets, in the engines that load them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { TextureAtlas } from "@esotericsoftware/spine-core";
import { PNG } from "pngjs";
import { folder, inBrowser, openPage, readImage, readText, snugpack, write } from "./harness.js";
import { assertAllSprites, assertCornersKept, assertSame, crop, doubled, gif, picture, pixelOf, placed, sprites, walk } from "./sprites.js";

const withEnding = (name) => `${name}.png`;
const SEVERAL_PAGES = ["--max-size", 44];
// The pole fits these only when turned, and the slab not at all.
const LOW_PAGES = ["--max-size", "40x24", "--exclude", "slab*"];
const DOUBLED = ["--scale", "1,2", "--scale-filter", "nearest"];

test("Pixi draws rotated and trimmed sprites from linked pages, with anchors and animations", async (t) => {
  snugpack("sheet", "in", "-o", "pixi/a", "--format", "pixi", "--rotate", ...LOW_PAGES, "--pivot", "0.25,1");
  const sheet = await inBrowser(await openPage(t), "pixiSheet", "/pixi/a-1.json");
  assert.ok(sheet.pages > 1);
  assertAllSprites(sheet.drawn, { nameOf: withEnding, isPremultiplied: true, except: "slab" });
  assert.deepEqual(sheet.animations, { walk: walk.map(withEnding) });
  assert.deepEqual(sheet.anchors["hero.png"], [0.25, 1]);
});

for (const [what, flags, url, options] of [
  ["extruded sprites with bled colour", ["--extrude", 2, "--bleed", "--rotate"], "a.json", {}],
  ["WebP pages", ["--image-format", "webp"], "a.json", {}],
  ["premultiplied pages", ["--premultiply"], "a.json", { texture: { alphaMode: "premultiplied-alpha" } }],
  ["the @2x variant", DOUBLED, "a@2x.json", { scaled: doubled }],
]) {
  test(`Pixi draws ${what}`, async (t) => {
    snugpack("sheet", "in", "-o", "plain/a", ...flags);
    const sheet = await inBrowser(await openPage(t), "pixiSheet", `/plain/${url}`, options.texture);
    assertAllSprites(sheet.drawn, { nameOf: withEnding, isPremultiplied: true, scaled: options.scaled });
  });
}

test("Pixi keeps a nine-slice's corners at both scales", async (t) => {
  snugpack("sheet", "sliced", "-o", "nine/a", ...DOUBLED);
  for (const [scale, url] of [[1, "/nine/a.json"], [2, "/nine/a@2x.json"]]) {
    const { stretched } = await inBrowser(await openPage(t), "pixiSheet", url, { scaleMode: "nearest" });
    assertCornersKept(stretched["panel.9.png"], scale, { isPremultiplied: true });
  }
});

for (const [format, flags, load, nameOf] of [
  ["phaser", ["--rotate", ...SEVERAL_PAGES], ["multiatlas", "/phaser/a.json", "/phaser"], withEnding],
  ["json-hash", [], ["atlas", "/json-hash/a.png", "/json-hash/a.json"], withEnding],
  ["json-array", [], ["atlas", "/json-array/a.png", "/json-array/a.json"], withEnding],
  ["starling", [], ["atlasXML", "/starling/a.png", "/starling/a.xml"], (name) => name.replace(/_(\d)$/, "_0$1")],
]) {
  test(`Phaser draws ${format}`, async (t) => {
    snugpack("sheet", "in", "-o", `${format}/a`, "--format", format, "--pivot", "0.25,1", ...flags);
    const { canvas, frames } = await inBrowser(await openPage(t), "phaserSheet", load);
    assertAllSprites(Object.fromEntries(frames.map(({ name, box }) => [name, crop(canvas, ...box)])), { nameOf });
    if (format !== "starling") assert.deepEqual(frames[0].origin, [0.25, 1]);
  });
}

test("Phaser keeps a nine-slice's corners", async (t) => {
  snugpack("sheet", "sliced", "-o", "nine-phaser/a", "--format", "phaser");
  const { canvas } = await inBrowser(await openPage(t), "phaserNineSlice", ["multiatlas", "/nine-phaser/a.json", "/nine-phaser"], "panel.9.png");
  assertCornersKept(crop(canvas, 0, 0, 40, 30), 1);
});

for (const ratio of [1, 2]) {
  const scaled = ratio === 2 ? doubled : undefined;

  test(`MapLibre reads the icons at a pixel ratio of ${ratio}`, async (t) => {
    snugpack("sheet", "in", "sliced", "-o", "map/a", "--format", "maplibre", "--scale-filter", "nearest");
    const { panel, ...icons } = await inBrowser(await openPage(t, "blank.html", { deviceScaleFactor: ratio }), "maplibreIcons", "/map/a");
    assertAllSprites(icons, { scaled });
    assert.deepEqual([panel.pixelRatio, panel.stretchX, panel.stretchY], [ratio, [[2 * ratio, 9 * ratio]], [[ratio, 6 * ratio]]]);
  });

  test(`Chromium draws the CSS classes at a pixel ratio of ${ratio}`, async (t) => {
    snugpack("sheet", "in", "-o", "css/my (é)", "--format", "css", "--max-size", 88, ...DOUBLED);
    const page = await openPage(t, "blank.html", { deviceScaleFactor: ratio });
    await page.addStyleTag({ url: `/css/my (é)${ratio === 2 ? "@2x" : ""}.css` });
    const names = Object.keys(sprites);
    await page.evaluate((classes) => {
      for (const className of classes) document.body.append(Object.assign(document.createElement("div"), { className }));
    }, names.map((name) => name.replaceAll(" ", "-")));
    await page.waitForFunction(() => performance.getEntriesByType("resource").some(({ name }) => name.endsWith(".png")));
    await page.waitForLoadState("networkidle");
    const drawn = {};
    for (const [i, name] of names.entries()) drawn[name] = PNG.sync.read(await page.locator("div").nth(i).screenshot({ omitBackground: true }));
    assertAllSprites(drawn, { scaled });
  });
}

// These two draw nothing here, so each sprite is cut from its page by the numbers that the engine parsed.

for (const format of ["spine", "libgdx"]) {
  test(`spine-core parses ${format}`, () => {
    snugpack("sheet", "in", "-o", `${format}/a`, "--format", format, "--rotate", ...LOW_PAGES);
    const { pages, regions } = new TextureAtlas(readText(`${format}/a.atlas`));
    assert.ok(pages.length > 1 && regions.some((region) => region.degrees === 90));
    const cut = ({ page, u, v, width, height, degrees, offsetX, offsetY, originalWidth, originalHeight }) => {
      const image = readImage(`${format}/${page.name}`);
      const [left, top] = [Math.round(u * image.width), Math.round(v * image.height)];
      const part = picture(width, height, (x, y) => (degrees === 90 ? pixelOf(image, left + y, top + width - 1 - x) : pixelOf(image, left + x, top + y)));
      return placed(part, offsetX, originalHeight - offsetY - height, originalWidth, originalHeight);
    };
    const nameOf = ({ name, index }) => (index > 0 ? `${name}_${index}` : name);
    assertAllSprites(Object.fromEntries(regions.map((region) => [nameOf(region), cut(region)])), { except: "slab" });
  });
}

test("spine-core finds numbered files as one name with indexes, and still by their own", () => {
  for (const i of [1, 2]) write(`run/run${i}.png`, sprites[walk[i]]);
  snugpack("sheet", "run", "-o", "run-libgdx/a", "--format", "libgdx");
  const { regions } = new TextureAtlas(readText("run-libgdx/a.atlas"));
  assert.deepEqual(regions.map(({ name, index, width }) => [name, index, width]), [["run1", 0, 5], ["run", 1, 5], ["run2", 0, 6], ["run", 2, 6]]);
});

test("an animated file's frames are those that Chromium shows", async (t) => {
  // Each frame covers a part of the canvas, with holes, and the disposals take turns.
  const frames = Array.from({ length: 12 }, (_, i) => ({
    left: i % 5, top: i % 3, disposal: [1, 3, 2, 3][i % 4], delay: 2 + i,
    indexes: Array.from({ length: 4 }, (_, y) => Array.from({ length: 6 }, (_, x) => (x * y + i + x) % 4)),
  }));
  write("composed/a.gif", gif(9, 6, frames));
  snugpack("sheet", "composed", "-o", "composed-out/a", "--no-trim");
  const [data, page] = [JSON.parse(readText("composed-out/a.json")), readImage("composed-out/a.png")];
  const shown = await inBrowser(await openPage(t), "browserFrames", "/composed/a.gif", "image/gif");
  assert.deepEqual(data.timings.a.durations, shown.map(({ duration }) => duration));
  data.animations.a.forEach((name, i) => assertSame(crop(page, ...Object.values(data.frames[name].frame)), shown[i], name));
});

test("Godot loads each sprite's resource", () => {
  const written = snugpack("sheet", "in", "-o", "godot/art/a", "--format", "godot", ...SEVERAL_PAGES).trim().split("\n")
    .filter((file) => !file.endsWith("_animations.tres"));
  write("godot/project.godot", "config_version=4\n");
  write("godot/files.json", JSON.stringify(written.map((file) => file.replace("godot/", "res://"))));
  const printed = execFileSync("godot3-server", ["--path", path.join(folder, "godot"), "-s", path.join(import.meta.dirname, "load_sprites.gd")],
    { encoding: "utf8", stdio: "pipe", timeout: 60_000, env: { ...process.env, HOME: folder } });
  const cut = ({ page, region, offset, size }) => placed(crop(readImage(page.replace("res:/", "godot")), ...region), ...offset, ...size);
  const loaded = JSON.parse(readText("godot/loaded.json"));
  assert.doesNotMatch(printed, /ERROR/);
  assertAllSprites(Object.fromEntries(loaded.map((sprite) => [sprite.file, cut(sprite)])), { nameOf: (name) => `res://art/a.sprites/${name}.tres` });
});
