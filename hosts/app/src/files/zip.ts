import { Zip, ZipDeflate, ZipPassThrough } from "fflate";
import type { OutputFile } from "../engine/types";
import { hasExtension } from "./paths";

const MAX_FILES = 0xffff;
const COMPRESSED = [".png", ".jpg", ".jpeg", ".webp", ".gif"];

export function zip(files: OutputFile[]) {
  if (files.length > MAX_FILES) throw new Error(`A zip holds at most ${MAX_FILES} files. Save to a folder instead.`);
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  const archive = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  for (const { name, bytes } of files) {
    const member = hasExtension(name, COMPRESSED) ? new ZipPassThrough(name) : new ZipDeflate(name);
    archive.add(member);
    member.push(bytes, true);
  }
  archive.end();
  return new Blob(chunks, { type: "application/zip" });
}
