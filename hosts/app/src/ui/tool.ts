import type { LucideIcon } from "lucide-preact";
import type { FunctionComponent } from "preact";
import type { Picked } from "../files/entries";
import type { Job, Output } from "../state/job";
import type { Workspace } from "../state/workspace";

/** One of the app's tabs. */
export type Tool = {
  id: string;
  title: string;
  icon: LucideIcon;
  workspace: Pick<Workspace<unknown>, "load" | "undo" | "redo" | "clear" | "canUndo" | "canRedo" | "storage">;
  job: Pick<Job<Output>, "start" | "stop" | "rebuild" | "state" | "progress" | "error"> & {
    result: { readonly value: Output | undefined };
  };
  isEmpty: () => boolean;
  /** Takes what was dropped or chosen. */
  add: (picked: Picked[]) => Promise<void>;
  addSample: () => Promise<void>;
  /** The extensions that the file chooser offers. */
  accepts: () => string[];
  takesFolders: boolean;
  outputName: () => string;
  welcome: { title: string; text: string };
  View: FunctionComponent;
  /** Beside the other buttons at the top. */
  Actions?: FunctionComponent;
};
