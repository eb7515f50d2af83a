// The installed command beside the native one. check.sh also runs the native command's own tests on it.
import assert from "node:assert/strict";
import { execFile, execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { folder, snugpack, write } from "../e2e/harness.js";
import { filesIn, FONT } from "./art.js";
import { project } from "./installed.js";

const COMMAND = path.join(project, "node_modules/.bin/snugpack");

/** In a folder of its own, without the time that it took. */
function outcome(command, name, words, input) {
  fs.mkdirSync(path.join(folder, name), { recursive: true });
  const { status, stdout, stderr } = spawnSync(command, words, { cwd: path.join(folder, name), input, encoding: "utf8" });
  const files = Object.entries(filesIn(name)).filter(([file]) => !file.endsWith(".snugstamp"));
  return { status, files, text: (stdout + stderr).replace(/[\d.]+ m?s\b/g, "") };
}

test("npx finds it", () => {
  assert.equal(execFileSync("npx", ["--offline", "snugpack", "--version"], { cwd: project, encoding: "utf8" }), snugpack("--version"));
});

test("it writes, prints and refuses as the native command does", () => {
  const steps = [
    [0, "sheet ../art -o out/atlas --rotate --scale 1,0.7 --incremental --report out/report.html"],
    [0, "unpack out/atlas.json -o sprites"],
    [0, "build sprites --json"],
    [0, `font ${FONT} --px 20 -o out/text`],
    [0, "collage ../art -o pages --size 200x100"],
    [0, "rects - --rotate --svg box.svg", "w,h\n5,7\n9,2\n30,4\n"],
    [1, "rects - --svg out/atlas.json", "1,1\n"],
    [1, "sheet missing -o out/atlas"],
    [2, "sheet ../art"],
    [0, "sheet --help"],
  ];
  for (const [status, line, input] of steps) {
    const ours = outcome(COMMAND, "ours", line.split(" "), input);
    assert.deepEqual(ours, outcome(process.env.SNUGPACK, "native", line.split(" "), input), line);
    assert.equal(ours.status, status, line);
  }
});

test("it and the native command wait for each other", async () => {
  for (let i = 0; i < 60; ++i) write(`many/${i}x.png`, { width: 30, height: 30, data: Buffer.alloc(3600, 100 + i) });
  const words = (gap) => ["sheet", "many", "-o", "shared/atlas", "--max-size", "32", "--extrude", gap];
  const wholes = ["0", "1"].map((gap) => snugpack(...words(gap)) && filesIn("shared"));
  let isRunning = true;
  const ours = Promise.all(["0", "0"].map((gap) => promisify(execFile)(COMMAND, words(gap), { cwd: folder }))).finally(() => (isRunning = false));
  while (isRunning) await promisify(execFile)(process.env.SNUGPACK, words("1"), { cwd: folder });
  await ours;
  assert.ok(wholes.some((whole) => JSON.stringify(whole) === JSON.stringify(filesIn("shared"))));
});

test("a long result gets through a slow pipe, and a closed pipe ends it in silence", () => {
  const rects = `echo 'w,h,count\n1,1,20000' | "${COMMAND}" rects - --json`;
  assert.equal(JSON.parse(execFileSync("sh", ["-c", `${rects} | (sleep 1; cat)`], { maxBuffer: 2 ** 26, stdio: "pipe" })).items.length, 20000);
  assert.equal(spawnSync("sh", ["-c", `${rects} | head -c 1`], { encoding: "utf8" }).stderr, "");
});
