// Serves the built app from a sub-path on loopback, and runs the command, whose path is in SNUGPACK.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { unzipSync } from "fflate";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

const BUILT = path.join(import.meta.dirname, "../../../build/app");
const SUB_PATH = "/some/sub-path/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".wasm": "application/wasm" };

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "snugpack-app-"));

export async function listen(handler) {
  const server = http.createServer(handler);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  server.unref();
  return `http://127.0.0.1:${server.address().port}`;
}

export const origin = await listen((request, response) => {
  const name = request.url.startsWith(SUB_PATH) ? request.url.slice(SUB_PATH.length) || "index.html" : "none";
  fs.readFile(path.join(BUILT, name), (error, bytes) =>
    response.writeHead(error ? 404 : 200, { "Content-Type": TYPES[path.extname(name)] ?? "application/octet-stream" }).end(bytes),
  );
});

const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
after(async () => {
  await browser.close();
  fs.rmSync(scratch, { recursive: true });
});

/** A new folder with these files. */
export function folderWith(files) {
  const folder = fs.mkdtempSync(path.join(scratch, "files-"));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

export function filesIn(folder) {
  const names = fs.readdirSync(folder, { recursive: true }).filter((name) => fs.statSync(path.join(folder, name)).isFile());
  return Object.fromEntries(names.filter((name) => !name.startsWith(".")).map((name) => [name, fs.readFileSync(path.join(folder, name))]));
}

export const snugpack = (cwd, ...args) => execFileSync(process.env.SNUGPACK, args, { cwd, stdio: "pipe" });

/** A PNG whose pixels differ from each other and with `seed`, inside a transparent margin. */
export function image(width, height, seed, margin = 0) {
  const png = new PNG({ width, height });
  for (let y = margin; y < height - margin; ++y)
    for (let x = margin; x < width - margin; ++x) png.data.set([x * 5 + seed, y * 5 + (seed >> 8), seed * 37, 255], 4 * (y * width + x));
  return PNG.sync.write(png);
}

export function assertSameOutput(actual, expected) {
  assert.deepEqual(Object.keys(actual).sort(), Object.keys(expected).sort());
  const content = (name, bytes) => (name.endsWith(".png") ? PNG.sync.read(bytes).data : bytes.toString());
  for (const name of Object.keys(expected)) assert.deepEqual(content(name, actual[name]), content(name, expected[name]), name);
}

/** The app in a browser of its own. An error in the page, or a request that is not a plain GET of the app's files, fails the test. */
export async function openApp(t, { tab, ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("response", (response) => {
    const isOwn = [origin + SUB_PATH, "blob:"].some((start) => response.url().startsWith(start));
    if (!isOwn || !response.ok() || response.request().method() !== "GET") faults.push(response.url());
  });
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(origin + SUB_PATH);
  await page.getByRole("tab", { name: tab ?? "Sprite sheet" }).click();
  return page;
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const field = (page, label) => page.getByLabel(label, { exact: true });
export const row = (page, text) => page.getByRole("option").filter({ hasText: text }).and(page.locator(".row"));
export const built = (page, state = "done") => page.locator(`.workbench[data-state=${state}]`).waitFor({ timeout: 120_000 });
export const fact = (page, term) => page.locator(`.status dt:text-is("${term}") + dd`).textContent();

export async function type(page, label, text) {
  await field(page, label).fill(text);
  await field(page, label).blur();
}

export async function openSample(page) {
  await button(page, "Open a sample").click();
  await built(page);
}

export async function reload(page) {
  await page.getByText("Kept in this browser").waitFor();
  await page.reload();
}

/** Holds real files and folders over the page, until they are dropped or taken away. */
export async function drag(page, folder, ...names) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: names.map((name) => path.join(folder, name)), dragOperationsMask: 1 };
  const send = (type, x = 600) => session.send("Input.dispatchDragEvent", { type, x, y: 400, data });
  const ended = () => page.locator(".activity, .drop-veil").first().waitFor({ state: "detached", timeout: 120_000 });
  await send("dragEnter");
  await page.getByText("Drop to add").waitFor();
  await send("dragOver");
  return { drop: () => send("drop").then(ended), leave: () => send("dragOver", -10).then(ended) };
}

export const drop = async (...args) => (await drag(...args)).drop();

export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return fs.readFileSync(await download.path());
}

export const unzipped = (zip) => Object.fromEntries(Object.entries(unzipSync(zip)).map(([name, bytes]) => [name, Buffer.from(bytes)]));

export async function output(page) {
  await built(page);
  return unzipped(await downloaded(page, () => button(page, "Download zip").click()));
}

export const framesOf = async (page) => JSON.parse((await output(page))["atlas.json"]).frames;

export async function chooseInProjectMenu(page, name) {
  await button(page, "Project").click();
  await page.getByRole("menuitem", { name }).click();
}

export const savedProject = (page) => downloaded(page, () => chooseInProjectMenu(page, "Save snugpack.toml"));

/** What a canvas shows, to compare with what it shows later. */
export const pixelsOf = (canvas) =>
  canvas.evaluate(async (element) => {
    for (let i = 0; i < 2; ++i) await new Promise(requestAnimationFrame);
    return element.toDataURL();
  });
