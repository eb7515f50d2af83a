import { expose, transfer } from "comlink";
import * as snugpack from "snugpack";
import type { Input } from "../files/entries";
import { zip } from "../files/zip";
import { readEntry } from "./read";
import { packWhatFits } from "./sheet";
import type { OnProgress, Options, OutputFile } from "./types";
import { unpackReadable } from "./unpack";

const toSource = ({ entry, ...rest }: Input) => ({ ...rest, bytes: () => readEntry(entry) });

function handOver<T extends { files: OutputFile[] }>(result: T) {
  return transfer(result, [...new Set(result.files.map((file) => file.bytes.buffer))]);
}

// The engine may report once for each sprite, and each report is a message to the page.
function throttled(report: OnProgress): OnProgress {
  let last = 0;
  return (stage, done) => {
    if (performance.now() - last < 80) return;
    last = performance.now();
    report(stage, done);
  };
}

const api = {
  settings: () => snugpack.settings(),
  zip,
  zipEntries: (inputs: Input[], more: OutputFile[]) =>
    zip([...more, ...inputs.map(({ name, entry }) => ({ name, bytes: readEntry(entry) }))]),

  async sheet(images: Input[], options: Options, report: OnProgress) {
    return handOver(await packWhatFits(images.map(toSource), { ...options, onProgress: throttled(report) }));
  },
  async font(file: Input, more: { fallback: Input[]; alsoFont: Input[] }, options: Options & { px: number }, report: OnProgress) {
    const [fallback, alsoFont] = [more.fallback.map(toSource), more.alsoFont.map(toSource)];
    return handOver(await snugpack.font(toSource(file), { ...options, fallback, alsoFont, onProgress: throttled(report) }));
  },
  async collage(photos: Input[], options: Options, report: OnProgress) {
    return handOver(await snugpack.collage(photos.map(toSource), { ...options, onProgress: throttled(report) }));
  },
  async unpack(data: Input[], images: Input[], options: Options, report: OnProgress) {
    return handOver(await unpackReadable(data.map(toSource), images.map(toSource), { ...options, onProgress: throttled(report) }));
  },
};

export type Api = typeof api;
expose(api);
