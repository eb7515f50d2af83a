import { signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { count, sizeText } from "../text";
import { List } from "../ui/List";
import { Name } from "../ui/Name";
import { OutputList } from "../ui/OutputList";
import { matcherFor, Search } from "../ui/Search";
import { Tabs } from "../ui/Tabs";
import { leaveOut } from "./editing";
import { Thumbnail } from "./SpriteImage";
import { atlas, chosenScale, job, matchingSprites, query, select, selectedImages, selection, target } from "./state";

const tab = signal<"sprites" | "animations" | "files">("sprites");

function reveal(ids: string[], animation?: string) {
  select(ids, animation);
  const region = ids.at(-1);
  if (region !== undefined) target.value = { region };
}

function showPage(page: string) {
  chosenScale.value = job.result.value?.atlases.find(({ pages }) => pages.some(({ name }) => name === page))?.scale ?? chosenScale.value;
  target.value = { page };
}

/** The lists of sprites, animations and output files. */
export function Browser() {
  const matches = matcherFor(query.value);
  const animations = useMemo(() => atlas.value?.animations.filter(({ name }) => matches(name)) ?? [], [atlas.value, query.value]);
  const files = useMemo(() => job.result.value?.files.filter(({ name }) => matches(name)) ?? [], [job.result.value, query.value]);
  const { ids, animation } = selection.value;
  const noMatch = query.value === "" ? "" : "No name matches.";

  function play([name]: string[]) {
    const frames = animations.find((each) => each.name === name)?.frames ?? [];
    reveal([...new Set(frames.map(({ sprite }) => sprite.sprite))].reverse(), name);
  }

  return (
    <>
      <div class="panel-part">
        <Search query={query} />
        <Tabs
          label="Lists"
          chosen={tab.value}
          onChoose={(id) => (tab.value = id)}
          tabs={[
            { id: "sprites", title: "Sprites", count: matchingSprites.value.length },
            { id: "animations", title: "Animations", count: animations.length },
            { id: "files", title: "Files" },
          ]}
        />
      </div>
      {tab.value === "sprites" && (
        <List
          label="Sprites"
          items={matchingSprites.value}
          idOf={({ sprite }) => sprite}
          selected={ids}
          onSelect={reveal}
          isMultiple
          onDelete={() => leaveOut(selectedImages.value)}
          empty={noMatch}
        >
          {(sprite) => (
            <>
              <Thumbnail sprite={sprite} />
              <Name path={sprite.name} />
              <small>{sizeText(sprite.source)}</small>
            </>
          )}
        </List>
      )}
      {tab.value === "animations" && (
        <List
          label="Animations"
          items={animations}
          idOf={({ name }) => name}
          selected={animation === undefined ? [] : [animation]}
          onSelect={play}
          empty={noMatch || "Numbered files such as walk1.png and walk2.png make an animation, and so does an animated GIF."}
        >
          {({ name, frames }) => (
            <>
              {frames[0] && <Thumbnail sprite={frames[0].sprite} />}
              <Name path={name} />
              <small>{count(frames.length, "frame")}</small>
            </>
          )}
        </List>
      )}
      {tab.value === "files" && <OutputList files={files} onChoose={showPage} />}
    </>
  );
}
