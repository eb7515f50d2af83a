import type { Setting, Value } from "../engine/types";
import { listOf } from "../project/document";

export const takesLines = (setting: Setting) => setting.isList && setting.type === "text";

export function toText(value: Value | undefined, setting: Setting) {
  if (value === "") return "''";
  return listOf(value).join(takesLines(setting) ? "\n" : setting.type === "size" ? "x" : ", ");
}

/** A number stays text if it would change as a JavaScript number, as a long seed would. */
const numberOrText = (text: string) => (/^-?\d*\.?\d+$/.test(text) && text.length < 16 ? Number(text) : text);

/** What is not understood goes on as text, and the engine says what is wrong with it. */
export function fromText(text: string, setting: Setting): Value | undefined {
  if (takesLines(setting)) return text.replaceAll("\n", "") === "" ? undefined : text.split("\n").filter((line) => line !== "");
  const trimmed = text.trim();
  if (trimmed === "") return undefined;
  if (setting.type === "text") return trimmed === "''" || trimmed === '""' ? "" : trimmed;
  if (setting.type === "size") return numberOrText(trimmed.replace(/\s*[x×*]\s*|\s+/i, "x"));
  if (setting.type === "numbers")
    return trimmed
      .split(/[\s,]+/)
      .filter((part) => part !== "")
      .map(numberOrText);
  return numberOrText(trimmed);
}

export function stepped(text: string, by: number, { low, high }: Setting) {
  const number = Number(text);
  return Number.isNaN(number) ? text : String(Math.min(high, Math.max(low, Number((number + by).toFixed(6)))));
}
