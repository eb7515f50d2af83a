// Text that engines draw from a font atlas, beside the browser's own drawing from the font.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { inBrowser, openPage, readText, snugpack, write } from "./harness.js";

const TEXT = "AVATAR To, Yé!";
const PX = 64;
const LEAST_OVERLAP = 0.75;
const FONT = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
write("font.ttf", fs.readFileSync(FONT));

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

test("Pixi draws a multi-channel field as it does a plain one, but with sharp corners", async (t) => {
  const drawn = [];
  for (const flag of ["--msdf", "--sdf"]) {
    snugpack("font", "font.ttf", "-o", "field/ui", "--px", 24, "--chars", `${TEXT}\u25a0`, flag, "--format", "bmfont-xml");
    const page = await openPage(t);
    const { data } = await inBrowser(page, "pixiText", "/field/ui.xml", TEXT, PX);
    const square = [...inkOf(await inBrowser(page, "pixiText", "/field/ui.xml", "\u25a0", 96))];
    const [w, h] = [0, 1].map((axis) => 1 + Math.max(...square.map((point) => point.split(",")[axis])));
    assert.ok(w > 60 && Math.abs(w - h) <= 1, `${w}x${h}`);
    drawn.push({ ink: data.filter((_, i) => i % 4 === 3).map((alpha) => alpha >= 128), lostAtCorners: w * h - square.length });
  }
  const [sharp, plain] = drawn;
  assert.ok(sharp.ink.filter((on, i) => on !== plain.ink[i]).length < 0.1 * plain.ink.filter(Boolean).length);
  assert.ok(sharp.lostAtCorners <= 2 && plain.lostAtCorners > 4, `${sharp.lostAtCorners} and ${plain.lostAtCorners}`);
});

test("Pixi draws one of two sizes from BMFont text whose family begins like a number", async (t) => {
  // Of the same length, so that the font's tables stay in place.
  const utf16 = (text) => Buffer.from(text, "utf16le").swap16().toString("latin1");
  write("digits.ttf", Buffer.from(fs.readFileSync(FONT, "latin1").replaceAll(utf16("DejaVu"), utf16("04b_03")), "latin1"));
  snugpack("font", "digits.ttf", "-o", "digits/ui", "--px", `20,${PX}`, "--chars", TEXT, "--hinting", "none");
  assert.match(readText("digits/ui@20.fnt"), /^info face="_04b_03 Sans 20"/);
  const page = await openPage(t);
  const overlap = await overlapWithBrowser(page, await inBrowser(page, "pixiText", `/digits/ui@${PX}.fnt`, TEXT, PX));
  assert.ok(overlap > LEAST_OVERLAP, `overlap ${overlap}`);
});

test("Pixi draws an emoji that is typed with a variation selector", async (t) => {
  snugpack("font", "font.ttf", "-o", "heart/ui", "--px", PX, "--chars", "\u2764\ufe0f");
  const page = await openPage(t);
  const plain = inkOf(await inBrowser(page, "pixiText", "/heart/ui.fnt", "\u2764", PX));
  assert.ok(plain.size > 500);
  assert.deepEqual(inkOf(await inBrowser(page, "pixiText", "/heart/ui.fnt", "\u2764\ufe0f", PX)), plain);
});

test("Phaser draws BMFont XML, and needs the kerning to match the browser", async (t) => {
  for (const flags of [[], ["--no-kerning"]]) {
    build("--format", "bmfont-xml", ...flags);
    const page = await openPage(t);
    const { canvas } = await inBrowser(page, "phaserText", ["bitmapFont", "/font/ui.png", "/font/ui.xml"], TEXT);
    const overlap = await overlapWithBrowser(page, canvas);
    assert.equal(overlap > LEAST_OVERLAP, flags.length === 0, `overlap ${overlap}`);
  }
});
