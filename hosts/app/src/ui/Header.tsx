import { Download, FolderDown, Moon, Redo2, Sun, Trash2, Undo2 } from "lucide-preact";
import { canSaveToFolder, downloadZip, saveToFolder } from "../files/save";
import { attempt } from "../state/messages";
import { activeTab } from "../state/tab";
import { isDark, toggleTheme } from "../state/theme";
import { Button, IconButton } from "./Button";
import logo from "./logo.svg";
import { Tabs } from "./Tabs";
import type { Tool } from "./tool";

export function Header({ tools, tool }: { tools: Tool[]; tool: Tool }) {
  const { workspace, job, Actions } = tool;
  // An older result stays in sight, but it is not what the settings say.
  const files = job.state.value === "done" ? job.result.value?.files : undefined;
  return (
    <header class="top">
      <span class="brand">
        <img src={logo} alt="" width={22} height={22} />
        snugpack
      </span>
      <Tabs kind="main-tabs" label="Tools" tabs={tools} chosen={tool.id} onChoose={(id) => (activeTab.value = id)} />
      <div class="actions">
        <IconButton icon={Undo2} label="Undo" keys="Ctrl+Z" disabled={!workspace.canUndo.value} onClick={() => workspace.undo()} />
        <IconButton icon={Redo2} label="Redo" keys="Ctrl+Shift+Z" disabled={!workspace.canRedo.value} onClick={() => workspace.redo()} />
        <IconButton icon={Trash2} label="Start again" disabled={tool.isEmpty()} onClick={() => workspace.clear()} />
        <IconButton icon={isDark.value ? Sun : Moon} label={isDark.value ? "Light theme" : "Dark theme"} onClick={toggleTheme} />
        <span class="divider" />
        {Actions && <Actions />}
        {canSaveToFolder && (
          <Button icon={FolderDown} disabled={!files} onClick={() => files && attempt(() => saveToFolder(files))}>
            Save to folder
          </Button>
        )}
        <Button
          kind="primary"
          icon={Download}
          disabled={!files}
          onClick={() => files && attempt(() => downloadZip(tool.outputName(), files))}
        >
          Download zip
        </Button>
      </div>
    </header>
  );
}
