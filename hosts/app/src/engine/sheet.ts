import { sheet, type Source } from "snugpack";
import { messageOf } from "../text";
import type { Notice, Options } from "./types";

/** The engine skips an image that it cannot read, but stops at one that is too large or badly named. This skips those too. */
export async function packWhatFits(images: Source[], options: Options) {
  const skipped: Notice[] = [];
  for (const left = new Set(images.map(({ name }) => name)); ;) {
    try {
      const result = await sheet(
        images.filter(({ name }) => left.has(name)),
        { ...options, skipBad: true, previews: true },
      );
      return { ...result, notices: [...skipped, ...result.notices] };
    } catch (error) {
      const before = left.size;
      for (const line of messageOf(error).split("\n")) {
        const file = line.split(": ", 1)[0] ?? "";
        if (left.delete(file)) skipped.push({ kind: "omission", text: `skipped ${line}`, file, remedy: "" });
      }
      if (left.size === before || left.size === 0) throw error;
    }
  }
}
