// Sprite sheets, font atlases, collages and unpacking, on buffers. Each call runs on the calling thread.
import { flag, SnugpackError } from "./checks.js";
import { serve } from "./exchange.js";

/** @typedef {import("./exchange.js").Source} Source */
/** @typedef {import("./exchange.js").OutputFile} OutputFile */
/** @typedef {import("./module.js").Rect} Rect */
/** @typedef {{onProgress?: import("./exchange.js").OnProgress}} Common */
/** @typedef {{kind: "event" | "remark" | "omission", text: string, file: string, remedy: string}} Notice */

/**
 * @typedef {object} Frame
 * @property {string} name As the format knows it
 * @property {string} sprite The source's name, with #N for a cell of a grid or a later frame of an animated file
 * @property {number} x
 * @property {number} y
 * @property {boolean} rotated
 * @property {{w: number, h: number}} source Its size before trimming
 * @property {Rect} kept The part of the source that the page holds
 * @property {{x: number, y: number}} [pivot] As fractions of the source
 * @property {{left: number, top: number, right: number, bottom: number}} [nineSlice]
 */
/**
 * @typedef {object} SheetAtlas
 * @property {number} scale
 * @property {"none" | "clockwise" | "counterclockwise"} turn How rotated frames lie on the page
 * @property {number} waste From 0 to 1
 * @property {{name: string, w: number, h: number, frames: Frame[]}[]} pages
 * @property {{name: string, frames: {page: number, frame: number, duration: number}[], plays: number}[]} animations
 */
/** @typedef {{files: OutputFile[], notices: Notice[], previews: OutputFile[], summaries: string[], atlases: SheetAtlas[]}} Sheet */
/**
 * @typedef {object} SheetExtras
 * @property {string} [name] What the files' names begin with; "atlas" by default
 * @property {boolean} [skipBad] Leave out an image that cannot be read, with a notice
 * @property {boolean} [previews] Also give each KTX2 or DDS page as an uncompressed PNG, under the page's name
 * @property {Source} [template] A format of your own, in Mustache. Its name gives the type of the output, as "atlas.lua.mustache" does.
 * @property {readonly ({match: string | readonly string[]} & import("./options.js").SpriteSettings)[]} [sprites] Later ones win
 * @property {readonly import("./options.js").AnimationSettings[]} [animation]
 */
/** @typedef {Common & SheetExtras & Omit<import("./options.js").SheetSettings, "template">} SheetOptions */
/**
 * @typedef {object} FontExtras
 * @property {string} [name] What the files' names begin with; "font" by default
 * @property {Source | readonly Source[]} [fallback] Each gives the characters that the fonts before it lack
 * @property {Source | readonly Source[]} [alsoFont] Further fonts on the same pages
 */
/** @typedef {Common & FontExtras & Omit<import("./options.js").FontSettings, "input" | "charsFrom" | "fallback" | "alsoFont">} FontOptions */
/** @typedef {Common & import("./options.js").CollageSettings} CollageOptions */
/** @typedef {Common & import("./options.js").UnpackSettings} UnpackOptions */
/**
 * @typedef {object} Setting
 * @property {string} key In a project file
 * @property {string} option In this package
 * @property {"switch" | "integer" | "number" | "choice" | "size" | "numbers" | "text" | "path"} type
 * @property {string} help
 * @property {string} group
 * @property {string} valueName
 * @property {string} default
 * @property {number} low
 * @property {number} high
 * @property {string[]} choices
 * @property {string[]} excludes The keys of settings that cannot go with it
 * @property {string} condition The key of a choice that it depends on, or ""
 * @property {string[]} appliesTo The values of that choice for which it means something
 * @property {boolean} isList
 * @property {boolean} isRequired
 * @property {boolean} changesOutput
 */

const TABLES = /** @type {const} */ (["sheet", "sprite", "animation", "font", "collage", "unpack"]);

/** As they would be typed after a flag. @param {string} name @param {unknown} value */
function texts(name, value) {
  return [value].flat().map((part) => {
    if (["string", "number", "boolean", "bigint"].includes(typeof part)) return String(part);
    throw new SnugpackError(`${name} must be text, a number, true or false, or an array of those`);
  });
}

/** @param {object} options @returns {[string, string[]][]} */
function pairs(options) {
  return Object.entries(options)
    .filter(([, value]) => value !== undefined && value !== null)
    .map(([name, value]) => [name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`), texts(name, value)]);
}

/**
 * Makes a sprite sheet, as `snugpack sheet` does.
 * @param {readonly Source[]} images @param {SheetOptions} [options] @returns {Promise<Sheet>}
 */
export async function sheet(images, options = {}) {
  const { name = "atlas", skipBad = false, previews = false, sprites = [], animation = [], template, onProgress, ...rest } = options;
  if (template !== undefined && !template?.name) throw new SnugpackError("template must have a name and bytes, as an image has");
  const rules = [sprites].flat().map(({ match, ...own }) => ({ patterns: texts("match", match), settings: pairs(own) }));
  const request = { call: "sheet", name: String(name), settings: pairs({ ...rest, template: template?.name }) };
  const switches = { skipBad: Boolean(flag("skipBad", skipBad)), previews: Boolean(flag("previews", previews)) };
  const sources = template && Array.isArray(images) ? [...images, template] : images;
  /** @type {Omit<Sheet, "previews">} */
  const made = await serve({ ...request, ...switches, rules, animations: [animation].flat().map(pairs) }, sources, onProgress);
  const pageOf = new Map(made.atlases.flatMap(({ pages }) => pages.map((page) => [`${page.name}.preview`, page.name])));
  const shown = made.files.flatMap(({ name: own, bytes }) => (pageOf.has(own) ? { name: String(pageOf.get(own)), bytes } : []));
  return { ...made, files: made.files.filter((file) => !pageOf.has(file.name)), previews: shown };
}

/**
 * Makes a font atlas, as `snugpack font` does. `fonts` names the data file of each face at each size.
 * @param {Source} file @param {FontOptions} options
 * @returns {Promise<{files: OutputFile[], notices: Notice[], summaries: string[], family: string,
 *                    pages: {name: string, w: number, h: number}[], fonts: {name: string, px: number}[]}>}
 */
export async function font(file, { name = "font", fallback, alsoFont, onProgress, ...rest }) {
  const [fallbacks, further] = [[fallback ?? []].flat(), [alsoFont ?? []].flat()];
  /** @param {string} option @param {Source[]} sources */
  function namesOf(option, sources) {
    if (sources.some((source) => !source?.name)) throw new SnugpackError(`each ${option} must have a name and bytes, as the font has`);
    return sources.length > 0 ? sources.map((source) => source.name) : undefined;
  }
  const names = { input: file?.name, fallback: namesOf("fallback", fallbacks), alsoFont: namesOf("alsoFont", further) };
  const sources = [...new Set([file, ...fallbacks, ...further])];
  return serve({ call: "font", name: String(name), settings: pairs({ ...rest, ...names }) }, sources, onProgress);
}

/**
 * Lays photos out on pages, as `snugpack collage` does. `dpi` is the resolution that the pages state, and `pdf` a name among `files`.
 * @param {readonly Source[]} photos @param {CollageOptions} [options]
 * @returns {Promise<{files: OutputFile[], notices: Notice[], dpi?: number, pdf?: string,
 *                    pages: {name: string, w: number, h: number, photos: {name: string, place: Rect, crop: Rect}[]}[]}>}
 */
export async function collage(photos, { onProgress, ...rest } = {}) {
  return serve({ call: "collage", settings: pairs(rest) }, photos, onProgress);
}

/**
 * Turns an atlas back into its sprites, as `snugpack unpack` does. `inputs` names the data files among `files`.
 * @param {readonly Source[]} files @param {UnpackOptions} options @returns {Promise<{files: OutputFile[], notices: Notice[]}>}
 */
export async function unpack(files, { onProgress, ...rest }) {
  return serve({ call: "unpack", settings: pairs(rest) }, files, onProgress);
}

/**
 * @typedef {object} Extensions
 * @property {string[]} imageExtensions
 * @property {string[]} artworkExtensions Of the further types that only `sheet` reads
 * @property {string[]} unreadImageExtensions Of other images, which a user would miss; the artwork is among them
 */
/** @typedef {Record<(typeof TABLES)[number], Setting[]> & Extensions} Settings */

/** Describes every option, for a form. @returns {Promise<Settings>} */
export async function settings() {
  /** @type {Settings} */
  const all = await serve({ call: "settings" }, []);
  for (const table of TABLES) for (const row of all[table]) row.option = row.key.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
  return all;
}
