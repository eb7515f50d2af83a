// The page that --report writes.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { openPage, readText, snugpack, write } from "./harness.js";
import { assertSame, crop, picture, sprites } from "./sprites.js";

const MARKUP = "</script><!--<img src=x onerror=alert(1)>.png";
write(`in/${MARKUP}`, picture(3, 3, () => [1, 2, 3, 255]));
snugpack("sheet", "in", "-o", "out/a", "--report", "report.html");
const { frames, meta } = JSON.parse(readText("out/a.json"));

const names = (page, list) => page.locator(`${list} li span`).allTextContents();

test("it shows the waste, the duplicates and the largest sprites", async (t) => {
  const page = await openPage(t, "report.html");
  const regions = new Map(Object.values(frames).map(({ frame }) => [`${frame.x},${frame.y}`, frame.w * frame.h]));
  const waste = 100 - (100 * [...regions.values()].reduce((a, b) => a + b)) / (meta.size.w * meta.size.h);
  assert.equal(await page.textContent("#totals"), `12 sprites (1 duplicate) on 1 page, ${waste.toFixed(2)}% waste`);
  assert.deepEqual((await names(page, "#largest")).slice(0, 2), ["slab.png", "9 lives.png"]);
  assert.equal(await page.textContent("#duplicates h2"), "1 duplicate, 120 pixels saved");
  assert.deepEqual(await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name)), []);
});

test("it zooms, and at 100% shows the sprites' own pixels", async (t) => {
  const page = await openPage(t, "report.html");
  while ((await page.textContent("#zoom")) !== "100%") await page.click("#zoom-out");
  const { x, y, w, h } = frames["slab.png"].frame;
  assertSame(crop(PNG.sync.read(await page.locator("main svg").screenshot()), x, y, w, h), sprites.slab, "slab");
  await page.click("#zoom-in");
  assert.equal((await page.locator("main svg").boundingBox()).width, 2 * meta.size.w);
  await page.hover("main svg");
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -200);
  await page.waitForFunction(() => document.querySelector("#zoom").textContent === "400%");
});

test("pointing at a sprite names it and its duplicates", async (t) => {
  const page = await openPage(t, "report.html");
  const zoom = (await page.locator("main svg").boundingBox()).width / meta.size.w;
  const { x, y } = frames["hero.png"].frame;
  await page.hover("main svg", { position: { x: (x + 3) * zoom, y: (y + 3) * zoom } });
  assert.equal(await page.textContent("#tip"), `hero.png (source 16×32)\ntwin.png (source 16×32)\n6×20 at ${x}, ${y}`);
});

test("it finds sprites by name, and names stay text", async (t) => {
  const page = await openPage(t, "report.html");
  await page.fill("#search", "WALK_1");
  assert.deepEqual(await names(page, "#found"), ["walk_1.png", "walk_10.png"]);
  await page.fill("#search", "script");
  assert.deepEqual(await names(page, "#found"), [MARKUP]);
  assert.equal(await page.locator("img").count(), 0);
});
