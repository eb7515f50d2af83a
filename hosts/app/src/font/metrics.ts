// Reads the emitted data file as an engine would. Lengths are pixels, with y downward from the top of the line.
import type { Rect } from "../engine/types";

export type Glyph = { page: number; from: Rect; to: Rect; advance: number };
export type Metrics = {
  lineHeight: number;
  /** In pixels of the page; 0 if the glyphs are not distance fields. */
  distanceRange: number;
  /** Whether the pages can be drawn as they are. If not, a shader turns their levels into alpha. */
  isPicture: boolean;
  /** Whether alpha holds a second distance. */
  hasTrueDistance: boolean;
  glyphs: Map<number, Glyph>;
  kerning: Map<string, number>;
};

/** Stands for the glyph of a missing character. */
export const MISSING = -1;

export const pairKey = (first: number, second: number) => `${first} ${second}`;

/** The text form and the XML form have the same records, one on each line. */
function readBmFont(text: string): Metrics {
  const metrics: Metrics = {
    lineHeight: 0,
    distanceRange: 0,
    isPicture: true,
    hasTrueDistance: false,
    glyphs: new Map(),
    kerning: new Map(),
  };
  for (const line of text.split("\n")) {
    const fields = new Map([...line.matchAll(/(\w+)="?(-?\d+)/g)].map(([, key, value]) => [key, Number(value)]));
    const at = (key: string) => fields.get(key) ?? 0;
    const tag = /\w+/.exec(line)?.[0];
    if (tag === "common") metrics.lineHeight = at("lineHeight");
    if (tag === "distanceField")
      Object.assign(metrics, { distanceRange: at("distanceRange"), isPicture: false, hasTrueDistance: line.includes("mtsdf") });
    if (tag === "kerning") metrics.kerning.set(pairKey(at("first"), at("second")), at("amount"));
    if (tag !== "char") continue;
    const size = { w: at("width"), h: at("height") };
    const [from, to] = [
      { x: at("x"), y: at("y"), ...size },
      { x: at("xoffset"), y: at("yoffset"), ...size },
    ];
    metrics.glyphs.set(at("id"), { page: at("page"), from, to, advance: at("xadvance") });
  }
  return metrics;
}

type Bounds = { left: number; bottom: number; right: number; top: number };
type MsdfFile = {
  atlas: { type: string; distanceRange?: number; size: number; height: number };
  metrics: { lineHeight: number; ascender: number };
  glyphs: { unicode?: number; advance: number; planeBounds?: Bounds; atlasBounds?: Bounds }[];
  kerning?: { unicode1: number; unicode2: number; advance: number }[];
};

function readMsdf({ atlas, metrics, glyphs, kerning = [] }: MsdfFile): Metrics {
  const toRect = (bounds: Bounds | undefined, originY: number, scale: number) => {
    const { left = 0, bottom = 0, right = 0, top = 0 } = bounds ?? {};
    return { x: left * scale, y: (originY - top) * scale, w: (right - left) * scale, h: (top - bottom) * scale };
  };
  return {
    lineHeight: metrics.lineHeight * atlas.size,
    distanceRange: atlas.distanceRange ?? 0,
    isPicture: false,
    hasTrueDistance: atlas.type === "mtsdf",
    glyphs: new Map(
      glyphs.map(({ unicode = MISSING, advance, planeBounds, atlasBounds }) => [
        unicode,
        {
          page: 0,
          from: toRect(atlasBounds, atlas.height, 1),
          to: toRect(planeBounds, metrics.ascender, atlas.size),
          advance: advance * atlas.size,
        },
      ]),
    ),
    kerning: new Map(kerning.map(({ unicode1, unicode2, advance }) => [pairKey(unicode1, unicode2), advance * atlas.size])),
  };
}

export const readMetrics = (text: string) => (text.startsWith("{") ? readMsdf(JSON.parse(text) as MsdfFile) : readBmFont(text));

export function layOut(text: string, { glyphs, kerning }: Metrics) {
  const placed: (Glyph & { pen: number })[] = [];
  const missing = new Set<string>();
  let [pen, previous] = [0, -1];
  for (const character of text) {
    const code = character.codePointAt(0)!;
    const glyph = glyphs.get(code) ?? glyphs.get(MISSING);
    if (!glyphs.has(code)) missing.add(character);
    if (!glyph) continue;
    pen += kerning.get(pairKey(previous, code)) ?? 0;
    placed.push({ ...glyph, pen });
    pen += glyph.advance;
    previous = code;
  }
  // A shadow reaches past the pen.
  const last = placed.at(-1);
  return { placed, width: Math.max(pen, last ? last.pen + last.to.x + last.to.w : 0), missing: [...missing] };
}
