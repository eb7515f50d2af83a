// Text that engines draw from a font atlas, beside the browser's own drawing from the font.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { inBrowser, openPage, snugpack, write } from "./harness.js";

const TEXT = "AVATAR To, Yé!";
const PX = 64;
const LEAST_OVERLAP = 0.75;
write("font.ttf", fs.readFileSync("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"));

/** The inked pixels, from the corner of their box. */
function inkOf({ width, height, data }) {
  const points = [];
  for (let i = 0; i < width * height; i++) if (data[4 * i + 3] >= 128) points.push([i % width, Math.floor(i / width)]);
  const [left, top] = [0, 1].map((axis) => Math.min(...points.map((point) => point[axis])));
  return new Set(points.map(([x, y]) => `${x - left},${y - top}`));
}

/** Shared ink over all ink. Advances are whole pixels, so it stays below 1. */
async function overlapWithBrowser(page, drawn) {
  const [own, reference] = [drawn, await inBrowser(page, "browserText", "/font.ttf", TEXT, PX)].map(inkOf);
  const shared = [...own].filter((point) => reference.has(point)).length;
  return shared / (own.size + reference.size - shared);
}

const build = (...flags) => snugpack("font", "font.ttf", "-o", "font/ui", "--px", PX, "--chars", TEXT, "--hinting", "none", ...flags);

for (const [what, flags, file] of [
  ["BMFont text on several pages", ["--max-size", 80], "ui.fnt"],
  ["BMFont XML", ["--format", "bmfont-xml"], "ui.xml"],
  ["a distance field, enlarged", ["--format", "bmfont-xml", "--sdf", "--px", 48], "ui.xml"],
]) {
  test(`Pixi draws ${what}`, async (t) => {
    build(...flags);
    const page = await openPage(t);
    const overlap = await overlapWithBrowser(page, await inBrowser(page, "pixiText", `/font/${file}`, TEXT, PX));
    assert.ok(overlap > LEAST_OVERLAP, `overlap ${overlap}`);
  });
}

test("Phaser draws BMFont XML, and needs the kerning to match the browser", async (t) => {
  for (const flags of [[], ["--no-kerning"]]) {
    build("--format", "bmfont-xml", ...flags);
    const page = await openPage(t);
    const { canvas } = await inBrowser(page, "phaserText", ["bitmapFont", "/font/ui.png", "/font/ui.xml"], TEXT);
    const overlap = await overlapWithBrowser(page, canvas);
    assert.equal(overlap > LEAST_OVERLAP, flags.length === 0, `overlap ${overlap}`);
  }
});
