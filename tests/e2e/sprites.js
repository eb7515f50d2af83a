// Source images, and ways to compare what an engine drew with them. A picture is {width, height, data} in RGBA.
import assert from "node:assert/strict";
import { write } from "./harness.js";

export function picture(width, height, pixelAt) {
  const data = Buffer.alloc(4 * width * height);
  for (let i = 0; i < width * height; i++) data.set(pixelAt(i % width, Math.floor(i / width)) ?? [], 4 * i);
  return { width, height, data };
}

export const pixelOf = ({ width, data }, x, y) => Array.from(data.slice(4 * (y * width + x), 4 * (y * width + x + 1)));
export const crop = (image, left, top, width, height) => picture(width, height, (x, y) => pixelOf(image, left + x, top + y));
export const doubled = (image) => picture(2 * image.width, 2 * image.height, (x, y) => pixelOf(image, x >> 1, y >> 1));
export const placed = (part, left, top, width, height) => picture(width, height, (x, y) =>
  x >= left && x < left + part.width && y >= top && y < top + part.height ? pixelOf(part, x - left, y - top) : null);

// No turn, flip or shift maps it onto itself.
const patch = (width, height, seed) => picture(width, height, (x, y) => [(37 * x + seed) % 256, (53 * y + x * x) % 256, (71 * seed) % 256, 255]);

export const sprites = {
  "hero": placed(patch(6, 20, 1), 3, 4, 16, 32),
  "twin": placed(patch(6, 20, 1), 9, 1, 16, 32),
  "empty": picture(7, 5, () => null),
  "glass": picture(9, 7, (x, y) => [255 * (x % 2), 255 * (y % 2), 255, 128]),
  "ui/é & \"co\" <'s>": patch(11, 5, 2),
  "9 lives": placed(patch(36, 7, 3), 1, 2, 38, 12),
  "pole": placed(patch(5, 37, 4), 2, 0, 8, 38),
  "slab": patch(34, 30, 5),
};
export const walk = [1, 2, 10].map((number) => `walk_${number}`);
walk.forEach((name, i) => (sprites[name] = placed(patch(4 + i, 13, 6 + i), i, 2, 10, 16)));
for (const [name, image] of Object.entries(sprites)) write(`in/${name}.png`, image);

export const panel = patch(12, 10, 9);
const isMark = (x, y) => (y === 0 && x >= 3 && x < 10) || (x === 0 && y >= 2 && y < 7);
const framed = placed(panel, 1, 1, 14, 12);
// Its borders are 2, 1, 3 and 4, from the left clockwise.
write("sliced/panel.9.png", picture(14, 12, (x, y) => (isMark(x, y) ? [0, 0, 0, 255] : pixelOf(framed, x, y))));

// The first is clear.
const PALETTE = [[0, 0, 0], [255, 0, 0], [0, 255, 0], [0, 0, 255]];

/** A GIF that repeats for ever. A frame has rows of indexes into the palette, and a delay in hundredths of a second. */
export function gif(width, height, frames) {
  const word = (number) => [number & 255, number >> 8];
  const bytes = [...Buffer.from("GIF89a"), ...word(width), ...word(height), 0x81, 0, 0, ...PALETTE.flat(),
    0x21, 0xff, 11, ...Buffer.from("NETSCAPE2.0"), 3, 1, 0, 0, 0];
  for (const { left = 0, top = 0, disposal = 2, delay, indexes } of frames) {
    // Codes of eight bits, with the table cleared before each, are not compressed at all.
    const codes = [...indexes.flat().flatMap((index) => [128, index]), 129];
    bytes.push(0x21, 0xf9, 4, (disposal << 2) | 1, ...word(delay), 0, 0, 0x2c, ...[left, top, indexes[0].length, indexes.length].flatMap(word),
      0, 7, codes.length, ...codes, 0);
  }
  return Buffer.from([...bytes, 0x3b]);
}

const flames = [[[1, 0, 0], [2, 3, 0]], [[0, 2, 1], [0, 0, 3]], [[3, 3, 3], [0, 1, 0]]];
export const fire = flames.map((rows) => picture(3, 2, (x, y) => (rows[y][x] ? [...PALETTE[rows[y][x]], 255] : null)));
write("moving/fire.gif", gif(3, 2, flames.map((indexes, i) => ({ indexes, delay: [5, 15, 5][i] }))));

/** Engines store colour multiplied by alpha, so that is what must agree, to within its rounding. */
export function assertSame(drawn, expected, name, { isPremultiplied = false } = {}) {
  assert.deepEqual([drawn.width, drawn.height], [expected.width, expected.height], `${name}: size`);
  const weighted = (data, i) => (i % 4 === 3 ? data[i] : (data[i] * data[i | 3]) / 255);
  for (let i = 0; i < expected.data.length; i++) {
    const error = Math.abs((isPremultiplied ? drawn.data[i] : weighted(drawn.data, i)) - weighted(expected.data, i));
    assert.ok(error <= 1, `${name}: pixel ${(i >> 2) % drawn.width}, ${Math.floor(i / 4 / drawn.width)} is off by ${error}`);
  }
}

/** `drawn` maps each frame's name to a picture. */
export function assertAllSprites(drawn, { nameOf = (name) => name, scaled = (image) => image, except, ...options } = {}) {
  const names = Object.keys(sprites).filter((name) => name !== except);
  assert.deepEqual(Object.keys(drawn).sort(), names.map(nameOf).sort());
  for (const name of names) assertSame(drawn[nameOf(name)], scaled(sprites[name]), name, options);
}

/** The panel, stretched to any size, must keep its four corners. */
export function assertCornersKept(drawn, scale, options) {
  const source = scale === 2 ? doubled(panel) : panel;
  const [left, top, right, bottom] = [2, 1, 3, 4].map((border) => border * scale);
  for (const [w, h, alongX, alongY] of [[left, top, 0, 0], [right, top, 1, 0], [left, bottom, 0, 1], [right, bottom, 1, 1]]) {
    const corner = (image) => crop(image, alongX * (image.width - w), alongY * (image.height - h), w, h);
    assertSame(corner(drawn), corner(source), `corner ${alongX}, ${alongY}`, options);
  }
}
