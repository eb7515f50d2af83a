export { Atlas } from "./atlas.js";
export { Cache } from "./cache.js";
export { SnugpackError } from "./checks.js";
export { pack } from "./pack.js";
export { collage, font, settings, sheet, unpack } from "./pipelines.js";

/** @typedef {import("./pack.js").PackOptions} PackOptions */
/** @typedef {import("./pack.js").Layout} Layout */
/** @typedef {import("./pack.js").Placement} Placement */
/** @typedef {import("./atlas.js").AtlasItem} AtlasItem */
/** @typedef {import("./atlas.js").Plan} Plan */
/** @typedef {import("./cache.js").Lookup} Lookup */
/** @typedef {import("./module.js").Rect} Rect */
/** @typedef {import("./pipelines.js").Source} Source */
/** @typedef {import("./pipelines.js").OutputFile} OutputFile */
/** @typedef {import("./pipelines.js").Notice} Notice */
/** @typedef {import("./pipelines.js").Sheet} Sheet */
/** @typedef {import("./pipelines.js").SheetAtlas} SheetAtlas */
/** @typedef {import("./pipelines.js").Frame} Frame */
/** @typedef {import("./pipelines.js").SheetOptions} SheetOptions */
/** @typedef {import("./pipelines.js").FontOptions} FontOptions */
/** @typedef {import("./pipelines.js").CollageOptions} CollageOptions */
/** @typedef {import("./pipelines.js").UnpackOptions} UnpackOptions */
/** @typedef {import("./pipelines.js").Setting} Setting */
/** @typedef {import("./pipelines.js").Settings} Settings */
