// A snugpack.toml as it was parsed. Keys keep their spelling, and tables that the app does not show stay in place.
import { parse, stringify, TomlError } from "smol-toml";

export type Table = Record<string, unknown>;

const VERSION = 1;

export const plainKey = (key: string) => key.toLowerCase().replaceAll("_", "-");

const spellingIn = (table: Table, key: string) => Object.keys(table).find((own) => plainKey(own) === key);

const isTable = (value: unknown): value is Table =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);

export const listOf = <T>(value: T | T[] | undefined): T[] => (value === undefined ? [] : Array.isArray(value) ? value : [value]);

export const get = (table: Table, key: string) => table[spellingIn(table, key) ?? key];

export const textsIn = (table: Table, key: string) => listOf(get(table, key)).map(String);

/** [name] counts as a lone [[name]]. */
export const tablesIn = (table: Table, key: string) => listOf(get(table, key)).filter(isTable);

/** A copy with the key set. Undefined removes the key. */
export function withKey(table: Table, key: string, value: unknown): Table {
  const spelling = spellingIn(table, key) ?? key;
  const copy = { ...table, [spelling]: value };
  if (value === undefined) delete copy[spelling];
  return copy;
}

export const withList = (table: Table, key: string, list: unknown[]) => withKey(table, key, list.length > 0 ? list : undefined);

export const newAtlas = (): Table => ({ inputs: [], output: "out/atlas" });

export const newDocument = (): Table => ({ version: VERSION, atlas: [newAtlas()] });

const parseToml = (text: string): Table => parse(text, { integersAsBigInt: "asNeeded" });

export function parseDocument(text: string): Table {
  let document;
  try {
    document = parseToml(text);
  } catch (cause) {
    if (!(cause instanceof TomlError)) throw cause;
    throw new Error(`line ${cause.line} is not valid TOML: ${cause.message.split("\n")[0]?.replace(/^[^:]*: /, "")}`, { cause });
  }
  if (textsIn(document, "version").some((version) => version !== String(VERSION)))
    throw new Error(`this release reads only version ${VERSION} of the project file`);
  if (["atlas", "font", "collage"].every((key) => tablesIn(document, key).length === 0))
    throw new Error("there is no [[atlas]], [[font]] or [[collage]] table");
  return document;
}

function canonical(document: Table) {
  return JSON.stringify(document, (_, value: unknown) => {
    if (isTable(value)) return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
    return typeof value === "bigint" ? `${value}n` : value;
  });
}

/** Edits the text that was opened, so that its comments and layout stay. If that would change the meaning, it writes a new text. */
export async function printDocument(document: Table, original: string) {
  if (original !== "") {
    if (canonical(parseToml(original)) === canonical(document)) return { text: original, losesComments: false };
    const { patch } = await import("@decimalturn/toml-patch");
    try {
      const text = patch(original, document, { inlineTableStart: 3 });
      if (canonical(parseToml(text)) === canonical(document)) return { text, losesComments: false };
    } catch {
      // The plain text below is always right.
    }
  }
  return { text: stringify(document), losesComments: original.includes("#") };
}
