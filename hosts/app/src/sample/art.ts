// The sample's drawings. `t` runs from 0 to 1 over an animation.
import { type Brush, colour, INK } from "./brush";

const WOOD = colour(24, 45, 38);

export function fir(b: Brush, hue: number) {
  b.box(WOOD, 42, 75, 16, 25);
  for (const [i, top] of [38, 18, 0].entries()) {
    const [half, bottom] = [50 - i * 11, top + 46 - i * 5];
    b.path(colour(hue, 50, 30 + i * 6), `M50 ${top} L${50 + half} ${bottom - 4} Q50 ${bottom + 6} ${50 - half} ${bottom - 4} Z`);
    b.path(colour(hue - 12, 52, 39 + i * 6), `M50 ${top} L42 ${bottom + 1} Q25 ${bottom} ${50 - half} ${bottom - 4} Z`);
  }
}

export function oak(b: Brush, hue: number) {
  b.path(WOOD, "M43 55 H57 Q56 92 66 100 H34 Q44 92 43 55 Z");
  for (const [x, y, light] of [
    [26, 50, 42],
    [74, 50, 40],
    [50, 54, 45],
    [50, 26, 53],
    [30, 34, 50],
    [69, 33, 49],
  ] as const)
    b.oval(colour(hue, 58, light), x, y, 26, 23);
  for (const [x, y] of [
    [40, 18],
    [22, 38],
    [62, 30],
  ] as const)
    b.oval(colour(hue + 8, 70, 68), x, y, 8, 5);
}

export function house(b: Brush, hue: number) {
  b.box(colour(250, 10, 52), 68, 6, 12, 30, 1);
  b.box(colour(40, 70, 90), 10, 40, 80, 60, 2);
  b.box(colour(34, 45, 78), 10, 46, 80, 7, 0);
  b.path(colour(hue, 62, 52), "M50 0 L100 47 H0 Z");
  b.path(colour(hue, 70, 62), "M50 0 L34 47 H0 Z");
  b.oval(colour(45, 100, 80), 52, 30, 7);
  b.path(WOOD, "M22 100 V74 A11 12 0 0 1 44 74 V100 Z");
  b.box(WOOD, 55, 61, 26, 24, 2);
  for (const x of [57, 69]) for (const y of [63, 74]) b.box(colour(45, 100, 72), x, y, 10, 9, 1);
}

export function ground(b: Brush, hue: number) {
  b.path(colour(24, 42, 42), "M1 20 H99 V70 Q98 100 90 100 H10 Q2 100 1 70 Z");
  for (const x of [14, 37, 62, 84]) b.oval(colour(26, 40, 53), x, 68 + (x % 3) * 6, 3, 7);
  b.path(colour(hue, 52, 50), `M0 14 Q0 0 5 0 H95 Q100 0 100 14 V34 ${"q-6.25 26 -12.5 0 ".repeat(8)}Z`);
  b.box(colour(hue - 10, 62, 64), 4, 6, 92, 9, 4);
}

export function crate(b: Brush, hue: number) {
  b.box(colour(hue, 58, 58), 0, 0, 100, 100, 6);
  b.box(colour(hue - 4, 52, 40), 15, 15, 70, 70, 1);
  b.path(colour(hue, 58, 58), "M10 10 H26 L90 74 V90 H74 L10 26 Z");
  for (const x of [8, 92]) for (const y of [8, 92]) b.oval(colour(hue, 40, 28), x, y, 3);
}

export function gem(b: Brush, hue: number) {
  b.path(colour(hue, 75, 48), "M22 0 H78 L100 35 L50 100 L0 35 Z");
  b.path(colour(hue, 90, 68), "M22 0 H78 L100 35 H0 Z");
  b.path(colour(hue, 100, 85), "M36 0 H64 L70 35 H30 Z");
  b.path(colour(hue, 85, 61), "M30 35 H70 L50 100 Z");
}

export function potion(b: Brush, hue: number) {
  b.box(colour(200, 60, 90), 34, 10, 32, 35);
  b.oval(colour(200, 60, 90), 50, 66, 50, 34);
  b.path(colour(hue, 80, 56), "M11 58 H89 A41 28 0 1 1 11 58 Z");
  b.box(colour(28, 50, 55), 28, 0, 44, 14, 5);
  b.oval("white", 30, 68, 7, 6);
}

export function mushroom(b: Brush, hue: number) {
  b.box(colour(40, 70, 90), 32, 45, 36, 55, 12);
  b.path(colour(hue, 78, 58), "M0 52 C0 -17 100 -17 100 52 Q50 70 0 52 Z");
  for (const [x, y, r] of [
    [28, 30, 10],
    [62, 18, 7],
    [74, 42, 8],
  ] as const)
    b.oval("white", x, y, r);
}

export function sword(b: Brush, hue: number) {
  b.path(colour(hue, 40, 88), "M50 0 L74 12 V74 H26 V12 Z");
  b.path(colour(hue, 35, 70), "M50 0 L74 12 V74 H50 Z");
  b.box(WOOD, 37, 76, 26, 20);
  b.box(colour(42, 92, 58), 0, 71, 100, 8, 4);
  b.oval(colour(42, 92, 58), 50, 96, 20, 4);
}

export function heart(b: Brush, fill: string) {
  b.path(fill, "M50 100 C-45 35 20 -30 50 20 C80 -30 145 35 50 100 Z");
  b.oval("#fff9", 27, 28, 9);
}

export function slime(b: Brush, hue: number, t: number) {
  const lift = Math.max(0, Math.sin(t * 2 * Math.PI)) * 32;
  const stretch = 1 + 0.2 * Math.sin(t * 2 * Math.PI + 0.5);
  const [half, h, bottom] = [39 / stretch, 52 * stretch, 100 - lift];
  const [left, right, top] = [50 - half, 50 + half, bottom - h * 1.28];
  b.path(
    colour(hue, 68, 58),
    `M${left} ${bottom - 10} C${left} ${top} ${right} ${top} ${right} ${bottom - 10}
    Q${right} ${bottom} 50 ${bottom} Q${left} ${bottom} ${left} ${bottom - 10} Z`,
  );
  b.oval(colour(hue, 90, 84), 50 - half * 0.4, bottom - h * 0.78, 7, 3.5);
  for (const side of [-1, 1]) {
    b.oval("white", 52 + side * half * 0.36, bottom - h * 0.46, 8.5, 9);
    b.oval(INK, 54 + side * half * 0.36, bottom - h * 0.45, 4.5, 5);
  }
  b.path(INK, `M46 ${bottom - h * 0.2} q6 8 12 0 Z`);
}

export function coin(b: Brush, t: number) {
  const half = 5 + 41 * Math.abs(Math.cos(t * Math.PI));
  const edge = 4 * Math.sin(t * 2 * Math.PI);
  b.oval(colour(32, 90, 45), 50 + edge, 50, half + 3, 50);
  b.oval(colour(44, 98, 58), 50 - edge, 50, half, 49);
  b.oval(colour(50, 100, 74), 50 - edge, 50, half * 0.68, 33);
  b.box(colour(38, 95, 52), 50 - edge - half * 0.14, 32, half * 0.28, 36);
}

export function torch(b: Brush, t: number) {
  const [sway, tip] = [14 * Math.sin(t * 2 * Math.PI), 7 + 7 * Math.cos(t * 4 * Math.PI)];
  b.path(WOOD, "M36 60 H64 L57 100 H43 Z");
  b.path(colour(14, 95, 57), `M${50 + sway} ${tip} C${62 - sway} 24 118 56 50 60 C-18 56 ${38 - sway} 24 ${50 + sway} ${tip} Z`);
  b.path(colour(46, 100, 66), `M${50 - sway / 2} ${tip + 22} C58 40 86 57 50 59 C14 57 42 40 ${50 - sway / 2} ${tip + 22} Z`);
  b.box(colour(250, 12, 58), 24, 57, 52, 9);
}

export function panel(b: Brush) {
  b.box(colour(26, 48, 46), 0, 0, 100, 100, 10);
  b.box(colour(24, 45, 32), 7, 7, 86, 86, 6);
  b.box(colour(42, 75, 87), 9, 10, 82, 81, 5);
  for (const x of [10, 90]) for (const y of [10, 90]) b.oval(colour(44, 92, 60), x, y, 6);
}

export function button(b: Brush, hue: number) {
  b.path(colour(hue, 62, 38), "M8 0 H92 Q100 0 100 24 V76 Q100 100 92 100 H8 Q0 100 0 76 V24 Q0 0 8 0 Z");
  b.path(colour(hue, 70, 56), "M8 0 H92 Q100 0 100 24 V60 Q100 82 92 82 H8 Q0 82 0 60 V24 Q0 0 8 0 Z");
  b.box(colour(hue, 90, 76), 8, 10, 84, 12, 4);
}
