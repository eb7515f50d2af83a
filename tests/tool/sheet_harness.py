"""Makes sprites, and reads atlases back with Pillow by the conventions of PixiJS."""

import json
import random
import struct
import zlib

from harness import ToolTest
from PIL import Image


def noise(width, height, seed=0):
    image = Image.frombytes("RGBA", (width, height), random.Random(seed).randbytes(4 * width * height))
    image.putalpha(image.getchannel("A").point(lambda alpha: max(alpha, 1)))
    return image


def on_canvas(patch, size, place):
    canvas = Image.new("RGBA", size)
    canvas.paste(patch, place)
    return canvas


def nine_patch(inner, stretch_x, stretch_y, content_x=(), content_y=()):
    """The image within a frame that marks these columns and rows."""
    image = on_canvas(inner, (inner.width + 2, inner.height + 2), (1, 1))
    marks = [(x + 1, 0) for x in stretch_x] + [(0, y + 1) for y in stretch_y]
    for place in marks + [(x + 1, image.height - 1) for x in content_x] + [(image.width - 1, y + 1) for y in content_y]:
        image.putpixel(place, (0, 0, 0, 255))
    return image


def raw_png(width, height, depth, colour_type, rows, extra=()):
    """Pillow cannot write every kind of PNG."""
    chunks = [(b"IHDR", struct.pack(">IIBBBBB", width, height, depth, colour_type, 0, 0, 0)), *extra,
              (b"IDAT", zlib.compress(b"".join(b"\0" + row for row in rows))), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data)) for kind, data in chunks)


def optimise_pages(folder):
    """As an optimiser does: the same picture in other bytes, without text chunks or the colour of clear pixels."""
    for path in folder.rglob("*.png"):
        with Image.open(path) as opened:
            page = opened.convert("RGBA")
        Image.composite(page, Image.new("RGBA", page.size), page.getchannel("A").point(lambda alpha: alpha and 255)).save(path)


def to_crlf(folder):
    """As git does in a checkout on Windows."""
    for path in folder.rglob("*"):
        if path.is_file() and b"\0" not in path.read_bytes():
            path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))


class SheetTest(ToolTest):
    def add(self, name, content):
        path = self.dir / "in" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, bytes):
            path.write_bytes(content)
        else:
            content.save(path, "PNG")

    def build(self, *flags, **options):
        return self.run_tool("sheet", "in", "-o", "out/atlas", *flags, **options)

    def add_all(self, images):
        for name, image in images.items():
            self.add(name, image)

    def data(self, name="atlas.json"):
        return json.loads((self.dir / "out" / name).read_text("utf-8"))

    def page(self, name="atlas.png"):
        with Image.open(self.dir / "out" / name) as opened:
            return opened.convert("RGBA")

    def load(self, folder="out", pattern="*.json"):
        """Each frame's entry, and its sprite rebuilt at its source size."""
        frames, sprites = {}, {}
        sheets = {path: json.loads(path.read_text("utf-8")) for path in sorted((self.dir / folder).glob(pattern))}
        paths = [path for path, sheet in sheets.items() if sheet["frames"]]
        for path in sheets.keys() - paths:
            self.assertCountEqual(sheets[path]["meta"]["related_multi_packs"], [p.name for p in paths])
        self.assertEqual(len(sheets) - len(paths), len(paths) > 1, "several pages have one file that leads to them")
        for path in paths:
            sheet = sheets[path]
            with Image.open(path.parent / sheet["meta"]["image"]) as opened:
                page = opened.convert("RGBA")
            self.assertEqual(page.size, (sheet["meta"]["size"]["w"], sheet["meta"]["size"]["h"]))
            self.assertCountEqual(sheet["meta"].get("related_multi_packs", []), [p.name for p in paths if p != path])
            for name, entry in sheet["frames"].items():
                x, y, w, h = (entry["frame"][key] for key in "xywh")
                part = page.crop((x, y, x + h, y + w)).rotate(90, expand=True) if entry["rotated"] else page.crop((x, y, x + w, y + h))
                size, offset = entry["sourceSize"], entry["spriteSourceSize"]
                self.assertEqual(entry["trimmed"], (w, h) != (size["w"], size["h"]))
                entry["page"] = sheet["meta"]["image"]
                frames[name], sprites[name] = entry, on_canvas(part, (size["w"], size["h"]), (offset["x"], offset["y"]))
        return frames, sprites

    def check(self, images, *flags):
        self.add_all(images)
        self.done = self.build(*flags)
        frames, sprites = self.load()
        self.assertCountEqual(sprites, images)
        for name, image in images.items():
            self.assertTrue((sprites[name].size, sprites[name].tobytes()) == (image.size, image.tobytes()), name)
        return frames
