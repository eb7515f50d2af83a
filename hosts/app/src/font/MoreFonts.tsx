// The fonts beside the main one. Each is stored in a folder that is named after the option that takes it.
import { Plus, X } from "lucide-preact";
import type { Values } from "../engine/types";
import { type Files, inputsOf, type Picked } from "../files/entries";
import { baseName } from "../files/paths";
import { choose, take } from "../files/pick";
import { attempt } from "../state/messages";
import type { Workspace } from "../state/workspace";
import { Button, IconButton } from "../ui/Button";

export const FONT_EXTENSIONS = [".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2"];

const ROLES = [
  { folder: "fallback", title: "Fallback", action: "Fallback" },
  { folder: "also-font", title: "On the same pages", action: "Further font" },
] as const;
type Folder = (typeof ROLES)[number]["folder"];

/** In the order in which they were added. */
export const fontsIn = (files: Files, folder: Folder) => inputsOf(files).filter(({ name }) => name.startsWith(`${folder}/`));

export const inFolder = (picked: Picked[], folder: Folder) =>
  picked.map(({ path, blob }) => ({ path: `${folder}/${baseName(path)}`, blob }));

export function MoreFonts({ workspace }: { workspace: Workspace<Values> }) {
  const add = (folder: Folder) =>
    attempt(async () => {
      const picked = await choose({ accept: FONT_EXTENSIONS });
      if (picked.length === 0) return;
      const added = await take(inFolder(picked, folder));
      workspace.change({ files: new Map([...workspace.files.value, ...added]) });
    });
  const remove = (name: string) => workspace.change({ files: new Map([...workspace.files.value].filter(([path]) => path !== name)) });
  return (
    <>
      {ROLES.flatMap(({ folder, title }) =>
        fontsIn(workspace.files.value, folder).map(({ name }) => (
          <div class="card" key={name}>
            <IconButton icon={X} label={`Remove ${baseName(name)}`} onClick={() => remove(name)} />
            <div>
              <b>{baseName(name)}</b>
              <small>{title}</small>
            </div>
          </div>
        )),
      )}
      <div class="buttons">
        {ROLES.map(({ folder, action }) => (
          <Button key={folder} icon={Plus} onClick={() => add(folder)}>
            {action}
          </Button>
        ))}
      </div>
    </>
  );
}
