import type { Signal } from "@preact/signals";
import { Search as SearchIcon } from "lucide-preact";

/** Every word of the query must be in the name, in either case. */
export function matcherFor(query: string) {
  const words = query.toLowerCase().split(/\s+/);
  return (name: string) => words.every((word) => name.toLowerCase().includes(word));
}

export function Search({ query }: { query: Signal<string> }) {
  return (
    <label class="search">
      <SearchIcon size={15} />
      <input
        type="search"
        aria-label="Search"
        placeholder="Search"
        spellcheck={false}
        value={query.value}
        onInput={(event) => (query.value = event.currentTarget.value)}
      />
      {query.value === "" && <kbd>/</kbd>}
    </label>
  );
}
