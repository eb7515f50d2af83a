"""`snugpack sheet`: what it packs, and which files it touches."""

import io
import random
import re
import resource
import shutil
import struct
import zlib

from harness import storable
from PIL import Image
from sheet_harness import SheetTest, noise, on_canvas, raw_png


class Sprites(SheetTest):
    def test_rotated_trimmed_sprites_come_back_from_several_pages(self):
        dice = random.Random(1)
        images = {storable(f'set {i % 3}/"é&{i}".png'):
                  on_canvas(noise(dice.randint(1, 60), dice.randint(1, 60), i), (70, 66), (i % 9, i % 5)) for i in range(60)}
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

    def test_jpeg_webp_and_gif_are_read(self):
        expected = {}
        picture = noise(12, 9).convert("RGB")
        for name, kind in ("a.JPG", "JPEG"), ("b.webp", "WEBP"), ("c.gif", "GIF"):
            stream = io.BytesIO()
            picture.save(stream, kind, lossless=True, subsampling=0)
            self.add(name, stream.getvalue())
            expected[name] = Image.open(stream).convert("RGBA").tobytes()
        self.build()
        self.assertEqual({name: sprite.tobytes() for name, sprite in self.load()[1].items()}, expected)

    def test_webp_pages_are_lossless_and_replace_png_ones(self):
        images = {f"{name}.png": noise(20, 20, ord(name)) for name in "abc"}
        self.check(images, "--max-size", 24)
        self.check(images, "--image-format", "webp")
        self.assertCountEqual(self.files("out"), ["atlas.webp", "atlas.json"])

    def test_nothing_is_rotated_unasked_and_rotation_costs_no_room(self):
        images = {f"{chr(97 + i)}.png": noise(*((40, 3 + i) if i % 2 else (3 + i, 40)), i) for i in range(8)}
        for effort in "fast", "default":
            self.assertFalse(any(frame["rotated"] for frame in self.check(images, "--effort", effort).values()))
            upright = self.page()
            self.check(images, "--effort", effort, "--rotate")
            self.assertLessEqual(self.page().width * self.page().height, upright.width * upright.height)

    def test_frames_can_end_otherwise_than_their_files(self):
        self.add_all({"v1.2.png": noise(3, 3), "ui/ok.png": noise(4, 4)})
        for extension, names in ("", ["v1.2", "ui/ok"]), (".tga", ["v1.2.tga", "ui/ok.tga"]):
            self.build("--extension", extension)
            self.assertCountEqual(self.data()["frames"], names)

    def test_patterns_choose_the_files(self):
        for name in "hero.png", "hero_old.png", "ui/ok.png", "ui/old/ok.png", "fx/ui/spark.PNG", "[a].png":
            self.add(name, noise(3, 3))
        for flags, names in [(("--include", "ui/*"), ["ui/ok.png", "ui/old/ok.png"]),
                             (("--include", "ui", "--exclude", "old/"), ["ui/ok.png", "fx/ui/spark.PNG"]),
                             (("--include", "/UI/old", "--include", "/hero.png", "--include", "/ok.png"),
                              ["ui/old/ok.png", "hero.png"]),
                             (("--include", "HERO*", "--include", "**/spark.png", "--exclude", "*_old.png"),
                              ["hero.png", "fx/ui/spark.PNG"])]:
            self.build(*flags)
            self.assertCountEqual(self.load()[0], names)
        self.assertIn('"*.gif" matches no image', self.build("--exclude", "*.gif").stderr)
        self.assertIn("once the patterns apply", self.build("--include", "none", status=1).stderr)


class Files(SheetTest):
    def test_order_and_threads_change_no_byte(self):
        for i in range(12):
            self.add(f"{i}.png", noise(16, 16, i))
        names = [f"in/{i}.png" for i in range(12)]
        self.run_tool("sheet", *names, "-o", "one/atlas", "--threads", "1")
        self.run_tool("sheet", *reversed(names), "-o", "two/atlas.png", "--threads", "4")
        self.assertEqual(self.files("one"), self.files("two"))

    def test_clutter_is_passed_over(self):
        for name in (".DS_Store", "._hero.png", "Thumbs.db", "notes.txt", ".git/a.png", "photo.EXR", "a.psd", "b.bmp", "c.tga",
                     "d.xcf"):
            self.add(name, b"clutter")
        (self.dir / "in/loop").symlink_to(".")
        self.check({"HERO2.PNG": noise(4, 4)})
        self.assertEqual(re.findall(r"skipped in/(\S+):", self.done.stderr), ["a.psd", "b.bmp", "c.tga", "d.xcf", "photo.EXR"])
        self.assertNotIn("a.psd", self.build("--exclude", "*.psd").stderr)

    def test_brackets_are_part_of_a_path(self):
        self.add_all({"a.png": noise(4, 4)})
        (self.dir / "in").rename(self.dir / "[old,new]")
        noise(5, 5).save(self.dir / "-b.png")
        self.run_tool("sheet", "[old,new]", "-o", "out/atlas", "--", "-b.png")
        self.assertCountEqual(self.data()["frames"], ["a.png", "-b.png"])

    def test_files_are_closed_as_they_are_read(self):
        for i in range(11000):
            self.add(f"{i}.png", raw_png(1, 1, 8, 2, [i.to_bytes(3, "big")]))
        self.build(limits={resource.RLIMIT_NOFILE: 64})
        self.assertEqual(len(self.data()["frames"]), 11000)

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
        self.assertIn("hud-1.png: the output would overwrite", refused.stderr)
        self.assertEqual(self.files("in"), before)

    def test_only_pages_of_an_earlier_build_are_removed(self):
        for i in range(3):
            self.add(f"{i}.png", noise(30, 30, i))
        self.build("--max-size", "32")
        self.run_tool("sheet", "in", "-o", "out/atlas-7")
        shutil.copy(self.dir / "in/0.png", self.dir / "out/atlas-9.png")
        self.assertIn("removed out/atlas-2.png", self.build().stderr)
        self.assertCountEqual(self.files("out"), ["atlas.png", "atlas.json", "atlas-7.png", "atlas-7.json", "atlas-9.png"])

    def test_two_atlases_in_their_input_folder_do_not_pack_each_other(self):
        self.add("a.png", noise(4, 4))
        for name in "one", "two", "one":
            self.assertIn("1 sprite on", self.run_tool("sheet", "in", "-o", f"in/{name}").stderr)

    def test_a_page_of_another_atlas_is_not_replaced(self):
        for i in range(2):
            self.add(f"{i}.png", noise(30, 30, i))
        self.run_tool("sheet", "in", "-o", "out/atlas-1")
        self.assertIn("atlas-1.png: this would be overwritten", self.build("--max-size", "32", status=1).stderr)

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
        self.assertIn("no PNG, JPEG, WebP, GIF, HEIC, AVIF, TIFF, Aseprite or SVG files",
                      self.run_tool("sheet", "empty", "-o", "x", status=1).stderr)
        self.assertIn("none: cannot open", self.run_tool("sheet", "none", "-o", "x", status=1).stderr)
        self.assertIn("needs a name", self.run_tool("sheet", "in", "-o", "out/", status=2).stderr)

    def test_a_full_disk_leaves_the_old_atlas_whole(self):
        self.check({"small.png": noise(4, 4)})
        before = self.files("out")
        self.add("large.png", noise(200, 200))
        self.assertIn("atlas.png: cannot write", self.build(status=1, limits={resource.RLIMIT_FSIZE: 10000}).stderr)
        self.assertEqual(self.files("out"), before)
