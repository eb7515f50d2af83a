// Draws a line of text from an atlas's pages, as an engine and its shader would.
import type { layOut, Metrics } from "./metrics";

type Line = ReturnType<typeof layOut>;
type Placed = Line["placed"][number];
export type Sample = { metrics: Metrics; images: (ImageBitmap | undefined)[]; line: Line; zoom: number; ink: number };

const MAX_CANVAS = { w: 8192, h: 1024 };
const MARGIN = 8;

const median = (a: number, b: number, c: number) => Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));

/** The level at a point of the page. A canvas cannot enlarge a field for us, since it weighs colours by alpha. */
function levelsOf(image: ImageBitmap, { from }: Placed, { hasTrueDistance }: Metrics) {
  const [left, top] = [Math.floor(from.x), Math.floor(from.y)];
  const [w, h] = [Math.ceil(from.x + from.w) - left, Math.ceil(from.y + from.h) - top];
  const context = Object.assign(document.createElement("canvas"), { width: w, height: h }).getContext("2d", { willReadFrequently: true })!;
  context.drawImage(image, -left, -top);
  const { data } = context.getImageData(0, 0, w, h);
  return (pageX: number, pageY: number) => {
    const [x, y] = [median(0, pageX - left - 0.5, w - 1), median(0, pageY - top - 0.5, h - 1)];
    const across = (row: number, channel: number) =>
      data[4 * (row * w + Math.floor(x)) + channel]! * (1 - (x % 1)) + data[4 * (row * w + Math.ceil(x)) + channel]! * (x % 1);
    const at = (channel: number) => across(Math.floor(y), channel) * (1 - (y % 1)) + across(Math.ceil(y), channel) * (y % 1);
    // BMFont has a single channel in alpha, under white.
    return Math.min(median(at(0), at(1), at(2)), hasTrueDistance ? 255 : at(3));
  };
}

function addLevels(out: ImageData, image: ImageBitmap, glyph: Placed, { metrics, zoom }: Sample) {
  const { from, to, pen } = glyph;
  const levelAt = levelsOf(image, glyph, metrics);
  const contrast = Math.max(1, metrics.distanceRange * zoom);
  const [left, top] = [MARGIN + (pen + to.x) * zoom, MARGIN + to.y * zoom];
  const [right, bottom] = [Math.min(out.width, Math.round(left + to.w * zoom)), Math.min(out.height, Math.round(top + to.h * zoom))];
  for (let y = Math.max(0, Math.round(top)); y < bottom; y++) {
    for (let x = Math.max(0, Math.round(left)); x < right; x++) {
      const level = levelAt(from.x + (x + 0.5 - left) / zoom, from.y + (y + 0.5 - top) / zoom);
      const at = 4 * (y * out.width + x) + 3;
      out.data[at] = Math.max(out.data[at]!, (level - 127.5) * contrast + 127.5);
    }
  }
}

function hasColour({ data }: ImageData) {
  for (let i = 0; i < data.length; i += 4) if (data[i + 3]! > 32 && Math.min(data[i]!, data[i + 1]!, data[i + 2]!) < 240) return true;
  return false;
}

/** Plain glyphs get the grey of `ink`. Returns whether they have colours of their own instead. */
export function drawSample(canvas: HTMLCanvasElement, sample: Sample) {
  const { metrics, images, line, zoom, ink } = sample;
  canvas.width = Math.min(MAX_CANVAS.w, Math.ceil(Math.max(0, line.width) * zoom) + 2 * MARGIN);
  canvas.height = Math.min(MAX_CANVAS.h, Math.ceil(metrics.lineHeight * zoom) + 2 * MARGIN);
  const context = canvas.getContext("2d", { willReadFrequently: true })!;
  const shown = line.placed.flatMap((glyph) => {
    const image = images[glyph.page];
    return image && glyph.from.w > 0 ? { image, glyph } : [];
  });
  if (metrics.isPicture) {
    context.imageSmoothingEnabled = false;
    context.setTransform(zoom, 0, 0, zoom, MARGIN, MARGIN);
    for (const { image, glyph } of shown) {
      const { from, to, pen } = glyph;
      context.drawImage(image, from.x, from.y, from.w, from.h, pen + to.x, to.y, to.w, to.h);
    }
  }
  const out = context.getImageData(0, 0, canvas.width, canvas.height);
  if (hasColour(out)) return true;
  if (!metrics.isPicture) for (const { image, glyph } of shown) addLevels(out, image, glyph, sample);
  for (let i = 0; i < out.data.length; i += 4) out.data[i] = out.data[i + 1] = out.data[i + 2] = ink;
  context.putImageData(out, 0, 0);
  return false;
}
