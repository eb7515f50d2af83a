// sheet() and `npx snugpack sheet` beside the native command and free-tex-packer-core. Run it in a project that has installed both packages.
//
//     node npm_sheet_bench.js NATIVE_COMMAND FOLDER [--no-peer]
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";

const load = (name) => import(createRequire(path.resolve("package.json")).resolve(name));
const { sheet } = await load("snugpack");
const [native, folder, noPeer] = process.argv.slice(2);
const out = fs.mkdtempSync(path.join(os.tmpdir(), "snugpack-bench-"));

// All read the files and write the atlas. Each trims, shares duplicates and rotates, with a gap of 2 and pages of 2048.
const images = () => fs.readdirSync(folder, { recursive: true }).filter((name) => /\.(png|jpg|webp)$/.test(name))
  .map((name) => ({ name, bytes: fs.readFileSync(path.join(folder, name)) }));
const save = (files) => files.forEach(({ name, bytes, buffer }) => fs.writeFileSync(path.join(out, name), bytes ?? buffer));
const run = (command) => execFileSync(command, ["sheet", folder, "-o", path.join(out, "atlas"), "--rotate"], { stdio: "ignore" });

const makers = {
  "native command": () => run(native),
  "sheet()": async () => save((await sheet(images(), { rotate: true })).files),
  "npm command": () => run(path.resolve("node_modules/.bin/snugpack")),
};
if (!noPeer) {
  const { packAsync } = await load("free-tex-packer-core");
  makers["free-tex-packer-core"] = async () =>
    save(await packAsync(images().map(({ name, bytes }) => ({ path: name, contents: bytes })), { padding: 1 }));
}

let yardstick;
for (const [name, make] of Object.entries(makers)) {
  const times = [];
  for (let total = 0; times.length < 7 && total < 15000; total += times.at(-1)) {
    fs.rmSync(out, { recursive: true });
    fs.mkdirSync(out);
    const start = performance.now();
    await make();
    times.push(performance.now() - start);
  }
  const median = times.toSorted((a, b) => a - b)[(times.length - 1) >> 1];
  yardstick ??= median;
  console.log(`${name.padEnd(22)}${median.toFixed(0).padStart(7)} ms${(median / yardstick).toFixed(2).padStart(9)}x  first ${times[0].toFixed(0)} ms`);
}
fs.rmSync(out, { recursive: true });
