export const baseName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

/** With its slash, or empty. */
export const folderOf = (path: string) => path.slice(0, path.lastIndexOf("/") + 1);

export const stemOf = (path: string) => baseName(path).replace(/(?<=.)\.[^.]*$/, "");

export function hasExtension(path: string, extensions: readonly string[]) {
  return extensions.includes(path.slice(path.lastIndexOf(".")).toLowerCase());
}

export const isHidden = (path: string) => path.startsWith(".") || path.includes("/.");

/** "./art//hero/" gives "art/hero", and "." gives "". */
export function normalize(path: string) {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return (path.startsWith("/") ? "/" : "") + parts.join("/");
}

export const leavesFolder = (path: string) => /^(\/|[a-z]:)|(^|[/\\])\.\.([/\\]|$)/i.test(path);

/** What follows `folder` in `path`, if it lies there. Both are normalized. */
export function below(folder: string, path: string) {
  if (folder === "") return /^(\/|\.\.\/)/.test(path) ? undefined : path;
  return path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : undefined;
}

/** The dropped file or folder that a path belongs to. */
export const topOf = (path: string) => path.split("/", 1)[0] ?? path;

/** "a/b/c" gives "a", "a/b" and "a/b/c". */
export const pathsTo = (path: string) => path.split("/").map((_, i, parts) => parts.slice(0, i + 1).join("/"));
