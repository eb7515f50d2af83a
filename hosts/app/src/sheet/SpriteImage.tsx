import { useLayoutEffect, useRef } from "preact/hooks";
import type { Rect } from "../engine/types";
import type { Size } from "../stage/camera";
import { freshContext } from "../stage/paint";
import { atlas, type Sprite } from "./state";

type Props = {
  sprite: Sprite;
  size: Size;
  /** Where the untrimmed sprite goes on the canvas. */
  place: Rect;
};

/** Draws a sprite from its page, as an engine would: upright, and with its trimmed margins back. Its corner is at the origin. */
export function drawSprite(context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D, { x, y, rotated, kept, page }: Sprite) {
  if (!page.picture) return;
  const [w, h] = rotated ? [kept.h, kept.w] : [kept.w, kept.h];
  context.translate(kept.x + kept.w / 2, kept.y + kept.h / 2);
  if (rotated) context.rotate(atlas.value?.turn === "clockwise" ? -Math.PI / 2 : Math.PI / 2);
  context.drawImage(page.picture.full, x, y, w, h, -w / 2, -h / 2, w, h);
}

export function SpriteImage({ sprite, size, place }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const context = freshContext(canvas.current!, size);
    const zoom = place.w / sprite.source.w;
    context.imageSmoothingEnabled = zoom < 2;
    context.transform(zoom, 0, 0, zoom, place.x, place.y);
    drawSprite(context, sprite);
  }, [sprite, size.w, size.h, place.x, place.y, place.w]);
  return <canvas ref={canvas} style={{ width: `${size.w}px`, height: `${size.h}px` }} />;
}

/** The largest zoom at which `inner` fits. From 2 on it is whole, so that pixels are equal. */
export function zoomToFit(inner: Size, outer: Size, margin: number) {
  const zoom = Math.max(0.001, Math.min((outer.w - 2 * margin) / inner.w, (outer.h - 2 * margin) / inner.h));
  return zoom > 2 ? Math.floor(zoom) : zoom;
}

export function Thumbnail({ sprite }: { sprite: Sprite }) {
  const size = { w: 32, h: 32 };
  const { kept, source } = sprite;
  const zoom = Math.min(2, zoomToFit(kept, size, 2));
  const place = { x: 16 - (kept.x + kept.w / 2) * zoom, y: 16 - (kept.y + kept.h / 2) * zoom, w: source.w * zoom, h: source.h * zoom };
  return (
    <span class="thumbnail">
      <SpriteImage sprite={sprite} size={size} place={place} />
    </span>
  );
}
