import type { Picked } from "../files/entries";
import { colour } from "./brush";

/** A name, the size, and the hues of the sky, the horizon and the land. */
const SCENES = [
  ["alps", 900, 600, 212, 190, 215],
  ["canyon", 600, 900, 262, 18, 8],
  ["dunes", 960, 540, 200, 40, 26],
  ["fjord", 720, 720, 196, 165, 185],
  ["heath", 880, 660, 238, 325, 275],
  ["highlands", 1100, 480, 205, 55, 130],
  ["mesa", 540, 720, 340, 38, 345],
  ["night", 900, 600, 240, 215, 232],
  ["pines", 880, 660, 180, 60, 158],
  ["ridge", 600, 900, 226, 200, 205],
  ["sunrise", 960, 540, 285, 28, 255],
] as const;

async function landscape([name, w, h, sky, horizon, land]: (typeof SCENES)[number], seed: number): Promise<Picked> {
  const context = new OffscreenCanvas(w, h).getContext("2d", { willReadFrequently: true })!;
  const gradient = (top: number, from: string, bottom: number, to: string) => {
    const made = context.createLinearGradient(0, top, 0, bottom);
    made.addColorStop(0, from);
    made.addColorStop(1, to);
    return made;
  };
  const side = Math.min(w, h);
  context.fillStyle = gradient(0, colour(sky, 58, 52), h * 0.6, colour(horizon, 92, 83));
  context.fillRect(0, 0, w, h);
  for (const [radius, fill] of [
    [0.2, "#fff6dc22"],
    [0.14, "#fff6dc33"],
    [0.09, "#fff6dc"],
  ] as const) {
    context.fillStyle = fill;
    context.beginPath();
    context.arc(w * (0.5 + 0.28 * Math.sin(seed * 2.4)), h * 0.3, side * radius, 0, 2 * Math.PI);
    context.fill();
  }
  for (let layer = 0; layer < 5; ++layer) {
    const level = h * (0.48 + layer * 0.105);
    const wave = (x: number) => Math.sin(x + seed * 7 + layer * layer * 1.7);
    const peak = (x: number) => (seed % 3 === 2 ? wave(x) : Math.asin(wave(x)));
    context.fillStyle = gradient(
      level - side * 0.1,
      colour(land, 38, 68 - layer * 12),
      level + side * 0.25,
      colour(land, 42, 80 - layer * 16),
    );
    context.beginPath();
    context.moveTo(0, h);
    for (let x = 0; x <= w; x += 4) {
      const height = (seed % 3 === 2 ? [1, 1.7] : [1, 2.3, 5.1, 11.7]).reduce(
        (sum, rate) => sum + peak((rate * 5 * x) / side) / rate ** 1.2,
        0,
      );
      context.lineTo(x, level + height * side * (0.07 - layer * 0.009));
    }
    context.lineTo(w, h);
    context.fill();
  }
  return { path: `${name}.jpg`, blob: await context.canvas.convertToBlob({ type: "image/jpeg", quality: 0.92 }) };
}

export const samplePhotos = () => Promise.all(SCENES.map(landscape));
