"""What `snugpack sheet` does to a sprite's pixels and around them."""

import math
import random
import zlib

from PIL import Image
from sheet_harness import SheetTest, nine_patch, noise, on_canvas

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


def box_of(frame, margin=0):
    x, y, w, h = (frame["frame"][key] for key in "xywh")
    if frame["rotated"]:
        w, h = h, w
    return x - margin, y - margin, x + w + margin, y + h + margin


def colours(image):
    return {colour for _, colour in image.getcolors(1 << 24)}


class Edges(SheetTest):
    def test_trimming_comes_before_the_size_limit(self):
        self.check({"vast.png": on_canvas(noise(8, 8), (300, 300), (200, 100))}, "--max-size", 8)

    def test_the_threshold_trims_faint_margins_only(self):
        image = Image.new("RGBA", (9, 9), (9, 9, 9, 10))
        image.putpixel((2, 3), RED)
        image.putpixel((5, 4), (9, 9, 9, 11))
        self.add("glow.png", image)
        self.build("--alpha-threshold", 10)
        frames, sprites = self.load()
        self.assertEqual(frames["glow.png"]["spriteSourceSize"], {"x": 2, "y": 3, "w": 4, "h": 2})
        self.assertEqual(sprites["glow.png"].getpixel((3, 3)), (9, 9, 9, 10))

    def test_colour_under_alpha_0_does_not_hinder_dedupe_but_one_level_does(self):
        images = [noise(6, 6) for _ in range(3)]
        for image, hidden in zip(images, [(1, 2, 3, 0), (7, 8, 9, 0), (1, 2, 3, 1)]):
            image.putpixel((2, 2), hidden)
        self.add_all({f"{name}.png": image for name, image in zip("abc", images)})
        self.build()
        a, b, c = (self.load()[0][f"{name}.png"]["frame"] for name in "abc")
        self.assertTrue(a == b != c)

    def test_the_trimmed_edge_is_extruded_also_when_rotated(self):
        images = {"wide.png": on_canvas(noise(30, 5, 1), (40, 20), (3, 4)), "tall.png": noise(5, 30, 2)}
        frames = self.check(images, "--extrude", 3, "--rotate", "--width", 36, "--gap", 0)
        self.assertTrue(frames["tall.png"]["rotated"])
        page = self.page()
        self.assertEqual(page.size, (36, 22))
        for frame in frames.values():
            left, top, right, bottom = box_of(frame)
            for x in range(left - 3, right + 3):
                for y in range(top - 3, bottom + 3):
                    nearest = min(max(x, left), right - 1), min(max(y, top), bottom - 1)
                    self.assertEqual(page.getpixel((x, y)), page.getpixel(nearest))

    def test_bleeding_colours_every_texel_that_filtering_reads(self):
        for name, colour in ("red", RED), ("blue", BLUE):
            ring = Image.new("RGBA", (21, 21), colour)
            ring.paste((0, 0, 0, 0), (1, 1, 20, 20))
            self.add(f"{name}.png", ring)
        self.build("--bleed", "--border", 1)
        for name, colour in ("red", RED), ("blue", BLUE):
            around = self.page().crop(box_of(self.load()[0][f"{name}.png"], margin=1))
            self.assertEqual(colours(around), {colour, (*colour[:3], 0)})

    def test_premultiplying_rounds_to_the_nearest(self):
        image = noise(32, 32)
        self.add("a.png", image)
        self.build("--premultiply")
        self.assertEqual(list(self.page().getdata()), [(*(round(c * a / 255) for c in rgb), a) for *rgb, a in image.getdata()])
        self.assertTrue(self.data()["meta"]["premultipliedAlpha"])
        self.build("--premultiply", "--bleed", status=2)

    def test_sprites_stay_apart_in_every_mip_level(self):
        frames = self.check({f"{name}.png": noise(3 + 5 * i, 30 - 3 * i, i) for i, name in enumerate("abcdefg")}, "--mip-levels", 3)
        self.assertEqual([side % 8 for side in self.page().size], [0, 0])
        owners = {}
        for name, frame in frames.items():
            left, top, right, bottom = box_of(frame)
            self.assertEqual((left % 8, top % 8), (0, 0))
            for x in range(left // 8, (right - 1) // 8 + 2):
                for y in range(top // 8, (bottom - 1) // 8 + 2):
                    self.assertEqual(owners.setdefault((x, y), name), name)
        self.assertIn("multiples of 8", self.build("--mip-levels", 3, "--size", 100, status=2).stderr)


class Compression(SheetTest):
    """Pillow reads back every kind of row that the compressor treats in a way of its own."""

    def test_runs_repeats_and_gradients_of_every_width(self):
        dice = random.Random(1)
        for width in 1, 2, 3, 4, 5, 64, 65, 66, 130, 8191, 8193, 20000:
            colours = [bytes([*dice.choices((0, 1, 255), k=3), dice.choice((1, 255))]) for _ in range(30)]
            height, pixels = min(2000, 300000 // width), bytearray()
            while len(pixels) < 4 * width * height:
                back = 4 * dice.choice((1, 2, 7, width, 8191, 8192, 8193, 16384))
                pixels += dice.choice((dice.choice(colours) * dice.choice((1, 1, 2, 64, 65, 66, 129)), pixels[-back:][:400],
                                       dice.randbytes(3) + b"\xff"))
            ramp = Image.radial_gradient("L").resize((width, height), Image.BICUBIC).convert("RGBA")
            for image in Image.frombytes("RGBA", (width, height), bytes(pixels)), ramp:
                with self.subTest(width=width, is_ramp=image is ramp):
                    self.check({"a.png": image}, "--max-size", 20000, "--max-aspect", 0)

    def test_counts_that_would_need_codes_of_over_15_bits(self):
        counts = [1, 1]
        while len(counts) < 21:
            counts.append(counts[-1] + counts[-2])
        dice = random.Random(2)
        reds = [level for level, count in enumerate(counts) for _ in range(count)]
        pixels = b"".join(bytes([red, dice.randrange(32, 256), dice.randrange(32, 256), 255]) for red in dice.sample(reds, len(reds)))
        self.check({"a.png": Image.frombytes("RGBA", (len(reds), 1), pixels)}, "--max-size", 30000, "--max-aspect", 0)

    def test_flat_art_is_no_larger_than_zlib_makes_it_at_level_1(self):
        tile = noise(16, 16).resize((64, 64), Image.NEAREST)
        image = Image.new("RGBA", (512, 512))
        for i in range(64):
            image.paste(tile.rotate(90 * i), (i % 8 * 64, i // 8 * 64))
        self.check({"a.png": image})
        self.assertLess((self.dir / "out/atlas.png").stat().st_size, len(zlib.compress(image.tobytes(), 1)))


class Scales(SheetTest):
    def test_each_scale_gets_its_files_and_a_dropped_one_loses_them(self):
        self.add("a.png", noise(20, 12))
        self.build("--source-scale", 2, "--scale", "2,1, 0.5")
        for suffix, scale, size in ("@2x", "2", (20, 12)), ("", "1", (10, 6)), ("@0.5x", "0.5", (5, 3)):
            self.assertEqual(self.page(f"atlas{suffix}.png").size, size)
            self.assertEqual(self.data(f"atlas{suffix}.json")["meta"]["scale"], scale)
        self.assertEqual(self.page("atlas@2x.png").tobytes(), noise(20, 12).tobytes())
        self.build()
        self.assertCountEqual(self.files("out"), ["atlas.png", "atlas.json"])
        for wrong in "0", "2x", "1,,2":
            self.build("--scale", wrong, status=2)

    def test_a_repeated_list_adds_up(self):
        self.add("a.png", noise(4, 4))
        self.build("--scale", 1, "--scale", "2,1")
        self.assertCountEqual(self.files("out"), ["atlas.png", "atlas.json", "atlas@2x.png", "atlas@2x.json"])

    def test_a_tile_spans_at_least_its_own_size(self):
        self.add("tile.png", Image.new("RGBA", (16, 10), RED))
        for scale, size in (0.7, (12, 7)), (0.3, (5, 3)), (1.1, (18, 11)), (0.01, (1, 1)):
            self.build("--scale", scale)
            page = self.page(f"atlas@{scale}x.png")
            self.assertEqual((page.size, colours(page)), (size, {RED}))

    def test_each_part_of_a_nine_slice_keeps_its_own_colour(self):
        image = Image.new("RGBA", (15, 12), BLUE)
        image.paste(RED, (3, 1, 11, 9))
        self.add("panel.png", image)
        for more in (), ("--scale-filter", "nearest"):
            self.build("--nine-slice", "3,1,4,3", "--scale", "0.3,0.5,0.7,2", *more)
            for scale in 0.3, 0.5, 0.7, 2:
                page = self.page(f"atlas@{scale}x.png")
                left, top, right, bottom = (round(side * scale) for side in self.data(f"atlas@{scale}x.json")["frames"]["panel.png"]
                                            ["borders"].values())
                expected = Image.new("RGBA", (math.ceil(15 * scale), math.ceil(12 * scale)), BLUE)
                expected.paste(RED, (left, top, page.width - right, page.height - bottom))
                self.assertEqual((page.tobytes(), min(left, top, right, bottom) > 0), (expected.tobytes(), True), scale)

    def test_hidden_colour_does_not_tint_the_edge(self):
        image = Image.new("RGBA", (32, 32), (0, 255, 0, 0))
        image.paste(RED, (9, 9, 22, 22))
        self.add("a.png", image)
        self.build("--scale", "0.5,2")
        for suffix in "@0.5x", "@2x":
            seen = colours(self.page(f"atlas{suffix}.png"))
            self.assertEqual({colour[:3] for colour in seen if colour[3] > 0}, {RED[:3]})
            self.assertTrue(any(0 < colour[3] < 255 for colour in seen))

    def test_pixel_art_keeps_its_colours(self):
        self.add("a.png", noise(5, 4))
        self.build("--scale", 3, "--scale-filter", "nearest")
        self.assertEqual(self.page("atlas@3x.png").tobytes(), noise(5, 4).resize((15, 12), Image.Resampling.NEAREST).tobytes())


class Cutting(SheetTest):
    def test_a_grid_is_cut_into_its_cells_that_are_not_empty(self):
        sheet = Image.new("RGBA", (2 + 3 * 8 + 2 * 3 + 2, 2 + 2 * 6 + 3 + 2))
        cells = {i: on_canvas(noise(5, 4, i), (8, 6), (i % 3, 1)) for i in (0, 1, 2, 4)}
        for i, cell in cells.items():
            sheet.paste(cell, (2 + i % 3 * 11, 2 + i // 3 * 9))
        self.add("hero.png", sheet)
        self.build("--grid", "8x6", "--grid-gap", 3, "--grid-border", 2)
        self.assertEqual(self.load()[1], {f"hero_{i}.png": cell for i, cell in cells.items()})
        self.assertEqual(len(self.data()["animations"]["hero"]), 4)
        self.assertIn("hero.png: 34x19 is not a whole number of 10x7 cells", self.build("--grid", "10x7", status=1).stderr)

    def test_a_grid_may_leave_a_clear_rest(self):
        self.add("hero.png", on_canvas(noise(48, 48), (64, 64), (0, 0)))
        self.assertIn("the rest is clear", self.build("--grid", "24x24").stderr)
        self.assertEqual(self.load()[1], {f"hero_{i}.png": noise(48, 48).crop((i % 2 * 24, i // 2 * 24, i % 2 * 24 + 24, i // 2 * 24 + 24))
                                          for i in range(4)})

    def test_marks_need_not_be_quite_black_or_opaque(self):
        image = nine_patch(noise(10, 10), range(2, 7), range(4, 8))
        for place, colour in ((3, 0), (0, 0, 0, 250)), ((0, 5), (3, 2, 3, 255)), ((10, 0), (0, 0, 0, 9)):
            image.putpixel(place, colour)
        self.add("panel.9.png", image)
        self.build()
        frames, sprites = self.load()
        self.assertEqual((frames["panel.9.png"]["borders"], sprites["panel.9.png"]),
                         ({"left": 2, "top": 4, "right": 3, "bottom": 2}, noise(10, 10)))

    def test_a_pivot_is_in_fractions_unless_it_says_pixels(self):
        self.add("a.png", noise(64, 128))
        for wrong in "32,64", "0.5,2", "32px,64", "1":
            self.assertRegex(self.build("--pivot", wrong, status=2).stderr, "fractions.*32px,64px")
        for pivot, anchor in ("32px, 64 PX", {"x": 0.5, "y": 0.5}), ("-0.25,1.5", {"x": -0.25, "y": 1.5}):
            self.build(f"--pivot={pivot}", "--scale", "1,0.5")
            self.assertEqual([self.data(name)["frames"]["a.png"]["anchor"] for name in ("atlas.json", "atlas@0.5x.json")], [anchor] * 2)

    def test_nine_patch_marks_become_borders_and_the_sprite_stays_whole_and_upright(self):
        inner = on_canvas(noise(8, 28), (10, 30), (1, 1))
        self.add("panel.9.png", nine_patch(inner, range(2, 7), range(4, 25)))
        self.add("wide.png", noise(40, 4))
        self.build("--rotate")
        frames, sprites = self.load()
        self.assertEqual(sprites["panel.9.png"], inner)
        self.assertEqual([frames["panel.9.png"][key] for key in ("borders", "trimmed", "rotated")],
                         [{"left": 2, "top": 4, "right": 3, "bottom": 5}, False, False])

    def test_a_name_alone_makes_no_nine_patch(self):
        self.check({"level.1.9.png": noise(9, 9)})
        self.assertIn("plain sprite", self.done.stderr)

    def test_borders_must_leave_a_centre(self):
        self.add("a.png", noise(8, 8))
        self.assertIn("a.png: the nine-slice borders 4,1,4,1 leave no centre", self.build("--nine-slice", "4,1,4,1", status=1).stderr)
