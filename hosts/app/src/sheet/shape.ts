// A sprite's pivot and nine-slice, in the pixels of its image. The atlas may show it at another scale.
import type { Value } from "../engine/types";
import { listOf } from "../project/document";
import { ownValues } from "../project/rules";
import type { Point, Size } from "../stage/camera";
import { atlas, atlasTable, imageOf, job, type Sprite } from "./state";

/** Left, top, right and bottom. */
export type Insets = number[];
export type Shape = { size: Size; pivot?: Point; insets?: Insets };

function numbersIn(value: Value | undefined, length: number) {
  const numbers = listOf(value)
    .join()
    .split(",")
    .map((part) => parseFloat(part));
  return numbers.length === length && numbers.every(Number.isFinite) ? numbers : undefined;
}

/** What the user has set comes first, so that a handle stays put while the atlas is built again. */
export function shapeOf(sprite: Sprite): Shape {
  const scale = (atlas.value?.scale ?? 1) / (job.result.value?.sourceScale ?? 1);
  const unscaled = (length: number) => Math.round(length / scale);
  const size = { w: Math.max(1, unscaled(sprite.source.w)), h: Math.max(1, unscaled(sprite.source.h)) };
  const own = ownValues(atlasTable.value, imageOf(sprite));
  const [x, y] = numbersIn(own.pivot, 2) ?? [];
  const unit = /px/i.test(String(own.pivot)) ? size : { w: 1, h: 1 };
  const built = sprite.nineSlice;
  return {
    size,
    pivot: x !== undefined && y !== undefined ? { x: x / unit.w, y: y / unit.h } : sprite.pivot,
    insets: numbersIn(own["nine-slice"], 4) ?? (built && [built.left, built.top, built.right, built.bottom].map(unscaled)),
  };
}

/** On a whole pixel, or on the middle, which is half a pixel in an odd size. */
export function pivotAt(pixels: Point, { w, h }: Size): Point {
  const fraction = (at: number, side: number) => {
    const snapped = Math.abs(at - side / 2) <= 0.5 ? 0.5 : Math.round(at) / side;
    return Number(Math.min(1, Math.max(0, snapped)).toFixed(4));
  };
  return { x: fraction(pixels.x, w), y: fraction(pixels.y, h) };
}

/** Leaves a centre of at least one pixel. */
export function withInset(insets: Insets, side: number, pixels: number, { w, h }: Size): Insets {
  const room = (side % 2 === 0 ? w : h) - 1 - (insets[(side + 2) % 4] ?? 0);
  return insets.with(side, Math.max(0, Math.min(room, Math.round(pixels))));
}
