// The Pixi game of examples/, under Vite's server and from its build.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { folder, openPage, write } from "../e2e/harness.js";
import { PNG } from "../e2e/node_modules/pngjs/lib/png.js";
import { build, createServer } from "../e2e/node_modules/vite/dist/node/index.js";
import { picture } from "../e2e/sprites.js";
import { project } from "./installed.js";

const root = path.join(project, "game");
fs.cpSync(path.join(import.meta.dirname, "../../examples/pixi-game"), root, { recursive: true });
const options = { root, base: "./", logLevel: "silent", cacheDir: path.join(folder, "vite") };

/** How many pixels of the game are pure magenta, which its own art is not. */
async function magenta(page) {
  const { data } = PNG.sync.read(await page.locator("canvas").screenshot());
  return data.filter((red, at) => at % 4 === 0 && red === 255 && data[at + 1] === 0 && data[at + 2] === 255).length;
}

test("the built game runs, and coins can be caught", async (t) => {
  await build(options);
  const page = await openPage(t, "app/game/dist/index.html");
  await page.waitForFunction(() => document.querySelector("output").value > 0);
});

test("the server shows new art, and a bad file until it is mended", async (t) => {
  const server = await createServer({ ...options, server: { host: "127.0.0.1", port: 0 } });
  t.after(() => server.close());
  await server.listen();
  const page = await openPage(t);
  await page.goto(server.resolvedUrls.local[0]);
  assert.equal(await magenta(page), 0);

  write("app/game/art/oak.png", "not yet saved");
  await page.locator("vite-error-overlay").getByText("art/oak.png: not a PNG").waitFor();
  const reloaded = page.waitForEvent("load");
  write("app/game/art/oak.png", picture(50, 50, () => [255, 0, 255, 255]));
  await reloaded;
  assert.ok((await magenta(page)) > 1000);
});

test("a bad file fails the build, by its name", async () => {
  write("app/game/art/broken.png", "no");
  await assert.rejects(build(options), /art\/broken.png: not a PNG/);
});
