// The recipes in docs/engines.md, run as they stand. tests/tool/test_docs.py checks that none is missing here.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { folder, inBrowser, openPage, snugpack, write } from "./harness.js";
import { assertCornersKept, assertSame, crop, doubled, sprites, walk } from "./sprites.js";

/** By its name in test_docs.py: page/heading.language. */
function recipe(name) {
  const [page, anchor, language] = name.split(/[/.]/);
  const sections = fs.readFileSync(path.join(import.meta.dirname, `../../docs/${page}.md`), "utf8").split(/^## /m);
  const section = sections.find((text) => text.split("\n")[0].toLowerCase().replaceAll(" ", "-") === anchor);
  return section.split("```").filter((part) => part.startsWith(`${language}\n`)).map((block) => block.slice(language.length)).join("");
}

const build = (format, ...flags) => snugpack("sheet", "in", "sliced", "-o", "art/atlas", "--format", format, ...flags);
const { hero } = sprites;

test("the recipe for PixiJS", async (t) => {
  build("pixi");
  const [still, moving] = await inBrowser(await openPage(t), "pixiRecipe", recipe("engines/pixijs.js"));
  assertSame(still.drawn, hero, "hero");
  assert.deepEqual(moving.frames, walk.map((name) => `${name}.png`));
});

test("the recipe for Phaser", async (t) => {
  build("phaser");
  const { canvas, boxes } = await inBrowser(await openPage(t), "phaserRecipe", recipe("engines/phaser.js"));
  assertSame(crop(canvas, ...boxes[0]), hero, "hero");
  assertCornersKept(crop(canvas, ...boxes[1]), 1);
});

test("the recipe for MapLibre", async (t) => {
  build("maplibre");
  const page = await openPage(t);
  const style = JSON.parse(recipe("engines/maplibre-and-mapbox-gl.json"));
  const icons = await inBrowser(page, "maplibreIcons", new URL(style.sprite).pathname, style);
  assertSame(icons.hero, hero, "hero");
});

for (const [ratio, expected] of [[1, hero], [2, doubled(hero)]]) {
  test(`the recipe for CSS at a pixel ratio of ${ratio}`, async (t) => {
    build("css", "--scale", "1,2", "--scale-filter", "nearest");
    write("recipe.html", `<!doctype html>${recipe("engines/css.html")}`);
    const page = await openPage(t, "recipe.html", { deviceScaleFactor: ratio });
    await page.waitForLoadState("networkidle");
    assertSame(PNG.sync.read(await page.locator("div").screenshot({ omitBackground: true })), expected, "hero");
  });
}

test("the recipe for Godot", () => {
  snugpack("sheet", "in", "-o", "godot/art/atlas", "--format", "godot");
  write("godot/project.godot", "config_version=4\n");
  write("godot/recipe.gd", `extends Node\nfunc run():${recipe("engines/godot.gdscript").replaceAll("\n", "\n\t")}`);
  const printed = execFileSync("godot3-server", ["--path", path.join(folder, "godot"), "-s", path.join(import.meta.dirname, "run_recipe.gd")],
    { encoding: "utf8", stdio: "pipe", timeout: 60_000, env: { ...process.env, HOME: folder } });
  assert.match(printed, new RegExp(`^res://art/atlas.png \\(${hero.width}, ${hero.height}\\)$`, "m"));
});
