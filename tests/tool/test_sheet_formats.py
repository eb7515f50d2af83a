"""What each format's files hold. tests/e2e loads them in real engines, and test_unpack.py reads their pixels back."""

import plistlib
import re
import subprocess
from xml.etree import ElementTree

from harness import skip_on, storable
from PIL import Image
from sheet_harness import SheetTest, nine_patch, noise, on_canvas

FORMATS = "json-hash json-array pixi phaser libgdx spine cocos starling godot godot4 love defold tiled maplibre css c-header".split()
# 6x20 pixels at (3, 4) of 16x32. A strip of 20 beside a sprite that fills it has it turned.
HERO = on_canvas(noise(6, 20), (16, 32), (3, 4))
TURNED = "--rotate", "--width", 20, "--gap", 0
PANEL = nine_patch(noise(12, 10), range(2, 9), range(1, 6), range(1, 10), range(3, 6))


class FormatTest(SheetTest):
    def text(self, name):
        return re.sub("seal: .*\n", "", (self.dir / "out" / name).read_text("utf-8"))


class AllFormats(FormatTest):
    def test_the_stated_size_is_the_image_s_with_no_trailing_gap(self):
        self.add_all({f"{name}.png": noise(20, 20, ord(name)) for name in "abcd"})
        stated = {"json-hash": '"size":{"w":50,"h":50}', "json-array": '"size":{"w":50,"h":50}', "pixi": '"size":{"w":50,"h":50}',
                  "phaser": '"size": {"w": 50, "h": 50}', "libgdx": "size: 50, 50", "spine": "size: 50, 50", "cocos": "{50,50}",
                  "starling": 'width="50" height="50"', "c-header": '"atlas.png", 50, 50'}
        for name in FORMATS:
            written = self.build("--format", name, "--gap", 10).stdout.split()
            self.assertEqual(self.page().size, (50, 50))
            if name in stated:
                self.assertIn(stated[name], (self.dir / written[1]).read_text())

    def test_another_format_replaces_the_files_of_the_last(self):
        self.add_all({"a.png": noise(30, 30, 1), "b.png": noise(30, 30, 2)})
        for name in [*FORMATS, "godot", "json-hash"]:
            written = self.build("--format", name, "--max-size", 256 if name in ("maplibre", "tiled") else 32).stdout.split()
            self.assertCountEqual([str(path.relative_to(self.dir)) for path in (self.dir / "out").rglob("*") if path.is_file()], written)

    def test_what_a_format_lacks_is_dropped_with_a_notice(self):
        self.add("hero.png", noise(6, 20))
        for name in "phaser", "godot", "maplibre", "css":
            self.assertIn(f"{name} cannot rotate", self.build("--format", name, *TURNED, "--scale", 1).stderr)
            self.assertEqual(self.page().height, 20)
        for name, flags, notice in [("libgdx", ("--pivot", "0,1"), "has no pivots"), ("css", ("--premultiply",), "straight alpha"),
                                    ("cocos", ("--nine-slice", "1,1,1,1"), "no nine-slice"),
                                    ("starling", ("--image-format", "webp"), "pages are PNG")]:
            self.assertIn(notice, self.build("--format", name, *flags).stderr)

    def test_engines_that_multiply_by_alpha_themselves_get_straight_pages(self):
        self.add("glass.png", Image.new("RGBA", (4, 4), (200, 100, 50, 128)))
        for name in "phaser", "cocos", "godot":
            self.assertIn("nothing is premultiplied", self.build("--format", name, "--premultiply").stderr)
            self.assertEqual(self.page().getpixel((0, 0)), (200, 100, 50, 128))

    def test_a_nine_patch_is_taken_before_its_plain_twin(self):
        self.add_all({"tab.png": noise(5, 5), "tab.9.png": PANEL})
        for name in "spine", "cocos", "starling", "godot", "maplibre", "css", "c-header", "libgdx":
            self.assertRegex(self.build("--format", name).stderr, "skipped in/tab.png: in/tab.9.png has its name")
        self.assertIn("\ntab\nbounds: 0, 0, 12, 10\nsplit:", self.text("atlas.atlas"))
        self.build()
        self.assertCountEqual(self.data()["frames"], ["tab.png", "tab.9.png"])

    def test_several_marks_on_a_side_reach_the_format_that_has_them(self):
        self.add("bubble.9.png", nine_patch(noise(12, 10), [2, 3, 7, 8], range(1, 6)))
        self.assertNotIn("several marks", self.build("--format", "maplibre").stderr)
        self.assertEqual([self.data(name)["bubble"]["stretchX"] for name in ("atlas.json", "atlas@2x.json")],
                         [[[2, 4], [7, 9]], [[4, 8], [14, 18]]])
        self.assertIn("several marks on a side count as one", self.build().stderr)

    def test_two_files_with_one_name_are_both_named(self):
        for name, first, second in [("css", "a b.png", "a-b.png"), ("c-header", "a-b.png", "a_b.png"), ("libgdx", "a_03.png", "a_3.png"),
                                    ("starling", "a1.png", "a01.png"), ("maplibre", "a.gif", "a.png"), ("godot", "a.gif", "a.png")]:
            self.add_all({f"{name}/{first}": noise(2, 2, 1), f"{name}/{second}": noise(2, 2, 2)})
            message = self.run_tool("sheet", f"in/{name}", "-o", "out/atlas", "--format", name, status=1).stderr
            self.assertTrue(first in message and second in message and "would both be named" in message, message)

    @skip_on("windows", needs="colons and control characters in a file's name")
    def test_a_name_that_a_format_cannot_hold_is_refused_with_the_reason(self):
        for i, (name, file, reason) in enumerate([("libgdx", "a:b.png", "colon"), ("spine", " a.png", "space"),
                                                  ("libgdx", "a\nb.png", "control"), ("cocos", "a\x01.png", "control"),
                                                  ("godot", "a\\b.png", "backslash"), ("css", "a\tb.png", "control")]):
            self.add(f"{i}/{file}", noise(2, 2))
            self.assertRegex(self.run_tool("sheet", f"in/{i}", "-o", "x", "--format", name, status=1).stderr,
                             f"{name} cannot hold a name .*{reason}")


class EachFormat(FormatTest):
    def test_of_hundreds_of_pages_only_the_first_links_to_the_others(self):
        self.add("a.png", noise(300, 1))
        self.build("--grid", 1, "--max-size", 1)
        self.assertEqual(len(self.data("atlas-0.json")["meta"]["related_multi_packs"]), 299)
        self.assertNotIn("related_multi_packs", self.data("atlas-1.json")["meta"])

    def test_phaser(self):
        self.add_all({"hero.png": HERO, "panel.9.png": PANEL})
        self.build("--format", "phaser", "--max-size", "12x20", "--pivot", "0.5,1")
        frames = {frame["filename"]: frame for page in self.data()["textures"] for frame in page["frames"]}
        self.assertEqual([page["image"] for page in self.data()["textures"]], ["atlas-0.png", "atlas-1.png"])
        self.assertEqual(frames["hero.png"]["anchor"], {"x": 0.5, "y": 1})
        self.assertEqual(frames["panel.9.png"]["scale9Borders"], {"x": 2, "y": 1, "w": 7, "h": 5})

    def test_libgdx_indexes_frames_and_spine_does_not(self):
        self.add("walk_3.png", HERO)
        self.build("--format", "libgdx", *TURNED, "--premultiply")
        self.assertEqual(self.text("atlas.atlas"), "atlas.png\nsize: 20, 6\nfilter: Linear, Linear\npma: true\n"
                                                   "walk\nbounds: 0, 0, 6, 20\noffsets: 3, 8, 16, 32\nrotate: 90\nindex: 3\n")
        self.build("--format", "spine")
        self.assertTrue(self.text("atlas.atlas").endswith("\nwalk_3\nbounds: 0, 0, 6, 20\noffsets: 3, 8, 16, 32\n"))

    def test_libgdx_nine_patch(self):
        self.add("panel.9.png", PANEL)
        self.build("--format", "libgdx")
        self.assertIn("\npanel\nbounds: 0, 0, 12, 10\nsplit: 2, 3, 1, 4\npad: 1, 2, 3, 4\n", self.text("atlas.atlas"))

    def test_cocos_keeps_half_pixel_offsets(self):
        name = storable('é <&"x">.png')
        self.add(name, on_canvas(noise(5, 4), (10, 10), (1, 2)))
        self.build("--format", "cocos", "--pivot", "0.5,1")
        self.assertEqual(plistlib.loads(self.files("out")["atlas.plist"])["frames"], {name: {
            "aliases": [], "anchor": "{0.5,0}", "spriteOffset": "{-1.5,1}", "spriteSize": "{5,4}", "spriteSourceSize": "{10,10}",
            "textureRect": "{{0,0},{5,4}}", "textureRotated": False}})

    def test_starling_swaps_a_turned_size_and_pads_numbers(self):
        stem = storable('é&"')
        self.add_all({f"{stem}2.png": HERO, f"{stem}10.png": HERO})
        self.assertIn("leading zeros", self.build("--format", "starling", *TURNED, "--pivot", "0.5,1").stderr)
        expected = {"x": "0", "y": "0", "width": "20", "height": "6", "rotated": "true", "frameX": "-3", "frameY": "-4",
                    "frameWidth": "16", "frameHeight": "32", "pivotX": "8", "pivotY": "32"}
        self.assertCountEqual([node.attrib for node in ElementTree.parse(self.dir / "out/atlas.xml").getroot()],
                              [{"name": name, **expected} for name in (f"{stem}02", f"{stem}10")])

    def test_godot_removes_only_its_own_resources(self):
        self.add_all({"ui/hero.png": HERO, "gone.png": HERO})
        self.build("--format", "godot")
        (self.dir / "out/atlas.sprites/mine.tres").write_text(self.text("atlas.sprites/gone.tres"))
        (self.dir / "in/gone.png").unlink()
        self.build("--format", "godot")
        self.assertCountEqual(self.files("out/atlas.sprites"), ["mine.tres"])
        self.assertRegex(self.text("atlas.sprites/ui/hero.tres"), re.compile(r'"\.\./\.\./atlas.png".*Rect2\( 3, 4, 10, 12 \)', re.S))

    def test_maplibre_has_both_scales_and_one_page(self):
        self.add_all({"panel.9.png": PANEL, "hero.png": HERO})
        self.build("--format", "maplibre")
        self.assertEqual([self.data()["hero"][key] for key in ("width", "height", "pixelRatio")], [16, 32, 1])
        self.assertEqual([self.data("atlas@2x.json")["panel"][key] for key in ("width", "pixelRatio", "stretchX", "stretchY", "content")],
                         [24, 2, [[4, 18]], [[2, 12]], [2, 6, 20, 12]])
        self.assertIn("maplibre has one page", self.build("--format", "maplibre", "--max-size", "16x32", status=1).stderr)
        self.assertEqual(self.build("--format", "maplibre", "--max-size", "64x48", status=1).stderr,
                         "snugpack: in/hero.png: at scale 2, 32x64 exceeds the 64x48 page; raise --max-size\n")

    def test_the_c_header_compiles_and_holds_the_page(self):
        name = storable('é "??/*/".png')
        self.add_all({"walk_10.png": HERO, "walk_9.png": HERO, "walk_9_n.png": HERO, name: Image.new("RGBA", (20, 1), "red")})
        self.build("--format", "c-header", *TURNED)
        (self.dir / "other.c").write_text('#include "out/atlas.h"\nint first_frame(void) { return ATLAS_SPRITE_WALK_9; }\n')
        (self.dir / "main.c").write_text("""#define ATLAS_IMPLEMENTATION
            #include "out/atlas.h"
            #include <stdio.h>
            int first_frame(void);
            int main(void) {
                const atlas_sprite *s = &atlas_sprites[first_frame() + 1];
                printf("%s %d %d %d %d %d\\n", s->name, s->w, s->h, s->rotated, s->offset_y, s->source_h);
                printf("%s\\n", atlas_sprites[ATLAS_NUM_SPRITES - 1].name);
                return fwrite(atlas_pages[0].bytes, atlas_pages[0].byte_count, 1, stdout) != 1;
            }\n""")
        for compiler in ["cc", "-std=c99"], ["c++", "-x", "c++"]:
            subprocess.run([*compiler, "-Wall", "-Wextra", "-Wpedantic", "-Werror", "main.c", "other.c"], cwd=self.dir, check=True)
            printed = subprocess.run([self.dir / "a.out"], capture_output=True, check=True).stdout
            self.assertEqual(printed, f"walk_10.png 6 20 1 4 32\n{name}\n".encode() + self.files("out")["atlas.png"])
