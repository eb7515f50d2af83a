"""Each limit of docs/limits.md that the command can reach, passed under a cap on memory and processor time."""

import io
import json
import os
import resource
import struct
import unittest

from fontTools.ttLib.tables.DefaultTable import DefaultTable
from harness import PLATFORM, build_settings
from PIL import Image
from sheet_harness import SheetTest, noise, raw_png
from test_font import SANS, box, make_font

MIB = 1 << 20
IS_SANITIZED = PLATFORM == "linux" and bool(build_settings()["SNUGPACK_SANITIZE"])
# A sanitizer maps terabytes.
CAPS = {resource.RLIMIT_CPU: 120} if IS_SANITIZED else {resource.RLIMIT_CPU: 20, resource.RLIMIT_DATA: 768 * MIB}
needs_a_million = unittest.skipIf(IS_SANITIZED, "a million items take minutes under a sanitizer")


class LimitTest(SheetTest):
    def write(self, name, content):
        (self.dir / name).write_bytes(content.encode() if isinstance(content, str) else content)

    def refused(self, cause, *args, status=1):
        self.assertRegex(self.run_tool(*args, status=status, limits=CAPS).stderr, cause)
        self.assertFalse((self.dir / "out").exists())


class Files(LimitTest):
    def test_a_vast_file_is_refused_unread(self):
        font = ["font", "-o", "out/font", "--px", 8]
        for limit, args in [(1024, ["rects"]), (1024, ["replay"]), (16, ["build"]), (256, ["unpack", "-o", "out"]), (1024, font),
                            (1024, [*font, SANS, "--chars-from"]), (1024, ["sheet", "-o", "out/atlas"])]:
            with self.subTest(args[0]):
                self.write("vast", b"RIFF\0\0\0\0WEBP")
                os.truncate(self.dir / "vast", limit * MIB + 1)
                self.refused(f"vast: the file is over the limit of {limit} MiB", *args, "vast")

    def test_an_endless_file(self):
        self.refused("over the limit of 16 MiB", "build", "/dev/zero")

    def link_to_one_folder(self, links, files):
        (self.dir / "shared").mkdir()
        (self.dir / "in").mkdir()
        for i in range(files):
            (self.dir / f"shared/{i}.png").touch()
        for i in range(links):
            (self.dir / f"in/{i}").symlink_to("../shared")

    def refused_by_sheet_and_collage(self, cause):
        self.refused(cause, "sheet", "in", "-o", "out/atlas")
        self.refused(cause, "collage", "in", "-o", "out")

    @needs_a_million
    def test_images_in_folders(self):
        self.link_to_one_folder(1000, 1001)
        self.refused_by_sheet_and_collage("more than 1000000 images")

    def test_links_that_double_on_every_level(self):
        (self.dir / "level30").mkdir()
        for level in range(30):
            folder = self.dir / (f"level{level}" if level > 0 else "in")
            folder.mkdir()
            for name in "ab":
                (folder / name).symlink_to(f"../level{level + 1}")
        self.refused_by_sheet_and_collage("links that lead to this folder are over the limit of 1024")

    def test_nested_folders(self):
        self.add("a/" * 256 + "deep.png", noise(2, 2))
        self.assertIn("1 sprite", self.run_tool("sheet", "in", "-o", "fine/atlas", limits=CAPS).stderr)
        (self.dir / "in" / ("a/" * 257)).mkdir()
        self.refused_by_sheet_and_collage("nesting of folders is over the limit of 256")


class Tables(LimitTest):
    def test_sizes(self):
        for table, cause in [("1048577,1", "limit is 1048576"), ("w,h,count\n1,1,8000000\n2,2,8000001", ":3: .* more than 16000000"),
                             ("w,h,count\n1048576,1048576,65537", r"total area .* 2\^56"),
                             (f"id,w,h,count\n{'x' * 4097},1,1,16000000", ":2: the id is over the limit of 4096")]:
            with self.subTest(cause):
                self.write("sizes.csv", table)
                self.refused(cause, "rects", "sizes.csv")

    def test_cells_in_a_row(self):
        self.write("wide.csv", "w,h,frame,key\n1,1,1,1" + "," * (MIB if IS_SANITIZED else 32 * MIB))
        for command in "rects", "replay":
            self.refused("wide.csv:2: the row's cells are over the limit of 65536", command, "wide.csv")

    def test_a_spreadsheet_of_full_width_is_read(self):
        self.assertEqual(len(self.rects("".join(row + "," * 16382 + "\n" for row in ("w,h", "3,4")))["items"]), 1)


class Flags(LimitTest):
    def test_each_names_its_range(self):
        sheet, font = ["sheet", "in", "-o", "out/atlas"], ["font", SANS, "-o", "out/font", "--px", 8]
        for command, flag, limit in [(["rects", "-"], "--size", 1048576), (["rects", "-"], "--gap", 1048576),
                                     (["rects", "-"], "--border", 1048576), (["rects", "-"], "--threads", 256),
                                     (["rects", "-"], "--time", 1000000), (["replay", "-"], "--size", 32768),
                                     (["replay", "-"], "--padding", 1024), (["replay", "-"], "--alignment", 1024),
                                     (["replay", "-"], "--frames-in-flight", 1000), (sheet, "--extrude", 256), (sheet, "--mip-levels", 8),
                                     (sheet, "--scale", 64), (font, "--px", 4096), (font, "--sdf-range", 256)]:
            with self.subTest(flag):
                self.refused(f"{flag}: .* to {limit}", *command, flag, limit + 1, status=2)


class Images(LimitTest):
    def refused_sheet(self, cause, *flags):
        self.refused(cause, "sheet", "in", "-o", "out/atlas", *flags)

    def test_pixels_of_a_source(self):
        self.add("vast.png", raw_png(16385, 16384, 8, 6, [b"\0"]))
        self.refused_sheet("vast.png: 16385x16384 is over the limit of 268435456")
        self.refused("16385x16384 is over the limit of 268435456", "collage", "in", "-o", "out")

    def test_pixels_of_a_scaled_sprite_and_of_a_page(self):
        self.add("a.png", noise(257, 256))
        self.refused_sheet("scaled to 16448x16384, it is over the limit", "--scale", 64)
        self.refused_sheet("16385x16385 is over the limit of 268435456", "--size", 16385)
        self.refused_sheet("WebP's limit of 16383", "--size", "16384x256", "--image-format", "webp", "--gap", 0)
        self.refused("over the limit of 268435456", "collage", "in", "-o", "out", "--size", 16385, status=2)
        self.refused("at most 65500", "collage", "in", "-o", "out", "--size", "65501x10", status=2)

    def test_cells_of_a_grid(self):
        self.add("a.png", Image.new("L", (1001, 1000)))
        self.refused_sheet("more than 1000000 cells", "--grid", 1)

    def test_frames_of_an_animation(self):
        frame = b",\0\0\0\0\1\0\1\0\0\2\2D\1\0"
        for side, count in (1, 65537), (16384, 5):
            self.add("a.gif", b"GIF89a" + struct.pack("<HH", side, side) + b"\x80" + bytes(8) + frame * count + b";")
            self.refused_sheet(f"a.gif: the animation is over the limit of 65536 frames, and {2 ** 30} pixels")

    def test_scans_of_a_jpeg(self):
        saved = io.BytesIO()
        Image.new("L", (8, 8)).save(saved, "JPEG", progressive=True)
        whole = saved.getvalue()
        scan = bytearray(whole[whole.rindex(b"\xff\xda"):-2])
        scan[9] = 0  # a scan of all bits may be repeated
        self.add("a.jpg", whole[:-2] + scan * 500 + whole[-2:])
        self.refused_sheet("a.jpg: the JPEG's scans are over the limit of 500")

    def test_nesting_of_a_state_file(self):
        self.add("a.png", noise(2, 2))
        (self.dir / "out").mkdir()
        self.write("out/atlas.snugstate", "[" * (16 * MIB))
        self.assertIn("nests over the limit of 256 levels, so this is a full build", self.build("--incremental", limits=CAPS).stderr)


class Projects(LimitTest):
    ATLAS = '[[atlas]]\ninputs = "in"\noutput = "out/a"\n'

    def refused_project(self, cause, text):
        self.write("snugpack.toml", text)
        self.refused(cause, "build")

    def test_nesting(self):
        for key in "a." * 200000 + "a = 1", "[" + "'a'." * 200000 + "a]", "x = {y = '''#'''', " + "a." * 200000 + "a = 1}":
            self.refused_project(":2: the key's parts are over the limit of 16", "# it's deep\n" + key)
        self.refused_project("exceeded maximum nested value depth of 256", "a = " + "[" * 200000)

    def test_dots_in_text_and_comments_are_no_parts_of_a_key(self):
        name = "a." * 20 + "png"
        self.add(name, noise(2, 2))
        self.write("snugpack.toml", f"{self.ATLAS}# {name}\ninclude = [\"{name}\", '{name}', '''{name}''', \"\\\"{name}\"]")
        self.assertIn("1 sprite", self.run_tool("build").stderr)

    def test_keys_and_faults(self):
        self.refused_project(":1: the table's keys are over the limit of 256", self.ATLAS + "".join(f"k{i} = 1\n" for i in range(255)))
        self.refused_project(r"\A(.*needs.*\n){100}.*stopped at the limit of 100 faults\n\Z", "[[atlas]]\n" * 10000)

    def test_tables_and_scales(self):
        self.refused_project("tables are over the limit of 20000\n", "".join(f"k{i}.a=1\nk{i}.b=1\n" for i in range(600000)))
        self.refused_project(":4: scale: the scales are over the limit of 256", self.ATLAS + f"scale = {[1 + i / 256 for i in range(257)]}")

    def test_defaults_count_for_each_atlas(self):
        self.refused_project("tables are over the limit of 20000", '[[defaults.sprites]]\nmatch = "*"\n' * 200 + self.ATLAS * 100)
        self.refused_project("values are over the limit of 1000000", f"[defaults]\nexclude = {['x'] * 1000}\n" + self.ATLAS * 1000)


class Atlases(LimitTest):
    def refused_atlas(self, cause, data):
        noise(2, 2).save(self.dir / "atlas.png")
        self.write("atlas.data", data if isinstance(data, str) else json.dumps(data))
        self.refused(cause, "unpack", "atlas.data", "-o", "out")

    def test_nesting(self):
        self.refused_atlas("nesting is over the limit of 256", '{"frames": ' + "[" * (MIB if IS_SANITIZED else 32 * MIB))

    def test_brackets_in_a_name_are_no_nesting(self):
        noise(2, 2).save(self.dir / "atlas.png")
        self.write("atlas.json", json.dumps({f'"[{i}': {"x": 0, "y": 0, "width": 1, "height": 1} for i in range(600)}))
        self.assertIn("600 sprites", self.run_tool("unpack", "atlas.json", "-o", "out").stderr)

    def test_deep_xml_needs_no_limit(self):
        self.refused_atlas("no frames", "<TextureAtlas>" + "<a>" * 200000 + "</a>" * 200000 + "</TextureAtlas>")

    @needs_a_million
    def test_frames_and_pages(self):
        self.refused_atlas("frames are over the limit of 1000000", "atlas.png\n" + "a\nxy:0,0\n" * 1000001)
        self.refused_atlas("pages are over the limit of 65536", "atlas.png\na\nxy:0,0\n\n" * 65537)

    def test_sizes_and_names(self):
        def atlas(name="a", size="1,1", count=1):
            return "atlas.png\n" + f"{name}\nbounds: 0,0,1,1\noffsets: 0,0,{size}\n" * count

        self.refused_atlas("over the limit of 1048576", atlas(size="1048577,1"))
        self.refused_atlas("over the limit of 268435456 pixels", atlas(size="16385,16384"))
        self.refused_atlas(f"over the limit of {2 ** 34}", atlas(size="16384,16384", count=65))
        for name in "x" * 256, "x/" * 33 + "x", ("x" * 200 + "/") * 6:
            self.refused_atlas("over the limit of 1024 bytes, 32 slashes, or 255 bytes", atlas(name))


class Fonts(LimitTest):
    def refused_font(self, cause, font, *flags):
        font.save(self.dir / "made.ttf")
        self.refused(cause, "font", "made.ttf", "-o", "out/font", "--all", "--px", 8, *flags)

    def test_faces(self):
        make_font().save(self.dir / "one.ttf")
        font = bytearray((self.dir / "one.ttf").read_bytes())
        start = 12 + 4 * 1001  # of the one font that all faces share
        for entry in range(12, 12 + 16 * struct.unpack_from(">H", font, 4)[0], 16):
            struct.pack_into(">I", font, entry + 8, start + struct.unpack_from(">I", font, entry + 8)[0])
        self.write("many.ttc", b"ttcf" + struct.pack(">II1001I", 1 << 16, 1001, *[start] * 1001) + font + bytes(32 * 1001))
        self.refused("1001 faces are over the limit of 1000", "font", "many.ttc", "-o", "out/font", "--px", 8)

    def test_pixels(self):
        self.refused(f"over the limit of {2 ** 31} pixels", "font", SANS, "-o", "out/font", "--all", "--px", 4096)
        self.refused_font("reaches over 16384 pixels", make_font("A", [box(0, 0, 5000, 10)]), "--px", 4096)

    def test_crossings(self):
        bars = [box(4 * i, 0, 4 * i + 2, 1000) for i in range(200)] + [box(-9, 4 * i + 1, 1000, 4 * i + 3) for i in range(200)]
        self.refused_font("too tangled", make_font("A", bars), "--sdf")

    def test_kerning_pairs(self):
        font = make_font("".join(map(chr, range(0x4e00, 0x4e00 + 5793))))
        font.font["kern"] = DefaultTable("kern")
        font.font["kern"].data = struct.pack(">5H", 0, 1, 0, 6, 0x0201)  # by classes, so every pair may kern
        self.refused_font("kerning is over the limit of 33554432 pairs", font)

    @unittest.skipIf(IS_SANITIZED, "33 million steps take minutes under a sanitizer")
    def test_steps_through_kerning_tables(self):
        def font_with(count):
            """As many lookups, of as many subtables each, share one subtable that covers all glyphs and kerns none."""
            def offsets(words_before):
                return [count, *[2 * (words_before + 1 + count)] * count]

            words = [1, 0, 0, 0, 10, *offsets(0), 2, 0, *offsets(2), 1, 10, 0, 0, 0, 2, 1, 0, 65535, 0]
            font = make_font("A", [box(0, 0, 500, 500)])
            font.font["GPOS"] = DefaultTable("GPOS")
            font.font["GPOS"].data = struct.pack(f">{len(words)}H", *words)
            return font

        font_with(10).save(self.dir / "fine.ttf")
        self.run_tool("font", "fine.ttf", "-o", "fine/font", "--all", "--px", 8, limits=CAPS)
        self.refused_font("kerning is over the limit of 33554432 pairs", font_with(2000))
