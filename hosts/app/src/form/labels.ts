import { tables } from "../engine/tables";
import type { Setting } from "../engine/types";
import { capitalized } from "../text";

/** Only for keys that do not read well by themselves. */
const LABELS: Record<string, string> = {
  pot: "Power of two",
  px: "Size in pixels",
  sdf: "Distance field",
  "sdf-range": "Distance range",
  dedupe: "Merge duplicates",
  chars: "Characters",
  all: "All characters",
  size: "Page size",
  time: "Time limit",
  "per-page": "Photos per page",
  "nine-slice": "Nine-slice",
  "nine-slice-padding": "Nine-slice padding",
  "nine-patch": "Read .9.png marks",
};

export const labelOf = ({ key }: Setting) => LABELS[key] ?? capitalized(key.replaceAll("-", " "));

/** The engine's texts name flags, such as --max-size. Here they name the fields. */
export function inAppWords(text: string) {
  const all = [...tables.sheet, ...tables.font, ...tables.collage, ...tables.unpack];
  return text.replace(/(?<=^|[\s(])--(no-)?([a-z-]+)/g, (flag, negation: string | undefined, key: string) => {
    const setting = all.find((row) => row.key === key);
    return setting ? `“${labelOf(setting)}”${negation ? " off" : ""}` : flag;
  });
}
