import { FilePlus2, FolderPlus, Lock, Sparkles } from "lucide-preact";
import { choose } from "../files/pick";
import { attempt } from "../state/messages";
import { Button } from "./Button";
import type { Tool } from "./tool";

function addChosen(tool: Tool, kind: Parameters<typeof choose>[0]) {
  attempt(async () => {
    const picked = await choose(kind);
    if (picked.length > 0) await tool.add(picked);
  });
}

export function AddButtons({ tool, files = "Add files" }: { tool: Tool; files?: string }) {
  return (
    <>
      <Button icon={FilePlus2} onClick={() => addChosen(tool, { accept: tool.accepts() })}>
        {files}
      </Button>
      {tool.takesFolders && (
        <Button icon={FolderPlus} onClick={() => addChosen(tool, { folder: true })}>
          Add folder
        </Button>
      )}
    </>
  );
}

export function Welcome({ tool }: { tool: Tool }) {
  return (
    <main class="welcome">
      <div class="drop-card">
        <div class="emblem" aria-hidden="true">
          <i>
            <tool.icon size={40} strokeWidth={1.5} />
          </i>
          <i />
          <i />
          <i />
          <i />
          <i />
        </div>
        <h1>{tool.welcome.title}</h1>
        <p>{tool.welcome.text}</p>
        <div class="buttons">
          <AddButtons tool={tool} />
          <Button kind="primary" icon={Sparkles} onClick={() => attempt(tool.addSample)}>
            Open a sample
          </Button>
        </div>
      </div>
      <p class="promise">
        <Lock size={13} />
        Everything happens in this browser. Your files are sent nowhere.
      </p>
    </main>
  );
}
