import { signal } from "@preact/signals";
import { messageOf } from "../text";

export type Progress = { stage: string; done?: number };
type Toast = { text: string; kind: "info" | "error"; details: string[] };
type Question = { title: string; text: string; names: string[]; yes: string; no: string; isDangerous?: boolean };

export const toasts = signal<Toast[]>([]);
export const question = signal<Question & { answer: (isYes: boolean | undefined) => void }>();
/** Reading or saving files, as opposed to building. */
export const activity = signal<Progress>();

export function dismiss(toast: Toast) {
  toasts.value = toasts.value.filter((other) => other !== toast);
}

/** An error stays until it is dismissed. */
export function tell(text: string, kind: Toast["kind"] = "info", details: string[] = []) {
  const toast = { text, kind, details };
  toasts.value = [...toasts.value.filter((other) => other.text !== text).slice(-2), toast];
  if (kind === "info") setTimeout(() => dismiss(toast), 6000);
}

/** Resolves to undefined if the user presses Escape. */
export function ask(asked: Question) {
  return new Promise<boolean | undefined>((resolve) => {
    question.value = { ...asked, answer: resolve };
  }).finally(() => (question.value = undefined));
}

/** Runs what the user asked for, and shows a failure. */
export function attempt(task: () => Promise<unknown>) {
  void task()
    .catch((error) => tell(messageOf(error), "error"))
    .finally(() => (activity.value = undefined));
}
