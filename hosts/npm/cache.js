import { SnugpackError, large, optionNumbers, whole } from "./checks.js";
import { rectAt } from "./module.js";
import { GROWTH, RANGES, evicted, loadTextures, unused } from "./textures.js";

/** After a miss, upload the pixels now. After "full" or "deferred", ask again in the next frame.
 * @typedef {{answer: "hit" | "miss", rect: import("./module.js").Rect, layer: number}
 *     | {answer: "full" | "too-large" | "deferred", rect: null, layer: 0}} Lookup */

/** @type {import("./checks.js").OptionTable} */
const OPTIONS = { padding: [whole, 0], alignment: [whole, 1], framesInFlight: [whole, 0], uploadBudget: [large, 0], layers: [whole, 1] };
const REFUSALS = /** @type {const} */ (["full", "too-large", "deferred"]);

/** Keeps the images of recent frames in one texture. A key is a whole number below 2 ** 53. */
export class Cache {
  /**
   * `onEvict` hears of each key that is dropped to make room, at the end of the call that dropped it.
   * @param {number} width @param {number} height
   * @param {{padding?: number, alignment?: number, framesInFlight?: number, uploadBudget?: number, layers?: number,
   *     onEvict?: (key: number) => void}} [options]
   */
  static async create(width, height, { onEvict, ...options } = {}) {
    const module = await loadTextures();
    module.numbers().set(optionNumbers(OPTIONS, options));
    const address = module.calls.cache_create(whole("width", width), whole("height", height), Number(Boolean(onEvict)));
    if (address === 0) throw new SnugpackError(RANGES);
    return new Cache(module, address, options.layers || 1, onEvict);
  }

  #module;
  #calls;
  #address;
  #layers;
  #onEvict;

  /**
   * @private @param {import("./module.js").Module} module @param {number} address @param {number} layers
   * @param {((key: number) => void) | undefined} onEvict
   */
  constructor(module, address, layers, onEvict) {
    if (!module?.calls) throw new SnugpackError("a cache comes from await Cache.create(width, height)");
    this.#module = module;
    this.#calls = module.calls;
    this.#address = address;
    this.#layers = layers;
    this.#onEvict = onEvict;
    unused.register(this, () => module.calls.cache_destroy(address));
  }

  /** Ask in every frame that draws the image. @param {number} key @param {number} w @param {number} h @returns {Lookup} */
  get(key, w, h) {
    const answer = this.#calls.cache_get(this.#address, large("a key", key), whole("w", w), whole("h", h), Number(this.#layers > 1));
    const numbers = this.#module.numbers();
    /** @type {Lookup} */
    const found = answer > 1 ? { answer: REFUSALS[answer - 2], rect: null, layer: 0 }
                             : { answer: answer === 0 ? "hit" : "miss", rect: rectAt(numbers, 0), layer: numbers[4] };
    this.#tellEvictions();
    return found;
  }

  nextFrame() {
    this.#calls.cache_next_frame(this.#address);
    this.#tellEvictions();
  }

  /** It does not count as a use. @param {number} key */
  has(key) {
    return this.#calls.cache_has(this.#address, large("a key", key)) !== 0;
  }

  /** A pinned key is never evicted or moved. False if the cache does not hold it. @param {number} key */
  pin(key) {
    return this.#calls.cache_pin(this.#address, large("a key", key)) !== 0;
  }

  /** @param {number} key */
  unpin(key) {
    return this.#calls.cache_unpin(this.#address, large("a key", key)) !== 0;
  }

  /** The key is a miss next time. @param {number} key */
  invalidate(key) {
    return this.#calls.cache_invalidate(this.#address, large("a key", key)) !== 0;
  }

  clear() {
    this.#calls.cache_clear(this.#address);
  }

  /** No image moves, so copy the old texture to the origin of the new one. @param {number} width @param {number} height */
  grow(width, height, layers = this.#layers) {
    const status = this.#calls.cache_grow(this.#address, whole("width", width), whole("height", height), whole("layers", layers));
    this.#module.check(status, GROWTH);
    this.#layers = layers;
  }

  /** The counts are since the cache was made. */
  stats() {
    this.#calls.cache_stats(this.#address);
    const [hits, uploads, full, tooLarge, deferred, uploadedPixels, evictions, moves, itemCount, occupancy] = this.#module.numbers();
    return { hits, uploads, full, tooLarge, deferred, uploadedPixels, evictions, moves, itemCount, occupancy };
  }

  #tellEvictions() {
    if (evicted.length > 0) for (const key of evicted.splice(0)) this.#onEvict?.(key);
  }
}
