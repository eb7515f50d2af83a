import { Pause, Play } from "lucide-preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Row } from "../form/Field";
import { TextBox } from "../form/TextBox";
import { IconButton } from "../ui/Button";
import { useSize } from "../ui/hooks";
import { setFrameDuration } from "./editing";
import { SpriteImage, zoomToFit } from "./SpriteImage";
import type { ShownAnimation, Sprite } from "./state";

const anchorOf = ({ pivot = { x: 0.5, y: 0.5 }, source }: Sprite) => ({ x: pivot.x * source.w, y: pivot.y * source.h });

/** The box around all frames, when their pivots lie on the origin. */
function boundsOf({ frames }: ShownAnimation) {
  const reach = (of: (sprite: Sprite) => number) => frames.reduce((most, { sprite }) => Math.max(most, of(sprite)), -Infinity);
  const [left, top] = [reach((sprite) => anchorOf(sprite).x), reach((sprite) => anchorOf(sprite).y)];
  const [right, bottom] = [
    reach((sprite) => sprite.source.w - anchorOf(sprite).x),
    reach((sprite) => sprite.source.h - anchorOf(sprite).y),
  ];
  return { left, top, w: left + right, h: top + bottom };
}

export function Player({ animation }: { animation: ShownAnimation }) {
  const { frames, plays } = animation;
  const element = useRef<HTMLDivElement>(null);
  const view = useSize(element);
  const [step, setStep] = useState(0);
  const [isPlaying, setPlaying] = useState(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  const bounds = useMemo(() => boundsOf(animation), [animation]);
  const index = step % frames.length;
  const { sprite, duration } = frames[index]!;
  const isAtEnd = (at: number) => plays > 0 && at + 1 >= plays * frames.length;

  useEffect(() => {
    if (!isPlaying) return;
    // Each frame is due at a time counted from the start, so delays do not add up.
    let [at, due] = [step, performance.now() + duration];
    let request = requestAnimationFrame(function tick(now) {
      if (now - due > 1000) due = now;
      for (; now >= due; due += frames[++at % frames.length]!.duration) if (isAtEnd(at)) return (setStep(at), setPlaying(false));
      setStep(at);
      request = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(request);
  }, [isPlaying, animation]);

  function toggle() {
    if (!isPlaying && isAtEnd(step)) setStep(0);
    setPlaying(!isPlaying);
  }

  const zoom = zoomToFit(bounds, view, 12);
  const place = {
    x: Math.round((view.w - bounds.w * zoom) / 2) + (bounds.left - anchorOf(sprite).x) * zoom,
    y: Math.round((view.h - bounds.h * zoom) / 2) + (bounds.top - anchorOf(sprite).y) * zoom,
    w: sprite.source.w * zoom,
    h: sprite.source.h * zoom,
  };
  const isEven = frames.every((frame) => frame.duration === duration);
  return (
    <>
      <div ref={element} class="preview player checks">
        <SpriteImage sprite={sprite} size={view} place={place} />
      </div>
      <div class="transport">
        <IconButton icon={isPlaying ? Pause : Play} label={isPlaying ? "Pause" : "Play"} onClick={toggle} />
        <input
          type="range"
          aria-label="Frame"
          min={1}
          max={frames.length}
          value={index + 1}
          onInput={(event) => (setPlaying(false), setStep(event.currentTarget.valueAsNumber - 1))}
        />
        <small>
          {index + 1} / {frames.length}
        </small>
      </div>
      <Row label="Frame time in ms" help="How long each frame lasts. Setting it lists the animation's frames in the project">
        {(id) => (
          <TextBox
            id={id}
            text={isEven ? String(duration) : ""}
            placeholder="varies"
            inputMode="decimal"
            onCommit={(text) => /^[1-9]\d{0,8}$/.test(text.trim()) && setFrameDuration(animation, Number(text))}
          />
        )}
      </Row>
    </>
  );
}
