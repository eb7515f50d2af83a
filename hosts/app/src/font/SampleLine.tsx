import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Page } from "../stage/pictures";
import { preference } from "../state/preference";
import { isDark } from "../state/theme";
import { Button } from "../ui/Button";
import { layOut, type Metrics } from "./metrics";

const text = preference("sample text", "Sphinx of black quartz, judge my vow! 0123456789");
const zoomText = preference("sample zoom", "1");

const MAX_CANVAS = { w: 8192, h: 1024 };
const MARGIN = 8;

type Props = { metrics: Metrics; pages: Page[]; onAdd: (characters: string) => void };

function draw(
  canvas: HTMLCanvasElement,
  { metrics, pages }: Omit<Props, "onAdd">,
  line: ReturnType<typeof layOut>,
  zoom: number,
  ink: number,
) {
  canvas.width = Math.min(MAX_CANVAS.w, Math.ceil(Math.max(0, line.width) * zoom) + 2 * MARGIN);
  canvas.height = Math.min(MAX_CANVAS.h, Math.ceil(metrics.lineHeight * zoom) + 2 * MARGIN);
  // On black, white with alpha and opaque grey both give the glyph's level in the red channel.
  const context = canvas.getContext("2d", { willReadFrequently: true })!;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.globalCompositeOperation = "lighten";
  context.imageSmoothingEnabled = metrics.distanceRange > 0;
  context.setTransform(zoom, 0, 0, zoom, MARGIN, MARGIN);
  for (const { page, from, to, pen } of line.placed) {
    const image = pages[page]?.picture?.full;
    if (image && from.w > 0) context.drawImage(image, from.x, from.y, from.w, from.h, pen + to.x, to.y, to.w, to.h);
  }
  const image = context.getImageData(0, 0, canvas.width, canvas.height);
  const contrast = Math.max(1, metrics.distanceRange * zoom);
  for (let i = 0; i < image.data.length; i += 4) {
    image.data[i + 3] = (image.data[i]! - 127.5) * contrast + 127.5;
    image.data[i] = image.data[i + 1] = image.data[i + 2] = ink;
  }
  context.putImageData(image, 0, 0);
}

/** A line of text, drawn from the atlas and its data file only. */
export function SampleLine({ metrics, pages, onAdd }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const line = useMemo(() => layOut(text.value, metrics), [text.value, metrics]);
  const [zoom, ink] = [Number(zoomText.value), isDark.value ? 240 : 24];
  useLayoutEffect(() => draw(canvas.current!, { metrics, pages }, line, zoom, ink), [line, pages, zoom, ink]);
  return (
    <div class="sample-line">
      <div class="buttons">
        <input
          type="text"
          aria-label="Sample text"
          spellcheck={false}
          value={text.value}
          onInput={(event) => (text.value = event.currentTarget.value)}
        />
        <select aria-label="Zoom of the sample" value={zoomText.value} onChange={(event) => (zoomText.value = event.currentTarget.value)}>
          {["1", "2", "4", "8"].map((each) => (
            <option value={each}>{each}00%</option>
          ))}
        </select>
      </div>
      <div class="drawn">
        <canvas ref={canvas} role="img" aria-label="The sample text, drawn from the atlas" />
      </div>
      {line.missing.length > 0 && (
        <p class="buttons">
          <span>Not in the atlas: {line.missing.map((each) => (each === " " ? "space" : each)).join(" ")}</span>
          <Button onClick={() => onAdd(line.missing.join(""))}>Add these characters</Button>
        </p>
      )}
    </div>
  );
}
