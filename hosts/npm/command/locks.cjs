// Node.js has no call that locks a file, so each system has its own way. Each also keeps the native command out, and ends with the process.
const fs = require("node:fs");
const { isWindows, waitWhile } = require("./waiting.cjs");

const { O_APPEND, O_CREAT, O_NOFOLLOW, O_RDWR } = fs.constants;
const MACOS_LOCK = 0x20; // O_EXLOCK
const WINDOWS_UNSHARED = 0x10000000, WINDOWS_TEMPORARY = 0x40; // libuv's UV_FS_O_EXLOCK and UV_FS_O_TEMPORARY

/** On Windows, by the file that each one guards. @type {Map<number, number>} */
const guards = new Map();

/** @param {Buffer} path */
function lockOnPosix(path) {
  const isMac = process.platform === "darwin";
  const file = fs.openSync(path, O_RDWR | O_CREAT | O_APPEND | O_NOFOLLOW | (isMac ? MACOS_LOCK : 0));
  // The lock belongs to the open file, so it outlasts the child. Where there are no locks, one build at a time must still work.
  if (!isMac) require("node:child_process").spawnSync("flock", ["0"], { stdio: [file, "ignore", "ignore"] });
  return file;
}

/** An unshared file can be neither read nor removed, so a second one stands for it. @param {Buffer} path */
function lockOnWindows(path) {
  const { basename, dirname, join } = require("node:path");
  const whole = join(fs.realpathSync.native(dirname(path.toString())), basename(path.toString())).toUpperCase();
  const name = join(require("node:os").tmpdir(), `snugpack-${require("node:crypto").hash("sha1", whole)}.lock`);
  /** Windows also refuses a file that is being removed. @param {() => number} open */
  const whenFree = (open) => waitWhile(["EPERM"], () => waitWhile(["EBUSY"], open, Infinity));
  const guard = whenFree(() => fs.openSync(name, O_RDWR | O_CREAT | WINDOWS_UNSHARED | WINDOWS_TEMPORARY));
  try {
    // A file for appending could not be emptied there. Only an empty one is written to.
    const file = whenFree(() => fs.openSync(path, O_RDWR | O_CREAT));
    guards.set(file, guard);
    return file;
  } catch (error) {
    fs.closeSync(guard);
    throw error;
  }
}

/** @param {number} file */
function unlock(file) {
  const guard = guards.get(file);
  if (guard !== undefined) fs.closeSync(guard);
  guards.delete(file);
}

/** @param {Buffer} path */
function openLocked(path) {
  for (;;) {
    const file = isWindows ? lockOnWindows(path) : lockOnPosix(path);
    // The holder before may have removed it meanwhile.
    const now = fs.lstatSync(path, { bigint: true, throwIfNoEntry: false });
    if (now?.ino === fs.fstatSync(file, { bigint: true }).ino) return file;
    fs.closeSync(file);
    unlock(file);
    if (now?.isSymbolicLink()) throw Object.assign(new Error("it is a link"), { code: "ELOOP" });
  }
}

/** @param {Buffer} path */
function waitUntilReplaceable(path) {
  if (isWindows && fs.existsSync(path)) fs.closeSync(waitWhile(["EBUSY"], () => fs.openSync(path, WINDOWS_UNSHARED)));
}

module.exports = { openLocked, unlock, waitUntilReplaceable };
