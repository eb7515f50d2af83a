const isWindows = process.platform === "win32";
const never = new Int32Array(new SharedArrayBuffer(4));

/**
 * Tries again for as long as the attempt fails with one of these codes.
 * @template Result
 * @param {string[]} codes @param {() => Result} attempt @returns {Result}
 */
function waitWhile(codes, attempt, milliseconds = 2000) {
  const LONGEST_PAUSE = 20;
  for (let pause = 0.1; ; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
    try {
      return attempt();
    } catch (error) {
      milliseconds -= pause;
      if (milliseconds < 0 || !codes.includes(/** @type {NodeJS.ErrnoException} */ (error).code ?? "")) throw error;
    }
    Atomics.wait(never, 0, 0, pause);
  }
}

module.exports = { isWindows, waitWhile };
