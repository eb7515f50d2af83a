import { tables } from "../engine/tables";
import type { Setting } from "../engine/types";
import { capitalized } from "../text";

/** Only for keys that do not read well by themselves. */
const LABELS: Record<string, string> = {
  pot: "Power of two",
  px: "Size in pixels",
  sdf: "Distance field",
  msdf: "Multi-channel field",
  mtsdf: "With true distance",
  color: "Colour glyphs",
  "outline-color": "Outline colour",
  "shadow-color": "Shadow colour",
  "also-face": "Further faces",
  "sdf-range": "Distance range",
  dedupe: "Merge duplicates",
  chars: "Characters",
  all: "All characters",
  size: "Page size",
  time: "Time limit",
  "per-page": "Photos per page",
  dpi: "Resolution (dpi)",
  pdf: "Also one PDF",
  "nine-slice": "Nine-slice",
  "nine-slice-padding": "Nine-slice padding",
  colors: "Palette colours",
  "color-space": "Colour space",
  "keep-color": "Keep hidden colour",
  compress: "GPU compression",
  companion: "Companion maps",
  "nine-patch": "Read .9.png marks",
};

export const labelOf = ({ key }: Setting) => LABELS[key] ?? capitalized(key.replaceAll("-", " "));

const PLACEHOLDERS: Record<string, string> = { scale: "as drawn", include: "all", extension: "keep", face: "first", "max-pages": "any" };

/** For an empty field whose setting has no default. */
export function placeholderOf({ key, type, low, valueName }: Setting) {
  if (type === "integer" || type === "number") return PLACEHOLDERS[key] ?? (low === 0 ? "0" : "none");
  return PLACEHOLDERS[key] ?? (valueName.includes(",") ? valueName : "none");
}

/** The engine's texts name flags, such as --max-size. Here they name the fields. */
export function inAppWords(text: string) {
  const all = [...tables.sheet, ...tables.font, ...tables.collage, ...tables.unpack];
  return text.replace(/(?<=^|[\s(])--(no-)?([a-z-]+)/g, (flag, negation: string | undefined, key: string) => {
    const setting = all.find((row) => row.key === key);
    return setting ? `“${labelOf(setting)}”${negation ? " off" : ""}` : flag;
  });
}
