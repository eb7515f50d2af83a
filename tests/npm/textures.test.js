import assert from "node:assert/strict";
import { test } from "node:test";
import { Atlas, Cache, SnugpackError, dice } from "./installed.js";

// A texture is a map from each pixel to the item that it shows.
const pixelsOf = (layer, { x, y, w, h }) => Array.from({ length: w * h }, (_, i) => `${layer} ${x + (i % w)} ${y + Math.floor(i / w)}`);
const paint = (texture, { layer, rect }, value) => pixelsOf(layer, rect).forEach((pixel) => texture.set(pixel, value));
const shown = (texture, { layer, rect }) => [...new Set(pixelsOf(layer, rect).map((pixel) => texture.get(pixel)))];

function runPlan(atlas, texture, plan) {
  const target = plan.inPlace ? texture : new Map();
  for (const move of plan.moves) {
    const from = pixelsOf(move.fromLayer, move.from);
    pixelsOf(move.toLayer, move.to).forEach((pixel, i) => target.set(pixel, texture.get(from[i])));
  }
  atlas.commit();
  assert.deepEqual([atlas.stats().width, atlas.stats().height, atlas.stats().layers], [plan.width, plan.height, plan.layers]);
  return target;
}

test("an atlas's items keep their pixels through every kind of plan", async () => {
  const roll = dice(1), atlas = await Atlas.create(32, 32, { padding: 1 }), held = [];
  const limits = { maxWidth: 64, maxHeight: 64, maxLayers: 16 };
  let texture = new Map();
  for (let step = 0; step < 400; ++step) {
    const w = roll(15), h = roll(15);
    let item = atlas.add(w, h);
    if (!item) {
      texture = runPlan(atlas, texture, atlas.planRoom(w, h, limits));
      item = atlas.add(w, h);
    }
    paint(texture, item, item.handle);
    held.push(item.handle);
    for (const gone of step % 2 ? held.splice(roll(held.length) - 1, 1) : [])
      assert.deepEqual([atlas.remove(gone), atlas.remove(gone), atlas.get(gone)], [true, false, null]);
    if (step % 50 === 0) texture = runPlan(atlas, texture, step % 100 ? atlas.planRepack(limits) : atlas.planDefragment(500));
  }
  assert.deepEqual(atlas.items().map((item) => item.handle).sort(), held.sort());
  for (const item of atlas.items()) assert.deepEqual(shown(texture, item), [item.handle]);
});

test("an atlas turns, grows, clears and refuses misuse", async () => {
  const atlas = await Atlas.create(8, 32, { rotate: true, alignment: 8 });
  const { rect, rotated } = atlas.add(30, 5);
  assert.deepEqual([rect, rotated, atlas.add(1, 1), atlas.planRoom(8, 8)], [{ x: 0, y: 0, w: 5, h: 30 }, true, null, null]);
  atlas.grow(16, 32);
  assert.deepEqual([atlas.add(2, 5).rect.x, atlas.stats().occupancy], [8, 160 / 512]);
  atlas.planRepack();
  atlas.dropPlan();
  for (const call of [() => atlas.commit(), () => atlas.grow(4, 4), () => atlas.add(-1, 1), () => new Atlas(8, 8)])
    assert.throws(call, SnugpackError);
  await assert.rejects(Atlas.create(0, 8), /sides must be/);
  atlas.clear();
  assert.equal(atlas.stats().itemCount, 0);
});

test("handles stay right while the memory grows", async () => {
  const atlas = await Atlas.create(4096, 4096);
  const handles = Array.from({ length: 400000 }, () => atlas.add(4, 4).handle);
  assert.ok(handles.every((handle) => atlas.remove(handle)));
});

test("a cache's hit shows its own pixels, and evictions are told", async () => {
  const roll = dice(2), texture = new Map(), held = new Set();
  const cache = await Cache.create(64, 64, { layers: 2, onEvict: (key) => assert.ok(held.delete(key) && !cache.has(key)) });
  for (let frame = 0; frame < 200; ++frame, cache.nextFrame())
    for (let i = 0; i < 12; ++i) {
      const key = 2 ** 52 + frame + roll(40), found = cache.get(key, 5 + (key % 13), 5 + (key % 7));
      if (found.answer === "miss") paint(texture, found, key);
      held.add(key);
      assert.deepEqual(shown(texture, found), [key]);
    }
  const { hits, uploads, evictions, itemCount } = cache.stats();
  assert.deepEqual([hits + uploads, itemCount, evictions > 100], [2400, held.size, true]);
});

test("a cache has each refusal, and keeps a pinned key", async () => {
  const cache = await Cache.create(16, 16, { uploadBudget: 256 });
  const answers = (...images) => images.map((image) => cache.get(...image).answer);
  assert.deepEqual(answers([1, 16, 16], [1, 16, 16], [2, 4, 4], [3, 17, 1]), ["miss", "hit", "deferred", "too-large"]);
  assert.deepEqual([cache.pin(1), cache.pin(5)], [true, false]);
  cache.nextFrame();
  assert.deepEqual(cache.get(2, 4, 4), { answer: "full", rect: null, layer: 0 });
  cache.grow(16, 16, 2);
  assert.deepEqual([cache.get(2, 4, 4).layer, cache.unpin(1), cache.invalidate(1), cache.has(1)], [1, true, true, false]);
  cache.clear();
  assert.equal(cache.has(2), false);
  assert.throws(() => cache.get("a", 1, 1), /a key must be/);
});
