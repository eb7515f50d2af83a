import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import {
  built,
  button,
  drag,
  drop,
  fact,
  field,
  folderWith,
  framesOf,
  image,
  listen,
  openApp,
  openSample,
  output,
  pixelsOf,
  reload,
  row,
  type,
} from "./harness.js";

test("the sample is packed, follows the settings, and survives a reload", async (t) => {
  const page = await openApp(t);
  await openSample(page);
  await field(page, "Format").selectOption("libgdx");
  await field(page, "Power of two").check();
  await type(page, "Name", "hero");
  const files = await output(page);
  assert.deepEqual(Object.keys(files).sort(), ["hero.atlas", "hero.png"]);
  const { width, height } = PNG.sync.read(files["hero.png"]);
  assert.ok(Number.isInteger(Math.log2(width * height)));
  assert.equal(await fact(page, "Page"), `${width} × ${height}`);

  await reload(page);
  assert.deepEqual(await output(page), files);

  await type(page, "Gap", "wide");
  await built(page, "failed");
  assert.match(await page.getByRole("alert").textContent(), /gap.*wide/i);
  assert.equal(await field(page, "Gap").getAttribute("aria-invalid"), "true");
  assert.ok(await button(page, "Download zip").isDisabled());
  await button(page, "Reset Gap").click();
  assert.deepEqual(await output(page), files);
});

test("a bad file is named, hidden files and other files are passed over, and names stay text", async (t) => {
  const odd = "<img src=x onerror=alert(1)>.png";
  const folder = folderWith({
    "art/good.png": image(20, 20, 1),
    [`art/${odd}`]: image(30, 20, 2),
    "art/cut.png": image(20, 20, 3).subarray(0, 60),
    "art/.hidden.png": image(20, 20, 4),
    "art/.git/inner.png": image(20, 20, 5),
    "art/notes.txt": "notes",
    "art/source.psd": "8BPS",
  });
  const page = await openApp(t);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Add folder").click()]);
  await chooser.setFiles(path.join(folder, "art"));
  assert.deepEqual(Object.keys(await framesOf(page)).sort(), [odd, "good.png"]);
  const warnings = await page.locator(".notices .omission").allTextContents();
  assert.deepEqual(warnings.map((text) => /\w+\.(psd|png)/.exec(text)[0]).sort(), ["cut.png", "source.psd"]);
  await row(page, odd).click();
  assert.equal(await page.locator(".inspector h2").textContent(), odd);
  assert.equal(await page.locator("main img").count(), 0);

  await page.getByRole("tab", { name: "Atlas" }).click();
  await type(page, "Max size", "25");
  assert.deepEqual(Object.keys(await framesOf(page)), ["good.png"]);
  await page.locator(".notices .omission", { hasText: `${odd}: 30x20 exceeds` }).waitFor();
  await button(page, "Leave out the skipped files").click();
  await built(page);
  assert.equal(await page.locator(".notices .omission").count(), 1);
});

test("a drop counts, and a drag that leaves ends, though the screen has changed under it", async (t) => {
  const folder = folderWith({ "first.png": image(20, 20, 1), "second.png": image(20, 20, 2) });
  const page = await openApp(t);
  await drop(page, folder, "first.png");
  await built(page);

  const leaving = await drag(page, folder, "second.png");
  await page.keyboard.press("Control+z");
  await button(page, "Open a sample").waitFor();
  await leaving.leave();

  const staying = await drag(page, folder, "second.png");
  await page.keyboard.press("Control+y");
  await built(page);
  await staying.drop();
  assert.deepEqual(Object.keys(await framesOf(page)).sort(), ["first.png", "second.png"]);
});

test("pointing tells a sprite's size and trim, and the view zooms, pans and shows waste", async (t) => {
  const page = await openApp(t);
  await drop(page, folderWith({ "one.png": image(40, 30, 1, 4) }), "one.png");
  await built(page);
  await type(page, "Border", "3");
  await page.getByText("38 × 28").waitFor();
  const canvas = page.locator(".stage > canvas");
  await canvas.hover();
  assert.match(await page.getByRole("tooltip").textContent(), /^one\.pngSize40 × 30Trim32 × 22 from 4, 4/);

  const views = [await pixelsOf(canvas)];
  for (const act of [() => page.mouse.wheel(0, -200), () => canvas.press("ArrowLeft"), () => button(page, "Waste").click()]) {
    await act();
    views.push(await pixelsOf(canvas));
  }
  assert.equal(new Set(views).size, 4);
});

test("an animation plays, and its frame time goes into the data file", async (t) => {
  const page = await openApp(t);
  await openSample(page);
  await page.getByRole("tab", { name: "Animations" }).click();
  await row(page, "coin").click();
  await page.getByText(/^[2-8] \/ 8$/).waitFor();
  await button(page, "Pause").click();
  const pictures = new Set();
  for (const frame of ["1", "3", "4"]) {
    await field(page, "Frame").fill(frame);
    pictures.add(await pixelsOf(page.locator(".player canvas")));
  }
  assert.equal(pictures.size, 3);
  await type(page, "Frame time in ms", "40");
  assert.deepEqual(JSON.parse((await output(page))["atlas.json"]).timings["items/coin"].durations, Array(8).fill(40));
});

test("a long search can be cancelled, and a new setting takes over from it", async (t) => {
  const page = await openApp(t);
  await openSample(page);
  await page.locator("summary", { hasText: "Search" }).click();
  await type(page, "Time limit", "600");
  await field(page, "Effort").selectOption("best");
  await button(page, "Cancel").click();
  await built(page, "cancelled");
  await button(page, "Build again").click();
  await page.locator(".pill progress[value]").waitFor();
  await field(page, "Effort").selectOption("fast");
  assert.ok("atlas.png" in (await output(page)));
});

test("10,000 sprites are packed and searched, with few of them in the document", async (t) => {
  const page = await openApp(t);
  await drop(page, folderWith({ "tiles.png": image(400, 400, 1) }), "tiles.png");
  await built(page);
  await type(page, "Grid", "4");
  await page.locator(".status dd", { hasText: "10,000" }).waitFor();
  assert.ok((await page.locator(".row").count()) < 40);
  await page.getByRole("listbox").press("End");
  await row(page, "tiles_9999.png").waitFor();
  await field(page, "Search").fill("_432");
  await row(page, "tiles_4329.png").waitFor(); // the list scrolls back a frame later
  assert.equal(await page.locator(".row").count(), 11);
});

test("neither the page nor a worker can reach another server", async (t) => {
  let requests = 0;
  const other = await listen((_, response) => (++requests, response.end()));
  const page = await openApp(t);
  assert.ok(page.workers().length > 0);
  for (const place of [page, ...page.workers()])
    assert.equal(
      await place.evaluate(
        (url) =>
          fetch(url, { mode: "no-cors" }).then(
            () => "sent",
            () => "refused",
          ),
        other,
      ),
      "refused",
    );
  assert.equal(requests, 0);
});

test("an Aseprite file and a normal map become GPU pages, which are shown", async (t) => {
  const script =
    "from aseprite_files import *; from PIL import Image; import sys\nsys.stdout.buffer.write(plain_aseprite([Image.new('RGBA', (9, 9), 'red')]))";
  const aseprite = execFileSync("/usr/bin/python3", ["-B", "-c", script], { cwd: path.join(import.meta.dirname, "../../../tests/tool") });
  const folder = folderWith({ "art/hero.aseprite": aseprite, "art/hero_n.png": image(9, 9, 1), "art/logo.svg": "<svg/>" });
  const page = await openApp(t);
  await drop(page, folder, "art");
  await type(page, "Companion maps", "_n");
  await field(page, "Image format").selectOption("dds");
  assert.deepEqual(Object.keys(await output(page)).sort(), ["atlas.dds", "atlas.json", "atlas_n.dds"]);
  assert.deepEqual(Object.keys(await framesOf(page)), ["hero.aseprite"]);
  const showsRed = await page.locator(".stage canvas").evaluate(async (canvas) => {
    for (let i = 0; i < 2; ++i) await new Promise(requestAnimationFrame);
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Uint32Array(data.buffer).includes(0xff0000ff);
  });
  assert.ok(showsRed);
});
