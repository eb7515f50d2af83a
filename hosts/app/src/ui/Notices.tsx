import { ChevronRight, Info, TriangleAlert } from "lucide-preact";
import type { Notice } from "../engine/types";
import { inAppWords } from "../form/labels";
import { count } from "../text";

const MAX_SHOWN = 500;

const isOmission = ({ kind }: Notice) => kind === "omission";

export const warning = (text: string): Notice => ({ kind: "omission", text, file: "", remedy: "" });

export const unreadNotice = (path: string) => warning(`skipped ${path}: this type of image cannot be read here`);

/** Open by itself only if something was left out. */
export function Notices({ notices }: { notices: Notice[] }) {
  if (notices.length === 0) return null;
  const [omissions, remarks] = [notices.filter(isOmission), notices.filter((notice) => !isOmission(notice))];
  const title = [omissions.length > 0 && count(omissions.length, "warning"), remarks.length > 0 && count(remarks.length, "note")];
  return (
    <details class="notices" open={omissions.length > 0}>
      <summary>
        <ChevronRight size={14} />
        {title.filter(Boolean).join(", ")}
      </summary>
      <ul>
        {[...omissions, ...remarks].slice(0, MAX_SHOWN).map(({ kind, text, remedy }) => (
          <li class={kind}>
            {kind === "omission" ? <TriangleAlert size={14} /> : <Info size={14} />}
            <span>{inAppWords(remedy ? `${text}; ${remedy}` : text)}</span>
          </li>
        ))}
        {notices.length > MAX_SHOWN && <li>and {notices.length - MAX_SHOWN} more</li>}
      </ul>
    </details>
  );
}
