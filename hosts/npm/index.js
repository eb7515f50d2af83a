export { Atlas } from "./atlas.js";
export { Cache } from "./cache.js";
export { SnugpackError } from "./checks.js";
export { pack } from "./pack.js";

/** @typedef {import("./pack.js").PackOptions} PackOptions */
/** @typedef {import("./pack.js").Layout} Layout */
/** @typedef {import("./pack.js").Placement} Placement */
/** @typedef {import("./atlas.js").AtlasItem} AtlasItem */
/** @typedef {import("./atlas.js").Plan} Plan */
/** @typedef {import("./cache.js").Lookup} Lookup */
/** @typedef {import("./module.js").Rect} Rect */
