import { Folder, Images, TriangleAlert, X } from "lucide-preact";
import { normalize } from "../files/paths";
import { tablesIn } from "../project/document";
import { pathsOf } from "../project/values";
import { count } from "../text";
import { IconButton } from "../ui/Button";
import { Name } from "../ui/Name";
import { leaveOut, removeInputs } from "./editing";
import { document, found, inputs, select, skippedImages, workspace } from "./state";

function AtlasChooser() {
  const atlases = tablesIn(document.value, "atlas");
  if (atlases.length < 2) return null;
  function show(shown: number) {
    workspace.change({ data: { ...workspace.data.value, shown } });
    select([]);
  }
  return (
    <select aria-label="Atlas" value={workspace.data.value.shown} onChange={(event) => show(Number(event.currentTarget.value))}>
      {atlases.map((atlas, i) => (
        <option value={i}>
          Atlas {i + 1} of {atlases.length}: {pathsOf(document.value, atlas, "output")[0]}
        </option>
      ))}
    </select>
  );
}

const MAX_FOLDERS = 200;

export function Inputs() {
  const isFile = (input: string) => workspace.files.value.has(normalize(input));
  const files = inputs.value.filter(isFile);
  return (
    <>
      <AtlasChooser />
      <ul class="inputs" aria-label="Input folders">
        {inputs.value
          .filter((input) => !isFile(input))
          .slice(0, MAX_FOLDERS)
          .map((input) => {
            const n = found.value.counts.get(input) ?? 0;
            return (
              <li class={n === 0 ? "missing" : ""}>
                {n === 0 ? <TriangleAlert size={15} /> : <Folder size={15} />}
                <Name path={normalize(input) || "The project's folder"} />
                <small>{n === 0 ? "not added yet" : count(n, "image")}</small>
                <IconButton icon={X} label={`Remove ${input}`} onClick={() => removeInputs([input])} />
              </li>
            );
          })}
        {files.length > 0 && (
          <li>
            <Images size={15} />
            <Name path="Single files" />
            <small>{count(files.length, "image")}</small>
            <IconButton icon={X} label="Remove the single files" onClick={() => removeInputs(files)} />
          </li>
        )}
        {skippedImages.value.length > 0 && (
          <li class="missing">
            <TriangleAlert size={15} />
            <Name path="Skipped" />
            <small>{count(skippedImages.value.length, "file")}</small>
            <IconButton icon={X} label="Leave out the skipped files" onClick={() => leaveOut(skippedImages.value)} />
          </li>
        )}
      </ul>
    </>
  );
}
