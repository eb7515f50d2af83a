// Settings of single images, kept in [[atlas.sprites]] tables whose patterns each name one file.
import { tables } from "../engine/tables";
import type { Setting, Value, Values } from "../engine/types";
import { type Table, tablesIn, textsIn, withKey, withList } from "./document";
import { valuesIn, withSetting } from "./values";

/** Matches this file or folder only. The slash keeps it from matching in subfolders. */
export const patternFor = (name: string) => `/${name.replace(/[*?[\\]/g, "\\$&")}`;

const withPatterns = (rule: Table, patterns: string[]) => withKey(rule, "match", patterns.length === 1 ? patterns[0] : patterns);

const hasSettings = (rule: Table) => Object.keys(rule).length > 1;

/** What has been set for this very image. */
export function ownValues(atlas: Table, name: string): Values {
  const rules = tablesIn(atlas, "sprites").filter((rule) => textsIn(rule, "match").includes(patternFor(name)));
  return Object.fromEntries(rules.flatMap((rule) => Object.entries(valuesIn(rule, tables.sprite))));
}

/** Undefined takes back what was set for these images. Rules with wider patterns are left alone. */
export function withSpriteSetting(atlas: Table, names: string[], setting: Setting, value: Value | undefined) {
  const patterns = new Set(names.map(patternFor));
  const rules = tablesIn(atlas, "sprites").flatMap((rule) => {
    const all = textsIn(rule, "match");
    const [chosen, others] = [all.filter((each) => patterns.has(each)), all.filter((each) => !patterns.has(each))];
    if (chosen.length === 0 || !(setting.key in valuesIn(rule, tables.sprite))) return [rule];
    const rest = withSetting(withPatterns(rule, chosen), setting, undefined);
    return [...(others.length > 0 ? [withPatterns(rule, others)] : []), ...(hasSettings(rest) ? [rest] : [])];
  });
  // Later tables win, so the value goes into the last.
  if (value !== undefined) {
    const last = textsIn(rules.at(-1) ?? {}, "match");
    const isSame = last.length === patterns.size && last.every((each) => patterns.has(each));
    rules.push(withSetting((isSame && rules.pop()) || withPatterns({}, [...patterns]), setting, value));
  }
  return withList(atlas, "sprites", rules);
}
