// A folder "art" with images of every kind of source.
import fs from "node:fs";
import path from "node:path";
import { folder, snugpack, write } from "../e2e/harness.js";
import { gif, picture } from "../e2e/sprites.js";
import { dice } from "./installed.js";

export const FONT = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";

export const sourcesIn = (name) =>
  fs.readdirSync(path.join(folder, name), { recursive: true }).sort()
    .filter((file) => fs.statSync(path.join(folder, name, file)).isFile())
    .map((file) => ({ name: file, bytes: fs.readFileSync(path.join(folder, name, file)) }));
export const filesIn = (name) => Object.fromEntries(sourcesIn(name).map(({ name, bytes }) => [name, bytes]));

const roll = dice(1);
for (const name of ["walk_1", "walk_2", "walk_3", "ui/bütton", "ui/panel", "rock"])
  write(`art/${name}.png`, picture(8 + roll(30), 8 + roll(30), (x, y) => (x > 1 ? [roll(255), 6 * x, 6 * y, roll(255)] : null)));
write("art/fire.gif", gif(2, 1, [{ indexes: [[1, 0]], delay: 5 }, { indexes: [[2, 1]], delay: 9 }]));
snugpack("collage", "art", "-o", "photo", "--size", "48x32");
snugpack("sheet", "art/rock.png", "-o", "photo/rock", "--image-format", "webp");
// Without their marks, these are no longer pages of ours.
write("art/photo.jpg", Buffer.from(filesIn("photo")["collage-0.jpg"].toString("latin1").replace("snugpack", "a camera"), "latin1"));
write("art/stone.webp", Buffer.from(filesIn("photo")["rock.webp"].toString("latin1").replace("snug", "junk"), "latin1"));

export const art = sourcesIn("art");
