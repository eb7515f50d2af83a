import assert from "node:assert/strict";
import { test } from "node:test";
import { built, button, drop, folderWith, image, openApp, output, type } from "./harness.js";

const folder = folderWith({ "a.png": image(8, 8, 1), "b.png": image(9, 8, 2) });

test("saving to a folder asks by name before it replaces a file that the app did not write", async (t) => {
  const page = await openApp(t);
  // A test cannot work the system's dialog, so the folder is the one that the browser gives to every site.
  await page.evaluate(() => void (window.showDirectoryPicker = () => navigator.storage.getDirectory()));
  const readData = () =>
    page.evaluate(async () => (await (await (await window.showDirectoryPicker()).getFileHandle("atlas.json")).getFile()).text());
  const writeData = (text) =>
    page.evaluate(async (content) => {
      const stream = await (await (await window.showDirectoryPicker()).getFileHandle("atlas.json", { create: true })).createWritable();
      await stream.write(content);
      await stream.close();
    }, text);
  async function save(answer) {
    await built(page);
    await button(page, "Save to folder").click();
    if (answer) {
      assert.equal(await page.locator("dialog pre").textContent(), "atlas.json");
      await button(page, answer).click();
    }
    if (answer !== "Cancel") await button(page, "Dismiss").click();
  }

  await drop(page, folder, "a.png", "b.png");
  await writeData("mine");
  await save("Cancel");
  assert.deepEqual(await page.evaluate(async () => Array.fromAsync((await window.showDirectoryPicker()).keys())), ["atlas.json"]);
  assert.equal(await readData(), "mine");
  await save("Replace");
  await type(page, "Gap", "5");
  await save();
  assert.equal(await readData(), (await output(page))["atlas.json"].toString());

  await writeData(`${await readData()} edited`);
  await save("Cancel");
  assert.match(await readData(), /edited$/);
});

test("what a later version of the app has stored is left alone, and the app still packs", async (t) => {
  const page = await openApp(t);
  const versions = () => page.evaluate(async () => (await indexedDB.databases()).map(({ version }) => version));
  assert.deepEqual(await versions(), [1]);
  await page.evaluate(() => new Promise((resolve) => (indexedDB.open("snugpack", 2).onsuccess = () => resolve())));
  await page.reload();
  await page.getByText("This browser cannot keep your work").waitFor();
  await drop(page, folder, "a.png");
  assert.ok("atlas.png" in (await output(page)));
  assert.deepEqual(await versions(), [2]);
});
