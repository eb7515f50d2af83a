import { SnugpackError, effort, flag, large, optionNumbers, whole } from "./checks.js";
import { rectAt } from "./module.js";
import { GROWTH, RANGES, loadTextures, unused } from "./textures.js";

/** @typedef {import("./module.js").Rect} Rect */
/** `rect` is what the item covers, so its sides are swapped if it is rotated.
 * @typedef {{handle: bigint, rect: Rect, layer: number, rotated: boolean}} AtlasItem */
/** Pixels to copy. The handle is 0n if a whole layer is copied.
 * @typedef {{handle: bigint, from: Rect, to: Rect, fromLayer: number, toLayer: number}} Move */
/** Run the moves, and then commit. Unless they are `inPlace`, they go to a new texture of this size.
 * @typedef {{moves: Move[], width: number, height: number, layers: number, inPlace: boolean}} Plan */
/** How far the atlas may grow; by default not at all.
 * @typedef {{effort?: import("./checks.js").Effort, maxWidth?: number, maxHeight?: number, maxLayers?: number}} PlanOptions */

/** @type {import("./checks.js").OptionTable} */
const OPTIONS = { padding: [whole, 0], alignment: [whole, 1], rotate: [flag, false], layers: [whole, 1], tight: [flag, false] };
/** @type {import("./checks.js").OptionTable} */
const PLAN_OPTIONS = { effort: [effort, "fast"], maxWidth: [whole, 0], maxHeight: [whole, 0], maxLayers: [whole, 0] };
const NO_ROOM = 8;

/** @type {BigUint64Array} */
let bits = new BigUint64Array();

/** @param {Float64Array} numbers @param {number} at */
function handleAt(numbers, at) {
  if (bits.length === 0) bits = new BigUint64Array(numbers.buffer);
  return bits[numbers.byteOffset / 8 + at];
}

/** Hands out rectangles of a texture to items that come and go. */
export class Atlas {
  /**
   * @param {number} width @param {number} height
   * @param {{padding?: number, alignment?: number, rotate?: boolean, layers?: number, tight?: boolean}} [options]
   */
  static async create(width, height, options = {}) {
    const module = await loadTextures();
    module.numbers().set(optionNumbers(OPTIONS, options));
    const address = module.calls.atlas_create(whole("width", width), whole("height", height));
    if (address === 0) throw new SnugpackError(RANGES);
    return new Atlas(module, address);
  }

  #module;
  #calls;
  #address;

  /** @private @param {import("./module.js").Module} module @param {number} address */
  constructor(module, address) {
    if (!module?.calls) throw new SnugpackError("an atlas comes from await Atlas.create(width, height)");
    this.#module = module;
    this.#calls = module.calls;
    this.#address = address;
    unused.register(this, () => module.calls.atlas_destroy(address));
  }

  /** Null if there is no room. @param {number} w @param {number} h */
  add(w, h) {
    return this.#calls.atlas_add(this.#address, whole("w", w), whole("h", h)) ? this.#item() : null;
  }

  /** Null if the item was removed. @param {bigint} handle */
  get(handle) {
    return this.#calls.atlas_get(this.#address, handle) ? this.#item() : null;
  }

  /** False if it was removed before. @param {bigint} handle */
  remove(handle) {
    return this.#calls.atlas_remove(this.#address, handle) !== 0;
  }

  items() {
    const items = [];
    for (let cursor = 0; (cursor = this.#calls.atlas_next(this.#address, cursor)); ) items.push(this.#item());
    return items;
  }

  stats() {
    this.#calls.atlas_stats(this.#address);
    const [width, height, layers, itemCount, occupancy] = this.#module.numbers();
    return { width, height, layers, itemCount, occupancy };
  }

  clear() {
    const { width, height } = this.stats();
    this.#calls.atlas_reset(this.#address, width, height);
  }

  /** No item moves. @param {number} width @param {number} height */
  grow(width, height, layers = this.stats().layers) {
    const status = this.#calls.atlas_grow(this.#address, whole("width", width), whole("height", height), whole("layers", layers));
    this.#module.check(status, GROWTH);
  }

  /**
   * The cheapest plan after which add(w, h) succeeds; null if there is none within the limits.
   * @param {number} w @param {number} h @param {PlanOptions} [options]
   */
  planRoom(w, h, options = {}) {
    return this.#planWithin(options, 0, whole("w", w), whole("h", h));
  }

  /** A new place for every item, in a new texture; null if there is none within the limits. @param {PlanOptions} [options] */
  planRepack(options = {}) {
    return this.#planWithin(options, 1, 0, 0);
  }

  /** Moves items of at most so many pixels towards the origin. @param {number} maxPixels */
  planDefragment(maxPixels) {
    return this.#plan(this.#calls.atlas_plan_defragment(this.#address, large("maxPixels", maxPixels)));
  }

  /** The items take the places of the last plan, and keep their handles. */
  commit() {
    this.#module.check(this.#calls.atlas_commit(this.#address));
  }

  dropPlan() {
    this.#calls.atlas_drop_plan(this.#address);
  }

  /** @returns {AtlasItem} */
  #item() {
    const numbers = this.#module.numbers();
    return { handle: handleAt(numbers, 0), rect: rectAt(numbers, 1), layer: numbers[5], rotated: numbers[6] > 0 };
  }

  /** @param {PlanOptions} options @param {number} repacks @param {number} w @param {number} h */
  #planWithin(options, repacks, w, h) {
    this.#module.numbers().set(optionNumbers(PLAN_OPTIONS, options));
    const status = this.#calls.atlas_plan(this.#address, repacks, w, h);
    return status === NO_ROOM ? null : this.#plan(status);
  }

  /** @param {number} status @returns {Plan} */
  #plan(status) {
    this.#module.check(status);
    const numbers = this.#module.numbers(), moves = [];
    const [count, width, height, layers, inPlace] = numbers;
    for (let at = 5; moves.length < count; at += 11)
      moves.push({ handle: handleAt(numbers, at), from: rectAt(numbers, at + 1), to: rectAt(numbers, at + 5),
                   fromLayer: numbers[at + 9], toLayer: numbers[at + 10] });
    return { moves, width, height, layers, inPlace: inPlace > 0 };
  }
}
