import { type Source, unpack } from "snugpack";
import { messageOf } from "../text";
import type { Notice, Options } from "./types";

/** The engine stops at a bad data file. This names it and unpacks the others. */
export async function unpackReadable(data: Source[], images: Source[], options: Options) {
  const run = (chosen: Source[], more = {}) =>
    unpack([...data, ...images], { ...options, ...more, inputs: chosen.map(({ name }) => name) });
  try {
    return await run(data);
  } catch (error) {
    const [onlyImage] = images;
    if (data.length === 1) {
      // A page is often renamed, and with one of each there is no doubt what is meant.
      if (onlyImage && images.length === 1) return run(data, { image: onlyImage.name }).catch(() => Promise.reject(error as Error));
      throw error;
    }
    const skipped: Notice[] = [];
    for (const file of data)
      await run([file]).catch((fault) => skipped.push({ kind: "omission", text: messageOf(fault), file: file.name, remedy: "" }));
    const readable = data.filter(({ name }) => !skipped.some(({ file }) => file === name));
    if (readable.length === 0) throw new Error(skipped.map(({ text }) => text).join("\n"), { cause: error });
    const result = await run(readable);
    return { ...result, notices: [...skipped, ...result.notices] };
  }
}
