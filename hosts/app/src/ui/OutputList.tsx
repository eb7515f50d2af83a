import { FileText, Image } from "lucide-preact";
import { useState } from "preact/hooks";
import { tables } from "../engine/tables";
import type { OutputFile } from "../engine/types";
import { hasExtension } from "../files/paths";
import { bytesText } from "../text";
import { List } from "./List";
import { Name } from "./Name";

export const totalBytes = (files: OutputFile[]) => bytesText(files.reduce((sum, { bytes }) => sum + bytes.length, 0));

export function FileIcon({ path }: { path: string }) {
  return hasExtension(path, tables.imageExtensions) ? <Image size={16} /> : <FileText size={16} />;
}

export function OutputList({ files, onChoose }: { files: OutputFile[]; onChoose: (name: string) => void }) {
  const [selected, setSelected] = useState<string[]>([]);
  return (
    <List
      label="Output files"
      items={files}
      idOf={({ name }) => name}
      selected={selected}
      onSelect={(ids) => (setSelected(ids), ids.forEach(onChoose))}
    >
      {({ name, bytes }) => (
        <>
          <FileIcon path={name} />
          <Name path={name} />
          <small>{bytesText(bytes.length)}</small>
        </>
      )}
    </List>
  );
}
