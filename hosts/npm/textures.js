// What the atlas and the cache share.
import { Module, once } from "./module.js";

export const RANGES = "the sides must be from 1 to 32768, padding from 0 to 1024, alignment from 1 to 1024 and layers from 1 to 256";
export const GROWTH = "a texture cannot shrink, nor grow beyond sides of 32768 and 256 layers";

/** The keys that the call under way has evicted. @type {number[]} */
export const evicted = [];

export const loadTextures = /* @__PURE__ */ once(() =>
  Module.load(new URL("./textures.wasm", import.meta.url), { on_evict: (/** @type {number} */ key) => evicted.push(key) }),
);

/** Frees an atlas or a cache that the program has let go of. @type {FinalizationRegistry<() => void>} */
export const unused = /* @__PURE__ */ new FinalizationRegistry((destroy) => destroy());
