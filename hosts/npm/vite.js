// A Vite plugin that runs `snugpack build`, so the command's rules for files hold, and its incremental builds too.
import { fork } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

/** What `build --json` prints after each build. @typedef {{changed: string[], removed: string[], errors: string[]}} Report */

const COMMAND = fileURLToPath(new URL("./command/snugpack.cjs", import.meta.url));

/** @param {string} root @param {string[]} words */
function startBuild(root, words) {
  const child = fork(COMMAND, ["build", "--json", ...words], { cwd: root, execArgv: [], stdio: ["ignore", "pipe", "inherit", "ipc"] });
  const lines = createInterface(/** @type {NodeJS.ReadableStream} */ (child.stdout));
  const ended = once(child, "close");
  /** @type {Promise<Report>} */
  const first = Promise.race([
    once(lines, "line").then(([line]) => JSON.parse(line)),
    ended.then(() => ({ changed: [], removed: [], errors: ["snugpack build ended without a result"] })),
  ]);
  return { child, lines, first, ended };
}

/**
 * Builds a project's atlases before Vite starts. While it serves, it builds them again when their art changes, and reloads the page.
 * @param {{project?: string}} [options] The project file, from Vite's root
 * @returns {import("vite").Plugin}
 */
export default function snugpack({ project = "snugpack.toml" } = {}) {
  return {
    name: "snugpack",
    apply: (_, { isPreview }) => !isPreview,

    // Vite lists its public folder as soon as it has its settings.
    async configResolved({ root, command }) {
      const { first, ended } = startBuild(root, ["--", project]);
      const [{ errors }] = await Promise.all([first, ended]);
      if (errors.length > 0 && command === "build") throw new Error(errors.join("\n"));
    },

    configureServer({ config: { root }, environments: { client }, watcher, ws }) {
      const { child, lines } = startBuild(root, ["--watch", "--", project]);
      /** @type {string[]} */
      let faults = [];
      const showFaults = () => ws.send({ type: "error", err: { message: faults.join("\n"), stack: "", plugin: "snugpack" } });
      ws.on("connection", () => faults.length > 0 && showFaults());
      lines.on("line", (line) => {
        const { changed, removed, errors } = /** @type {Report} */ (JSON.parse(line));
        const isNews = changed.length + removed.length + faults.length > 0;
        faults = errors;
        // Vite must know of a new page before the browser asks for it.
        for (const file of changed) watcher.emit("add", path.resolve(root, file));
        if (faults.length > 0) showFaults();
        else if (isNews) ws.send({ type: "full-reload" });
      });
      watches.set(client, child);
    },

    buildEnd() {
      watches.get(this.environment)?.kill();
    },
  };
}

/** By the environment of a server, which may restart with the same plugin. @type {WeakMap<object, import("node:child_process").ChildProcess>} */
const watches = new WeakMap();
