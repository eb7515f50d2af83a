// The recipes in docs/engines.md, run as they stand. tests/tool/test_docs.py checks that none is missing here.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { drawInLove } from "./desktop.js";
import { folder, inBrowser, openPage, readText, snugpack, write } from "./harness.js";
import { assertCornersKept, assertSame, crop, doubled, fire, sprites, walk } from "./sprites.js";

/** By its name in test_docs.py: page/heading.language. */
function recipe(name) {
  const [page, anchor, language] = name.split(/[/.]/);
  const sections = fs.readFileSync(path.join(import.meta.dirname, `../../docs/${page}.md`), "utf8").split(/^## /m);
  const section = sections.find((text) => text.split("\n")[0].toLowerCase().replaceAll(" ", "-") === anchor);
  return section.split("```").filter((part) => part.startsWith(`${language}\n`)).map((block) => block.slice(language.length)).join("");
}

const build = (format, ...flags) => snugpack("sheet", "in", "sliced", "moving/fire.gif", "-o", "art/atlas", "--format", format, ...flags);
const { hero } = sprites;
// What six steps of 50 ms show.
const walking = walk.flatMap((name) => [name, name]);
const burning = [0, 1, 1, 1, 2, 0];
// The walk fits none of the small pages.
const PAGE_LIMITS = [["one page", []], ["many pages", ["--max-size", 40, "--gap", 30, "--rotate"]]];

for (const [pages, flags] of PAGE_LIMITS) {
  test(`the recipe for PixiJS, on ${pages}`, async (t) => {
    const dataFiles = build("pixi", ...flags).split("\n").filter((file) => file.endsWith(".json"));
    assert.deepEqual(dataFiles.filter((file) => JSON.parse(readText(file)).animations?.walk), ["art/atlas.json"]);
    assert.equal(dataFiles.length > 1, flags.length > 0);
    const [still, ...moving] = await inBrowser(await openPage(t), "pixiRecipe", recipe("engines/pixijs.js"));
    assertSame(still.drawn, hero, "hero");
    const expected = [walking.map((name) => sprites[name]), burning.map((i) => fire[i])];
    assert.equal(moving.length, expected.length);
    expected.forEach((frames, i) => frames.forEach((frame, step) => assertSame(moving[i].played[step], frame, `animation ${i}, step ${step}`)));
  });

  test(`the recipe for Phaser, on ${pages}`, async (t) => {
    build("phaser", ...flags, "--premultiply");
    const { canvas, boxes, played } = await inBrowser(await openPage(t), "phaserRecipe", recipe("engines/phaser.js"));
    assertSame(crop(canvas, ...boxes[0]), hero, "hero");
    assertCornersKept(crop(canvas, ...boxes[1]), 1);
    assert.deepEqual(played, { walk: walking.map((name) => `${name}.png`), fire: burning.map((i) => (i ? `fire#${i}.gif` : "fire.gif")) });
  });
}

test("the recipe for MapLibre", async (t) => {
  build("maplibre");
  const page = await openPage(t);
  const style = JSON.parse(recipe("engines/maplibre-and-mapbox-gl.json"));
  const icons = await inBrowser(page, "maplibreIcons", new URL(style.sprite).pathname, style);
  assertSame(icons.hero, hero, "hero");
});

for (const [ratio, scaled] of [[1, (image) => image], [2, doubled]]) {
  test(`the recipe for CSS at a pixel ratio of ${ratio}`, async (t) => {
    build("css", "--scale", "1,2", "--scale-filter", "nearest");
    write("recipe.html", `<!doctype html>${recipe("engines/css.html")}`);
    const page = await openPage(t, "recipe.html", { deviceScaleFactor: ratio });
    await page.waitForLoadState("networkidle");
    const shown = async (i) => PNG.sync.read(await page.locator("div").nth(i).screenshot({ omitBackground: true }));
    assertSame(await shown(0), scaled(hero), "hero");
    for (const [step, name] of walking.entries()) {
      await page.evaluate((currentTime) => document.getAnimations().forEach((each) => Object.assign(each, { playbackRate: 0, currentTime })), 25 + 50 * step);
      assertSame(await shown(1), scaled(sprites[name]), name);
    }
  });
}

test("the recipe for LÖVE", () => {
  snugpack("sheet", "in", "sliced", "-o", "love/art/atlas", "--format", "love", "--scale-filter", "nearest");
  const { all } = drawInLove("love", `${recipe("engines/löve.lua")}
    love.timer.getTime = function() return 0.15 end
    show("all", 100, 32, love.draw)`);
  assertSame(crop(all, 0, 0, hero.width, hero.height), hero, "hero");
  assertSame(crop(all, 20, 0, 10, 16), sprites[walk[1]], "walk");
  assertCornersKept(crop(all, 40, 0, 60, 30), 1);
});

test("the recipe for Godot", () => {
  snugpack("sheet", "in", "moving/fire.gif", "-o", "godot/art/atlas", "--format", "godot");
  write("godot/project.godot", "config_version=4\n");
  write("godot/recipe.gd", `extends Node\nfunc run():${recipe("engines/godot.gdscript").replaceAll("\n", "\n\t")}`);
  const printed = execFileSync("godot3-server", ["--path", path.join(folder, "godot"), "-s", path.join(import.meta.dirname, "run_recipe.gd")],
    { encoding: "utf8", stdio: "pipe", timeout: 60_000, env: { ...process.env, HOME: folder } });
  assert.match(printed, new RegExp(`^res://art/atlas.png \\(${hero.width}, ${hero.height}\\)$`, "m"));
  assert.match(printed, /^walk 10 walk_1.tres walk_2.tres walk_10.tres$/m);
  assert.match(printed, /^fire 20 fire.tres fire#1.tres fire#1.tres fire#1.tres fire#2.tres$/m);
});
