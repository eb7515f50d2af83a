// Sheets as LÖVE and Tiled draw them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { drawInLove, drawInTiled } from "./desktop.js";
import { snugpack, write } from "./harness.js";
import { assertAllSprites, assertCornersKept, assertSame, crop, doubled, fire, picture, placed, sprites } from "./sprites.js";

const isPremultiplied = true;

test("LÖVE draws each sprite, from several pages and at two scales", () => {
  const flags = ["--format", "love", "--scale-filter", "nearest"];
  snugpack("sheet", "in", "-o", "love/art/a", ...flags, "--max-size", 40);
  snugpack("sheet", "in", "-o", "love/art/b", ...flags, "--scale", 2, "--premultiply", "--mip-levels", 1);
  const drawn = drawInLove("love", `
    local a, b = require("art.a"), love.filesystem.load("art/b@2x.lua")()
    assert(#a.pages > 1 and b.premultiplied and b.pages[1].image:getMipmapCount() > 1)
    for name, sprite in pairs(a.sprites) do show("a" .. name, sprite.width, sprite.height, function() a.draw(name) end) end
    love.graphics.setBlendMode("alpha", "premultiplied")
    for name, sprite in pairs(b.sprites) do show("b" .. name, 2 * sprite.width, 2 * sprite.height, function() b.draw(sprite, 0, 0, 0, 2) end) end`);
  const of = (atlas) => Object.fromEntries(Object.entries(drawn).filter(([name]) => name[0] === atlas).map(([name, image]) => [name.slice(1), image]));
  assertAllSprites(of("a"), { isPremultiplied });
  assertAllSprites(of("b"), { isPremultiplied, scaled: doubled });
});

test("LÖVE turns a sprite about its pivot, stretches a nine-slice, plays an animation, and keeps odd names", () => {
  const odd = "a\\\n1\"'";
  write(`odd/${odd}.png`, sprites.glass);
  write("names.lua.mustache", "return { {{#frames}}'{{name}}', {{/frames}} }");
  snugpack("sheet", "odd", "-o", "love2/names", "--template", "names.lua.mustache");
  snugpack("sheet", "in/hero.png", "sliced", "moving", "odd", "-o", "love2/a", "--format", "love", "--pivot", "0.25,1", "--scale", 2,
    "--scale-filter", "nearest");
  const drawn = drawInLove("love2", `
    local a = require("a@2x")
    show("turned", 16, 32, function() a.draw("hero", 12, 0, math.pi) end)
    show("panel", 40, 30, function() a.draw_sliced("panel", 0, 0, 40, 30) end)
    for i, seconds in ipairs({0.04, 0.06, 0.19, 0.21, 0.26}) do
      show("fire" .. i, 3, 2, function() a.draw(a.frame_at("fire", seconds), 0.75, 2) end)
    end
    show(require("names")[1], 9, 7, function() a.draw(require("names")[1]:sub(1, -5), 2.25, 7) end)
    assert(select(2, pcall(a.draw, "nobody")):find('there is no sprite "nobody"'))`);
  const { hero } = sprites;
  assertSame(drawn.turned, picture(16, 32, (x, y) => crop(hero, 15 - x, 31 - y, 1, 1).data), "hero", { isPremultiplied });
  assertCornersKept(drawn.panel, 1, { isPremultiplied });
  assert.ok(drawn.panel.data.every((value, i) => i % 4 < 3 || value === 255), "the panel has a hole");
  [0, 1, 1, 2, 0].forEach((frame, i) => assertSame(drawn[`fire${i + 1}`], fire[frame], `step ${i}`, { isPremultiplied }));
  assertSame(drawn[`${odd}.png`], sprites.glass, odd, { isPremultiplied });
});

test("Tiled finds each tile by its number", () => {
  const tiles = Array.from({ length: 11 }, (_, i) => (i === 4 ? placed(crop(sprites.slab, 0, 0, 2, 2), 3, 1, 8, 4) : crop(sprites.slab, i % 9, 0, 8, 4)));
  tiles.forEach((tile, i) => write(`tiles/${i}é.png`, tile));
  for (const flags of [["--gap", 0], ["--extrude", 2, "--border", 3, "--tile-columns", 3], ["--extrude", 1, "--pot", "--mip-levels", 2]]) {
    snugpack("sheet", "tiles", "-o", "tiled/é & co", "--format", "tiled", ...flags);
    const map = drawInTiled("tiled/é &amp; co.tsx", [8, 4], [...tiles.keys()]);
    tiles.forEach((tile, i) => assertSame(crop(map, 8 * i, 0, 8, 4), tile, `${flags}: tile ${i}`));
  }
});

test("Tiled plays an animation", () => {
  snugpack("sheet", "moving", "-o", "tiled/fire", "--format", "tiled", "--extrude", 1);
  for (const [milliseconds, frame] of [[40, 0], [190, 1], [210, 2]])
    assertSame(drawInTiled("tiled/fire.tsx", [3, 2], [0], "--advance-animations", String(milliseconds)), fire[frame], `at ${milliseconds} ms`);
});
