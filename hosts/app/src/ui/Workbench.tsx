import { CircleAlert, Play } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Notice } from "../engine/types";
import { inAppWords } from "../form/labels";
import { Button } from "./Button";
import { Facts } from "./Facts";
import { Notices } from "./Notices";
import { ProgressPill } from "./Overlays";
import type { Tool } from "./tool";

type Props = {
  tool: Tool;
  left: ComponentChildren;
  right: ComponentChildren;
  facts?: Record<string, string>;
  /** Besides those of the build. */
  notices?: Notice[];
  /** A button that may cure the error. */
  remedy?: ComponentChildren;
  children: ComponentChildren;
};

const STORAGE = { stored: "Kept in this browser", storing: "Keeping…", failed: "Not kept: a reload loses this work" };

function JobState({ tool: { job }, remedy }: Pick<Props, "tool" | "remedy">) {
  if (job.state.value === "working") return <ProgressPill progress={job.progress.value} onCancel={() => job.stop("cancelled")} />;
  if (job.state.value === "cancelled")
    return (
      <div class="pill">
        <span>Cancelled</span>
        <Button kind="quiet" icon={Play} onClick={() => job.rebuild()}>
          Build again
        </Button>
      </div>
    );
  if (job.state.value !== "failed") return null;
  return (
    <div class="failure" role="alert">
      <CircleAlert size={16} />
      <pre>{inAppWords(job.error.value)}</pre>
      {remedy}
    </div>
  );
}

function StorageState({ tool }: Pick<Props, "tool">) {
  const storage = tool.workspace.storage.value;
  return <span class={`storage ${storage}`}>{STORAGE[storage]}</span>;
}

/** The three columns of a tab: inputs, result and settings. */
export function Workbench({ tool, left, right, facts, notices = [], remedy, children }: Props) {
  return (
    <main class="workbench" data-state={tool.job.state.value}>
      <aside class="panel left" aria-label="Inputs">
        {left}
      </aside>
      <section class="centre" aria-label="Result">
        <div class="result">
          {children}
          <JobState tool={tool} remedy={remedy} />
        </div>
        <Notices notices={[...notices, ...(tool.job.result.value?.notices ?? [])]} />
        <footer class="status">
          <div role="status">{facts && <Facts facts={facts} />}</div>
          <StorageState tool={tool} />
        </footer>
      </section>
      <aside class="panel right" aria-label="Settings">
        {right}
      </aside>
    </main>
  );
}
