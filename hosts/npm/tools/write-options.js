// Prints the types of the options, from the tables in the built package: node write-options.js PACKAGE > options.d.ts
import { pathToFileURL } from "node:url";

/** @param {import("../pipelines.js").Setting} row */
function typeOf({ type, choices, isList }) {
  if (type === "switch") return "boolean";
  if (type === "integer" || type === "number") return "number";
  if (type === "choice") return choices.map((choice) => JSON.stringify(choice)).join(" | ");
  if (type === "size") return "number | string | readonly [number, number]";
  if (type === "numbers") return "number | string | readonly (number | string)[]";
  return isList ? "string | readonly string[]" : "string";
}

/** @type {import("../pipelines.js")} */
const { settings } = await import(pathToFileURL(`${process.argv[2]}/pipelines.js`).href);
const { sheet, sprite, animation, font, collage, unpack } = await settings();
for (const [name, rows] of Object.entries({ Sheet: sheet, Sprite: sprite, Animation: animation, Font: font, Collage: collage, Unpack: unpack })) {
  console.log(`export interface ${name}Settings {`);
  for (const row of rows) {
    const help = row.default ? `${row.help} (default: ${row.default})` : row.help;
    console.log(`  /** ${help.replaceAll("*/", "*\\/")} */\n  ${row.option}${row.isRequired ? "" : "?"}: ${typeOf(row)};`);
  }
  console.log("}");
}
