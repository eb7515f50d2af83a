import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { dropped } from "../files/pick";
import { attempt } from "../state/messages";
import type { Tool } from "./tool";

/**
 * The whole window takes files. A browser sends a drop to the element that the drag last entered, even if a finished build has
 * removed it since. So a veil covers the window while a drag lasts, and is that element.
 */
export function DropArea({ add, children }: { add: Tool["add"]; children: ComponentChildren }) {
  const isDragging = useSignal(false);
  const end = () => (isDragging.value = false);

  // Unless `dragenter` is cancelled too, a drop that follows it at once goes to the browser, which opens the file.
  function accept(event: DragEvent) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    isDragging.value = true;
  }
  function onDrop(event: DragEvent) {
    const data = event.dataTransfer;
    end();
    if (!data?.types.includes("Files")) return;
    event.preventDefault();
    attempt(async () => add(await dropped(data)));
  }

  // The pointer sends no events during a drag, so one means that the drag has ended unseen.
  return (
    <div class="app" onDragEnter={accept} onDragOver={accept} onDrop={onDrop} onPointerMove={end}>
      {children}
      {isDragging.value && (
        <div class="drop-veil" onDragLeave={end}>
          <span>Drop to add</span>
        </div>
      )}
    </div>
  );
}
