import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Page } from "../stage/pictures";
import { preference } from "../state/preference";
import { isDark } from "../state/theme";
import { Button } from "../ui/Button";
import { layOut, type Metrics } from "./metrics";
import { drawSample } from "./sample";

const text = preference("sample text", "Sphinx of black quartz, judge my vow! 0123456789");
const zoomText = preference("sample zoom", "1");

/** White glyphs and a black outline both show on it. */
const BEHIND_COLOURS = "#7d8794";

type Props = { fonts: { name: string; metrics: Metrics }[]; pages: Page[]; onAdd: (characters: string) => void };

/** A line of text, drawn from the atlas and its data file only. */
export function SampleLine({ fonts, pages, onAdd }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [chosen, setChosen] = useState("");
  const { name, metrics } = fonts.find((font) => font.name === chosen) ?? fonts[0]!;
  const line = useMemo(() => layOut(text.value, metrics), [text.value, metrics]);
  const [zoom, ink] = [Number(zoomText.value), isDark.value ? 240 : 24];
  useLayoutEffect(() => {
    const hasColours = drawSample(canvas.current!, { metrics, images: pages.map(({ picture }) => picture?.full), line, zoom, ink });
    canvas.current!.style.background = hasColours ? BEHIND_COLOURS : "";
  }, [line, pages, zoom, ink]);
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
        {fonts.length > 1 && (
          <select aria-label="Font of the sample" value={name} onChange={(event) => setChosen(event.currentTarget.value)}>
            {fonts.map((font) => (
              <option value={font.name}>{font.name}</option>
            ))}
          </select>
        )}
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
