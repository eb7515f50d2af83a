import { CircleAlert, CircleCheck, X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { dismiss, type Progress, question, toasts } from "../state/messages";
import { Button, IconButton } from "./Button";

export function Toasts() {
  return (
    <div class="toasts" aria-live="polite">
      {toasts.value.map((toast) => (
        <div key={toast.text} class={`toast ${toast.kind}`}>
          {toast.kind === "error" ? <CircleAlert size={16} /> : <CircleCheck size={16} />}
          <div>
            {toast.text}
            {toast.details.length > 0 && <pre>{toast.details.join("\n")}</pre>}
          </div>
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(toast)} />
        </div>
      ))}
    </div>
  );
}

export function Question() {
  const dialog = useRef<HTMLDialogElement>(null);
  const asked = question.value;
  useLayoutEffect(() => dialog.current?.showModal(), [asked]);
  if (!asked) return null;
  const answer = (isYes: boolean | undefined) => () => {
    dialog.current?.close();
    asked.answer(isYes);
  };
  return (
    <dialog ref={dialog} aria-labelledby="question" onCancel={answer(undefined)}>
      <h2 id="question">{asked.title}</h2>
      <p>{asked.text}</p>
      <pre>{asked.names.join("\n")}</pre>
      <footer>
        <Button onClick={answer(false)}>{asked.no}</Button>
        <Button kind={asked.isDangerous ? "danger" : "primary"} onClick={answer(true)}>
          {asked.yes}
        </Button>
      </footer>
    </dialog>
  );
}

export function ProgressPill({ progress: { stage, done }, onCancel }: { progress: Progress; onCancel?: () => void }) {
  return (
    <div class="pill">
      <span>{stage}…</span>
      {done === undefined ? <progress key="unknown" aria-label={stage} /> : <progress aria-label={stage} value={done} />}
      {onCancel && (
        <Button kind="quiet" onClick={onCancel}>
          Cancel
        </Button>
      )}
    </div>
  );
}
