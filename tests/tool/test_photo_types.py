"""HEIC, AVIF and TIFF files, and a PNG's gamma. Only the command for Linux can load their libraries, so run_suites.sh leaves this out."""

import io
import json
import os
import struct
import zlib
from pathlib import Path
from unittest import mock

from photo_files import BYTES, LONG, SHORT, box, clap, directory, heif, imir, irot, ispe, nclx, tiff
from PIL import Image, ImageChops, ImageCms
from sheet_harness import SheetTest, noise, raw_png

KINDS = "heic", "avif"
DEEP = {"heic": 10, "avif": 12}  # bits; libheif 1.15 cannot write an AVIF of 10
SIZE = 96, 64
ORANGE, ORANGE_OF_P3 = (200, 120, 60), (213, 115, 42)  # the same numbers, read as sRGB and as Display P3
TURNS = [None, Image.FLIP_LEFT_RIGHT, Image.ROTATE_180, Image.FLIP_TOP_BOTTOM, Image.TRANSPOSE, Image.ROTATE_270, Image.TRANSVERSE,
         Image.ROTATE_90]  # from stored to upright, by EXIF's number


def quarters(mode="RGB"):
    image = Image.new("RGBA", (2, 2))
    image.putdata([(200, 40, 40, 255), (40, 200, 40, 200), (40, 40, 200, 128), (220, 220, 220, 255)])
    return image.resize(SIZE, Image.NEAREST).convert(mode)


def rows_of(image, change=lambda *samples: samples):
    pixels = list(zip(*(band.tobytes() for band in image.split())))
    return [[change(*pixel) for pixel in pixels[y * image.width:(y + 1) * image.width]] for y in range(image.height)]


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def linear_profile():
    """sRGB's, but each of its three curves is a power of 1."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    curve = profile.index(b"para")
    profile[curve + 8:curve + 16] = struct.pack(">HHI", 0, 0, 65536)
    return bytes(profile)


class PhotoTypeTest(SheetTest):
    def collage(self, *inputs):
        """The photos as they are drawn, and the causes of the skipped files."""
        self.done = self.run_tool("collage", *(inputs or ["in"]), "-o", "pages", "--fit", "none", "--size", "640x480", "--format", "png",
                                  "--background", "transparent", "--json")
        self.assertEqual([line for line in self.done.stderr.splitlines() if not line.startswith("snugpack")], [])
        report, photos = json.loads(self.done.stdout), {}
        for page in report["pages"]:
            with Image.open(self.dir / page["file"]) as image:
                photos |= {Path(at["file"]).name: image.convert("RGBA").crop((at["x"], at["y"], at["x"] + at["w"], at["y"] + at["h"]))
                           for at in page["photos"]}
        return photos, {Path(entry["file"]).name: entry["why"] for entry in report["skipped"]}

    def assert_drawn(self, cases, tolerance):
        """`cases` are {name: (file, the image or the one colour that it shows)}."""
        self.add_all({name: file for name, (file, _) in cases.items()})
        photos, skipped = self.collage()
        self.assertEqual(skipped, {})
        for name, (_, expected) in cases.items():
            with self.subTest(name):
                if isinstance(expected, tuple):
                    expected = Image.new("RGB", photos[name].size, expected)
                self.assertEqual(photos[name].size, expected.size)
                worst = max(high for _, high in ImageChops.difference(photos[name], expected.convert("RGBA")).getextrema())
                self.assertLessEqual(worst, tolerance, (photos[name].getpixel((0, 0)), expected.getpixel((0, 0))))

    def assert_skipped(self, cases):
        self.add_all({name: file for name, (file, _) in cases.items()} | {"good.png": noise(4, 4)})
        skipped = self.collage()[1]
        self.assertEqual(skipped.keys(), cases.keys())
        for name, (_, cause) in cases.items():
            self.assertRegex(skipped[name], cause, name)


class Tiff(PhotoTypeTest):
    def setUp(self):
        super().setUp()
        self.rgb = noise(21, 19).convert("RGB")
        self.grey = self.rgb.getchannel("R")

    def test_strips_tiles_planes_and_byte_orders(self):
        wide = rows_of(self.rgb, lambda *samples: [max(sample * 257 - 100, 0) for sample in samples])
        self.assert_drawn({f"{bits}-{tile}-{planar}-{ord(order)}.tif": (tiff(rows, 2, bits, order, tile, planar), self.rgb)
                           for bits, rows in ((8, rows_of(self.rgb)), (16, wide))
                           for tile in (None, 16) for planar in (False, True) for order in "<>"}, 0)

    def test_depths_and_colours(self):
        def scaled(factor):
            return rows_of(self.grey, lambda value: [value * factor if factor < 1 else round(value * factor)])

        palette = self.rgb.quantize(16)
        colours = [level * 257 for channel in range(3) for level in palette.getpalette()[channel:48:3]]
        inks = rows_of(self.rgb, lambda *light: [255 - value for value in light] + [0])
        self.assert_drawn({"12.tif": (tiff(scaled(4095 / 255), 1, 12), self.grey), "32.tif": (tiff(scaled(0x01010101), 1, 32), self.grey),
                           "half.tif": (tiff(scaled(1 / 255), 1, 16, is_float=True), self.grey),
                           "float.tif": (tiff(scaled(1 / 255), 1, 32, is_float=True), self.grey),
                           "negative.tif": (tiff(rows_of(self.grey), 0), ImageChops.invert(self.grey)),
                           "palette.tif": (tiff(rows_of(palette), 3, 4, tags={320: (SHORT, colours)}), palette),
                           "inks.tif": (tiff(inks, 5), self.rgb),
                           "profile.tif": (tiff([[(128,) * 3]], 2, tags={34675: (BYTES, linear_profile())}), (188,) * 3)}, 0)

    def test_compressions(self):
        flat, dots = Image.new("RGB", (21, 19), ORANGE), self.grey.convert("1")
        self.assert_drawn({"fax.tif": (saved(dots, "TIFF", compression="group4"), dots),
                           "lzw.TIFF": (saved(self.rgb, "TIFF", compression="tiff_lzw"), self.rgb),
                           "jpeg.tif": (saved(flat.convert("YCbCr"), "TIFF", compression="jpeg", quality=95), flat)}, 2)

    def test_the_white_of_lab_is_white(self):
        self.assert_drawn({"a.tif": (tiff([[(255, 0, 0)]], 8), (255,) * 3)}, 1)

    def test_alpha(self):
        image = quarters("RGBA")
        premultiplied = rows_of(image, lambda *samples: [value * samples[3] * 257 // 255 for value in samples[:3]] + [samples[3] * 257])
        inks = rows_of(image, lambda r, g, b, a: [255 - r, 255 - g, 255 - b, 0, a])
        self.assert_drawn({"straight.tif": (tiff(rows_of(image), 2, tags={338: (SHORT, [2])}), image),
                           "associated.tif": (tiff(premultiplied, 2, 16, tags={338: (SHORT, [1])}), image),
                           "selection.tif": (tiff(rows_of(image), 2, tags={338: (SHORT, [0])}), image.convert("RGB")),
                           "inks.tif": (tiff(inks, 5, tags={338: (SHORT, [2])}), image)}, 1)

    def test_eight_orientations_also_where_libtiff_converts_the_colours(self):
        cases = {}
        for number, turn in enumerate(TURNS, 1):
            upright = self.grey if turn is None else self.grey.transpose(turn)
            tags = {274: (SHORT, [number]), 530: (SHORT, [1, 1])}
            cases[f"grey-{number}.tif"] = tiff(rows_of(self.grey), 1, tags=tags), upright
            cases[f"ycbcr-{number}.tif"] = tiff(rows_of(self.grey, lambda luma: [luma, 128, 128]), 6, tags=tags), upright
        self.assert_drawn(cases, 0)

    def test_bad_files_are_named(self):
        def changed(tags, **options):
            return tiff(rows_of(self.grey), 1, tags=tags, **options)

        whole = changed({})
        self.assert_skipped({"cut.tif": (whole[:-9], "cut short"), "header.tif": (whole[:40], "cut short"),
                             "damaged.tif": (whole[:-200] + bytes(200), "damaged"),
                             "vast.tif": (changed({256: (LONG, [60000]), 257: (LONG, [60000])}), "60000x60000 is over the limit"),
                             "tile.tif": (changed({322: (LONG, [1 << 28])}, tile=32), "tile of 268435456x32 is over the limit"),
                             "codec.tif": (changed({259: (SHORT, [12345])}), "no codec"),
                             "signed.tif": (changed({339: (SHORT, [2])}), "cannot be read"),
                             "few.tif": (changed({262: (SHORT, [5])}), "too few samples"),
                             "raw.tif": (changed({254: (LONG, [1])}), "only a preview")})


class Heif(PhotoTypeTest):
    def test_depths_grey_and_alpha(self):
        self.assert_drawn({f"{kind}-{mode}-{bits}.{kind}": (heif(kind, quarters(mode), bits), quarters(mode))
                           for kind in KINDS for mode in ("RGB", "RGBA", "L") for bits in (8, DEEP[kind])}, 6)

    def test_grey_in_the_range_of_video(self):
        stored, codes = Image.new("L", SIZE, 235), nclx(is_full_range=False)
        self.assert_drawn({f"{kind}.{kind}": (heif(kind, stored, colour=codes), (255,) * 3) for kind in KINDS}, 1)

    def test_premultiplied_alpha(self):
        stored = Image.new("RGBA", SIZE, (100, 60, 30, 128))
        self.assert_drawn({"a.avif": (heif("avif", stored, is_premultiplied=True), Image.new("RGBA", SIZE, (*ORANGE, 128)))}, 6)

    def test_it_is_cropped_and_turned_once_whatever_exif_says(self):
        image, part, exif = quarters("RGBA"), (10, 4, 61, 41), directory({274: (SHORT, [6])}, ">")
        turns = [[], [imir(1)], [irot(2)], [imir(0)], [irot(1), imir(0)], [irot(3)], [irot(1), imir(1)], [irot(1)]]
        cases = {"late.heic": (heif("heic", image, 10, [irot(1), clap(part, SIZE[::-1])]), image.transpose(Image.ROTATE_90).crop(part))}
        for number, (boxes, turn) in enumerate(zip(turns, TURNS)):
            for kind in KINDS:
                cases[f"{kind}-{number}.{kind}"] = (heif(kind, image, DEEP[kind], [clap(part, SIZE), *boxes], exif=exif),
                                                    image.crop(part) if turn is None else image.crop(part).transpose(turn))
        self.assert_drawn(cases, 6)

    def test_a_grid_of_tiles_as_phones_save(self):
        whole = Image.new("RGB", (150, 100))
        for place in (0, 0), (96, 0), (0, 64), (96, 64):
            whole.paste(quarters(), place)
        self.assert_drawn({f"{bits}.HEIC": (heif("heic", quarters(), bits, [irot(3)], grid=whole.size), whole.transpose(Image.ROTATE_270))
                           for bits in (8, 10)}, 6)

    def test_colours_become_srgb(self):
        def grey(level, colour):
            return heif("heic", Image.new("RGB", SIZE, (level,) * 3), 10, colour=colour)

        self.assert_drawn({"p3.avif": (heif("avif", Image.new("RGB", SIZE, ORANGE), colour=nclx(12)), ORANGE_OF_P3),
                           "icc.heic": (grey(128, box(b"colr", b"prof" + linear_profile())), (188,) * 3),
                           # Both are 100 nits, or about half of paper's white.
                           "pq.heic": (grey(130, nclx(9, 16)), (187,) * 3), "hlg.heic": (grey(161, nclx(9, 18)), (187,) * 3)}, 4)

    def test_bad_files_are_named(self):
        cases = {}
        for kind in KINDS:
            whole = heif(kind, quarters())
            data = whole.index(b"mdat") + 4
            cases |= {f"{kind}-{name}.{kind}": case for name, case in {
                "cut": (whole[:-9], "cut short"), "header": (whole[:60], "cut short"), "bare": (whole[:data - 8], "cut short|damaged"),
                "damaged": (whole[:data + 3] + b"\xff" * (len(whole) - data - 3), "damaged|limits of libheif"),
                "vast": (whole.replace(ispe(SIZE), ispe((30000, 30000))), "over the limit"),
                "larger": (whole.replace(ispe(SIZE), ispe((200, 200))), "damaged"),
                "crop": (heif(kind, quarters(), transforms=[clap((900, 0, 910, 9), SIZE)]), "damaged")}.items()}
        self.assert_skipped(cases)


class PngGamma(PhotoTypeTest):
    LINEAR = b"gAMA", struct.pack(">I", 100000)

    def png(self, *chunks, colour=(128,) * 3):
        return raw_png(1, 1, 8, 2 if len(colour) == 3 else 0, [bytes(colour)], chunks)

    def test_the_foremost_chunk_counts(self):
        p3 = b"cHRM", struct.pack(">8I", 31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000)
        icc, usual, srgb = (b"iCCP", b"a\0\0" + zlib.compress(linear_profile())), (b"gAMA", struct.pack(">I", 45455)), (b"sRGB", b"\0")
        self.assert_drawn({"linear.png": (self.png(self.LINEAR), (188,) * 3),
                           "grey.png": (self.png(self.LINEAR, colour=[128]), (188,) * 3),
                           "usual.png": (self.png(usual, colour=[20] * 3), (20,) * 3),
                           "zero.png": (self.png((b"gAMA", bytes(4))), (128,) * 3),
                           "p3.png": (self.png(p3, colour=ORANGE), ORANGE_OF_P3),
                           "srgb-last.png": (self.png(self.LINEAR, p3, srgb, colour=ORANGE), ORANGE),
                           "srgb-first.png": (self.png(srgb, self.LINEAR, p3, colour=ORANGE), ORANGE),
                           "icc.png": (self.png(usual, icc), (188,) * 3),
                           "codes.png": (self.png((b"cICP", bytes([12, 13, 0, 1])), icc, colour=ORANGE), ORANGE_OF_P3)}, 1)

    def test_a_sprite_keeps_its_samples(self):
        self.add("a.png", self.png(self.LINEAR))
        self.build()
        self.assertEqual(self.page().getpixel((0, 0)), (128, 128, 128, 255))


class Folders(PhotoTypeTest):
    def setUp(self):
        super().setUp()
        self.add_all({"a.jpg": saved(quarters(), "JPEG"), "a.HEIC": heif("heic", quarters()), "b.avif": heif("avif", quarters()),
                      "c.png": noise(4, 4), "c.tif": saved(noise(4, 4), "TIFF"), "d.tif": saved(noise(5, 5), "TIFF")})

    def test_a_photo_in_two_forms_appears_once_unless_both_are_named(self):
        photos, skipped = self.collage()
        self.assertCountEqual(photos, ["a.jpg", "b.avif", "c.png", "d.tif"])
        self.assertEqual(skipped, {"a.HEIC": "a.jpg seems to be the same photo", "c.tif": "c.png seems to be the same photo"})
        self.assertCountEqual(self.collage("in/a.jpg", "in/a.HEIC")[0], ["a.jpg", "a.HEIC"])

    def test_another_photo_of_the_same_stem_is_kept(self):
        exif = Image.Exif()
        for name, size, year in ("e.jpg", (8, 8), 2015), ("e.tif", (8, 8), 2023), ("f.jpg", (8, 6), 2015), ("f.tif", (6, 8), 2015):
            exif[0x132] = f"{year}:05:17 09:30:00"
            Image.new("RGB", size).save(self.dir / "in" / name, exif=exif)
        (self.dir / "in/a.jpg").write_bytes(saved(quarters(), "JPEG")[:300])
        photos, skipped = self.collage()
        self.assertLessEqual({"a.HEIC", "e.jpg", "e.tif", "f.jpg", "f.tif"}, set(photos))
        self.assertCountEqual(skipped, ["a.jpg", "c.tif"])

    def test_a_sprite_in_two_forms_appears_once(self):
        self.add_all({"e.svg": b'<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2"/>', "e.tif": saved(noise(2, 2), "TIFF")})
        self.assertIn("passed over in/c.tif, since in/c.png seems to be the same picture", self.build("--strict").stderr)
        self.assertCountEqual(self.data()["frames"], ["a.jpg", "b.avif", "c.png", "d.tif", "e.svg"])

    def test_the_libraries_are_loaded_only_when_needed(self):
        with mock.patch.dict(os.environ, LD_DEBUG="files"):
            self.assertNotRegex(self.build("--exclude", "[bd].*").stderr, "libheif|libtiff")

    def test_without_them_the_rest_is_still_used(self):
        for name in "libheif.so.1", "libtiff.so.6":
            (self.dir / name).write_bytes(b"not a library")
        with mock.patch.dict(os.environ, LD_LIBRARY_PATH=str(self.dir)):
            skipped = self.collage()[1]
            self.assertIn("AVIF needs libheif (the package libheif1 in Debian)", skipped["b.avif"])
            self.assertIn("TIFF needs libtiff (the package libtiff6 in Debian)", skipped["d.tif"])
            self.assertIn("skipped in/d.tif: TIFF needs libtiff", self.build().stderr)
        self.assertCountEqual(self.data()["frames"], ["a.jpg", "c.png"])

    def test_a_wallpaper_takes_none_of_them(self):
        message = self.run_tool("wallpaper", "in/c.png", "in/a.HEIC", "in", "-o", "show.xml").stderr
        self.assertIn("in/b.avif: only PNG, JPEG, WebP and GIF can be read", message)
        self.assertIn("a slideshow of 2 pictures", message)
