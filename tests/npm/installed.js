// The package, as npm installs it from the tarball in SNUGPACK_TARBALL into a project outside the checkout.
import { execFileSync } from "node:child_process";
import path from "node:path";
import { folder, write } from "../e2e/harness.js";

export const project = path.join(folder, "app");
write("app/package.json", '{"type": "module"}');
write("app/library.js", 'export * from "snugpack";');
execFileSync("npm", ["install", "--offline", "--no-audit", "--no-fund", process.env.SNUGPACK_TARBALL], { cwd: project });
export const library = await import(path.join(project, "library.js"));
export const { Atlas, Cache, SnugpackError, pack } = library;

/** Gives a function for seeded whole numbers from 1 to its argument. */
export const dice = (seed) => (most) => 1 + ((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) >>> 8) % most;

export function randomSizes(count, seed = 0) {
  const roll = dice(seed);
  return Array.from({ length: count }, () => ({ w: roll(60), h: roll(60) }));
}
