"""The fixed grid, and Tiled's tileset. tests/e2e has Tiled itself draw one."""

from xml.etree import ElementTree

from harness import storable
from PIL import Image
from sheet_harness import SheetTest, noise, on_canvas
from test_animations import animated, moving_dot


class TileTest(SheetTest):
    def page(self, name="atlas.png"):
        """Without its mark, which Pillow would compare too."""
        page = super().page(name)
        page.info.clear()
        return page

    def add_tiles(self, count, size=(8, 6)):
        tiles = {f"t{i}x.png": noise(*size, i) for i in range(count)}
        self.add_all(tiles)
        return tiles

    def places(self):
        return {name: (entry["page"], entry["frame"]["x"], entry["frame"]["y"]) for name, entry in self.load()[0].items()}


class Grid(TileTest):
    def test_tiles_lie_row_by_row_with_numbers_in_their_natural_order(self):
        self.check(self.add_tiles(11), "--tile-columns", 4, "--extrude", 1, "--gap", 3, "--border", 2)
        self.assertEqual(list(self.places().items()),
                         [(f"t{i}x.png", ("atlas.png", 3 + i % 4 * 13, 3 + i // 4 * 11)) for i in range(11)])
        page = self.page()
        self.assertEqual(page.size, (53, 34))
        self.assertEqual(page.crop((2, 3, 3, 9)), page.crop((3, 3, 4, 9)))

    def test_duplicates_and_empty_tiles_keep_their_cells_and_none_is_trimmed_or_rotated(self):
        dot = on_canvas(noise(2, 2), (8, 6), (3, 1))
        frames = self.check({"a.png": dot, "b.png": Image.new("RGBA", (8, 6)), "c.png": dot}, "--tile-columns", 3, "--gap", 0, "--rotate")
        self.assertEqual([entry["frame"] for entry in frames.values()], [{"x": x, "y": 0, "w": 8, "h": 6} for x in (0, 8, 16)])
        self.assertIn("tiles are never rotated", self.done.stderr)

    def test_an_incremental_build_gives_the_bytes_of_a_full_one(self):
        self.add_tiles(6)
        self.build("--incremental")
        for change in (lambda: None, lambda: self.add("t2y.png", noise(8, 6, 20)), (self.dir / "in/t0x.png").unlink,
                       lambda: self.add("t3x.png", noise(9, 9))):
            change()
            self.build("--tiles", "--extrude", 1, "--incremental")
            self.run_tool("sheet", "in", "-o", "full/atlas", "--tiles", "--extrude", 1)
            self.assertLessEqual(self.files("full").items(), self.files("out").items())

    def test_the_grid_is_about_square_and_fills_the_width_of_its_page(self):
        tiles = self.add_tiles(9, (10, 10))
        for flags, size, columns in [((), (30, 30), 3), (("--width", 55), (55, 20), 5), (("--height", 10), (90, 10), 9),
                                     (("--multiple", 20), (40, 40), 4), (("--max-size", "200x20"), (50, 20), 5), (("--pot",), (32, 32), 3)]:
            frames = self.check(tiles, "--tiles", "--gap", 0, *flags)
            self.assertEqual((self.page().size, sum(entry["frame"]["y"] == 0 for entry in frames.values())), (size, columns), flags)

    def test_further_pages_go_on_with_the_next_tile(self):
        self.check(self.add_tiles(7), "--tiles", "--gap", 0, "--max-size", "16x12")
        self.assertEqual(self.places(), {f"t{i}x.png": (f"atlas-{i // 4}.png", i % 2 * 8, i % 4 // 2 * 6) for i in range(7)})

    def test_a_smaller_sprite_lies_at_the_top_left_with_nothing_beside_it(self):
        self.check({"a.png": noise(8, 8), "b.png": noise(3, 5)}, "--tile-columns", 2, "--gap", 0, "--extrude", 2)
        self.assertIn("in/b.png: it is smaller than the 8x8 tiles", self.done.stderr)
        self.assertEqual(self.page().crop((14, 2, 22, 10)), on_canvas(noise(3, 5), (8, 8), (0, 0)))

    def test_a_grid_that_does_not_fit_is_an_error(self):
        self.add_tiles(7)
        self.assertIn("room for 3 columns of 8x6 tiles, not 4", self.build("--tile-columns", 4, "--max-size", 30, status=1).stderr)
        self.assertIn("in/t6x.png: no room on 1 page of 2 by 2 tiles; raise the page size, since tiled has one page",
                      self.build("--format", "tiled", "--max-size", 20, status=1).stderr)
        self.build("--tile-columns", 0, status=2)


class Tiled(TileTest):
    def tileset(self, *flags, name="atlas.tsx"):
        self.done = self.build("--format", "tiled", *flags)
        return ElementTree.parse(self.dir / "out" / name).getroot()

    def cut(self, tileset):
        """The tiles as Tiled finds them."""
        width, height, spacing, margin = (int(tileset.get(key)) for key in ("tilewidth", "tileheight", "spacing", "margin"))
        page = self.page(tileset.find("image").get("source"))
        return [page.crop((x, y, x + width, y + height)) for y in range(margin, page.height - height + 1, height + spacing)
                for x in range(margin, page.width - width + 1, width + spacing)]

    def test_margin_and_spacing_lead_to_the_tiles(self):
        tiles = list(self.add_tiles(11, (8, 4)).values())
        for flags in (), ("--gap", 0), ("--extrude", 2, "--border", 3, "--gap", 1), ("--mip-levels", 2, "--extrude", 1), ("--pot",):
            self.assertEqual(self.cut(self.tileset(*flags))[:11], tiles, flags)
        doubled = self.tileset("--scale", "1,2", "--scale-filter", "nearest", "--extrude", 1, name="atlas@2x.tsx")
        self.assertEqual(self.cut(doubled)[10], tiles[10].resize((16, 8), Image.NEAREST))

    def test_a_sheet_that_is_cut_up_keeps_its_numbers_past_empty_cells(self):
        sheet = noise(16, 12)
        for box in (0, 0, 4, 4), (8, 4, 12, 8):
            sheet.paste((0, 0, 0, 0), box)
        self.add("sheet.png", sheet)
        tileset = self.tileset("--grid", 4, "--tile-columns", 4, "--extrude", 1)
        self.assertEqual(self.cut(tileset), [sheet.crop((x, y, x + 4, y + 4)) for y in (0, 4, 8) for x in (0, 4, 8, 12)])
        self.assertIsNone(tileset.find("tile/animation"))

    def test_names_and_animations(self):
        odd = storable("é & \"<a>'")
        frames = moving_dot(3)
        self.add_all({"a.png": frames[0], "fire.gif": animated(frames, disposal=2, duration=[50, 150, 70], loop=0),
                      f"{odd}.png": frames[1]})
        tiles = self.tileset("--strict").findall("tile")
        self.assertEqual([tile.find("properties/property").get("value") for tile in tiles], ["a", "fire", "fire#1", "fire#2", odd])
        self.assertEqual([[(step.get("tileid"), step.get("duration")) for step in tile.iter("frame")] for tile in tiles],
                         [[], [("1", "50"), ("2", "150"), ("3", "70")], [], [], []])

    def test_a_project_lists_an_animation_of_numbered_tiles(self):
        self.add_all({f"water_{i}.png": noise(4, 4, i) for i in (1, 2)})
        self.assertIsNone(self.tileset().find("tile/animation"))
        self.assertIn("numbered sprites are plain tiles", self.done.stderr)
        listed = '[[atlas.animation]]\nname = "{}"\nframes = ["water_2.png", "water_1.png"]\n'
        (self.dir / "snugpack.toml").write_text('[[atlas]]\ninputs = ["in"]\noutput = "out/atlas"\nformat = "tiled"\ntile-columns = 1\n' +
                                                listed.format("water") + listed.format("again"))
        self.assertIn('"again" is left out for "water"', self.run_tool("build").stderr)
        steps = ElementTree.parse(self.dir / "out/atlas.tsx").findall("tile[@id='1']/animation/frame")
        self.assertEqual([step.get("tileid") for step in steps], ["1", "0"])

    def test_a_grid_that_tiled_would_misread_is_refused(self):
        self.add_tiles(6)
        for flags, message in [(("--tile-columns", 2, "--width", 64), "Tiled would count 6 columns on a page 64 wide, not 2"),
                               (("--tile-columns", 2, "--border", 10), "Tiled would count 3 columns"),
                               (("--mip-levels", 2), "tiled has one spacing")]:
            self.assertIn(message, self.build("--format", "tiled", *flags, status=1).stderr)
