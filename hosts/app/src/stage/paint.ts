import type { Rect } from "../engine/types";
import { bytesText, sizeText } from "../text";
import { type Camera, onPage, overlaps, type PlacedPage, type Size, toScreen } from "./camera";

export type Marks = {
  /** For white glyphs, which a light page would hide. */
  hasDarkPages?: boolean;
  showsOutlines?: boolean;
  showsWaste?: boolean;
  /** If given, all other regions are dimmed. */
  matches?: ReadonlySet<string>;
  selected?: ReadonlySet<string>;
  hovered?: string;
};

const LIGHT = { checks: ["#ffffff", "#eeeff3"], edge: "#c3c5d0", text: "#23232f", faint: "#62647a", accent: "#5b4be6", veil: "#f4f4f8dd" };
const DARK = { checks: ["#2c2d37", "#24252e"], edge: "#454757", text: "#e9e9f1", faint: "#a0a2b6", accent: "#a79dff", veil: "#1a1b22dd" };
type Palette = typeof LIGHT;
type Context = CanvasRenderingContext2D;

function checkerboard(context: Context, [first = "", second = ""]: string[]) {
  const tile = new OffscreenCanvas(16, 16).getContext("2d")!;
  tile.fillStyle = first;
  tile.fillRect(0, 0, 16, 16);
  tile.fillStyle = second;
  for (const at of [0, 8]) tile.fillRect(at, at, 8, 8);
  return context.createPattern(tile.canvas, "repeat")!;
}

function paintLabel(context: Context, page: PlacedPage, { x, y, w }: Rect, palette: Palette) {
  context.font = "500 12px Inter, system-ui, sans-serif";
  const bytes = bytesText(page.bytes);
  const nameWidth = context.measureText(page.name).width + 10;
  const choices = [`${sizeText(page)}  ·  ${bytes}${page.picture ? "" : "  ·  too large to show"}`, bytes];
  context.fillStyle = palette.text;
  if (nameWidth < w + 20) context.fillText(page.name, x, y - 7);
  context.fillStyle = palette.faint;
  context.fillText(choices.find((facts) => nameWidth + context.measureText(facts).width < w + 10) ?? "", x + nameWidth, y - 7);
}

function paintPage(context: Context, page: PlacedPage, camera: Camera, view: Rect, marks: Marks, palette: Palette) {
  const whole = toScreen(camera, page);
  const fill = ({ x, y, w, h }: Rect) => context.fillRect(x, y, w, h);
  const stroke = ({ x, y, w, h }: Rect) =>
    context.strokeRect(Math.round(x) + 0.5, Math.round(y) + 0.5, Math.round(w) - 1, Math.round(h) - 1);
  const regions = page.regions
    .map((region) => ({ region, shown: toScreen(camera, onPage(page, region)) }))
    .filter(({ shown }) => overlaps(shown, view));
  const checks = checkerboard(context, marks.hasDarkPages ? DARK.checks : palette.checks);

  context.fillStyle = marks.showsWaste ? "#f0506e" : checks;
  fill(whole);
  context.fillStyle = palette.checks[0] ?? "";
  if (marks.showsWaste) for (const { shown } of regions) fill(shown);
  if (page.picture) {
    const { full, small } = page.picture;
    const image = whole.w * devicePixelRatio <= small.width ? small : full;
    const scale = image.width / page.w;
    context.drawImage(image, whole.x, whole.y, whole.w, whole.h);
    if (marks.matches) {
      context.fillStyle = palette.veil;
      fill(whole);
      for (const {
        region: { id, x, y, w, h },
        shown,
      } of regions)
        if (marks.matches.has(id)) context.drawImage(image, x * scale, y * scale, w * scale, h * scale, shown.x, shown.y, shown.w, shown.h);
    }
  }

  context.lineWidth = 1;
  context.strokeStyle = palette.edge;
  stroke({ x: whole.x - 1, y: whole.y - 1, w: whole.w + 2, h: whole.h + 2 });
  context.strokeStyle = `${palette.accent}80`;
  if (marks.showsOutlines) for (const { shown } of regions) if (Math.min(shown.w, shown.h) > 5) stroke(shown);
  context.lineWidth = 2;
  context.strokeStyle = palette.accent;
  context.fillStyle = `${palette.accent}26`;
  for (const {
    region: { id },
    shown,
  } of regions) {
    if (marks.selected?.has(id)) fill(shown);
    if (marks.selected?.has(id) || id === marks.hovered) context.strokeRect(shown.x, shown.y, shown.w, shown.h);
  }
  paintLabel(context, page, whole, palette);
}

/** Clears the canvas, and gives it the screen's resolution. Coordinates are then CSS pixels. */
export function freshContext(canvas: HTMLCanvasElement, { w, h }: Size) {
  const [width, height] = [Math.round(w * devicePixelRatio), Math.round(h * devicePixelRatio)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d")!;
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

export function paint(canvas: HTMLCanvasElement, size: Size, pages: PlacedPage[], camera: Camera, marks: Marks, isDark: boolean) {
  if (size.w === 0 || size.h === 0) return;
  const context = freshContext(canvas, size);
  const view = { x: 0, y: 0, w: size.w, h: size.h + 24 };
  context.imageSmoothingEnabled = camera.zoom < 2;
  for (const page of pages)
    if (overlaps(toScreen(camera, page), view)) paintPage(context, page, camera, view, marks, isDark ? DARK : LIGHT);
}
