import { useLayoutEffect, useRef } from "preact/hooks";
import type { Size } from "../stage/camera";
import { freshContext } from "../stage/paint";
import { useSize } from "../ui/hooks";
import type { Insets } from "./shape";
import { drawSprite } from "./SpriteImage";
import type { Sprite } from "./state";

const MARGIN = 10;

/** The start and the length of each of the three parts of a side. */
const thirds = (length: number, before: number, after: number): [number, number][] => [
  [0, before],
  [before, length - before - after],
  [length - after, after],
];

/** Shows how a nine-slice looks when it is stretched. */
export function Stretched({ sprite, size, insets }: { sprite: Sprite; size: Size; insets: Insets }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const view = useSize(canvas);
  const [left = 0, top = 0, right = 0, bottom = 0] = insets;
  useLayoutEffect(() => {
    const upright = new OffscreenCanvas(size.w, size.h).getContext("2d")!;
    upright.scale(size.w / sprite.source.w, size.h / sprite.source.h);
    drawSprite(upright, sprite);
    const [w, h] = [view.w - 2 * MARGIN, view.h - 2 * MARGIN];
    const zoom = Math.min(1, w / (left + right + 1), h / (top + bottom + 1));
    const shown = (length: number) => Math.round(length * zoom);
    const [columns, rows] = [thirds(w, shown(left), shown(right)), thirds(h, shown(top), shown(bottom))];
    const context = freshContext(canvas.current!, view);
    for (const [i, [x, partW]] of thirds(size.w, left, right).entries())
      for (const [j, [y, partH]] of thirds(size.h, top, bottom).entries()) {
        const [[toX, toW], [toY, toH]] = [columns[i]!, rows[j]!];
        context.drawImage(upright.canvas, x, y, partW, partH, MARGIN + toX, MARGIN + toY, toW, toH);
      }
  }, [sprite, view, left, top, right, bottom]);
  return <canvas ref={canvas} class="preview stretched checks" role="img" aria-label="The nine-slice, stretched" />;
}
