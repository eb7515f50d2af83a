// How the command reads settings from a project file: hosts/project/jobs.cpp.
import { tables, toOptions } from "../engine/tables";
import type { Options, Scalar, Setting, Value, Values } from "../engine/types";
import { baseName } from "../files/paths";
import { listOf, plainKey, type Table, tablesIn, textsIn, withKey } from "./document";

const ADDING_KEYS = ["include", "exclude"];
const BUILD_KEYS = ["inputs", "output", "report", "threads", "incremental", "strict", "depfile", "depfile-target", "sprites", "animation"];

const toScalar = (value: unknown): Scalar => (typeof value === "number" || typeof value === "boolean" ? value : String(value));

function toValue(value: unknown, setting: Setting, isNegated: boolean): Value {
  if (setting.type === "switch" && /^(true|false)$/.test(String(value))) return (String(value) === "true") !== isNegated;
  return Array.isArray(value) ? value.map(toScalar) : toScalar(value);
}

function settingFor(key: string, table: Setting[]) {
  return table.find((row) => row.key === key || (row.type === "switch" && row.default === "true" && `no-${row.key}` === key));
}

/** By the usual spelling of each key. `no-trim = true` gives `trim: false`. */
export function valuesIn(from: Table, table: Setting[]): Values {
  return Object.fromEntries(
    Object.entries(from).flatMap(([spelling, value]) => {
      const setting = settingFor(plainKey(spelling), table);
      return setting ? [[setting.key, toValue(value, setting, setting.key !== plainKey(spelling))]] : [];
    }),
  );
}

/** The keys that cannot go with this value, or mean nothing beside it. */
function keysReplacedBy(setting: Setting, value: Value = setting.default) {
  const isIdle = ({ condition, appliesTo }: Setting) => condition === setting.key && !appliesTo.includes(String(value).toLowerCase());
  return [...setting.excludes, ...tables.sheet.filter(isIdle).map(({ key }) => key)];
}

/** A copy with the setting changed, and without those that it replaces. */
export function withSetting(from: Table, setting: Setting, value: Value | undefined) {
  const rivals = value === false || (value === undefined && setting.type !== "choice") ? [] : keysReplacedBy(setting, value);
  return withKey(
    [`no-${setting.key}`, ...rivals].reduce((table, key) => withKey(table, key, undefined), from),
    setting.key,
    value,
  );
}

export const defaultsOf = (document: Table) => tablesIn(document, "defaults")[0] ?? {};

/** What [defaults] gives to this atlas. */
export function inheritedValues(document: Table, atlas: Table): Values {
  const own = valuesIn(atlas, tables.sheet);
  const rivals = tables.sheet.filter(({ key }) => key in own).flatMap((setting) => keysReplacedBy(setting, own[setting.key]));
  return Object.fromEntries(Object.entries(valuesIn(defaultsOf(document), tables.sheet)).filter(([key]) => !rivals.includes(key)));
}

/** For a key that is not a setting of the engine, such as `inputs`. */
export function pathsOf(document: Table, atlas: Table, key: string) {
  const own = textsIn(atlas, key);
  return own.length > 0 ? own : textsIn(defaultsOf(document), key);
}

export const atlasName = (document: Table, atlas: Table) => baseName(pathsOf(document, atlas, "output")[0] ?? "") || "atlas";

const innerTables = (document: Table, atlas: Table, key: string) => [defaultsOf(document), atlas].flatMap((from) => tablesIn(from, key));

export function sheetOptions(document: Table, atlas: Table): Options {
  const inherited = inheritedValues(document, atlas);
  const own = valuesIn(atlas, tables.sheet);
  const values = { ...inherited, ...own };
  for (const key of ADDING_KEYS) if (key in values) values[key] = [...listOf(inherited[key]), ...listOf(own[key])];
  const optionsIn = (from: Table, table: Setting[]) => toOptions(valuesIn(from, table), table);
  return {
    ...toOptions(values, tables.sheet),
    name: atlasName(document, atlas),
    sprites: innerTables(document, atlas, "sprites").map((rule) => ({ ...optionsIn(rule, tables.sprite), match: textsIn(rule, "match") })),
    animation: innerTables(document, atlas, "animation").map((animation) => optionsIn(animation, tables.animation)),
  };
}

/** The keys that the command would refuse. */
export function unknownKeys(document: Table, atlas: Table) {
  const unknownIn = (from: Table, table: Setting[], others: string[]) =>
    Object.keys(from).filter((key) => !others.includes(plainKey(key)) && !settingFor(plainKey(key), table));
  return [
    ...new Set([
      ...unknownIn(document, [], ["version", "defaults", "atlas", "font", "collage"]),
      ...[defaultsOf(document), atlas].flatMap((from) => unknownIn(from, tables.sheet, BUILD_KEYS)),
      ...innerTables(document, atlas, "sprites").flatMap((rule) => unknownIn(rule, tables.sprite, ["match"])),
      ...innerTables(document, atlas, "animation").flatMap((animation) => unknownIn(animation, tables.animation, [])),
    ]),
  ];
}
