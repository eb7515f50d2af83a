// What the command asks of the system; builder/disk/platform_node.h describes each call. Every thread has its own copy, so none waits for
// another. Outside Windows paths stay bytes, since a name need not be UTF-8.
const fs = require("node:fs");
const { isWindows, waitWhile } = require("./waiting.cjs");
const { openLocked, unlock, waitUntilReplaceable } = require("./locks.cjs");

const FILE = 1, FOLDER = 2, OTHER = 3;

/** @param {fs.BigIntStats | fs.Stats | fs.Dirent<Buffer>} entry */
const kindOf = (entry) => (entry.isFile() ? FILE : entry.isDirectory() ? FOLDER : OTHER);

/** @param {Buffer} path */
const withSlashes = (path) => (isWindows ? Buffer.from(path.toString().replaceAll("\\", "/")) : path);

/** A broken link counts as a file. @param {string | Buffer} folder @param {Buffer} name */
function kindBehindLink(folder, name) {
  try {
    return kindOf(fs.statSync(Buffer.concat([Buffer.from(folder), Buffer.from("/"), name])));
  } catch {
    return FILE;
  }
}

/** @param {fs.PathLike} path @param {fs.PathLike} model */
function createLike(path, model) {
  const old = fs.existsSync(model) ? fs.statSync(model) : undefined;
  const file = fs.openSync(path, "wx", old ? 0o600 : 0o666);
  if (!old) return file;
  for (const copy of [() => fs.fchownSync(file, -1, old.gid), () => fs.fchownSync(file, old.uid, -1), () => fs.fchmodSync(file, old.mode & 0o777)])
    try {
      copy();
    } catch {
      // Only root may give a file away, and some disks have no modes.
    }
  return file;
}

/** @param {fs.PathLike} from @param {fs.PathLike} to */
function renameOnWindows(from, to) {
  // Perforce makes files read-only. The new one has taken the mark over.
  if (((fs.statSync(to, { throwIfNoEntry: false })?.mode ?? 0o200) & 0o200) === 0) fs.chmodSync(to, 0o666);
  // A virus scanner may hold a new file for a moment.
  waitWhile(["EBUSY", "EPERM"], () => fs.renameSync(from, to));
}

/** For a drive that gives its files no numbers. @param {fs.PathLike} path */
const numberFor = (path) =>
  require("node:crypto").createHash("sha1").update(require("node:path").resolve(`${path}`).toUpperCase()).digest().readBigInt64LE();

/** @param {fs.PathLike} path */
function remove(path) {
  try {
    waitWhile(["EBUSY"], () => (fs.lstatSync(path).isDirectory() ? fs.rmdirSync(path) : fs.unlinkSync(path)));
  } catch (error) {
    if (!["ENOENT", "ENOTDIR"].includes(/** @type {NodeJS.ErrnoException} */ (error).code ?? "")) throw error;
  }
}

/** @param {() => WebAssembly.Memory} memory @param {(file: number, at: number, size: number) => void} writeToConsole */
module.exports = function bindSystem(memory, writeToConsole) {
  /** @type {Uint8Array} */
  let picked = new Uint8Array();
  /** @param {string | Uint8Array} bytes */
  const pick = (bytes) => void (picked = typeof bytes === "string" ? Buffer.from(bytes) : bytes);
  /** @param {number} at @param {number} [size] */
  const view = (at, size) => Buffer.from(memory().buffer, at >>> 0, size);
  /** Only text gets the prefix that a long path needs on Windows. @param {number} at */
  function path(at) {
    const start = view(at, Math.min(2 ** 20, memory().buffer.byteLength - (at >>> 0)));
    const bytes = start.subarray(0, start.indexOf(0));
    return isWindows ? bytes.toString() : bytes;
  }
  /** An exception costs more than the call. @param {string} code */
  const fail = (code) => pick(code) ?? -1;

  /** @type {Record<string, (...numbers: number[]) => number | void>} */
  const calls = {
    picked_size: () => picked.length,
    copy_picked: (to) => view(to, picked.length).set(picked),

    stat(name, file, to) {
      const info = name ? fs.statSync(path(name), { bigint: true, throwIfNoEntry: false }) : fs.fstatSync(file, { bigint: true });
      if (!info) return fail("ENOENT");
      const inode = info.ino || (name ? numberFor(path(name)) : 0n);
      new BigInt64Array(memory().buffer, to >>> 0, 6).set([BigInt(kindOf(info)), info.size, info.dev, inode, info.mtimeNs, info.ctimeNs]);
    },
    read_folder(name) {
      const folder = path(name), end = Buffer.of(0);
      pick(Buffer.concat(fs.readdirSync(folder, { encoding: "buffer", withFileTypes: true }).flatMap((entry) =>
        [Buffer.of(entry.isSymbolicLink() ? kindBehindLink(folder, entry.name) : kindOf(entry)), entry.name, end])));
    },
    absolute: (root) => pick(isWindows ? withSlashes(Buffer.from(require("node:path").resolve(`${path(root)}.`)))
                                       : fs.realpathSync.native(".", "buffer")),
    real_path: (name) => pick(withSlashes(fs.realpathSync.native(path(name), "buffer"))),
    read_link: (name) => fs.lstatSync(path(name), { throwIfNoEntry: false })?.isSymbolicLink()
      ? pick(withSlashes(fs.readlinkSync(path(name), "buffer"))) : fail("EINVAL"),

    open: (name, how, model) =>
      how < 2 ? fs.openSync(path(name), "rw"[how]) : how === 2 ? createLike(path(name), path(model)) : openLocked(path(name)),
    // Node.js makes the standard pipes non-blocking.
    read: (file, to, size, offset) => waitWhile(["EAGAIN"], () => fs.readSync(file, view(to, size), 0, size, offset), Infinity),
    write(file, at, size) {
      if (isWindows && calls.is_terminal(file)) return writeToConsole(file, at, size);
      for (let done = 0; done < size; ) done += waitWhile(["EAGAIN"], () => fs.writeSync(file, view(at, size), done), Infinity);
    },
    truncate: (file) => fs.ftruncateSync(file),
    close(file) {
      fs.closeSync(file);
      unlock(file);
    },

    set_written_at: (name, seconds) => fs.utimesSync(path(name), seconds, seconds),
    create_folder: (name) => fs.mkdirSync(path(name)),
    remove: (name) => remove(path(name)),
    rename: (from, to) => (isWindows ? renameOnWindows : fs.renameSync)(path(from), path(to)),
    wait_until_replaceable: (name) => waitUntilReplaceable(path(name)),

    is_windows: () => Number(isWindows),
    is_terminal: (file) => Number(require("node:tty").isatty(file)),
    environment: () => pick(Object.entries(process.env).map(([name, value]) => `${name}=${value}\0`).join("")),
    local_time(to) {
      const now = new Date();
      new Int32Array(memory().buffer, to >>> 0, 6).set(
        [now.getFullYear(), now.getMonth() + 1, now.getDate(), now.getHours(), now.getMinutes(), now.getSeconds()]);
    },
    run(words, size) {
      const [program, ...rest] = view(words, size - 1).toString().split("\0");
      const { error, status, stdout } = require("node:child_process").spawnSync(program, rest, { stdio: [0, "pipe", 2] });
      if (error) throw error;
      pick(stdout);
      return Number(status === 0);
    },
  };

  return Object.fromEntries(Object.entries(calls).map(([name, call]) => [name, (/** @type {number[]} */ ...numbers) => {
    try {
      return call(...numbers) ?? 0;
    } catch (error) {
      const { code } = /** @type {NodeJS.ErrnoException} */ (error);
      if (code === undefined) throw error;
      return code === "EOF" ? 0 : fail(code); // of a pipe, on Windows
    }
  }]));
};
