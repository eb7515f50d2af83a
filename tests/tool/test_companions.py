"""Normal and emissive maps beside their sprites, and colour under alpha 0."""

import unittest

from PIL import Image
from sheet_harness import SheetTest, nine_patch, noise, on_canvas
from test_encodings import read_dds

FLAT = (128, 128, 255, 255)


def data_map(width, height, seed):
    """With colour under alpha 0, which a map must keep."""
    image = noise(width, height, seed)
    image.putalpha(image.getchannel("A").point(lambda alpha: alpha // 64 * 85))
    return image


class Companions(SheetTest):
    def part(self, name, suffix, data="atlas.json"):
        """What the sprite's frame holds on the page with this suffix."""
        sheet = self.data(data)
        x, y, w, h = (sheet["frames"][name]["frame"][key] for key in "xywh")
        return self.page(sheet["meta"]["image"].replace(".png", f"{suffix}.png")).crop((x, y, x + w, y + h))

    def assert_same(self, image, expected):
        self.assertEqual((image.size, image.tobytes()), (expected.size, expected.tobytes()))

    def test_maps_take_the_place_and_the_trim_of_their_sprite(self):
        normal, glow = data_map(20, 30, 1), data_map(20, 30, 2)
        self.add_all({"hero.png": on_canvas(noise(8, 9), (20, 30), (3, 4)), "hero_n.png": normal, "Hero-Glow.PNG": glow,
                      "rock.png": noise(5, 6, 3)})
        done = self.build("--companion", "_n", "--companion=-glow", "--premultiply", "--extrude", 1)
        self.assertCountEqual(self.files("out"), ["atlas.json", "atlas.png", "atlas_n.png", "atlas-glow.png"])
        self.assertCountEqual(self.data()["frames"], ["hero.png", "rock.png"])
        self.assertEqual(self.data()["meta"]["normalMap"], "atlas_n.png")
        self.assert_same(self.part("hero.png", "_n"), normal.crop((3, 4, 11, 13)))
        self.assert_same(self.part("hero.png", "-glow"), glow.crop((3, 4, 11, 13)))
        self.assertEqual(self.part("rock.png", "_n").getcolors(), [(30, FLAT)])
        self.assertEqual(self.part("rock.png", "-glow").getcolors(), [(30, (0, 0, 0, 255))])
        self.assertRegex(done.stderr, "rock.png has no companion _n")

    def test_a_page_without_full_alpha_keeps_a_map_s_other_channels(self):
        self.add_all({"wall.png": Image.new("RGB", (16, 16), "grey"), "wall_n.png": Image.new("RGBA", (16, 16), (66, 190, 222, 50))})
        for file, flags in ("atlas_n.jpg", ("jpeg",)), ("atlas_n.dds", ("dds", "--compress", "bc1")):
            done = self.build("--companion", "_n", "--image-format", *flags)
            self.assertIn("wall.png: its companion has alpha", done.stderr)
            texture = read_dds(self.files("out")[file]) if "dds" in flags else None
            page = Image.frombytes("RGBA", texture.size, texture.levels[0], "bcn", 1) if texture else self.page(file)
            for level, expected in zip(page.getpixel((8, 8)), (66, 190, 222, 255)):
                self.assertAlmostEqual(level, expected, delta=3)
        self.assertIn("--compress bc3", self.build("--keep-color", "--image-format", "dds", "--compress", "bc1", status=1).stderr)

    def test_duplicates_must_agree_in_all_planes(self):
        self.add_all({f"{name}.png": noise(6, 6) for name in "abc"})
        self.add_all({"a_n.png": data_map(6, 6, 1), "b_n.png": data_map(6, 6, 1), "c_n.png": data_map(6, 6, 2)})
        self.build("--companion", "_n")
        a, b, c = (self.data()["frames"][f"{name}.png"]["frame"] for name in "abc")
        self.assertEqual(a, b)
        self.assertNotEqual(a, c)

    def test_a_sprite_with_a_map_is_never_rotated(self):
        self.add("pole.png", noise(4, 40))
        flags = ("--companion", "_n", "--rotate", "--max-size", "40x8")
        self.build(*flags)
        self.assertTrue(self.data()["frames"]["pole.png"]["rotated"])
        self.add("pole_n.png", data_map(4, 40, 1))
        self.assertIn("pole.png", self.build(*flags, status=1).stderr)

    def test_a_map_of_another_size_or_a_damaged_one_is_named(self):
        self.add_all({"a.png": noise(6, 6), "a_n.png": noise(6, 7), "b.png": noise(3, 3), "b_n.png": b"junk"})
        message = self.build("--companion", "_n", status=1).stderr
        self.assertRegex(message, r"a_n.png: .*6x7.*a.png.*6x6")
        self.assertIn("b_n.png: not a", message)

    def test_a_file_that_only_looks_like_a_map_stays_a_sprite(self):
        self.add("arrow_n.png", noise(3, 3))
        self.assertIn("arrow_n.png is the companion of no image", self.build("--companion", "_n").stderr)
        self.assertCountEqual(self.data()["frames"], ["arrow_n.png"])

    def test_patterns_choose_a_map_with_its_sprite(self):
        self.add_all({"a.png": noise(3, 3), "a_n.png": data_map(3, 3, 1), "b.png": noise(4, 4), "b_n.png": noise(4, 4)})
        for pattern in (["--include", "a.png"], ["--exclude", "b.png"]):
            self.build("--companion", "_n", *pattern)
            self.assertCountEqual(self.data()["frames"], ["a.png"])
            self.assert_same(self.part("a.png", "_n"), data_map(3, 3, 1))

    def test_grids_and_nine_patches_cut_their_maps_alike(self):
        normal = data_map(12, 4, 1)
        self.add_all({"strip.png": on_canvas(noise(8, 4), (12, 4), (4, 0)), "strip_n.png": normal})
        self.build("--companion", "_n", "--grid", 4, "--include", "strip.png")
        self.assert_same(self.part("strip_2.png", "_n"), normal.crop((8, 0, 12, 4)))
        self.add("tab.9.png", nine_patch(noise(6, 6), [2], [2]))
        for image in (data_map(6, 6, 2), on_canvas(data_map(6, 6, 2), (8, 8), (1, 1))):
            self.add("tab_n.9.png", image)
            self.build("--companion", "_n", "--include", "tab.9.png")
            self.assert_same(self.part("tab.9.png", "_n"), data_map(6, 6, 2))

    def test_an_animated_sprite_takes_an_animated_map_or_a_still_one(self):
        frames = [Image.new("RGBA", (4, 4), (60 * i, 9, 9, 255)) for i in range(3)]
        self.add("fire_n.png", data_map(4, 4, 1))
        frames[0].save(self.dir / "in/fire.png", save_all=True, append_images=frames[1:])
        self.build("--companion", "_n")
        self.assert_same(self.part("fire#2.png", "_n"), data_map(4, 4, 1))
        frames[2].save(self.dir / "in/fire_n.png", save_all=True, append_images=[frames[0], frames[1]])
        self.build("--companion", "_n")
        self.assert_same(self.part("fire#2.png", "_n"), frames[1])
        frames[2].save(self.dir / "in/fire_n.png", save_all=True, append_images=[frames[0]])
        self.assertRegex(self.build("--companion", "_n", status=1).stderr, "fire_n.png: .*2 frames")

    def test_scaling_does_not_weigh_a_map_by_its_alpha(self):
        self.add_all({"a.png": noise(8, 8), "a_n.png": Image.new("RGBA", (8, 8), (10, 200, 30, 0))})
        self.build("--companion", "_n", "--scale", "0.5,1")
        self.assertEqual(self.part("a.png", "_n", "atlas@0.5x.json").getcolors(), [(16, (10, 200, 30, 0))])

    def test_an_edited_map_is_rebuilt_and_its_pages_are_cleared_away(self):
        self.add_all({f"{name}.png": noise(9, 9, i) for i, name in enumerate("ab")})
        flags = ("--companion", "_n", "--incremental", "--max-size", 10)
        for seed in (1, 2):
            self.add("a_n.png", data_map(9, 9, seed))
            self.build(*flags)
            data = next(name for name in ("atlas-0.json", "atlas-1.json") if "a.png" in self.data(name)["frames"])
            self.assert_same(self.part("a.png", "_n", data), data_map(9, 9, seed))
        (self.dir / "out/atlas_notes.png").write_bytes(b"mine")
        self.build()
        self.assertEqual([name for name in sorted(self.files("out")) if name.endswith(".png")], ["atlas.png", "atlas_notes.png"])

    def test_its_pages_among_the_inputs_are_not_packed_again(self):
        self.add_all({"a.png": noise(3, 3), "a_n.png": noise(3, 3, 1)})
        for name in ("one", "one", "two"):
            done = self.run_tool("sheet", "in", "-o", f"in/{name}", "--companion", "_n")
            self.assertIn("1 sprite ", done.stderr)

    def test_a_map_is_an_input_that_no_page_replaces(self):
        self.add_all({"hero.webp": noise(3, 3), "hero_n.png": noise(3, 3, 1)})
        self.assertIn("input", self.run_tool("sheet", "in", "-o", "in/hero", "--companion", "_n", "--force", status=1).stderr)

    def test_a_suffix_must_be_plain(self):
        self.add("a.png", noise(3, 3))
        for suffix in ("n", "_", "_n/..", "-2"):
            self.assertIn("such as _n", self.build(f"--companion={suffix}", status=2).stderr)


class KeptColour(SheetTest):
    def test_colour_under_alpha_0_counts_as_visible(self):
        spark = on_canvas(Image.new("RGBA", (3, 2), (255, 200, 0, 0)), (9, 9), (4, 5))
        frames = self.check({"spark.png": spark, "mixed.png": data_map(7, 7, 1)}, "--keep-color", "--bleed")
        self.assertEqual(frames["spark.png"]["spriteSourceSize"], {"x": 4, "y": 5, "w": 3, "h": 2})

    def test_a_rule_keeps_it_for_some_sprites_through_premultiplying_and_scaling(self):
        self.add_all({"fx/spark.png": Image.new("RGBA", (4, 4), (255, 200, 0, 0)), "plain.png": Image.new("RGBA", (4, 4), (9, 9, 9, 0))})
        (self.dir / "snugpack.toml").write_text('[[atlas]]\ninputs = ["in"]\noutput = "out/atlas"\npremultiply = true\nscale = [2]\n'
                                                'colors = 4\n[[atlas.sprites]]\nmatch = "fx/*"\nkeep-color = true\n')
        self.run_tool("build")
        sprites = self.load()[1]
        self.assertEqual(sprites["fx/spark.png"].getcolors(), [(64, (255, 200, 0, 0))])
        self.assertEqual(sprites["plain.png"].getcolors(), [(64, (0, 0, 0, 0))])


if __name__ == "__main__":
    unittest.main()
