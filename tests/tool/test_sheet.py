"""`snugpack sheet`, read back with Pillow by the conventions of PixiJS."""

import json
import random
import resource
import shutil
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


def raw_png(width, height, depth, colour_type, rows, extra=()):
    """Pillow cannot write every kind of PNG."""
    chunks = [(b"IHDR", struct.pack(">IIBBBBB", width, height, depth, colour_type, 0, 0, 0)), *extra,
              (b"IDAT", zlib.compress(b"".join(b"\0" + row for row in rows))), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data)) for kind, data in chunks)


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

    def load(self, folder="out"):
        """Each frame's entry, and its sprite rebuilt at its source size."""
        frames, sprites = {}, {}
        paths = sorted((self.dir / folder).glob("*.json"))
        for path in paths:
            sheet = json.loads(path.read_text("utf-8"))
            with Image.open(path.parent / sheet["meta"]["image"]) as opened:
                page = opened.copy()
            self.assertEqual(page.size, (sheet["meta"]["size"]["w"], sheet["meta"]["size"]["h"]))
            self.assertCountEqual(sheet["meta"].get("related_multi_packs", []), [p.name for p in paths if p != path])
            for name, entry in sheet["frames"].items():
                x, y, w, h = (entry["frame"][key] for key in "xywh")
                part = page.crop((x, y, x + h, y + w)).rotate(90, expand=True) if entry["rotated"] else page.crop((x, y, x + w, y + h))
                size, offset = entry["sourceSize"], entry["spriteSourceSize"]
                self.assertEqual(entry["trimmed"], (w, h) != (size["w"], size["h"]))
                frames[name], sprites[name] = entry, on_canvas(part, (size["w"], size["h"]), (offset["x"], offset["y"]))
        return frames, sprites

    def check(self, images, *flags):
        for name, image in images.items():
            self.add(name, image)
        self.build(*flags)
        frames, sprites = self.load()
        self.assertCountEqual(sprites, images)
        for name, image in images.items():
            self.assertTrue((sprites[name].size, sprites[name].tobytes()) == (image.size, image.tobytes()), name)
        return frames


class Sprites(SheetTest):
    def test_rotated_trimmed_sprites_come_back_from_several_pages(self):
        dice = random.Random(1)
        images = {f'set {i % 3}/"é&{i}".png': on_canvas(noise(dice.randint(1, 60), dice.randint(1, 60), i), (70, 66), (i % 9, i % 5))
                  for i in range(60)}
        frames = self.check(images, "--rotate", "--max-size", "128")
        self.assertTrue(any(frame["rotated"] for frame in frames.values()))
        self.assertIn("atlas-2.png", self.files("out"))

    def test_a_page_of_many_bands_and_both_filters_is_one_valid_stream(self):
        smooth = Image.merge("RGB", [Image.radial_gradient("L"), Image.linear_gradient("L"), Image.radial_gradient("L")])
        self.check({"smooth.png": smooth.resize((900, 800)).convert("RGBA"), "noise.png": noise(900, 700),
                    "flat.png": Image.new("RGBA", (900, 450), "red")}, "--width", "900")
        data, stream, at = self.files("out")["atlas.png"], b"", 8
        while at < len(data):
            length, kind = struct.unpack_from(">I4s", data, at)
            self.assertEqual(zlib.crc32(data[at + 4:at + 8 + length]), struct.unpack_from(">I", data, at + 8 + length)[0])
            stream += data[at + 8:at + 8 + length] if kind == b"IDAT" else b""
            at += length + 12
        self.assertEqual(set(zlib.decompress(stream)[::900 * 4 + 1]), {0, 1, 4})

    def test_a_sprite_may_fill_the_page(self):
        self.check({"full.png": noise(64, 64)}, "--max-size", "64")
        self.assertCountEqual(self.files("out"), ["atlas.png", "atlas.json"])

    def test_an_empty_sprite_keeps_one_pixel(self):
        frames = self.check({"empty.png": Image.new("RGBA", (20, 10)), "other.png": noise(5, 5)})
        self.assertEqual([frames["empty.png"]["frame"][key] for key in "wh"], [1, 1])

    def test_equal_pixels_share_a_region_unless_told_not_to(self):
        images = {f"idle{i}.png": on_canvas(noise(8, 8), (32, 32), (3 * i, 9)) for i in range(3)}
        for flags, regions, side in [((), 1, 8), (("--no-dedupe",), 3, 8), (("--no-trim",), 3, 32)]:
            frames = [frame["frame"] for frame in self.check(images, *flags).values()]
            self.assertEqual(len({(frame["x"], frame["y"]) for frame in frames}), regions)
            self.assertEqual(frames[0]["w"], side)

    def test_samples_are_taken_as_stored(self):
        self.add("gamma.png", raw_png(1, 1, 8, 0, [b"\x64"], [(b"gAMA", struct.pack(">I", 100000))]))
        self.add("keyed.png", raw_png(2, 1, 1, 0, [b"\x40"], [(b"tRNS", b"\0\0")]))
        self.add("deep.png", raw_png(1, 1, 16, 2, [b"\x10\x10\x80\x80\xff\xff"]))
        self.build()
        self.assertEqual({name: list(sprite.tobytes()) for name, sprite in self.load()[1].items()}, {
            "gamma.png": [100, 100, 100, 255], "keyed.png": [0, 0, 0, 0, 255, 255, 255, 255], "deep.png": [16, 128, 255, 255]})


class Files(SheetTest):
    def test_order_and_threads_change_no_byte(self):
        for i in range(12):
            self.add(f"{i}.png", noise(16, 16, i))
        names = [f"in/{i}.png" for i in range(12)]
        self.run_tool("sheet", *names, "-o", "one/atlas", "--threads", "1")
        self.run_tool("sheet", *reversed(names), "-o", "two/atlas.png", "--threads", "4")
        self.assertEqual(self.files("one"), self.files("two"))

    def test_clutter_is_passed_over(self):
        for name in ".DS_Store", "._hero.png", "Thumbs.db", "notes.txt", ".git/a.png", "photo.JPG":
            self.add(name, b"clutter")
        (self.dir / "in/loop").symlink_to(".")
        self.check({"HERO2.PNG": noise(4, 4)})
        self.assertIn("passed over 1 image", self.build().stderr)

    def test_files_are_closed_as_they_are_read(self):
        for i in range(300):
            self.add(f"{i}.png", noise(2, 2, i))
        self.build(limits={resource.RLIMIT_NOFILE: 64})
        self.assertEqual(len(self.load()[0]), 300)

    def test_own_pages_are_no_input_and_sources_survive(self):
        self.add("hud0.png", noise(9, 9, 1))
        self.add("hud-1.png", noise(9, 9, 2))
        sources = self.files("in")
        for _ in range(2):
            self.run_tool("sheet", "in", "-o", "in/hud")
        self.assertCountEqual(self.load("in")[0], sources)
        before = self.files("in")
        self.assertLessEqual(sources.items(), before.items())
        refused = self.run_tool("sheet", "in", "-o", "in/hud", "--max-size", "9", status=1)
        self.assertIn("hud-1.png: the atlas would overwrite", refused.stderr)
        self.assertEqual(self.files("in"), before)

    def test_only_pages_of_an_earlier_build_are_removed(self):
        for i in range(3):
            self.add(f"{i}.png", noise(30, 30, i))
        self.build("--max-size", "32")
        self.run_tool("sheet", "in", "-o", "out/atlas-7")
        shutil.copy(self.dir / "in/0.png", self.dir / "out/atlas-9.png")
        self.build()
        self.assertCountEqual(self.files("out"), ["atlas.png", "atlas.json", "atlas-7.png", "atlas-7.json", "atlas-9.png"])

    def test_a_page_of_another_atlas_is_not_replaced(self):
        for i in range(2):
            self.add(f"{i}.png", noise(30, 30, i))
        self.run_tool("sheet", "in", "-o", "out/atlas-1")
        self.assertIn("atlas-1.png: this is a page of another atlas", self.build("--max-size", "32", status=1).stderr)

    def test_all_bad_files_are_named_and_nothing_is_written(self):
        whole = raw_png(8, 8, 8, 6, [bytes(range(32))] * 8)
        for name, content in {"fine.png": whole, "wide.png": noise(70, 3), "tall.png": noise(3, 80), "text.png": b"hello",
                              "cut.png": whole[:60], "bent.png": whole[:50] + b"!" + whole[51:],
                              "vast.png": raw_png(90000, 90000, 8, 6, [b""])}.items():
            self.add(name, content)
        errors = self.build("--max-size", "64", status=1).stderr
        for message in ["wide.png: 70x3 exceeds the 64x64 page; raise --max-size", "tall.png: 3x80", "text.png: not a PNG",
                        "cut.png: the PNG file is cut short", "bent.png: the PNG file is damaged",
                        "vast.png: 90000x90000 is over the limit"]:
            self.assertIn(message, errors)
        self.assertFalse((self.dir / "out").exists())

    def test_other_refusals(self):
        self.add("a/hero.png", noise(30, 30, 1))
        self.add("b/hero.png", noise(30, 30, 2))
        (self.dir / "empty").mkdir()
        self.assertRegex(self.run_tool("sheet", "in/a", "in/b", "-o", "x", status=1).stderr, "in/a/hero.png and in/b/hero.png")
        self.assertIn("no room on 1 page", self.build("--max-size", "32", "--max-pages", "1", status=1).stderr)
        self.assertIn("over the limit", self.build("--size", "20000", status=1).stderr)
        self.assertIn("no PNG files", self.run_tool("sheet", "empty", "-o", "x", status=1).stderr)
        self.assertIn("none: cannot open", self.run_tool("sheet", "none", "-o", "x", status=1).stderr)
        self.assertIn("needs a name", self.run_tool("sheet", "in", "-o", "out/", status=2).stderr)

    def test_a_full_disk_leaves_the_old_atlas_whole(self):
        self.check({"small.png": noise(4, 4)})
        before = self.files("out")
        self.add("large.png", noise(200, 200))
        self.assertIn("atlas.png: cannot write", self.build(status=1, limits={resource.RLIMIT_FSIZE: 10000}).stderr)
        self.assertEqual(self.files("out"), before)
