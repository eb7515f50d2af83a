import { chores } from "./connection";
import type { Options, Setting, Tables, Values } from "./types";

/** The engine's settings. They are loaded before anything is shown. */
export let tables: Tables;

export async function loadTables() {
  tables = await chores.call((engine) => engine.settings());
}

/** Of the files that a sheet takes. */
export const spriteExtensions = () => [...tables.imageExtensions, ...tables.artworkExtensions];

/** Paths and the switches of a build mean nothing in a browser. */
export const appliesHere = (setting: Setting) => setting.changesOutput && setting.type !== "path";

export function toOptions(values: Values, table: Setting[]): Options {
  return Object.fromEntries(table.filter((row) => appliesHere(row) && row.key in values).map((row) => [row.option, values[row.key]]));
}
