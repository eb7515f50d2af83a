import type { Picked } from "../files/entries";
import * as art from "./art";
import { type Brush, sprite } from "./brush";

const PROJECT = `version = 1

[[atlas]]
inputs = ["sprites"]
output = "out/atlas"

[[atlas.sprites]]
match = ["slime/*", "world/*"]
pivot = [0.5, 1]

[[atlas.sprites]]
match = "/ui/panel.png"
nine-slice = [28, 28, 28, 28]

[[atlas.sprites]]
match = "ui/button-*"
nine-slice = [16, 14, 16, 16]
`;

const HUES = { red: 354, amber: 36, green: 135, teal: 175, blue: 212, violet: 272 };

/** Each variant is a name, a hue and a width. */
function variants(name: string, draw: (brush: Brush, hue: number) => void, aspect: number, all: [string, number, number][]) {
  return all.map(([variant, hue, w]) => sprite(`${name}-${variant}.png`, w, Math.round(w * aspect), (brush) => draw(brush, hue)));
}

const inAllHues = (width: number) =>
  Object.entries(HUES).map(([name, hue], i): [string, number, number] => [name, hue, width + (i % 3) * 6]);

function frames(name: string, n: number, w: number, h: number, draw: (brush: Brush, t: number) => void) {
  return Array.from({ length: n }, (_, i) => sprite(`${name}${i + 1}.png`, w, h, (brush) => draw(brush, i / n)));
}

/** A folder with a project file, as if the user had dropped it. */
export async function sampleProject(): Promise<Picked[]> {
  const drawn = await Promise.all([
    ...variants("world/fir", art.fir, 1.6, [
      ["tall", 155, 112],
      ["young", 135, 72],
      ["blue", 182, 92],
    ]),
    ...variants("world/oak", art.oak, 1.12, [
      ["summer", 110, 148],
      ["autumn", 24, 124],
      ["blossom", 335, 104],
    ]),
    ...variants("world/house", art.house, 0.92, [
      ["red", 6, 176],
      ["blue", 214, 140],
    ]),
    ...variants("world/ground", art.ground, 0.24, [
      ["long", 105, 236],
      ["short", 120, 152],
      ["dry", 58, 188],
    ]),
    ...variants("world/crate", art.crate, 1, [
      ["large", 30, 72],
      ["small", 36, 50],
    ]),
    ...variants("world/mushroom", art.mushroom, 1, [
      ["red", 2, 54],
      ["violet", 275, 44],
      ["amber", 32, 38],
    ]),
    ...variants("items/gem", art.gem, 0.92, inAllHues(38)),
    ...variants("items/potion", art.potion, 1.35, inAllHues(38)),
    ...variants("items/sword", art.sword, 3.4, [
      ["steel", 215, 36],
      ["gold", 46, 30],
    ]),
    ...variants("ui/button", art.button, 0.38, [
      ["play", 140, 132],
      ["quit", 356, 132],
    ]),
    ...frames("slime/green_hop_", 8, 96, 104, (brush, t) => art.slime(brush, 130, t)),
    ...frames("slime/pink_hop_", 8, 76, 82, (brush, t) => art.slime(brush, 325, t)),
    ...frames("items/coin_", 8, 46, 46, art.coin),
    ...frames("world/torch_", 6, 48, 92, art.torch),
    sprite("ui/panel.png", 128, 128, art.panel),
    sprite("ui/heart-full.png", 46, 42, (brush) => art.heart(brush, "#f5476b")),
    sprite("ui/heart-empty.png", 46, 42, (brush) => art.heart(brush, "#6b6480")),
  ]);
  return [
    { path: "sample/snugpack.toml", blob: new Blob([PROJECT]) },
    ...drawn.map(({ path, blob }) => ({ path: `sample/sprites/${path}`, blob })),
  ];
}
