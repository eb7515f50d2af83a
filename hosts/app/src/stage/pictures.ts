import type { OutputFile } from "../engine/types";

/** `small` spares the browser from shrinking dozens of whole pages for every frame. */
export type Picture = { full: ImageBitmap; small: ImageBitmap };
/** `picture` is absent if the browser cannot decode so large a page. */
export type Page = { name: string; w: number; h: number; bytes: number; picture?: Picture };

const SMALL_SIDE = 512;

async function decode({ bytes }: OutputFile): Promise<Picture> {
  const full = await createImageBitmap(new Blob([bytes]));
  const scale = SMALL_SIDE / Math.max(full.width, full.height);
  if (scale > 0.5) return { full, small: full };
  const size = { resizeWidth: Math.ceil(full.width * scale), resizeHeight: Math.ceil(full.height * scale) };
  return { full, small: await createImageBitmap(full, { ...size, resizeQuality: "medium" }) };
}

export async function withPictures<T extends { name: string; w: number; h: number }>(
  pages: T[],
  files: OutputFile[],
  previews: OutputFile[] = [],
) {
  const decoded: (T & Page)[] = [];
  for (const page of pages) {
    const file = files.find(({ name }) => name === page.name);
    const shown = previews.find(({ name }) => name === page.name) ?? file;
    decoded.push({ ...page, bytes: file?.bytes.length ?? 0, picture: shown && (await decode(shown).catch(() => undefined)) });
  }
  return decoded;
}
