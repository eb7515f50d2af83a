import type { ComponentChildren } from "preact";
import { useEffect, useId, useMemo, useRef } from "preact/hooks";
import { useVisibleRows } from "./hooks";

type Props<Item> = {
  label: string;
  items: Item[];
  idOf: (item: Item) => string;
  /** The last is the current one. */
  selected: string[];
  onSelect: (ids: string[]) => void;
  isMultiple?: boolean;
  onDelete?: () => void;
  empty?: string;
  children: (item: Item) => ComponentChildren;
};

const ROW = 40;

/** Only the rows in sight are in the document, so it takes any number of items. */
export function List<Item>({ label, items, idOf, selected, onSelect, isMultiple, onDelete, empty, children }: Props<Item>) {
  const element = useRef<HTMLDivElement>(null);
  const prefix = `${useId()}-row-`;
  const { first, end, onScroll } = useVisibleRows(element, ROW);
  const ids = useMemo(() => items.map(idOf), [items]);
  const chosen = useMemo(() => new Set(selected), [selected]);
  const current = ids.indexOf(selected.at(-1) ?? "");

  useEffect(() => {
    const list = element.current!;
    if (current >= 0) list.scrollTop = Math.min(current * ROW, Math.max(list.scrollTop, (current + 1) * ROW - list.clientHeight));
  }, [current]);

  function select(index: number, { shiftKey }: { shiftKey: boolean }, toggles = false) {
    const id = ids[index];
    const anchor = ids.indexOf(selected[0] ?? "");
    if (id === undefined) return;
    if (isMultiple && toggles) onSelect(chosen.has(id) ? selected.filter((other) => other !== id) : [...selected, id]);
    else if (isMultiple && shiftKey && anchor >= 0)
      onSelect(anchor <= index ? ids.slice(anchor, index + 1) : ids.slice(index, anchor + 1).reverse());
    else onSelect([id]);
  }

  function onKeyDown(event: KeyboardEvent) {
    const page = Math.floor(element.current!.clientHeight / ROW);
    const to = { ArrowDown: current + 1, ArrowUp: current - 1, PageDown: current + page, PageUp: current - page, Home: 0, End: Infinity }[
      event.key
    ];
    if (to !== undefined) select(Math.max(0, Math.min(to, ids.length - 1)), event);
    else if (isMultiple && event.key === "a" && (event.ctrlKey || event.metaKey)) onSelect(ids.toReversed());
    else if (onDelete && current >= 0 && (event.key === "Delete" || event.key === "Backspace")) onDelete();
    else return;
    event.preventDefault();
  }

  return (
    <div
      ref={element}
      class="list"
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-multiselectable={isMultiple}
      aria-activedescendant={current >= first && current < end ? prefix + current : undefined}
      onScroll={onScroll}
      onKeyDown={onKeyDown}
    >
      {items.length === 0 && <p class="hint">{empty}</p>}
      <div style={{ height: `${items.length * ROW}px`, paddingTop: `${Math.min(first, items.length) * ROW}px` }}>
        {items.slice(first, end).map((item, i) => (
          <div
            key={idOf(item)}
            id={prefix + (first + i)}
            class="row"
            role="option"
            aria-selected={chosen.has(idOf(item))}
            aria-setsize={items.length}
            aria-posinset={first + i + 1}
            onClick={(event) => select(first + i, event, event.ctrlKey || event.metaKey)}
          >
            {children(item)}
          </div>
        ))}
      </div>
    </div>
  );
}
