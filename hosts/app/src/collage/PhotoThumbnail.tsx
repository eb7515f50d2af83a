import { useLayoutEffect, useRef } from "preact/hooks";
import type { Rect } from "../engine/types";
import { freshContext } from "../stage/paint";
import type { Page } from "../stage/pictures";

const SIDE = 32;

/** Cut from the page, so that no photo is decoded a second time. */
export function PhotoThumbnail({ page, place }: { page: Page; place: Rect }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const context = freshContext(canvas.current!, { w: SIDE, h: SIDE });
    const side = Math.min(place.w, place.h);
    const [x, y] = [place.x + (place.w - side) / 2, place.y + (place.h - side) / 2];
    context.imageSmoothingQuality = "medium";
    if (page.picture) context.drawImage(page.picture.full, x, y, side, side, 0, 0, SIDE, SIDE);
  }, [page, place]);
  return <canvas ref={canvas} class="thumbnail" style={{ width: `${SIDE}px`, height: `${SIDE}px` }} />;
}
