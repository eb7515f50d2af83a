import { ChevronDown, type LucideIcon } from "lucide-preact";
import { useId, useRef } from "preact/hooks";
import { ARROWS } from "./hooks";

type Item = { title: string; icon: LucideIcon; run: () => void; disabled?: boolean };

export function Menu({ title, items }: { title: string; items: Item[] }) {
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  const enabled = () => [...list.current!.querySelectorAll<HTMLElement>("button:enabled")];

  function open(event: MouseEvent) {
    event.preventDefault();
    const { left, bottom } = (event.currentTarget as HTMLElement).getBoundingClientRect();
    Object.assign(list.current!.style, { left: `${left}px`, top: `${bottom + 6}px` });
    if (list.current!.togglePopover()) enabled()[0]?.focus();
  }
  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Tab") list.current!.hidePopover();
    const [step, all] = [ARROWS[event.key]?.y, enabled()];
    if (step) all.at((all.indexOf(event.target as HTMLElement) + step) % all.length)?.focus();
  }
  return (
    <>
      <button class="button" aria-haspopup="menu" popovertarget={id} onClick={open}>
        <span>{title}</span>
        <ChevronDown size={14} />
      </button>
      <div ref={list} id={id} class="menu" role="menu" popover="auto" onKeyDown={onKeyDown}>
        {items.map(({ title, icon: Icon, run, disabled }) => (
          <button key={title} role="menuitem" disabled={disabled} onClick={() => (list.current!.hidePopover(), run())}>
            <Icon size={15} />
            {title}
          </button>
        ))}
      </div>
    </>
  );
}
