import type { Rect } from "../engine/types";
import type { Page } from "./pictures";

export type Point = { x: number; y: number };
export type Size = { w: number; h: number };
/** A point p of the scene is at p * zoom + (x, y) on the screen. */
export type Camera = Point & { zoom: number };
export type Region = Rect & { id: string };
export type StagePage = Page & { regions: Region[] };
export type PlacedPage = StagePage & Point;

const MIN_ZOOM = 0.005;
const MAX_ZOOM = 64;
const MARGIN = { x: 32, y: 64 };

export const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

export const contains = (rect: Rect, { x, y }: Point) => x >= rect.x && y >= rect.y && x < rect.x + rect.w && y < rect.y + rect.h;

export const overlaps = (a: Rect, b: Rect) => a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;

export const toScene = ({ x, y, zoom }: Camera, point: Point) => ({ x: (point.x - x) / zoom, y: (point.y - y) / zoom });

export const toScreen = ({ x, y, zoom }: Camera, rect: Rect) => ({
  x: rect.x * zoom + x,
  y: rect.y * zoom + y,
  w: rect.w * zoom,
  h: rect.h * zoom,
});

export const onPage = (page: Point, rect: Rect) => ({ x: page.x + rect.x, y: page.y + rect.y, w: rect.w, h: rect.h });

/** Lays the pages out in a grid that is about square. */
export function arrange(pages: StagePage[]) {
  const [w, h] = [Math.max(1, ...pages.map((page) => page.w)), Math.max(1, ...pages.map((page) => page.h))];
  const gap = Math.ceil(Math.max(w, h) * Math.min(0.2, 0.05 * Math.sqrt(pages.length)));
  const columns = clamp(Math.ceil(Math.sqrt((pages.length * h) / w)), 1, pages.length);
  const placed: PlacedPage[] = pages.map((page, i) => ({ ...page, x: (i % columns) * (w + gap), y: Math.floor(i / columns) * (h + gap) }));
  const bounds = { x: 0, y: 0, w: Math.max(1, ...placed.map((p) => p.x + p.w)), h: Math.max(1, ...placed.map((p) => p.y + p.h)) };
  return { placed, bounds };
}

export function centred(rect: Rect, view: Size, zoom: number): Camera {
  return { x: Math.round(view.w / 2 - (rect.x + rect.w / 2) * zoom), y: Math.round(view.h / 2 - (rect.y + rect.h / 2) * zoom), zoom };
}

export function fitted(rect: Rect, view: Size) {
  const zoom = clamp(Math.min((view.w - 2 * MARGIN.x) / rect.w, (view.h - 2 * MARGIN.y) / rect.h), MIN_ZOOM, 8);
  return centred(rect, view, zoom > 2 ? Math.floor(zoom) : zoom);
}

/** `fixed` stays where it is on the screen. */
export function zoomed(camera: Camera, factor: number, fixed: Point): Camera {
  const zoom = clamp(camera.zoom * factor, MIN_ZOOM, MAX_ZOOM);
  const { x, y } = toScene(camera, fixed);
  return { x: fixed.x - x * zoom, y: fixed.y - y * zoom, zoom };
}

/** Moves only if the rectangle is out of sight, or too small to make out. */
export function revealing(camera: Camera, rect: Rect, view: Size) {
  const { x, y, w, h } = toScreen(camera, rect);
  const isLegible = camera.zoom >= 0.5 || Math.max(w, h) >= 48;
  if (isLegible && x >= 0 && y >= 0 && x + w <= view.w && y + h <= view.h) return camera;
  return centred(rect, view, Math.min(isLegible ? camera.zoom : 1, fitted(rect, view).zoom));
}

export function regionAt(pages: PlacedPage[], point: Point) {
  const page = pages.find((each) => contains(each, point));
  return page?.regions.find((region) => contains(region, { x: point.x - page.x, y: point.y - page.y }));
}
