// The manual's samples in Node.js, in Chromium and under TypeScript, and the size of the download.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { openPage, write } from "../e2e/harness.js";
import { project } from "./installed.js";

const manual = fs.readFileSync(new URL("../../docs/javascript.md", import.meta.url), "utf8");
const program = [...manual.matchAll(/```js\n(.*?)```/gs)].map((block) => block[1]).join("");
const output = /\n60 60\natlas.png atlas.json hero\/dot.gif\n2 pages\ncopy .*\nupload x to \d+ \d+\n/s;
write("app/manual.js", program);
write("app/index.html", '<script type="importmap">{"imports": {"snugpack": "./node_modules/snugpack/index.js"}}</script>');

test("the samples run in Node.js", () => {
  assert.match(execFileSync(process.execPath, ["manual.js"], { cwd: project, encoding: "utf8" }), output);
});

test("the samples run in Chromium", async (t) => {
  const page = await openPage(t, "app/index.html");
  const printed = await page.evaluate(async () => {
    const lines = [];
    console.log = (...words) => lines.push(words.join(" "));
    await import("./manual.js");
    return lines.join("\n");
  });
  assert.match(printed, output);
});

test("the types take the samples, and refuse a wrong call", () => {
  write("app/typed.ts", `${program}atlas.add(1, 1).rect;\nawait pack([], { effort: "max" });\nawait sheet([], { format: "gif" });\n`);
  const tsc = path.join(import.meta.dirname, "../e2e/node_modules/.bin/tsc");
  const flags = ["--noEmit", "--strict", "--target", "es2022", "--module", "nodenext", "typed.ts"];
  const errors = spawnSync(tsc, flags, { cwd: project, encoding: "utf8" }).stdout;
  const lines = [...errors.matchAll(/\((\d+),\d+\): error/g)].map((error) => error[1] - program.split("\n").length);
  assert.deepEqual(lines, [0, 1, 2], errors);
});

test("a page that only packs downloads under 100 KB, gzipped", async (t) => {
  const page = await openPage(t, "app/index.html");
  const fetched = await page.evaluate(async () => {
    await (await import("snugpack")).pack([{ w: 1, h: 1 }]);
    return performance.getEntriesByType("resource").map((entry) => entry.name.split("/app/")[1]).filter(Boolean);
  });
  assert.ok(fetched.includes("node_modules/snugpack/pack.wasm"));
  const bytes = fetched.reduce((sum, name) => sum + gzipSync(fs.readFileSync(path.join(project, name))).length, 0);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes < 100000, `${bytes} bytes`);
});
