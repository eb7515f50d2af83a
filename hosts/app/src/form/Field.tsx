import { signal } from "@preact/signals";
import { RotateCcw } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import type { Setting, Value } from "../engine/types";
import { fromText, stepped, takesLines, toText } from "./convert";
import { inAppWords, labelOf, placeholderOf } from "./labels";
import { TextBox } from "./TextBox";

/** The help of the field that is pointed at or has the focus. */
export const shownHelp = signal<{ label: string; help: string }>();

type RowProps = { label: string; help: string; onReset?: () => void; children: (id: string, helpId: string) => ComponentChildren };

export function Row({ label, help, onReset, children }: RowProps) {
  const id = useId();
  const showHelp = () => (shownHelp.value = { label, help });
  function hideHelp() {
    if (shownHelp.value?.label === label) shownHelp.value = undefined;
  }
  function reset() {
    document.getElementById(id)?.focus();
    onReset?.();
  }
  return (
    <div
      class={`field ${onReset ? "changed" : ""}`}
      onPointerEnter={showHelp}
      onFocusIn={showHelp}
      onPointerLeave={hideHelp}
      onFocusOut={hideHelp}
    >
      <label for={id}>{label}</label>
      {children(id, `${id}-help`)}
      {onReset && (
        <button class="reset" aria-label={`Reset ${label}`} title="Reset" onClick={reset}>
          <RotateCcw size={12} />
        </button>
      )}
      <span id={`${id}-help`} hidden>
        {help}
      </span>
    </div>
  );
}

type Props = {
  setting: Setting;
  value: Value | undefined;
  /** What holds while there is no value. It comes before the table's default. */
  inherited?: Value;
  isInvalid?: boolean;
  onChange: (value: Value | undefined) => void;
};

function Control({ setting, value, inherited, isInvalid, onChange, id, helpId }: Props & { id: string; helpId: string }) {
  const usual = inherited === undefined ? setting.default : toText(inherited, setting);
  const common = { id, "aria-describedby": helpId, "aria-invalid": isInvalid };
  if (setting.type === "switch") {
    const set = (isOn: boolean) => onChange(String(isOn) === usual ? undefined : isOn);
    const isOn = String(value ?? usual) === "true";
    return <input {...common} type="checkbox" role="switch" checked={isOn} onChange={(event) => set(event.currentTarget.checked)} />;
  }
  if (setting.type === "choice") {
    const unset = usual.toLowerCase() || (setting.choices.includes("default") ? "default" : "");
    const set = (choice: string) => onChange(choice === unset ? undefined : choice);
    return (
      <select {...common} value={String(value ?? unset).toLowerCase()} onChange={(event) => set(event.currentTarget.value)}>
        {unset === "" && <option value="">automatic</option>}
        {setting.choices.map((choice) => (
          <option key={choice} value={choice}>
            {choice}
          </option>
        ))}
      </select>
    );
  }
  const isNumber = setting.type === "integer" || setting.type === "number";
  return (
    <TextBox
      {...common}
      text={toText(value, setting)}
      placeholder={usual || placeholderOf(setting)}
      isMultiline={takesLines(setting)}
      inputMode={isNumber ? "decimal" : undefined}
      step={isNumber ? (text, by) => stepped(text || usual, by, setting) : undefined}
      onCommit={(text) => onChange(fromText(text, setting))}
    />
  );
}

export function Field(props: Props) {
  const { setting, value, onChange } = props;
  const help = inAppWords(setting.help) + (takesLines(setting) ? ". One on each line" : "");
  return (
    <Row label={labelOf(setting)} help={help} onReset={value === undefined ? undefined : () => onChange(undefined)}>
      {(id, helpId) => <Control {...props} id={id} helpId={helpId} />}
    </Row>
  );
}
