import { ChevronRight } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { appliesHere } from "../engine/tables";
import type { Setting, Value, Values } from "../engine/types";
import { Field, shownHelp } from "./Field";

type Props = {
  table: Setting[];
  values: Values;
  inherited?: Values;
  /** The message of a failed build. The fields that it names are marked. */
  error: string;
  /** The groups that come first. */
  order?: string[];
  closed?: string[];
  onChange: (setting: Setting, value: Value | undefined) => void;
  /** Fields that are not in the table. They open the first group. */
  children?: ComponentChildren;
};

const groupOf = ({ group }: Setting) => group.replace(/ \(.*/, "") || "Output";

export function Group({ title, isOpen = true, children }: { title: string; isOpen?: boolean; children: ComponentChildren }) {
  return (
    <details class="group" open={isOpen}>
      <summary>
        <ChevronRight size={14} />
        {title}
      </summary>
      {children}
    </details>
  );
}

export function Help() {
  const shown = shownHelp.value;
  return (
    <p class="help" aria-hidden="true">
      {shown ? (
        <>
          <b>{shown.label}.</b> {shown.help}.
        </>
      ) : (
        "Point at a setting to see what it does."
      )}
    </p>
  );
}

export function Form({ table, values, inherited, error, order = [], closed = [], onChange, children }: Props) {
  const settings = table.filter(appliesHere);
  const groups = [...new Set([...order, ...settings.map(groupOf)])];
  const isNamed = ({ key, option }: Setting) => error.split("\n").some((line) => [key, option].includes(line.split(":", 1)[0] ?? ""));
  return (
    <>
      <div class="form">
        {groups.map((group, i) => (
          <Group key={group} title={group} isOpen={!closed.includes(group)}>
            {i === 0 && children}
            {settings
              .filter((setting) => groupOf(setting) === group)
              .map((setting) => (
                <Field
                  key={setting.key}
                  setting={setting}
                  value={values[setting.key]}
                  inherited={inherited?.[setting.key]}
                  isInvalid={isNamed(setting)}
                  onChange={(value) => onChange(setting, value)}
                />
              ))}
          </Group>
        ))}
      </div>
      <Help />
    </>
  );
}
