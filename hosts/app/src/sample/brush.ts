import type { Picked } from "../files/entries";

export const INK = "#2a2238";

export const colour = (hue: number, saturation: number, lightness: number) => `hsl(${hue} ${saturation}% ${lightness}%)`;

/** Shapes in a square of 100 by 100, which is stretched over the sprite. */
export class Brush {
  readonly shapes: { path: Path2D; fill: string }[] = [];

  /** `outline` is SVG path data. */
  path(fill: string, outline: string) {
    this.shapes.push({ path: new Path2D(outline), fill });
  }

  oval(fill: string, x: number, y: number, radiusX: number, radiusY = radiusX) {
    const path = new Path2D();
    path.ellipse(x, y, radiusX, radiusY, 0, 0, 2 * Math.PI);
    this.shapes.push({ path, fill });
  }

  box(fill: string, x: number, y: number, w: number, h: number, radius = 3) {
    const path = new Path2D();
    path.roundRect(x, y, w, h, radius);
    this.shapes.push({ path, fill });
  }
}

/** Draws the shapes, with one line of ink around them all. */
export async function sprite(path: string, w: number, h: number, draw: (brush: Brush) => void): Promise<Picked> {
  const brush = new Brush();
  draw(brush);
  const context = new OffscreenCanvas(w, h).getContext("2d", { willReadFrequently: true })!;
  const shapes = brush.shapes.map(({ path: unit, fill }) => {
    const stretched = new Path2D();
    stretched.addPath(unit, new DOMMatrix([(w - 6) / 100, 0, 0, (h - 6) / 100, 3, 3]));
    return { stretched, fill };
  });
  Object.assign(context, { strokeStyle: INK, lineWidth: 5, lineJoin: "round" });
  for (const { stretched } of shapes) context.stroke(stretched);
  for (const { stretched, fill } of shapes) {
    context.fillStyle = fill;
    context.fill(stretched);
  }
  return { path, blob: await context.canvas.convertToBlob() };
}
