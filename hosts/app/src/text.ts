export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export const count = (n: number, noun: string) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

export const sizeText = ({ w, h }: { w: number; h: number }) => `${w} × ${h}`;

export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export function bytesText(bytes: number) {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 999_950 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** Puts walk2 before walk10. */
export const compareNames = new Intl.Collator("en", { numeric: true }).compare;

/** Takes UTF-8, and UTF-16 with a byte order mark, as the command does. */
export function decodeText(bytes: Uint8Array) {
  const [a, b] = bytes;
  const encoding = a === 0xff && b === 0xfe ? "utf-16le" : a === 0xfe && b === 0xff ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error("this is not UTF-8 text; save the file as UTF-8", { cause });
  }
}
