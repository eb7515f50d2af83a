import type { Setting, Values } from "../engine/types";
import { withSetting } from "../project/values";
import type { Workspace } from "../state/workspace";
import { Form } from "./Form";

type Props = Omit<Parameters<typeof Form>[0], "values" | "onChange"> & { workspace: Workspace<Values>; table: Setting[] };

/** For a tab whose settings are one flat table. */
export function PlainForm({ workspace, ...rest }: Props) {
  return (
    <Form
      {...rest}
      values={workspace.data.value}
      onChange={(setting, value) => workspace.change({ data: withSetting(workspace.data.value, setting, value) as Values }, setting.key)}
    />
  );
}
