import { useSignal } from "@preact/signals";
import { Maximize, Minus, Plus } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { isDark } from "../state/theme";
import { IconButton } from "../ui/Button";
import { ARROWS, useSize } from "../ui/hooks";
import { arrange, type Camera, fitted, onPage, type Point, regionAt, revealing, type StagePage, toScene, zoomed } from "./camera";
import { listenForGestures } from "./gestures";
import { type Marks, paint } from "./paint";

/** Each new object moves the view to that region or page. */
export type Target = { region: string } | { page: string };

type Props = Omit<Marks, "hovered"> & {
  pages: StagePage[];
  target?: Target;
  describe: (id: string) => ComponentChildren;
  onPick?: (id: string | undefined, adds: boolean) => void;
  /** More tools for the toolbar. */
  children?: ComponentChildren;
};

const PAN_STEP = 60;

export function Stage({ pages, target, describe, onPick, children, hasDarkPages, showsOutlines, showsWaste, matches, selected }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const view = useSize(canvas);
  const { placed, bounds } = useMemo(() => arrange(pages), [pages]);
  const whole = useMemo(() => fitted(bounds, view), [bounds, view]);
  // Until the user moves the view, it follows the pages.
  const moved = useSignal<Camera>();
  const pointer = useSignal<Point>();
  const camera = moved.value ?? whole;
  const hovered = pointer.value && regionAt(placed, toScene(camera, pointer.value))?.id;
  const dark = isDark.value;

  const move = (change: (now: Camera) => Camera) => void (moved.value = change(moved.value ?? whole));
  const zoomBy = (factor: number) => move((now) => zoomed(now, factor, { x: view.w / 2, y: view.h / 2 }));
  const fit = () => void (moved.value = undefined);

  useLayoutEffect(
    () =>
      listenForGestures(canvas.current!, {
        move,
        point: (at) => (pointer.value = at),
        click: (at, event) =>
          onPick?.(regionAt(placed, toScene(moved.value ?? whole, at))?.id, event.ctrlKey || event.metaKey || event.shiftKey),
      }),
    [placed, whole, onPick],
  );

  useEffect(fit, [pages.length]);

  useEffect(() => {
    if (!target || view.w === 0) return;
    for (const page of placed) {
      if ("page" in target && page.name === target.page) return move(() => fitted(page, view));
      const region = "region" in target && page.regions.find(({ id }) => id === target.region);
      const next = region && revealing(camera, onPage(page, region), view);
      if (next && next !== camera) return move(() => next);
    }
  }, [target]);

  useLayoutEffect(() => {
    const marks = { hasDarkPages, showsOutlines, showsWaste, matches, selected, hovered };
    const frame = requestAnimationFrame(() => paint(canvas.current!, view, placed, camera, marks, dark));
    return () => cancelAnimationFrame(frame);
  }, [view, placed, camera, showsOutlines, showsWaste, matches, selected, hovered, dark]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) move((now) => ({ ...now, x: now.x - arrow.x * PAN_STEP, y: now.y - arrow.y * PAN_STEP }));
    else if (event.key === "+" || event.key === "=") zoomBy(Math.SQRT2);
    else if (event.key === "-") zoomBy(Math.SQRT1_2);
    else if (event.key === "1") zoomBy(1 / camera.zoom);
    else if (event.key === "0") fit();
    else return;
    event.preventDefault();
  }

  const tip = pointer.value && {
    ...(pointer.value.x < view.w / 2 ? { left: `${pointer.value.x + 16}px` } : { right: `${view.w - pointer.value.x + 12}px` }),
    ...(pointer.value.y < view.h - 160 ? { top: `${pointer.value.y + 16}px` } : { bottom: `${view.h - pointer.value.y + 12}px` }),
  };
  return (
    <div class="stage">
      <canvas
        ref={canvas}
        tabIndex={0}
        role="application"
        aria-label="Pages. Arrow keys pan, plus and minus zoom, 0 shows all."
        class={hovered && onPick ? "pointing" : ""}
        onKeyDown={onKeyDown}
      />
      {hovered !== undefined && (
        <div class="tooltip" role="tooltip" style={tip}>
          {describe(hovered)}
        </div>
      )}
      <div class="toolbar">
        <IconButton icon={Minus} label="Zoom out" keys="-" onClick={() => zoomBy(Math.SQRT1_2)} />
        <button class="button quiet zoom" title="Actual size (1)" onClick={() => zoomBy(1 / camera.zoom)}>
          {Math.round(camera.zoom * 100)}%
        </button>
        <IconButton icon={Plus} label="Zoom in" keys="+" onClick={() => zoomBy(Math.SQRT2)} />
        <IconButton icon={Maximize} label="Show all" keys="0" onClick={fit} />
        {children && <span class="divider" />}
        {children}
      </div>
    </div>
  );
}
