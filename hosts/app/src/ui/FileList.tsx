import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { inputsOf } from "../files/entries";
import type { Workspace } from "../state/workspace";
import { bytesText } from "../text";
import { IconButton } from "./Button";
import { List } from "./List";
import { Name } from "./Name";
import { FileIcon } from "./OutputList";

type Props<Data> = {
  label: string;
  workspace: Workspace<Data>;
  selected: string[];
  onSelect: (paths: string[]) => void;
  pictureOf?: (path: string) => ComponentChildren;
};

/** The files that a tab was given. */
export function FileList<Data>({ label, workspace, selected, onSelect, pictureOf }: Props<Data>) {
  const files = workspace.files.value;
  const items = useMemo(() => inputsOf(files), [files]);
  function remove() {
    const removed = new Set(selected);
    workspace.change({ files: new Map([...files].filter(([path]) => !removed.has(path))) });
    onSelect([]);
  }
  return (
    <>
      <div class="list-title">
        <h2>
          {label} <small>{files.size.toLocaleString("en")}</small>
        </h2>
        <IconButton
          icon={X}
          label="Remove the selected files"
          keys="Delete"
          disabled={!selected.some((path) => files.has(path))}
          onClick={remove}
        />
      </div>
      <List label={label} items={items} idOf={({ name }) => name} selected={selected} onSelect={onSelect} onDelete={remove} isMultiple>
        {({ name, entry }) => (
          <>
            {pictureOf?.(name) ?? <FileIcon path={name} />}
            <Name path={name} />
            <small>{entry.size > 0 && bytesText(entry.size)}</small>
          </>
        )}
      </List>
    </>
  );
}
