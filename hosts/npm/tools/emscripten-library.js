// Emscripten reads this as it links the command. It ties its runtime to the scripts in ../command.
/* global addToLibrary, wasmMemory, ENVIRONMENT_IS_PTHREAD, runtimeInitialized, _offer_signal, writeToConsole */

const CALLS = `picked_size copy_picked stat read_folder absolute real_path read_link open read write truncate close set_written_at
  create_folder remove rename wait_until_replaceable is_windows is_terminal environment local_time run`;
for (const call of CALLS.split(/\s+/)) addToLibrary({ [`node_${call}`]: `=system.${call}`, [`node_${call}__deps`]: ["$system"] });

addToLibrary({
  $system: "=startSystem()",
  $system__deps: ["$startSystem"],
  $startSystem__deps: ["$writeToConsole"],
  $startSystem() {
    if (!ENVIRONMENT_IS_PTHREAD) {
      require("./tuning.cjs");
      require("./signals.cjs")((isCtrlC) => runtimeInitialized && _offer_signal(isCtrlC));
    }
    return require("./system.cjs")(() => wasmMemory, (...where) => writeToConsole(...where));
  },
  // Only the main thread's streams turn UTF-8 into what a console on Windows shows.
  $writeToConsole__proxy: "sync",
  $writeToConsole(file, at, size) {
    (file === 1 ? process.stdout : process.stderr).write(new Uint8Array(wasmMemory.buffer, at >>> 0, size).slice());
  },
  emscripten_num_logical_cores: () => require("node:os").availableParallelism(),
});
