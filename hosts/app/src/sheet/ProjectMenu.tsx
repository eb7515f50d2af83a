import { FileArchive, FileDown, FolderOpen } from "lucide-preact";
import { chores } from "../engine/connection";
import { inputsOf } from "../files/entries";
import { leavesFolder } from "../files/paths";
import { choose } from "../files/pick";
import { download } from "../files/save";
import { printDocument } from "../project/document";
import { atlasName } from "../project/values";
import { activity, ask, attempt, tell } from "../state/messages";
import { count } from "../text";
import { Menu } from "../ui/Menu";
import { add } from "./adding";
import { leaveOut } from "./editing";
import { atlasTable, document, inputs, skippedImages, workspace } from "./state";

const FILE_NAME = "snugpack.toml";

/** Resolves to undefined if the user backs out. */
async function projectText() {
  const names = skippedImages.value;
  if (names.length > 0) {
    const text = "The app skips what it cannot pack, but the command stops at such a file unless the project leaves it out.";
    const answer = await ask({
      title: `Leave ${count(names.length, "file")} out of the project?`,
      text,
      names,
      yes: "Leave out",
      no: "Keep",
    });
    if (answer === undefined) return undefined;
    if (answer) leaveOut(names);
  }
  const { text, losesComments } = await printDocument(document.value, workspace.data.value.original);
  if (losesComments) tell("The saved project has all its settings, but its comments could not be kept.", "error");
  return text;
}

async function open() {
  const picked = await choose({ accept: [".toml"], multiple: false });
  if (picked.length > 0) await add(picked);
}

async function save() {
  const text = await projectText();
  if (text === undefined) return;
  download(FILE_NAME, new Blob([text], { type: "application/toml" }));
  tell(`Put ${FILE_NAME} where it finds its inputs, and run “snugpack build” there.`, "info", inputs.value.slice(0, 20));
}

async function saveWithImages() {
  const outside = [...workspace.files.value.keys()].find(leavesFolder);
  if (outside) throw new Error(`${outside} lies outside the project's folder, so a zip cannot hold it.`);
  const text = await projectText();
  if (text === undefined) return;
  activity.value = { stage: "Making the zip" };
  const images = inputsOf(workspace.files.value).filter(({ entry }) => entry.size > 0);
  const zip = await chores.call((worker) => worker.zipEntries(images, [{ name: FILE_NAME, bytes: new TextEncoder().encode(text) }]));
  download(`${atlasName(document.value, atlasTable.value)}-project.zip`, zip);
}

export function ProjectMenu() {
  const disabled = inputs.value.length === 0;
  return (
    <Menu
      title="Project"
      items={[
        { title: `Open ${FILE_NAME}`, icon: FolderOpen, run: () => attempt(open) },
        { title: `Save ${FILE_NAME}`, icon: FileDown, run: () => attempt(save), disabled },
        { title: "Save with its images, as a zip", icon: FileArchive, run: () => attempt(saveWithImages), disabled },
      ]}
    />
  );
}
