import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import {
  assertSameOutput,
  built,
  button,
  drop,
  fact,
  field,
  filesIn,
  folderWith,
  framesOf,
  image,
  openApp,
  openSample,
  output,
  pixelsOf,
  reload,
  snugpack,
  type,
} from "./harness.js";

async function inkOfSample(page) {
  await built(page);
  const { data, width } = PNG.sync.read(Buffer.from((await pixelsOf(page.locator(".drawn canvas"))).split(",")[1], "base64"));
  const count = (level) => data.filter((value, i) => i % 4 === 0 && value === level && data[i + 3] === 255).length;
  return { width, black: count(0), white: count(255), ink: data.reduce((sum, value, i) => sum + (i % 4 === 3 ? value / 255 : 0), 0) };
}

test("a font gives the command's metrics, and the sample line is alike in every format", async (t) => {
  const folder = folderWith({ "Sans.ttf": fs.readFileSync("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"), "bad.ttf": "not a font" });
  const page = await openApp(t, { tab: "Font" });
  await drop(page, folder, "bad.ttf");
  assert.match(await page.getByRole("alert").textContent(), /bad\.ttf/);
  await drop(page, folder, "Sans.ttf");
  snugpack(folder, "font", "Sans.ttf", "-o", "out/Sans", "--px", "32");
  const advances = (files) => files["Sans.fnt"].toString().match(/xadvance=\d+|^kerning .*/gm);
  assert.deepEqual(advances(await output(page)), advances(filesIn(path.join(folder, "out"))));

  await field(page, "Sample text").fill("AVAV Жук");
  await button(page, "Add these characters").click();
  const plain = await inkOfSample(page);
  assert.equal(await fact(page, "Characters"), "98");
  assert.ok(plain.ink > 500);
  for (const format of ["bmfont-xml", "msdf-json"]) {
    await field(page, "Format").selectOption(format);
    const { width, ink } = await inkOfSample(page);
    assert.ok(Math.abs(width - plain.width) < 6 && Math.abs(ink / plain.ink - 1) < 0.15, `${format}: ${width}, ${ink}`);
  }
  await field(page, "Kerning").uncheck();
  assert.ok((await inkOfSample(page)).width > plain.width + 3);
});

test("a font takes fallbacks, and the sample shows fields, outlines and each size", async (t) => {
  const read = (name) => fs.readFileSync(`/usr/share/fonts/truetype/dejavu/DejaVu${name}.ttf`);
  const folder = folderWith({ "Serif.ttf": read("Serif"), "Sans.ttf": read("Sans") });
  const page = await openApp(t, { tab: "Font" });
  await drop(page, folder, "Serif.ttf");
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Fallback").click();
  await (await chooser).setFiles(path.join(folder, "Sans.ttf"));
  await button(page, "Remove Sans.ttf").waitFor();
  await field(page, "Sample text").fill("Hi \u2603"); // only the fallback has the snowman
  await button(page, "Add these characters").click();
  const plain = await inkOfSample(page);
  assert.equal(await fact(page, "Characters"), "96");

  await field(page, "Multi-channel field").check();
  assert.ok(Math.abs((await inkOfSample(page)).ink / plain.ink - 1) < 0.2);
  await field(page, "Multi-channel field").uncheck();
  await type(page, "Outline", "2");
  const outlined = await inkOfSample(page);
  assert.ok(outlined.black > 100 && outlined.white > 30 && outlined.ink > 1.5 * plain.ink);

  await type(page, "Size in pixels", "32, 64");
  await field(page, "Font of the sample").selectOption("Serif@64.fnt");
  assert.ok((await inkOfSample(page)).width > 1.4 * outlined.width);
  await button(page, "Remove Sans.ttf").click();
  await button(page, "Add these characters").waitFor();
});

test("a collage is the command's, and a bad photo is named", async (t) => {
  const photos = Object.fromEntries([1, 2, 3, 4, 5].map((i) => [`trip/${i}.png`, image(60 + 20 * i, 120, i)]));
  const folder = folderWith({ ...photos, "trip/cut.jpg": "not a photo" });
  const page = await openApp(t, { tab: "Collage" });
  await drop(page, folder, "trip");
  await type(page, "Page size", "320x200");
  await field(page, "Format").selectOption("png");
  await reload(page);
  snugpack(folder, "collage", "trip", "-o", "out", "--size", "320x200", "--format", "png");
  assertSameOutput(await output(page), filesIn(path.join(folder, "out")));
  assert.match(await page.locator(".notices .omission").textContent(), /cut\.jpg/);

  await field(page, "Format").selectOption("jpeg");
  await type(page, "Resolution (dpi)", "50");
  await field(page, "Also one PDF").check();
  await type(page, "Page size", "a6");
  await page.locator(".status dd", { hasText: "105 × 148 mm" }).waitFor();
  snugpack(folder, "collage", "trip", "-o", "print", "--size", "a6", "--dpi", "50", "--pdf");
  assertSameOutput(await output(page), filesIn(path.join(folder, "print")));
});

test("an atlas is unpacked beside a bad data file, and opens as a sprite sheet with its pivots", async (t) => {
  const sprites = { "ui/ok.png": image(30, 40, 1, 2), "hero.png": image(44, 30, 2, 5) };
  const folder = folderWith({ "packed/bad.json": "{" });
  snugpack(folder, "sheet", folderWith(sprites), "-o", "packed/atlas", "--rotate", "--pivot", "0.5,1", "--max-size", "40");
  const page = await openApp(t, { tab: "Unpack" });
  await drop(page, folder, "packed");
  const { "snugpack.toml": project, ...unpacked } = await output(page);
  assertSameOutput(unpacked, sprites);
  assert.match(project.toString(), /pivot/);
  assert.match(await page.locator(".notices .omission").textContent(), /bad\.json/);
  await button(page, "Open as a sprite sheet").click();
  await field(page, "Name").waitFor();
  assert.deepEqual((await framesOf(page))["ui/ok.png"].anchor, { x: 0.5, y: 1 });
});

test("every tab has a sample", async (t) => {
  const page = await openApp(t);
  for (const [tab, term] of [
    ["Font", "Characters"],
    ["Collage", "Photos"],
    ["Unpack", "Sprites"],
  ]) {
    await page.getByRole("tab", { name: tab }).click();
    await openSample(page);
    assert.ok(Number(await fact(page, term)) > 10, tab);
  }
});
