// Loads a WebAssembly module, and trades numbers with it as numbers.h describes.
import { SnugpackError } from "./checks.js";

/** @typedef {{x: number, y: number, w: number, h: number}} Rect */
/** @typedef {Record<string, (...values: (number | bigint)[]) => number>} Calls */

/** @param {URL} url @returns {Promise<BufferSource>} */
export async function readBytes(url) {
  // Not an import, which a bundler would try to follow.
  if (url.protocol === "file:") return Reflect.get(globalThis, "process").getBuiltinModule("node:fs").readFileSync(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: cannot load: ${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}

/** WASI's clock_time_get. @param {() => WebAssembly.Memory} memory */
export const writeClock = (memory) => (/** @type {number} */ _clock, /** @type {bigint} */ _precision, /** @type {number} */ address) =>
  new DataView(memory().buffer).setBigUint64(address >>> 0, BigInt(Math.round(performance.now() * 1e6)), true);

/**
 * A module takes memory in small steps, and each one can start a full garbage collection. This grows it ahead of need.
 * @param {() => WebAssembly.Memory} memory
 */
export const growAhead = (memory) => () => {
  const PAGE = 2 ** 16;
  try {
    memory().grow(Math.ceil(memory().buffer.byteLength / PAGE / 2));
  } catch {
    // Near the limit, small steps must do.
  }
};

export class Module {
  /** @param {URL} url @param {WebAssembly.ModuleImports} host */
  static async load(url, host) {
    const { instance } = await WebAssembly.instantiate(await readBytes(url), {
      host,
      env: { emscripten_notify_memory_growth: growAhead(() => loaded.#memory) },
      wasi_snapshot_preview1: { clock_time_get: writeClock(() => loaded.#memory) },
    });
    /** @type {Module} */
    const loaded = new Module(instance.exports);
    return loaded;
  }

  #memory;
  #numbers = new Float64Array();
  #address = 0;

  /** @param {WebAssembly.Exports} exports */
  constructor(exports) {
    this.calls = /** @type {Calls} */ (exports);
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.calls._initialize();
    this.resize(0);
  }

  /** Makes the buffer hold `count` numbers, and gives it. @param {number} count */
  resize(count) {
    if (this.calls.resize_numbers(count) === 0) throw new RangeError("snugpack is out of memory");
    return this.numbers();
  }

  /** The buffer, until the next call, which may move it or grow the memory. */
  numbers() {
    const address = this.calls.numbers() >>> 0;
    if (address !== this.#address || this.#numbers.length === 0) {
      this.#numbers = new Float64Array(this.#memory.buffer, address);
      this.#address = address;
    }
    return this.#numbers;
  }

  /** @param {number} address */
  text(address) {
    const bytes = new Uint8Array(this.#memory.buffer, address >>> 0);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /** Throws unless the status is that of success. @param {number} status @param {string} [ifInvalid] */
  check(status, ifInvalid) {
    if (status !== 0) throw new SnugpackError((status === 1 && ifInvalid) || this.text(this.calls.status_text(status)));
  }
}

/**
 * Gives a function that loads the module when it is first called, and again after a failure.
 * @template Loaded
 * @param {() => Promise<Loaded>} load
 */
export function once(load) {
  /** @type {Promise<Loaded> | undefined} */
  let loading;
  return () =>
    (loading ??= load().catch((error) => {
      loading = undefined;
      throw error;
    }));
}

/** @param {Float64Array} numbers @param {number} at @returns {Rect} */
export const rectAt = (numbers, at) => ({ x: numbers[at], y: numbers[at + 1], w: numbers[at + 2], h: numbers[at + 3] });
