/**
 * Offers the command each request to end. One that it does not take note of ends the process as usual.
 * @param {(isCtrlC: boolean) => boolean} note
 */
module.exports = function passSignals(note) {
  for (const signal of ["SIGINT", "SIGBREAK", "SIGTERM", "SIGHUP"])
    process.on(signal, () => {
      if (note(signal === "SIGINT" || signal === "SIGBREAK")) return;
      process.removeAllListeners(signal);
      process.kill(process.pid, process.platform === "win32" ? "SIGTERM" : signal);
    });
  // Node.js ignores a closed pipe, as after `| head`. Taking a listener away again restores the usual, silent end.
  process.on("SIGPIPE", () => {}).removeAllListeners("SIGPIPE");
  // The Vite plugin's watch must not outlive it, however that ends.
  process.on("disconnect", () => process.kill(process.pid));
  process.channel?.unref();
};
