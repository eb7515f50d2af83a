import type * as snugpack from "snugpack";

export type Tables = Awaited<ReturnType<typeof snugpack.settings>>;
export type Setting = Tables["sheet"][number];
export type Sheet = Awaited<ReturnType<typeof snugpack.sheet>>;
export type Atlas = Sheet["atlases"][number];
export type Frame = Atlas["pages"][number]["frames"][number];
export type Animation = Atlas["animations"][number];
export type Notice = Sheet["notices"][number];
export type OutputFile = Sheet["files"][number];

export type Scalar = string | number | boolean;
export type Value = Scalar | Scalar[];
/** By the settings' TOML keys. */
export type Values = Record<string, Value>;
/** By the engine's names. The engine checks them, since they come from forms and project files. */
export type Options = Record<string, unknown>;
export type OnProgress = (stage: string, done: number) => void;
export type Rect = { x: number; y: number; w: number; h: number };
