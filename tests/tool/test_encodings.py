"""Palette, lossy and GPU pages. Pillow and astcenc decode them."""

import io
import itertools
import math
import random
import struct
import subprocess
import unittest
from collections import namedtuple

from harness import PLATFORM, skip_on
from PIL import Image, ImageChops, ImageDraw, ImageStat
from sheet_harness import SheetTest, noise, optimise_pages

Texture = namedtuple("Texture", "kind size is_srgb is_premultiplied levels")
KINDS = {"bc1": (4, 8), "bc3": (4, 16), "astc-4x4": (4, 16), "astc-6x6": (6, 16), "astc-8x8": (8, 16)}
USABLE_KINDS = [kind for kind in KINDS if PLATFORM == "linux" or kind.startswith("bc")]


def ball(size, colour, seed=0):
    """Shaded, with a soft edge and clear corners."""
    shade = Image.radial_gradient("L").resize(size).rotate(seed * 40)
    image = Image.composite(Image.new("RGB", size, tuple(c * 2 // 3 for c in colour)), Image.new("RGB", size, colour), shade)
    mask = Image.new("L", (4 * size[0], 4 * size[1]))
    ImageDraw.Draw(mask).ellipse((0, 0, mask.width - 1, mask.height - 1), 255)
    image.putalpha(mask.reduce(4))
    return image


def balls(count=12):
    chance = random.Random(1)
    return {f"ball{chr(97 + i)}.png": ball((chance.randint(17, 45), chance.randint(17, 45)), tuple(chance.randbytes(3)), i)
            for i in range(count)}


def psnr(a, b):
    squares = ImageStat.Stat(ImageChops.difference(a.convert("RGBa"), b.convert("RGBa"))).sum2
    return 10 * math.log10(255 ** 2 * 4 * a.width * a.height / max(sum(squares), 1))


def level_size(size, level):
    return max(size[0] >> level, 1), max(size[1] >> level, 1)


def level_bytes(kind, size):
    side, length = KINDS[kind]
    return math.ceil(size[0] / side) * math.ceil(size[1] / side) * length


def read_ktx2(file):
    assert file[:12] == b"\xabKTX 20\xbb\r\n\x1a\n"
    number, type_size, w, h, depth, layers, faces, count, scheme, descriptor = struct.unpack_from("<10I", file, 12)
    kind = {133: "bc1", 137: "bc3", 157: "astc-4x4", 165: "astc-6x6", 171: "astc-8x8"}[number - 1 | 1]
    model, _, transfer, flags, side, _, _, _, length = file[descriptor + 12:descriptor + 21]
    assert (type_size, depth, layers, faces, scheme) == (1, 0, 0, 1, 0)
    assert (model, side + 1, length) == ({"bc1": 128, "bc3": 130}.get(kind, 162), *KINDS[kind])
    assert transfer == 2 - number % 2
    index = [struct.unpack_from("<2Q", file, 80 + 24 * level) for level in range(count)]
    assert all(start % length == 0 for start, _ in index) and sum(index[0]) == len(file)
    return Texture(kind, (w, h), transfer == 2, flags == 1, [file[start:start + length] for start, length in index])


def read_dds(file):
    assert file[:8] == b"DDS |\0\0\0" and file[84:88] == b"DX10"
    h, w, _, _, count = struct.unpack_from("<5I", file, 12)
    number, dimension, _, layers, alpha_mode = struct.unpack_from("<5I", file, 128)
    kinds = {71: "bc1", 77: "bc3", 134: "astc-4x4", 150: "astc-6x6", 162: "astc-8x8"}
    kind = kinds.get(number) or kinds[number - 1]
    rest = io.BytesIO(file[148:])
    levels = [rest.read(level_bytes(kind, level_size((w, h), level))) for level in range(count)]
    assert (dimension, layers, rest.read()) == (3, 1, b"") and alpha_mode != 0
    return Texture(kind, (w, h), number not in kinds, alpha_mode == 2, levels)


def box_of(frame):
    x, y, w, h = (frame["frame"][key] for key in "xywh")
    return (x, y, x + h, y + w) if frame["rotated"] else (x, y, x + w, y + h)


class Palette(SheetTest):
    def stored_colours(self):
        with Image.open(self.dir / "out/atlas.png") as page:
            self.assertEqual(page.mode, "P")
            return len(page.getpalette()) // 3

    def test_few_colours_are_exact_at_every_depth(self):
        for count in (1, 3, 15, 255):
            with self.subTest(count):
                # Faint colours look alike, and must still be told apart.
                colours = [(i, 255 - i, 7, 1 + i % 2 * 254) for i in range(count)]
                image = Image.new("RGBA", (37, 9))
                image.putdata(list(itertools.islice(itertools.cycle(colours), 37 * 9)))
                self.check({"a.png": image, "b.png": image.rotate(90, expand=True)}, "--colors", count + 1, "--dither")
                self.assertEqual(self.stored_colours(), count + 1)

    def test_many_colours_come_close_and_keep_what_is_clear_or_opaque(self):
        self.add_all(balls())
        self.build()
        exact = self.page()
        for flags, least in ((["--colors", 256], 37), (["--colors", 256, "--dither"], 36), (["--colors", 2], 10)):
            with self.subTest(flags):
                self.build(*flags)
                self.assertLessEqual(self.stored_colours(), flags[1])
                self.assertGreater(psnr(self.page(), exact), least)
                for before, after in zip(exact.getchannel("A").getdata(), self.page().getchannel("A").getdata()):
                    self.assertTrue(before == after if before in (0, 255) else after > 0)

    def test_more_colours_than_the_histogram_holds(self):
        self.add("noise.png", noise(300, 300))
        self.build("--colors", 256)
        self.assertGreater(psnr(self.page(), noise(300, 300)), 24)

    def test_dithering_keeps_the_mean_and_stays_within_its_sprite(self):
        ramp = Image.linear_gradient("L").resize((40, 64)).convert("RGBA")
        self.add_all({f"{name}.png": ramp for name in "abcd"})
        blur = {}
        for flags in ([], ["--dither"]):
            self.build("--colors", 4, "--gap", 0, "--no-dedupe", *flags)
            sprites = self.load()[1]
            self.assertEqual(len({sprite.tobytes() for sprite in sprites.values()}), 1)
            blur[len(flags)] = psnr(sprites["a.png"].reduce(4), ramp.reduce(4))
        self.assertGreater(blur[1], blur[0] + 2)

    def test_bled_colour_survives(self):
        self.add_all({"red.png": ball((40, 40), (250, 0, 0)), "blue.png": ball((40, 40), (0, 0, 250))})
        self.build("--colors", 64, "--bleed")
        sprites = self.load()[1]
        for name, channel in (("red.png", 0), ("blue.png", 2)):
            corner = sprites[name].getpixel((0, 0))
            self.assertEqual(corner[3], 0)
            self.assertGreater(corner[channel], 120)

    def test_an_optimised_page_is_still_ours(self):
        self.add_all(balls())
        self.build("--colors", 32, "--max-size", 64)
        optimise_pages(self.dir / "out")
        self.build("--colors", 32)
        self.assertEqual(sorted(self.files("out")), ["atlas.json", "atlas.png"])


class Lossy(SheetTest):
    def test_webp_has_exact_alpha_and_no_dark_edges(self):
        self.add_all({**balls(), "white.png": Image.new("RGBA", (16, 16), "white")})
        self.build("--gap", 4)
        exact, box = self.page(), box_of(self.data()["frames"]["white.png"])
        self.build("--image-format", "webp", "--quality", 85, "--gap", 4)
        page = self.page("atlas.webp")
        self.assertIn(b"VP8 ", self.files("out")["atlas.webp"])
        self.assertEqual(page.getchannel("A").tobytes(), exact.getchannel("A").tobytes())
        self.assertGreater(psnr(page, exact), 33)
        around = page.crop((max(box[0] - 1, 0), max(box[1] - 1, 0), min(box[2] + 1, page.width), min(box[3] + 1, page.height)))
        self.assertGreater(around.convert("L").getextrema()[0], 220)

    def test_jpeg_refuses_transparency_without_a_background(self):
        self.add_all({"soft.png": ball((30, 30), (200, 0, 0)), "solid.png": Image.new("RGBA", (20, 20), "blue")})
        self.assertRegex(self.build("--image-format", "jpeg", status=1).stderr, r"soft.png: .*JPEG.*--background")
        self.assertFalse((self.dir / "out").exists())
        self.build("--image-format", "jpeg", "--background", "#00ff00", "--quality", 95)
        flat = Image.alpha_composite(Image.new("RGBA", (30, 30), "lime"), ball((30, 30), (200, 0, 0)))
        self.assertGreater(psnr(self.load()[1]["soft.png"], flat), 35)

    def test_jpeg_takes_opaque_sprites_with_trimmed_margins(self):
        framed = Image.new("RGBA", (30, 30))
        framed.paste("white", (5, 5, 24, 22))
        self.add_all({"framed.png": framed, "solid.png": Image.new("RGBA", (21, 13), "white")})
        self.build("--image-format", "jpeg")
        self.assertGreater(self.page("atlas.jpg").convert("L").getextrema()[0], 250)

    def test_a_background_also_works_without_loss(self):
        self.add("half.png", Image.new("RGBA", (2, 2), (255, 0, 0, 51)))
        for colour, mixed in (("white", (255, 204, 204, 255)), ("black", (51, 0, 0, 255))):
            self.build("--background", colour, "--incremental")
            self.assertEqual(self.page().getpixel((0, 0)), mixed)


class GpuTextures(SheetTest):
    def texture(self, name):
        file = self.files("out")[name]
        return read_dds(file) if name.endswith(".dds") else read_ktx2(file)

    def decode(self, texture, level=0):
        size, blocks = level_size(texture.size, level), texture.levels[level]
        self.assertEqual(len(blocks), level_bytes(texture.kind, size))
        if texture.kind.startswith("bc"):
            return Image.frombytes("RGBA", size, blocks, "bcn", int(texture.kind[2]))
        side = KINDS[texture.kind][0]
        header = b"\x13\xab\xa1\x5c" + bytes([side, side, 1]) + b"".join(n.to_bytes(3, "little") for n in (*size, 1))
        (self.dir / "level.astc").write_bytes(header + blocks)
        subprocess.run(["astcenc", "-ds" if texture.is_srgb else "-dl", "level.astc", "level.png"], cwd=self.dir, check=True,
                       capture_output=True)
        with Image.open(self.dir / "level.png") as opened:
            return opened.convert("RGBA")

    def test_each_kind_decodes_in_both_containers(self):
        images = balls(5)
        self.add_all(images)
        for kind, container in itertools.product(USABLE_KINDS, ("ktx2", "dds")):
            with self.subTest(kind=kind, container=container):
                self.build("--image-format", container, "--compress", kind)
                texture, data = self.texture(f"atlas.{container}"), self.data()
                self.assertEqual((texture.kind, texture.size, len(texture.levels)), (kind, tuple(data["meta"]["size"].values()), 1))
                page = self.decode(texture)
                for name, frame in data["frames"].items():
                    self.assertGreater(psnr(page.crop(box_of(frame)), images[name]), 20 if kind in ("bc1", "astc-8x8") else 24)

    def test_no_block_of_any_level_holds_two_sprites(self):
        colours = list(itertools.product((0, 255), repeat=3))
        self.add_all({f"{chr(97 + i)}.png": Image.new("RGB", (9 + 7 * i, 50 - 5 * i), colour) for i, colour in enumerate(colours)})
        for kind, flags in itertools.product(USABLE_KINDS, (["--gap", 0], ["--extrude", 1, "--rotate"])):
            with self.subTest(kind=kind, flags=flags):
                self.build("--image-format", "ktx2", "--compress", kind, "--mip-levels", 2, *flags)
                texture, frames = self.texture("atlas.ktx2"), self.data()["frames"]
                self.assertEqual(len(texture.levels), max(texture.size).bit_length())
                reach, blocks = KINDS[kind][0] << 2, []
                smallest = self.decode(texture, 2)
                for frame, colour in zip(frames.values(), colours):
                    left, top, right, bottom = box_of(frame)
                    blocks += itertools.product(range(left // reach, -(-right // reach)), range(top // reach, -(-bottom // reach)))
                    for texel in smallest.crop((left // 4, top // 4, right // 4, bottom // 4)).getdata():
                        self.assertLess(max(abs(a - b) for a, b in zip(texel[:3], colour)), 8)
                self.assertEqual(len(blocks), len(set(blocks)))

    def test_mip_levels_are_not_darkened_by_clear_pixels(self):
        dots = Image.new("RGBA", (33, 33))
        for place in itertools.product(range(0, 33, 2), repeat=2):
            dots.putpixel(place, (255, 255, 255, 255))
        self.add("white.png", dots)
        self.build("--image-format", "dds", "--mip-levels", 1)
        x, y, _, _ = box_of(self.data()["frames"]["white.png"])
        self.assertEqual(self.decode(self.texture("atlas.dds"), 1).getpixel((x // 2 + 5, y // 2 + 5)), (255, 255, 255, 64))

    def test_the_file_states_its_colour_space_and_alpha_mode(self):
        self.add_all(balls(1))
        for container, flags, expected in (("ktx2", [], (True, False)), ("ktx2", ["--premultiply"], (True, True)),
                                           ("ktx2", ["--color-space", "linear"], (False, False)),
                                           ("dds", ["--color-space", "srgb", "--premultiply"], (True, True)),
                                           ("dds", ["--format", "c-header"], (True, False)), ("dds", [], (False, False))):
            with self.subTest(container=container, flags=flags):
                self.build("--image-format", container, "--compress", "bc3", *flags)
                texture = self.texture(f"atlas.{container}")
                self.assertEqual((texture.is_srgb, texture.is_premultiplied), expected)

    def test_bc1_says_that_it_drops_soft_alpha(self):
        self.add_all(balls(1))
        self.assertRegex(self.build("--image-format", "dds", "--compress", "bc1").stderr, "bc1 .*bc3")

    @skip_on("windows", "node", needs="libastcenc")
    def test_an_engine_refuses_the_blocks_that_it_cannot_load(self):
        self.add_all(balls(1))
        for engine, container, kind in (("pixi", "dds", "astc-4x4"), ("godot4", "ktx2", "astc-6x6"), ("godot4", "dds", "astc-4x4")):
            self.assertRegex(self.build("--format", engine, "--image-format", container, "--compress", kind, status=2).stderr,
                             f"(?i){engine} cannot load astc")

    def test_the_report_shows_them(self):
        self.add_all(balls(1))
        self.build("--image-format", "dds", "--report", "report.html")
        self.assertIn("data:image/png;base64,iVBOR", (self.dir / "report.html").read_text("utf-8"))

    @skip_on("linux", needs="a build without libastcenc")
    def test_a_build_without_astc_says_so(self):
        self.add_all(balls(1))
        self.assertIn("libastcenc", self.build("--image-format", "ktx2", status=2).stderr)


ENCODINGS = {"png": ["--colors", 16, "--dither"], "webp": ["--image-format", "webp", "--quality", 70],
             "jpg": ["--image-format", "jpeg", "--background", "white"], "dds": ["--image-format", "dds", "--mip-levels", 1],
             "ktx2": ["--image-format", "ktx2", "--compress", USABLE_KINDS[-1]]}


class EveryEncoding(SheetTest):
    def setUp(self):
        super().setUp()
        self.add_all(balls(6))

    def test_threads_change_no_byte(self):
        for ending, flags in ENCODINGS.items():
            with self.subTest(ending):
                for threads in (1, 3):
                    self.run_tool("sheet", "in", "-o", f"{ending}{threads}/atlas", "--max-size", 72, "--threads", threads, *flags)
                self.assertEqual(self.files(f"{ending}1"), self.files(f"{ending}3"))

    def test_each_replaces_the_last_also_among_the_inputs(self):
        for ending, flags in [*ENCODINGS.items(), ("png", [])]:
            for _ in range(2):
                done = self.run_tool("sheet", "in", "-o", "in/out/atlas", "--strict", *flags)
                self.assertIn("6 sprites", done.stderr)
            self.assertCountEqual(self.files("in/out"), ["atlas.json", f"atlas.{ending}"])

    def test_a_page_is_known_without_its_data_file(self):
        for ending, flags in ENCODINGS.items():
            with self.subTest(ending):
                self.build(*flags)
                (self.dir / "out/atlas.json").unlink()
                self.build(*flags, "--gap", 9)

    def test_a_strangers_file_and_an_edited_page_stay(self):
        self.build(*ENCODINGS["dds"])
        edited = self.files("out")["atlas.dds"][:-1] + b"?"
        (self.dir / "out/atlas.dds").write_bytes(edited)
        (self.dir / "out/atlas.ktx2").write_bytes(b"mine")
        self.assertIn("--force", self.build(*ENCODINGS["ktx2"], status=1).stderr)
        self.build()
        self.assertEqual((self.files("out")["atlas.dds"], self.files("out")["atlas.ktx2"]), (edited, b"mine"))

    def test_an_edit_rewrites_only_its_page(self):
        for ending, flags in ENCODINGS.items():
            with self.subTest(ending):
                def build(flags=flags, ending=ending):
                    self.run_tool("sheet", "in", "-o", f"{ending}/atlas", "--incremental", "--max-size", 64, *flags)
                    return {name: file for name, file in self.files(ending).items() if name.endswith(ending)}

                self.add("edited.png", ball((20, 20), (255, 0, 0)))
                before = build()
                self.add("edited.png", ball((20, 20), (0, 255, 0)))
                after = build()
                self.assertGreater(len(before), 1)
                self.assertEqual(sum(before[name] != after[name] for name in before), 1)

    def test_a_change_of_quality_is_not_taken_for_the_same_page(self):
        sizes = set()
        for flags in (["--quality", 20], ["--quality", 90], []):
            self.build("--incremental", "--image-format", "webp", *flags)
            sizes.add(len(self.files("out")["atlas.webp"]))
        self.assertEqual(len(sizes), 3)

    def test_settings_that_do_not_go_together_are_refused(self):
        for flags, words in ((["--quality", 80], "--image-format webp or jpeg"), (["--compress", "bc1"], "ktx2 or dds"),
                             (["--colors", 8, "--image-format", "jpeg"], "--image-format png"), (["--dither"], "--colors"),
                             (["--colors", 257], "2 to 256"), (["--format", "css", "--image-format", "dds"], "css cannot load DDS"),
                             (["--format", "pixi", "--image-format", "ktx2", "--compress", "bc3"], "pixi cannot load KTX2"),
                             (["--format", "libgdx", "--image-format", "webp", "--quality", 80], "libgdx cannot load WebP"),
                             (["--image-format", "dds", "--size", 66], "multiples of 4")):
            with self.subTest(flags):
                self.assertIn(words, self.build(*flags, status=2).stderr)
        self.assertFalse((self.dir / "out").exists())


if __name__ == "__main__":
    unittest.main()
