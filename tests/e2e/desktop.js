// Runs the engines that are programs of their own.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { folder, readImage, write } from "./harness.js";

const run = (program, args, env) =>
  execFileSync(program, args, { cwd: folder, encoding: "utf8", stdio: "pipe", timeout: 60_000, env: { ...process.env, HOME: folder, ...env } });

/** `scenes` is Lua that calls show(name, width, height, draw). Returns the pictures by name, multiplied by alpha. */
export function drawInLove(game, scenes) {
  write(`${game}/main.lua`, fs.readFileSync(path.join(import.meta.dirname, "draw_in_love.lua"), "utf8"));
  write(`${game}/conf.lua`, "function love.conf(t) t.modules.audio, t.modules.joystick = false, false end");
  write(`${game}/scenes.lua`, `return function(show)\n${scenes}\nend`);
  const printed = run("xvfb-run", ["--auto-servernum", "love", game], { LIBGL_ALWAYS_SOFTWARE: "1" });
  return Object.fromEntries(Array.from(printed.matchAll(/^drawn (\w+) (\d+) (\d+) (\w+)$/gm), ([, name, width, height, pixels]) =>
    [Buffer.from(name, "hex").toString(), { width: Number(width), height: Number(height), data: Buffer.from(pixels, "hex") }]));
}

/** A map of one row, with the tiles of these numbers. */
export function drawInTiled(tileset, [width, height], numbers, ...flags) {
  write("map.tmx", `<map version="1.8" orientation="orthogonal" width="${numbers.length}" height="1" tilewidth="${width}" tileheight="${height}">
    <tileset firstgid="1" source="${tileset}"/>
    <layer width="${numbers.length}" height="1"><data encoding="csv">${numbers.map((number) => number + 1)}</data></layer></map>`);
  run("tmxrasterizer", [...flags, "map.tmx", "map.png"], { QT_QPA_PLATFORM: "offscreen", XDG_RUNTIME_DIR: folder });
  return readImage("map.png");
}
