import fs from "node:fs";
import path from "node:path";
import { defineConfig } from "vite";

const here = import.meta.dirname;
const engine = path.join(here, "../../build/npm/package");
const outDir = path.join(here, "../../build/app");

// Vite's own list of licences misses what only a worker or a style sheet uses.
function copyNotices() {
  const notices = path.join(outDir, "notices");
  fs.cpSync(path.join(engine, "notices"), notices, { recursive: true });
  fs.copyFileSync(path.join(here, "../../LICENSE"), path.join(outDir, "LICENSE"));
  const { packages } = JSON.parse(fs.readFileSync(path.join(here, "package-lock.json"), "utf8"));
  const licences = Object.entries(packages)
    .filter(([folder, { dev }]) => folder && !dev)
    .map(([folder, { version }]) => {
      const file = fs.readdirSync(path.join(here, folder)).find((name) => /^licen[cs]e/i.test(name));
      if (!file) throw new Error(`${folder} has no licence file`);
      return `==== ${folder.replace("node_modules/", "")} ${version} ====\n\n${fs.readFileSync(path.join(here, folder, file), "utf8")}`;
    });
  fs.writeFileSync(path.join(notices, "app-libraries.txt"), licences.join("\n\n"));
}

export default defineConfig({
  base: "./",
  resolve: { alias: { snugpack: path.join(engine, "index.js") } },
  plugins: [{ name: "notices", writeBundle: copyNotices }],
  worker: { format: "es" },
  // The Content-Security-Policy allows no data: address, so nothing may be inlined.
  build: { outDir, emptyOutDir: true, assetsInlineLimit: 0, cssTarget: ["chrome123", "firefox120", "safari17.5"] },
  preview: { host: "127.0.0.1" },
});
