import { useRef } from "preact/hooks";
import type { OutputFile } from "../engine/types";
import { sizeText } from "../text";
import { useBlobUrl, useVisibleRows } from "../ui/hooks";
import { Name } from "../ui/Name";

const TILE = { w: 132, h: 156 };
const PADDING = 12;

function pngSize({ buffer, byteOffset }: Uint8Array) {
  const header = new DataView(buffer, byteOffset);
  return { w: header.getUint32(16), h: header.getUint32(20) };
}

function Tile({ file }: { file: OutputFile }) {
  const url = useBlobUrl(file, ({ bytes }) => new Blob([bytes], { type: "image/png" }));
  return (
    <li>
      <div class="checks">
        <img src={url} alt="" draggable={false} />
      </div>
      <Name path={file.name} />
      <small>{sizeText(pngSize(file.bytes))}</small>
    </li>
  );
}

/** Only the rows in sight are in the document. */
export function Gallery({ sprites }: { sprites: OutputFile[] }) {
  const element = useRef<HTMLDivElement>(null);
  const { width, first, end, onScroll } = useVisibleRows(element, TILE.h);
  const columns = Math.max(1, Math.floor((width - 2 * PADDING) / TILE.w));
  const rows = Math.ceil(sprites.length / columns);
  const style = {
    gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))`,
    gridAutoRows: `${TILE.h}px`,
    height: `${rows * TILE.h}px`,
    paddingTop: `${Math.min(first, rows) * TILE.h}px`,
  };
  return (
    <div ref={element} class="gallery" tabIndex={0} role="region" aria-label="Unpacked sprites" onScroll={onScroll}>
      <ul style={style}>
        {sprites.slice(first * columns, end * columns).map((file) => (
          <Tile key={file.name} file={file} />
        ))}
      </ul>
    </div>
  );
}
