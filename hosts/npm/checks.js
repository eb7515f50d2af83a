// WebAssembly would cut a fraction and wrap a large number in silence, so every number is checked first.

/** Bad input, or rules that no layout can meet. */
export class SnugpackError extends Error {
  /** @param {string} message @param {number} [item] */
  constructor(message, item) {
    super(item === undefined ? message : `item ${item}: ${message}`);
    this.name = "SnugpackError";
    /** The index of the size at fault, if there is one. */
    this.item = item;
  }
}

/** @typedef {"fast" | "default" | "best" | "optimal"} Effort */
const EFFORTS = ["fast", "default", "best", "optimal"];

/** @param {unknown} value */
const shown = (value) => (typeof value === "string" ? JSON.stringify(value) : String(value));

/** @param {string} name @param {unknown} value @param {number} [item] */
export function whole(name, value, item, most = 2 ** 31 - 1) {
  if (typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= most) return value;
  throw new SnugpackError(`${name} must be a whole number from 0 to ${most}, not ${shown(value)}`, item);
}

/** @param {string} name @param {unknown} value */
export const large = (name, value) => whole(name, value, undefined, Number.MAX_SAFE_INTEGER);

/** @param {string} name @param {unknown} value */
export function real(name, value) {
  if (typeof value === "number") return value;
  throw new SnugpackError(`${name} must be a number, not ${shown(value)}`);
}

/** @param {string} name @param {unknown} value */
export function flag(name, value) {
  if (typeof value === "boolean") return Number(value);
  throw new SnugpackError(`${name} must be true or false, not ${shown(value)}`);
}

/** @param {string} name @param {unknown} value */
export function effort(name, value) {
  if (typeof value === "string" && EFFORTS.includes(value)) return EFFORTS.indexOf(value);
  throw new SnugpackError(`${name} must be one of ${EFFORTS.join(", ")}, not ${shown(value)}`);
}

/**
 * Each option's check and default, in the order in which the C++ side reads them.
 * @typedef {Record<string, [(name: string, value: unknown) => number, unknown]>} OptionTable
 */

/** @param {OptionTable} table @param {Record<string, unknown>} given */
export function optionNumbers(table, given) {
  for (const name of Object.keys(given)) if (!Object.hasOwn(table, name)) throw new SnugpackError(`there is no option ${name}`);
  return Object.entries(table).map(([name, [check, usual]]) => check(name, given[name] ?? usual));
}
