import assert from "node:assert/strict";
import { test } from "node:test";
import { built, button, drop, field, folderWith, framesOf, image, openApp, pixelsOf, reload, row } from "./harness.js";

const folder = folderWith({ "art/a[1]*.png": image(40, 40, 1), "art/a1x.png": image(40, 40, 2), "art/in/a[1]*.png": image(40, 40, 3) });

async function openArt(t, options) {
  const page = await openApp(t, options);
  await drop(page, folder, "art");
  await built(page);
  return page;
}

async function drag(page, handle, x, y) {
  const bounds = await page.locator(".bounds").last().boundingBox();
  await handle.hover({ position: (await handle.getAttribute("role")) === "slider" ? { x: 6, y: 30 } : undefined });
  await page.mouse.down();
  await page.mouse.move(bounds.x + bounds.width * x, bounds.y + bounds.height * y, { steps: 4 });
  await page.mouse.up();
}

test("a dragged pivot and nine-slice line go to that sprite only, and each drag is one step to undo", async (t) => {
  const page = await openArt(t);
  const before = await framesOf(page);
  await row(page, /^a\[1\]/).click();
  await drag(page, page.getByLabel("Pivot handle"), 0.25, 0.75);
  const withPivot = await framesOf(page);
  assert.deepEqual(withPivot, { ...before, "a[1]*.png": withPivot["a[1]*.png"] });
  assert.deepEqual(withPivot["a[1]*.png"].anchor, { x: 0.25, y: 0.75 });

  await button(page, "Slice").click();
  await drag(page, field(page, "Left border"), 0.1, 0.5);
  assert.deepEqual((await framesOf(page))["a[1]*.png"].borders, { left: 4, top: 13, right: 13, bottom: 13 });

  for (let i = 0; i < 2; ++i) await page.keyboard.press("Control+z");
  assert.deepEqual(await framesOf(page), withPivot);
  await button(page, "Undo").click();
  assert.deepEqual(await framesOf(page), before);
  await page.keyboard.press("Control+Shift+z");
  await reload(page);
  assert.deepEqual(await framesOf(page), withPivot);
});

test("the keyboard alone finds sprites, moves their pivot, and leaves one out", async (t) => {
  const page = await openArt(t);
  async function tabTo(locator) {
    for (let i = 0; !(await locator.evaluate((element) => element === document.activeElement)); ++i) {
      assert.ok(i < 60, "the Tab key does not get there");
      await page.keyboard.press("Tab");
    }
  }
  await page.keyboard.press("/");
  await page.keyboard.type("[1]");
  await tabTo(page.getByRole("listbox"));
  await page.keyboard.press("Control+a");
  await tabTo(page.getByLabel("Pivot handle"));
  for (const key of ["Shift+ArrowDown", "ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  await tabTo(page.getByRole("listbox"));
  for (const key of ["End", "Delete"]) await page.keyboard.press(key);
  const frames = await framesOf(page);
  assert.deepEqual(Object.keys(frames).sort(), ["a1x.png", "a[1]*.png"]);
  assert.deepEqual(frames["a[1]*.png"].anchor, { x: 0.45, y: 0.75 });
  await button(page, "Undo").press("Enter");
  assert.deepEqual((await framesOf(page))["in/a[1]*.png"].anchor, { x: 0.45, y: 0.75 });
});

test("a sprite that lies rotated on its page is shown upright", async (t) => {
  const page = await openApp(t);
  await drop(page, folderWith({ "bar.png": image(18, 10, 1, 2) }), "bar.png");
  await built(page);
  const thumbnail = page.locator(".thumbnail canvas");
  const upright = await pixelsOf(thumbnail);
  await field(page, "Rotate").check();
  await field(page, "Max size").fill("8x20");
  await field(page, "Max size").press("Enter");
  assert.equal((await framesOf(page))["bar.png"].rotated, true);
  assert.equal(await pixelsOf(thumbnail), upright);
  await field(page, "Format").selectOption("libgdx");
  await built(page);
  assert.equal(await pixelsOf(thumbnail), upright);
});

test("the theme follows the system until it is chosen", async (t) => {
  const page = await openArt(t, { colorScheme: "dark" });
  const red = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)[0]));
  assert.ok((await red()) < 50);
  await button(page, "Light theme").click();
  await reload(page);
  await built(page);
  assert.ok((await red()) > 200);
});
