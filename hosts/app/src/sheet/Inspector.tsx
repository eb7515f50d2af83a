import { signal } from "@preact/signals";
import { EyeOff, Grid3x3, Maximize2, Minimize2 } from "lucide-preact";
import { tables } from "../engine/tables";
import type { Values } from "../engine/types";
import { Field } from "../form/Field";
import { Group, Help } from "../form/Form";
import { ownValues } from "../project/rules";
import { inheritedValues, valuesIn } from "../project/values";
import { count, sizeText } from "../text";
import { Button, IconButton } from "../ui/Button";
import { Facts } from "../ui/Facts";
import { leaveOut, setForSelection } from "./editing";
import { Player } from "./Player";
import { type Shape, shapeOf } from "./shape";
import { ShapeEditor } from "./ShapeEditor";
import { Stretched } from "./Stretched";
import { atlas, atlasTable, document, imageOf, selectedImages, selectedSprites, selection, type Sprite } from "./state";

const SHAPE_KEYS = ["pivot", "nine-slice"];
const ROWS = ["Top", "Middle", "Bottom"];
const COLUMNS = ["left", "centre", "right"];

const isWide = signal(false);

export function SpriteFacts({ sprite: { source, kept, x, y, rotated, page } }: { sprite: Sprite }) {
  const isTrimmed = kept.w < source.w || kept.h < source.h;
  return (
    <Facts
      facts={{
        Size: sizeText(source),
        Trim: isTrimmed ? `${sizeText(kept)} from ${kept.x}, ${kept.y}` : "none",
        Place: `${x}, ${y} on ${page.name}${rotated ? ", rotated" : ""}`,
      }}
    />
  );
}

function PivotPresets({ pivot }: Pick<Shape, "pivot">) {
  return (
    <div class="presets" role="group" aria-label="Pivot presets">
      {ROWS.flatMap((row, y) =>
        COLUMNS.map((column, x) => (
          <button
            aria-label={`${row} ${column}`}
            title={`Pivot: ${row.toLowerCase()} ${column}`}
            aria-pressed={pivot?.x === x / 2 && pivot.y === y / 2}
            onClick={() => setForSelection("pivot", [x / 2, y / 2])}
          />
        )),
      )}
    </div>
  );
}

/** Shows the current sprite. Changes go to all that are selected. */
export function Inspector() {
  const sprite = selectedSprites.value.at(-1);
  if (!sprite) return <p class="hint">Select a sprite to set its pivot or its nine-slice, or an animation to play it.</p>;
  const animation = atlas.value?.animations.find(({ name }) => name === selection.value.animation);
  const n = selectedSprites.value.length;
  const { size, pivot, insets } = shapeOf(sprite);
  const own = ownValues(atlasTable.value, imageOf(sprite));
  const inherited: Values = {
    ...inheritedValues(document.value, atlasTable.value),
    ...valuesIn(atlasTable.value, tables.sheet),
    // These may also come from a wider rule, or from the marks of a .9.png file.
    ...(pivot && { pivot: [pivot.x, pivot.y].map((at) => Number(at.toFixed(4))) }),
    ...(insets && { "nine-slice": insets }),
  };
  const thirds = [size.w, size.h, size.w, size.h].map((side) => Math.floor(side / 3));
  const fields = (isShape: boolean) =>
    tables.sprite
      .filter(({ key }) => SHAPE_KEYS.includes(key) === isShape)
      .map((setting) => (
        <Field
          key={`${setting.key} ${sprite.sprite}`}
          setting={setting}
          value={own[setting.key]}
          inherited={inherited[setting.key]}
          onChange={(value) => setForSelection(setting.key, value, true)}
        />
      ));
  return (
    <>
      <div class={`form inspector ${isWide.value ? "wide" : ""}`}>
        <header>
          <h2>{animation?.name ?? (n > 1 ? count(n, "sprite") : sprite.name)}</h2>
          <IconButton icon={EyeOff} label="Leave out of the atlas" keys="Delete" onClick={() => leaveOut(selectedImages.value)} />
          <IconButton
            icon={isWide.value ? Minimize2 : Maximize2}
            label="Larger view"
            pressed={isWide.value}
            onClick={() => (isWide.value = !isWide.value)}
          />
        </header>
        {animation ? <Player key={animation.name} animation={animation} /> : n === 1 && <SpriteFacts sprite={sprite} />}
        {n > 1 && <p class="note">Changes below go to all {count(n, animation ? "frame" : "sprite")}.</p>}
        <ShapeEditor sprite={sprite} />
        <div class="shape-tools">
          <PivotPresets pivot={pivot} />
          <span>Drag the pivot, or pick a spot.</span>
          <Button
            icon={Grid3x3}
            title={insets && !("nine-slice" in own) ? "A wider rule, or the image itself, makes this a nine-slice" : "Nine-slice lines"}
            pressed={insets !== undefined}
            disabled={insets !== undefined && !("nine-slice" in own)}
            onClick={() => setForSelection("nine-slice", insets ? undefined : thirds)}
          >
            Slice
          </Button>
        </div>
        {fields(true)}
        {insets && <Stretched sprite={sprite} size={size} insets={insets} />}
        <Group title="More for this selection" isOpen={false}>
          {fields(false)}
        </Group>
      </div>
      <Help />
    </>
  );
}
