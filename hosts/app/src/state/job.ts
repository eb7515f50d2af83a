import { batch, effect, signal, untracked } from "@preact/signals";
import { proxy } from "comlink";
import { connect, type Connection, type Remote } from "../engine/connection";
import type { Notice, OnProgress, OutputFile } from "../engine/types";
import { capitalized, messageOf } from "../text";
import type { Progress } from "./messages";

export type Output = { files: OutputFile[]; notices: Notice[] };
type Task<Result> = (engine: Remote, report: OnProgress) => Promise<Result>;

// A new worker must load the engine and the files again, so a build that may be nearly done gets this long to finish.
const GRACE_MS = 300;

/** Keeps a result in step with the signals that `plan` reads. `plan` returns nothing if there is nothing to build. */
export class Job<Result extends Output> {
  /** The last good result. It stays during the next build, and after an error. */
  readonly result = signal<Result>();
  readonly state = signal<"empty" | "working" | "done" | "failed" | "cancelled">("empty");
  readonly progress = signal<Progress>({ stage: "" });
  readonly error = signal("");
  private connection?: Connection;
  private running?: Promise<unknown>;
  private turn = 0;
  private isStarted = false;

  constructor(private readonly plan: () => Task<Result> | undefined) {}

  start() {
    if (this.isStarted) return;
    this.isStarted = true;
    effect(() => this.rebuild());
    // Loads the engine while the user is still choosing files. A failure shows in the first build.
    (this.connection ??= connect()).call((engine) => engine.settings()).catch(() => undefined);
  }

  rebuild() {
    let task;
    try {
      task = this.plan();
    } catch (error) {
      task = () => Promise.reject(new Error(messageOf(error)));
    }
    untracked(() => (task ? void this.run(task) : this.stop("empty")));
  }

  stop(state: "empty" | "cancelled") {
    ++this.turn;
    if (this.running) this.endWorker();
    batch(() => {
      this.state.value = state;
      this.error.value = "";
      if (state === "empty") this.result.value = undefined;
    });
  }

  private endWorker() {
    this.connection?.end();
    this.connection = this.running = undefined;
  }

  private async run(task: Task<Result>) {
    const turn = ++this.turn;
    const isCurrent = () => turn === this.turn;
    this.state.value = "working";
    this.progress.value = { stage: "Starting" };
    await Promise.race([this.running, new Promise((resolve) => setTimeout(resolve, GRACE_MS))]);
    if (!isCurrent()) return;
    if (this.running) this.endWorker();

    const report: OnProgress = (stage, done) => {
      if (isCurrent()) this.progress.value = { stage: capitalized(stage), done };
    };
    this.connection ??= connect();
    const running = this.connection
      .call((engine) => task(engine, proxy(report)))
      .then(
        (result) =>
          isCurrent() &&
          batch(() => {
            this.result.value = result;
            this.error.value = "";
            this.state.value = "done";
          }),
        (error) =>
          isCurrent() &&
          batch(() => {
            // Anything but a refusal of the input may have left the engine broken.
            if (!(error instanceof Error && error.name === "SnugpackError")) this.endWorker();
            this.error.value = messageOf(error);
            this.state.value = "failed";
          }),
      );
    this.running = running;
    await running;
    if (this.running === running) this.running = undefined;
  }
}
