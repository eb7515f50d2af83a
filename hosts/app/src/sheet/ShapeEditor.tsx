import { useRef, useState } from "preact/hooks";
import type { Point } from "../stage/camera";
import { ARROWS, useSize } from "../ui/hooks";
import { setForSelection } from "./editing";
import { pivotAt, type Shape, shapeOf, withInset } from "./shape";
import { SpriteImage, zoomToFit } from "./SpriteImage";
import type { Sprite } from "./state";

const SIDES = ["Left", "Top", "Right", "Bottom"];

const percent = (fraction: number) => `${fraction * 100}%`;

function commit({ pivot, insets }: Partial<Shape>, merges = false) {
  if (pivot) setForSelection("pivot", [pivot.x, pivot.y], merges);
  if (insets) setForSelection("nine-slice", insets, merges);
}

/** The sprite, with handles for its pivot and its nine-slice lines. A drag is one step to undo. */
export function ShapeEditor({ sprite }: { sprite: Sprite }) {
  const element = useRef<HTMLDivElement>(null);
  const view = useSize(element);
  const [draft, setDraft] = useState<Partial<Shape>>();
  const { size, pivot, insets } = { ...shapeOf(sprite), ...draft };
  const zoom = zoomToFit(size, view, 24);
  const [w, h] = [size.w * zoom, size.h * zoom];
  const place = { x: Math.round((view.w - w) / 2), y: Math.round((view.h - h) / 2), w, h };

  /** `moved` gives the shape for a handle at a point of the image. The handle is now at `at`. */
  function handle(at: Point, moved: (to: Point) => Partial<Shape>) {
    const pointOf = (event: PointerEvent) => {
      const { left, top } = element.current!.getBoundingClientRect();
      return { x: (event.clientX - left - place.x) / zoom, y: (event.clientY - top - place.y) / zoom };
    };
    const isHeld = (event: PointerEvent) => (event.currentTarget as Element).hasPointerCapture(event.pointerId);
    return {
      tabIndex: 0,
      onPointerDown: (event: PointerEvent) => (event.currentTarget as Element).setPointerCapture(event.pointerId),
      onPointerMove: (event: PointerEvent) => isHeld(event) && setDraft(moved(pointOf(event))),
      onPointerUp: (event: PointerEvent) => draft && commit(moved(pointOf(event))),
      onLostPointerCapture: () => setDraft(undefined),
      onKeyDown(event: KeyboardEvent) {
        const [arrow, step] = [ARROWS[event.key], event.shiftKey ? 10 : 1];
        if (!arrow) return;
        event.preventDefault();
        commit(moved({ x: at.x + arrow.x * step, y: at.y + arrow.y * step }), true);
      },
    };
  }

  function line(side: number, inset: number, all: number[]) {
    const isUpright = side % 2 === 0;
    const length = isUpright ? size.w : size.h;
    const fromEdge = (at: number) => (side < 2 ? at : length - at);
    const at = fromEdge(inset);
    return (
      <div
        key={side}
        class={`slice ${isUpright ? "upright" : "level"}`}
        style={{ [isUpright ? "left" : "top"]: percent(at / length) }}
        role="slider"
        aria-label={`${SIDES[side]} border`}
        aria-valuenow={inset}
        aria-valuemin={0}
        aria-valuemax={length - 1}
        {...handle({ x: at, y: at }, (to) => ({ insets: withInset(all, side, fromEdge(isUpright ? to.x : to.y), size) }))}
      >
        <span>{inset}</span>
      </div>
    );
  }

  const { kept, source } = sprite;
  const shown = pivot ?? { x: 0.5, y: 0.5 };
  return (
    <div ref={element} class="preview editor">
      <div class="bounds checks" style={{ left: `${place.x}px`, top: `${place.y}px`, width: `${w}px`, height: `${h}px` }} />
      <SpriteImage sprite={sprite} size={view} place={place} />
      <div class="bounds" style={{ left: `${place.x}px`, top: `${place.y}px`, width: `${w}px`, height: `${h}px` }}>
        <div
          class="kept"
          style={{
            left: percent(kept.x / source.w),
            top: percent(kept.y / source.h),
            width: percent(kept.w / source.w),
            height: percent(kept.h / source.h),
          }}
        />
        {insets?.map((inset, side) => line(side, inset, insets))}
        <div
          class={`pivot ${pivot ? "" : "unset"}`}
          style={{ left: percent(shown.x), top: percent(shown.y) }}
          title="Drag to set the pivot"
          role="application"
          aria-label={`Pivot handle, ${pivot ? `at ${pivot.x}, ${pivot.y}` : "not set"}. Arrow keys move it.`}
          {...handle({ x: shown.x * size.w, y: shown.y * size.h }, (to) => ({ pivot: pivotAt(to, size) }))}
        />
      </div>
    </div>
  );
}
