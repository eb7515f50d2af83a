// pack() beside maxrects-packer and potpack, in time and waste. Run it in a project that has installed all three.
//
//     node npm_bench.js TABLE.csv...    with the columns w and h, and no others
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

const load = (name) => import(createRequire(path.resolve("package.json")).resolve(name));
const { pack } = await load("snugpack");
const { MaxRectsPacker } = await load("maxrects-packer/dist/maxrects-packer.mjs");
const { default: potpack } = await load("potpack");

const areaOf = (sizes) => sizes.reduce((sum, { w, h }) => sum + w * h, 0);

// Each gives the box.
const packers = {
  fast: async (sizes) => (await pack(sizes, { effort: "fast" })).pages[0],
  default: async (sizes) => (await pack(sizes)).pages[0],
  potpack: (sizes) => potpack(sizes.map((size) => ({ ...size }))),
  "maxrects-packer": (sizes) => {
    const packer = new MaxRectsPacker(2 ** 20, 2 ** 20, 0, { smart: true, pot: false, square: false });
    packer.addArray(sizes.map(({ w, h }) => ({ width: w, height: h })));
    return { w: packer.bins[0].width, h: packer.bins[0].height };
  },
};

// The least time of up to 50 runs, which lets the compiler warm up.
async function measure(packer, sizes) {
  let least = Infinity, box;
  for (let runs = 0, total = 0; runs < 50 && total < 300; ++runs) {
    const start = performance.now();
    box = await packer(sizes);
    const time = performance.now() - start;
    least = Math.min(least, time);
    total += time;
  }
  return { time: least, waste: Math.max(1 - areaOf(sizes) / areaOf([box]), 0.0002) };
}

const tables = process.argv.slice(2).map((file) =>
  [...fs.readFileSync(file, "utf8").matchAll(/^(\d+),(\d+)/gm)].map((row) => ({ w: Number(row[1]), h: Number(row[2]) })));
for (const [name, packer] of Object.entries(packers)) {
  const results = [];
  for (const sizes of tables) results.push(await measure(packer, sizes));
  const mean = (key) => Math.exp(results.reduce((sum, result) => sum + Math.log(result[key]), 0) / results.length);
  console.log(`${name.padEnd(16)}${mean("time").toFixed(3).padStart(10)} ms${(100 * mean("waste")).toFixed(2).padStart(8)}% waste`);
}
