import { useEffect, useRef, useState } from "preact/hooks";

type Props = {
  text: string;
  onCommit: (text: string) => void;
  /** Gives the text after a press of the up (1) or down (-1) key. */
  step?: (text: string, by: number) => string;
  isMultiline?: boolean;
  id?: string;
  placeholder?: string;
  inputMode?: "decimal";
  "aria-label"?: string;
  "aria-invalid"?: boolean;
  "aria-describedby"?: string;
};

// Long enough that "2048" is not built as 2, 20 and 204 first.
const PAUSE_MS = 450;

/** Commits on Enter, on leaving, and after a pause in the typing. What is being typed is never rewritten. */
export function TextBox({ text, onCommit, step, isMultiline, ...rest }: Props) {
  const [draft, setDraft] = useState<string>();
  const pending = useRef<{ timer: number; commit: () => void } | undefined>(undefined);
  const latestCommit = useRef(onCommit);
  latestCommit.current = onCommit;

  function flush() {
    const now = pending.current;
    pending.current = undefined;
    clearTimeout(now?.timer);
    now?.commit();
  }
  function type(typed: string) {
    setDraft(typed);
    clearTimeout(pending.current?.timer);
    pending.current = { timer: window.setTimeout(flush, PAUSE_MS), commit: () => latestCommit.current(typed) };
  }
  function finish() {
    flush();
    setDraft(undefined);
  }
  function onKeyDown(event: KeyboardEvent) {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (step && by) type(step(draft ?? text, by * (event.shiftKey ? 10 : 1)));
    else if (event.key !== "Enter" || isMultiline) return;
    event.preventDefault();
    finish();
  }
  useEffect(() => flush, []);

  const value = draft ?? text;
  const common = { ...rest, value, spellcheck: false, onKeyDown, onBlur: finish };
  if (isMultiline)
    return <textarea {...common} rows={Math.min(5, value.split("\n").length)} onInput={(event) => type(event.currentTarget.value)} />;
  return <input {...common} type="text" autocomplete="off" onInput={(event) => type(event.currentTarget.value)} />;
}
