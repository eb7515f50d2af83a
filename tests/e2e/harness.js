// Runs the built command, whose path is in SNUGPACK, and serves its output to Chromium on loopback.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const folder = fs.mkdtempSync(path.join(os.tmpdir(), "snugpack-e2e-"));
for (const name of ["node_modules", "engines.js", "textures.js"]) fs.symlinkSync(path.join(import.meta.dirname, name), path.join(folder, name));
fs.writeFileSync(path.join(folder, "blank.html"), '<!doctype html><meta charset="utf-8"><body style="margin: 0">');
let site;
after(async () => {
  await site?.browser.close();
  site?.server.close();
  fs.rmSync(folder, { recursive: true });
});

export const snugpack = (...args) => execFileSync(process.env.SNUGPACK, args.map(String), { cwd: folder, stdio: "pipe", encoding: "utf8" });
export const readText = (name) => fs.readFileSync(path.join(folder, name), "utf8");
export const readImage = (name) => PNG.sync.read(fs.readFileSync(path.join(folder, name)));

export function write(name, content) {
  fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
  fs.writeFileSync(path.join(folder, name), content.data ? PNG.sync.write(content) : content);
}

async function openSite() {
  const types = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css", ".xml": "text/xml" };
  const server = http.createServer((request, response) => {
    const file = path.join(folder, decodeURIComponent(new URL(request.url, "http://localhost").pathname));
    fs.readFile(file, (error, bytes) =>
      response.writeHead(error ? 404 : 200, { "Content-Type": types[path.extname(file)] ?? "application/octet-stream" }).end(bytes));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"] });
  return { server, browser, origin: `http://127.0.0.1:${server.address().port}` };
}

/** A new tab, which fails the test if a script throws. */
export async function openPage(t, name = "blank.html", options = {}) {
  site ??= await openSite();
  const page = await site.browser.newPage(options);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(`${site.origin}/${name}`);
  return page;
}

/** Calls a function of engines.js in the tab; or, as "textures/NAME", one of that script. */
export async function inBrowser(page, name, ...args) {
  const [script, own] = name.includes("/") ? name.split("/") : ["engines", name];
  // As one string, since Playwright is slow to carry long arrays.
  return JSON.parse(await page.evaluate(async ([s, f, a]) => JSON.stringify(await (await import(`/${s}.js`))[f](...a)), [script, own, args]));
}
