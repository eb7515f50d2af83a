import { type Camera, type Point, zoomed } from "./camera";

type Handlers = {
  move: (change: (camera: Camera) => Camera) => void;
  point: (at: Point | undefined) => void;
  click: (at: Point, event: PointerEvent) => void;
};

const CLICK_SLACK = 4;

/** Drag pans; the wheel and two fingers zoom. Returns a function that stops listening. */
export function listenForGestures(element: HTMLElement, { move, point, click }: Handlers) {
  const stop = new AbortController();
  const on = <K extends keyof HTMLElementEventMap>(type: K, listener: (event: HTMLElementEventMap[K]) => void) =>
    element.addEventListener(type, listener, { signal: stop.signal, passive: false });
  const at = (event: MouseEvent) => ({ x: event.offsetX, y: event.offsetY });
  const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
  const pointers = new Map<number, Point>();
  let isDrag = false;

  on("pointerdown", (event) => {
    if (event.button > 1) return;
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, at(event));
    isDrag = pointers.size > 1 || event.button === 1;
  });
  on("pointermove", (event) => {
    const [from, to] = [pointers.get(event.pointerId), at(event)];
    if (!from) return point(to);
    if (!(isDrag ||= distance(from, to) > CLICK_SLACK)) return;
    point(undefined);
    pointers.set(event.pointerId, to);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) move((camera) => zoomed(camera, distance(to, other) / Math.max(1, distance(from, other)), other));
    else move((camera) => ({ ...camera, x: camera.x + to.x - from.x, y: camera.y + to.y - from.y }));
  });
  on("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && !isDrag) click(at(event), event);
  });
  on("pointercancel", (event) => pointers.delete(event.pointerId));
  on("pointerleave", () => point(undefined));
  on("wheel", (event) => {
    event.preventDefault();
    // A pinch on a touchpad comes as a wheel with Ctrl, in small steps.
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32) * (event.ctrlKey ? 5 : 1);
    move((camera) => zoomed(camera, 2 ** ((-Math.sign(pixels) * Math.min(Math.abs(pixels), 200)) / 350), at(event)));
  });
  return () => stop.abort();
}
