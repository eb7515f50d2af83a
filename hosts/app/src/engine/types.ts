export type { Frame, Notice, OutputFile, Rect, Setting, Settings as Tables, SheetAtlas as Atlas } from "snugpack";

export type Scalar = string | number | boolean;
export type Value = Scalar | Scalar[];
/** By the settings' TOML keys. */
export type Values = Record<string, Value>;
/** By the engine's names. The engine checks them, since they come from forms and project files. */
export type Options = Record<string, unknown>;
export type OnProgress = (stage: string, done: number) => void;
