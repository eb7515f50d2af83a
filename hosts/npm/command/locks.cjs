// Node.js has no call that locks a file, so each system has its own way. Each also keeps the native command out, and ends with the process.
const fs = require("node:fs");
const { isWindows, waitWhile } = require("./waiting.cjs");

const { O_APPEND, O_CREAT, O_NOFOLLOW, O_RDWR } = fs.constants;
const MACOS_LOCK = 0x20; // O_EXLOCK
const WINDOWS_UNSHARED = 0x10000000, WINDOWS_TEMPORARY = 0x40; // libuv's UV_FS_O_EXLOCK and UV_FS_O_TEMPORARY

/** On Windows, by the file that each one guards. @type {Map<number, number>} */
const guards = new Map();

const JOURNAL = O_RDWR | O_CREAT | O_APPEND | O_NOFOLLOW;

// Some network drives have no locks, and one build at a time must still work there.

/** @param {fs.PathLike} path */
function lockOnLinux(path) {
  const file = fs.openSync(path, JOURNAL);
  // The lock belongs to the open file, so it outlasts the child. One that Ctrl-C has ended did not get it.
  while (require("node:child_process").spawnSync("flock", ["0"], { stdio: [file, "ignore", "ignore"] }).signal);
  return file;
}

/** @param {fs.PathLike} path */
function lockOnMac(path) {
  try {
    return waitWhile(["EINTR"], () => fs.openSync(path, JOURNAL | MACOS_LOCK), Infinity);
  } catch (error) {
    const { ENOTSUP, EOPNOTSUPP } = require("node:os").constants.errno, { errno = 0 } = /** @type {NodeJS.ErrnoException} */ (error);
    if (![ENOTSUP, EOPNOTSUPP].includes(-errno)) throw error;
    return fs.openSync(path, JOURNAL);
  }
}

/** An unshared file can be neither read nor removed, so a second one stands for it. @param {fs.PathLike} path */
function lockOnWindows(path) {
  /** Windows also refuses a file that is being removed. @param {() => number} open */
  const whenFree = (open) => waitWhile(["EPERM"], () => waitWhile(["EBUSY"], open, Infinity));
  const guard = whenFree(() => fs.openSync(`${path}2`, O_RDWR | O_CREAT | WINDOWS_UNSHARED | WINDOWS_TEMPORARY));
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

/** @param {fs.PathLike} path */
function openLocked(path) {
  for (;;) {
    const file = isWindows ? lockOnWindows(path) : process.platform === "darwin" ? lockOnMac(path) : lockOnLinux(path);
    // The holder before may have removed it meanwhile.
    const now = fs.lstatSync(path, { bigint: true, throwIfNoEntry: false });
    if (now?.ino === fs.fstatSync(file, { bigint: true }).ino) return file;
    fs.closeSync(file);
    unlock(file);
    if (now?.isSymbolicLink()) throw Object.assign(new Error("it is a link"), { code: "ELOOP" });
  }
}

/** @param {fs.PathLike} path */
function waitUntilReplaceable(path) {
  if (isWindows && fs.existsSync(path)) fs.closeSync(waitWhile(["EBUSY"], () => fs.openSync(path, WINDOWS_UNSHARED)));
}

module.exports = { openLocked, unlock, waitUntilReplaceable };
