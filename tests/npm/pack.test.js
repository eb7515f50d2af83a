import assert from "node:assert/strict";
import { test } from "node:test";
import { snugpack, write } from "../e2e/harness.js";
import { SnugpackError, pack, randomSizes } from "./installed.js";

test("layouts equal the native command's, with each option", async () => {
  const cases = [
    [300, {}, ""],
    [300, { rotate: true, effort: "fast", gap: 2, border: 3 }, "--rotate --effort fast --gap 2 --border 3"],
    [300, { maxWidth: 200, maxHeight: 150, seed: 7, multiple: 4 }, "--max-size 200x150 --seed 7 --multiple 4"],
    [40, { width: 128, height: 96 }, "--size 128x96"],
    [40, { powerOfTwo: true }, "--pot"],
    [40, { square: true }, "--square"],
    [20, { effort: "best" }, "--effort best"],
    [6, { effort: "optimal", maxAspect: 0 }, "--effort optimal --max-aspect 0"],
  ];
  for (const [count, options, flags] of cases) {
    const sizes = randomSizes(count, flags.length);
    write("sizes.csv", sizes.map(({ w, h }) => `${w},${h}\n`).join(""));
    const native = JSON.parse(snugpack("rects", "sizes.csv", "--json", ...flags.split(" ").filter(Boolean)));
    const layout = await pack(sizes, options);
    assert.deepEqual(layout.pages, native.pages.map((page) => ({ w: page.width, h: page.height })), flags);
    assert.deepEqual(layout.placements, native.items.map(({ x, y, page, rotated }) => ({ x, y, page, rotated })), flags);
  }
});

test("items have their own rules, and may be left out", async () => {
  const sizes = [{ width: 30, height: 10 }, { w: 10, h: 30 }, { w: 5, h: 5 }, { w: 5, h: 5 }];
  const options = { maxWidth: 20, rotatable: [true, false, false, false], groups: [0, 0, 1, 1], pins: [{ item: 2, x: 3, y: 4, page: 1 }] };
  const { placements } = await pack(sizes, options);
  assert.deepEqual([placements[0].rotated, placements[2], placements[3].page], [true, { x: 3, y: 4, page: 1, rotated: false }, 1]);
  const { leftOutCount, waste, lowerBoundPages } = await pack(Array(3).fill({ w: 8, h: 6 }), { width: 16, height: 8, maxPages: 1 });
  assert.deepEqual([leftOutCount, waste, lowerBoundPages], [1, 0.25, 2]);
  assert.deepEqual((await pack([])).placements, []);
});

test("a call that grows the memory leaves the next one right", async () => {
  const small = () => pack(randomSizes(9));
  const [before, large, after] = await Promise.all([small(), pack(randomSizes(300000), { effort: "fast" }), small()]);
  assert.deepEqual(after, before);
  assert.ok(large.waste < 0.01 && large.placements.length === 300000);
});

test("bad input is named", async () => {
  const good = { w: 1, h: 1 };
  for (const [size, message] of [[{ w: 1.5, h: 1 }, /w must .* not 1.5/], [{ w: 1, h: "2" }, /h must .* not "2"/], [null, /not undefined/],
                                 [{ w: 2 ** 32 + 1, h: 1 }, /not 4294967297/], [{ w: 2e6, h: 1 }, /side over 1048576/]])
    await assert.rejects(pack([good, size]), { name: "SnugpackError", item: 1, message });
  for (const [options, message] of [[{ padding: 2 }, /no option padding/], [{ effort: "max" }, /one of fast/], [{ gap: 2e6 }, /the gap/],
                                    [{ rotate: "no" }, /true or false/], [{ groups: [] }, /0 values for 1/], [{ maxAspect: NaN }, /aspect/]])
    await assert.rejects(pack([good], options), { name: "SnugpackError", item: undefined, message });
  await assert.rejects(pack(good), SnugpackError);
});

test("the clock, the callback or its exception ends a long search", async () => {
  const search = (options) => pack(randomSizes(300), { effort: "best", timeLimit: 1e6, ...options });
  assert.equal((await search({ timeLimit: 0.05 })).placements.length, 300);
  assert.equal((await search({ onProgress: () => false })).stoppedEarly, true);
  await assert.rejects(search({ onProgress: () => assert.fail("from the callback") }), /from the callback/);
});
