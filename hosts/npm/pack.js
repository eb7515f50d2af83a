import { SnugpackError, effort, flag, large, optionNumbers, real, whole } from "./checks.js";
import { Module, once } from "./module.js";

/**
 * @typedef {object} PackOptions
 * @property {boolean} [rotate] Allow quarter turns.
 * @property {import("./checks.js").Effort} [effort]
 * @property {number} [width] A fixed side; 0 lets it shrink to the content.
 * @property {number} [height]
 * @property {number} [maxWidth] The page limit. What overflows goes to further pages.
 * @property {number} [maxHeight]
 * @property {number} [maxPages] 0: no limit. With too few, items are left out.
 * @property {number} [gap] Between items.
 * @property {number} [border] Between items and the page's edge.
 * @property {number} [multiple] Page sides are multiples of this.
 * @property {boolean} [powerOfTwo]
 * @property {boolean} [square]
 * @property {number} [maxAspect] Longer side over shorter; 2 by default, 0 for any shape.
 * @property {number} [seed]
 * @property {number} [timeLimit] In seconds.
 * @property {ArrayLike<boolean>} [rotatable] For each item, in place of `rotate`.
 * @property {ArrayLike<number>} [groups] Items with the same number, other than 0, share a page.
 * @property {readonly {item: number, x: number, y: number, page?: number, rotated?: boolean}[]} [pins] Items that keep their places.
 * @property {(done: number) => unknown} [onProgress] Gets the share that is done. Return false for the best layout so far.
 */

/** A rotated item covers h by w, and one that was left out has page -1.
 * @typedef {{x: number, y: number, page: number, rotated: boolean}} Placement */

/**
 * @typedef {object} Layout
 * @property {Placement[]} placements In input order.
 * @property {{w: number, h: number}[]} pages
 * @property {number} leftOutCount
 * @property {number} waste The share of the pages' area that no item covers.
 * @property {number} lowerBoundPages
 * @property {number} lowerBoundArea
 * @property {boolean} provedOptimal
 * @property {boolean} stoppedEarly
 */

const MAX_SIDE = 1048576;
const MAX_ITEMS = 16000000;

/** @type {import("./checks.js").OptionTable} */
const OPTIONS = {
  effort: [effort, "default"], width: [whole, 0], height: [whole, 0], maxWidth: [whole, MAX_SIDE], maxHeight: [whole, MAX_SIDE],
  maxPages: [whole, 0], gap: [whole, 0], border: [whole, 0], multiple: [whole, 1], powerOfTwo: [flag, false], square: [flag, false],
  maxAspect: [real, 2], seed: [large, 0], timeLimit: [real, 0],
};

/** Of the search under way. @type {((done: number) => boolean) | undefined} */
let goesOn;

const loadPacker = /* @__PURE__ */ once(() =>
  Module.load(new URL("./pack.wasm", import.meta.url), { on_progress: (/** @type {number} */ done) => goesOn?.(done) }),
);

/** @typedef {readonly ({w: number, h: number} | {width: number, height: number})[]} Sizes */

/** @param {Module} module @param {Sizes} sizes @param {Omit<PackOptions, "onProgress">} options */
function writeRequest(module, sizes, { rotate = false, rotatable, groups, pins = [], ...rules }) {
  const head = optionNumbers(OPTIONS, rules), count = sizes.length, turns = flag("rotate", rotate);
  whole("the number of sizes", count, undefined, MAX_ITEMS);
  for (const [name, list] of Object.entries({ rotatable, groups }))
    if (list && list.length !== count) throw new SnugpackError(`${name} has ${list.length} values for ${count} sizes`);
  const numbers = module.resize(head.length + 4 * count + 5 * pins.length);
  numbers.set(head);
  let at = head.length;
  for (let i = 0; i < count; ++i) {
    const size = /** @type {Record<string, unknown> | undefined} */ (sizes[i]);
    numbers[at++] = whole("w", size?.w ?? size?.width, i);
    numbers[at++] = whole("h", size?.h ?? size?.height, i);
    numbers[at++] = rotatable ? Number(Boolean(rotatable[i])) : turns;
    numbers[at++] = groups ? whole("a group", groups[i], i) : 0;
  }
  for (const { item, x, y, page = 0, rotated = false } of pins) {
    for (const [name, value] of Object.entries({ item, x, y, page })) numbers[at++] = whole(`a pin's ${name}`, value);
    numbers[at++] = flag("a pin's rotated", rotated);
  }
}

/** @param {Float64Array} numbers @param {number} count @returns {Layout} */
function readLayout(numbers, count) {
  const [pageCount, leftOutCount, waste, lowerBoundPages, lowerBoundArea, isOptimal, hasStopped] = numbers;
  const placements = [], pages = [];
  let at = 7;
  for (; placements.length < count; at += 4)
    placements.push({ x: numbers[at] | 0, y: numbers[at + 1] | 0, page: numbers[at + 2] | 0, rotated: numbers[at + 3] > 0 });
  for (; pages.length < pageCount; at += 2) pages.push({ w: numbers[at], h: numbers[at + 1] });
  return { placements, pages, leftOutCount, waste, lowerBoundPages, lowerBoundArea, provedOptimal: isOptimal > 0,
           stoppedEarly: hasStopped > 0 };
}

/**
 * Packs the sizes into the smallest page, or into the fewest pages of a given size. The search runs on the calling thread.
 * @param {Sizes} sizes @param {PackOptions} [options] @returns {Promise<Layout>}
 */
export async function pack(sizes, { onProgress, ...options } = {}) {
  if (!Array.isArray(sizes)) throw new SnugpackError("the sizes must be an array");
  // The caller may change the list while the module loads.
  const listed = [...sizes];
  const module = await loadPacker();
  writeRequest(module, listed, options);
  // An exception that went through the search would leak its memory.
  /** @type {unknown[]} */
  const thrown = [];
  goesOn = (done) => {
    try {
      return thrown.length === 0 && onProgress?.(done) !== false;
    } catch (error) {
      thrown.push(error);
      return false;
    }
  };
  const cause = module.calls.pack(listed.length, options.pins?.length ?? 0, Number(Boolean(options.groups)), Number(Boolean(onProgress)));
  goesOn = undefined;
  if (thrown.length > 0) throw thrown[0];
  const numbers = module.numbers();
  if (cause !== 0) throw new SnugpackError(module.text(cause), numbers[0] < 0 ? undefined : numbers[0]);
  return readLayout(numbers, listed.length);
}
