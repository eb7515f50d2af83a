// Serves one request on a new instance of the pipelines' module, as pipelines/exchange.h describes. The instance's memory goes with it,
// so a large atlas leaves nothing behind.
import { SnugpackError } from "./checks.js";
import { growAhead, once, readBytes, writeClock } from "./module.js";

/**
 * @typedef {object} Source
 * @property {string} name A relative path, with forward slashes
 * @property {Uint8Array | (() => Uint8Array)} bytes A function is called when they are needed, which may be more than once
 * @property {string} [folder] For `sheet`: the folder that it was found in, if it is to be treated as the command treats those
 */
/** @typedef {{name: string, bytes: Uint8Array<ArrayBuffer>}} OutputFile */
/** @typedef {(stage: string, done: number) => void} OnProgress To cancel the call, it throws. */

const compile = /* @__PURE__ */ once(async () => WebAssembly.compile(await readBytes(new URL("./pipelines.wasm", import.meta.url))));

/** @param {Source} source */
function bytesOf({ name, bytes }) {
  const given = typeof bytes === "function" ? bytes() : bytes;
  if (!ArrayBuffer.isView(given)) throw new SnugpackError(`${name}: its bytes must be a Uint8Array`);
  return new Uint8Array(given.buffer, given.byteOffset, given.byteLength);
}

/** @param {readonly Source[]} sources */
function listed(sources) {
  if (!Array.isArray(sources)) throw new SnugpackError("the files must be an array");
  return Array.from(sources, (source, i) => {
    if (typeof source?.name !== "string" || /\p{Surrogate}/u.test(source.name)) throw new SnugpackError("its name must be text", i);
    return { name: source.name, bytes: source.bytes, folder: source.folder };
  });
}

/**
 * @template Result
 * @param {object} request @param {readonly Source[]} given @param {OnProgress} [onProgress]
 * @returns {Promise<Result & {files: OutputFile[]}>}
 */
export async function serve(request, given, onProgress) {
  const sources = listed(given);
  const json = JSON.stringify({ ...request, sources: sources.map(({ name, folder }) => ({ name, folder })) });
  /** @type {Map<string, Uint8Array<ArrayBuffer>>} */
  const outputs = new Map();
  /** @type {Uint8Array} */
  let picked = new Uint8Array();
  let answer = "";
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  /** @param {number} at @param {number} size */
  const view = (at, size) => new Uint8Array(memory.buffer, at >>> 0, size >>> 0);
  /** @param {number} at @param {number} size */
  const text = (at, size) => decoder.decode(view(at, size));

  /** @type {unknown[]} */
  const thrown = [];
  /** For the caller's own code. @param {() => unknown} call */
  function guarded(call) {
    try {
      return call();
    } catch (error) {
      return thrown.push(error);
    }
  }

  /** @type {Record<string, (...numbers: number[]) => unknown>} */
  const host = {
    pick_request: () => (picked = new TextEncoder().encode(json)).length,
    pick_source: (number) => guarded(() => (picked = bytesOf(sources[number])).length),
    pick_output(at, size) {
      picked = outputs.get(text(at, size)) ?? new Uint8Array();
      outputs.delete(text(at, size));
      return picked.length;
    },
    copy_picked: (to) => view(to, picked.length).set(picked),
    give_output: (nameAt, nameSize, at, size) => outputs.set(text(nameAt, nameSize), view(at, size).slice()),
    give_progress: (at, size, done) => guarded(() => void onProgress?.(text(at, size), done)),
    has_thrown: () => thrown.length > 0,
    give_result: (at, size) => (answer = text(at, size)),
  };
  /** @type {Record<string, unknown>} */
  const known = {
    clock_time_get: writeClock(() => memory),
    emscripten_notify_memory_growth: growAhead(() => memory),
    environ_get() {},
    environ_sizes_get: (/** @type {number[]} */ ...places) => places.forEach((at) => view(at, 4).fill(0)),
  };
  // The libraries have calls for files too, which nothing here reaches.
  const system = new Proxy({}, {
    get: (_, name) => known[String(name)] ?? (() => {
      throw new Error(`snugpack's module has called ${String(name)}`);
    }),
  });
  const { exports } = await WebAssembly.instantiate(await compile(), { host, env: system, wasi_snapshot_preview1: system });
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  const calls = /** @type {Record<string, () => void>} */ (exports);
  calls._initialize();
  calls.serve();
  if (thrown.length > 0) throw thrown[0];
  const { error, ...result } = JSON.parse(answer);
  if (error !== undefined) throw new SnugpackError(error);
  return { files: Array.from(outputs, ([name, bytes]) => ({ name, bytes })), ...result };
}
