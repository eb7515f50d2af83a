import type { LucideIcon } from "lucide-preact";
import { ARROWS } from "./hooks";

type Props<Id> = {
  label: string;
  tabs: readonly { id: Id; title: string; icon?: LucideIcon; count?: number }[];
  chosen: Id;
  onChoose: (id: Id) => void;
  kind?: "segments" | "main-tabs";
};

export function Tabs<Id extends string>({ label, tabs, chosen, onChoose, kind = "segments" }: Props<Id>) {
  function onKeyDown(event: KeyboardEvent) {
    const step = ARROWS[event.key]?.x;
    if (!step) return;
    const next = (tabs.findIndex(({ id }) => id === chosen) + step + tabs.length) % tabs.length;
    onChoose(tabs[next]!.id);
    (event.currentTarget as HTMLElement).querySelectorAll("button")[next]?.focus();
  }
  return (
    <div class={kind} role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {tabs.map(({ id, title, icon: Icon, count }) => (
        <button key={id} role="tab" aria-selected={id === chosen} tabIndex={id === chosen ? 0 : -1} onClick={() => onChoose(id)}>
          {Icon && <Icon size={16} />}
          <span>{title}</span>
          {count !== undefined && <small>{count.toLocaleString("en")}</small>}
        </button>
      ))}
    </div>
  );
}
