import { computed, signal } from "@preact/signals";
import type { Files } from "../files/entries";
import { messageOf } from "../text";
import { tell } from "./messages";
import { loadWork, storeWork } from "./storage";

export type Work<Data> = { data: Data; files: Files };

const MAX_UNDO_STEPS = 200;
const MERGE_MS = 1000;

/** What the user has given to one tab, with undo. It is stored after every change. States are never changed in place. */
export class Workspace<Data> {
  private readonly history;
  private lastChange = { topic: "", at: 0 };
  readonly data;
  readonly files;
  readonly canUndo = computed((): boolean => this.history.value.past.length > 0);
  readonly canRedo = computed((): boolean => this.history.value.future.length > 0);
  readonly storage = signal<"stored" | "storing" | "failed">("stored");

  constructor(
    private readonly name: string,
    private readonly initial: Data,
  ) {
    const now: Work<Data> = { data: initial, files: new Map() };
    this.history = signal({ past: [] as Work<Data>[], now, future: [] as Work<Data>[] });
    this.data = computed(() => this.history.value.now.data);
    this.files = computed(() => this.history.value.now.files);
  }

  async load() {
    try {
      const now = (await loadWork(this.name)) as Work<Data> | undefined;
      if (now) this.history.value = { past: [], now, future: [] };
    } catch (error) {
      this.fail(error);
    }
  }

  /** Quick changes with the same `topic`, such as the steps of a held arrow key, are undone together. */
  change(change: Partial<Work<Data>>, topic = "") {
    const { past, now } = this.history.value;
    const merges = topic !== "" && topic === this.lastChange.topic && performance.now() - this.lastChange.at < MERGE_MS;
    this.go(merges ? past : [...past.slice(1 - MAX_UNDO_STEPS), now], { ...now, ...change }, []);
    this.lastChange = { topic, at: performance.now() };
  }

  clear() {
    this.change({ data: this.initial, files: new Map() });
  }

  undo() {
    const { past, now, future } = this.history.value;
    const last = past.at(-1);
    if (last) this.go(past.slice(0, -1), last, [now, ...future]);
  }

  redo() {
    const {
      past,
      now,
      future: [next, ...later],
    } = this.history.value;
    if (next) this.go([...past, now], next, later);
  }

  private go(past: Work<Data>[], now: Work<Data>, future: Work<Data>[]) {
    this.lastChange.topic = "";
    this.history.value = { past, now, future };
    if (this.storage.value !== "storing") this.store().catch((error) => this.fail(error));
  }

  private async store() {
    this.storage.value = "storing";
    for (let stored; stored !== this.history.value.now;) {
      stored = this.history.value.now;
      await storeWork(this.name, stored.data, stored.files);
    }
    this.storage.value = "stored";
  }

  private fail(error: unknown) {
    this.storage.value = "failed";
    tell("This browser cannot keep your work, so a reload will lose it.", "error", [messageOf(error)]);
  }
}
