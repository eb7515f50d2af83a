import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";

type Common = { onClick: () => void; disabled?: boolean; pressed?: boolean };

type Props = Common & { icon?: LucideIcon; kind?: "primary" | "quiet" | "danger"; title?: string; children: ComponentChildren };

export function Button({ icon: Icon, kind, pressed, children, onClick, ...rest }: Props) {
  return (
    <button type="button" class={`button ${kind ?? ""}`} aria-pressed={pressed} onClick={() => onClick()} {...rest}>
      {Icon && <Icon size={15} />}
      <span>{children}</span>
    </button>
  );
}

export function IconButton({
  icon: Icon,
  label,
  keys,
  pressed,
  onClick,
  disabled,
}: Common & { icon: LucideIcon; label: string; keys?: string }) {
  return (
    <button
      type="button"
      class="button quiet icon"
      aria-label={label}
      title={keys ? `${label} (${keys})` : label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={() => onClick()}
    >
      <Icon size={16} />
    </button>
  );
}
