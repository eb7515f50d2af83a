import { useLayoutEffect } from "preact/hooks";
import { activity, question } from "../state/messages";
import { activeTab } from "../state/tab";
import { DropArea } from "./DropArea";
import { Header } from "./Header";
import { ProgressPill, Question, Toasts } from "./Overlays";
import type { Tool } from "./tool";
import { Welcome } from "./Welcome";

function onShortcut(event: KeyboardEvent, { workspace }: Tool) {
  const isTyping = (event.target as Element).matches("textarea, input:not([type=checkbox], [type=range], [type=color])");
  if (isTyping || question.value) return;
  const key = (event.ctrlKey || event.metaKey ? "ctrl+" : "") + event.key.toLowerCase();
  if (key === "ctrl+y" || (key === "ctrl+z" && event.shiftKey)) workspace.redo();
  else if (key === "ctrl+z") workspace.undo();
  else if (key === "/") document.querySelector<HTMLElement>("input[type=search]")?.focus();
  else return;
  event.preventDefault();
}

function Activity() {
  return activity.value ? (
    <div class="activity">
      <ProgressPill progress={activity.value} />
    </div>
  ) : null;
}

export function App({ tools }: { tools: [Tool, ...Tool[]] }) {
  const tool = tools.find(({ id }) => id === activeTab.value) ?? tools[0];

  useLayoutEffect(() => {
    tool.job.start();
    const listener = (event: KeyboardEvent) => onShortcut(event, tool);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, [tool]);

  return (
    <DropArea add={tool.add}>
      <Header tools={tools} tool={tool} />
      {tool.isEmpty() ? <Welcome key={tool.id} tool={tool} /> : <tool.View />}
      <Activity />
      <Toasts />
      <Question />
    </DropArea>
  );
}
