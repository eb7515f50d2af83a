import { baseName, folderOf } from "../files/paths";

/** A long path gives up its folder first. */
export function Name({ path }: { path: string }) {
  return (
    <span class="name" title={path}>
      <span class="folder">{folderOf(path)}</span>
      <span class="file">{baseName(path)}</span>
    </span>
  );
}
