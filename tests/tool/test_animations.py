"""Animations: from numbered files, animated files and project files, to each format. tests/e2e plays them in engines."""

import io
import plistlib
import re
import struct
import subprocess
from xml.etree import ElementTree

from PIL import Image
from sheet_harness import SheetTest, noise, on_canvas

RED, BLUE, CLEAR = (255, 0, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


def animated(frames, kind="GIF", **options):
    stream = io.BytesIO()
    frames[0].save(stream, kind, save_all=True, append_images=frames[1:], **options)
    return stream.getvalue()


def moving_dot(count):
    return [on_canvas(Image.new("RGBA", (3, 3), (20 * i, 255, 0, 255)), (16, 8), (i, 2)) for i in range(count)]


class NumberedFiles(SheetTest):
    def test_frames_are_listed_by_number(self):
        self.check({f"walk{i}.png": noise(4, 4, i) for i in range(1, 13)} | {"lone1.png": noise(4, 4), "run/07.png": noise(4, 4),
                                                                             "run/10.png": noise(4, 4)})
        self.assertEqual(self.data()["animations"], {"walk": [f"walk{i}.png" for i in range(1, 13)], "run": ["run/07.png", "run/10.png"]})
        self.build("--no-animations")
        self.assertNotIn("animations", self.data())

    def test_each_stays_on_one_page_even_if_they_share_a_frame(self):
        images = {f"{name}_{i}.png": noise(14, 14, 100 * ord(name) + i if i else 0) for name in "abcdef" for i in range(6)}
        frames = self.check(images, "--max-size", 48)
        for name in "abcdef":
            (page,) = {frames[f"{name}_{i}.png"]["page"] for i in range(6)}
            self.assertEqual(len(self.data(page.replace(".png", ".json"))["animations"][name]), 6)

    def test_a_shared_frame_is_copied_where_the_animations_cannot_share_a_page(self):
        for i, sizes in enumerate([[(70, 70)] * 3, [(100, 30), (30, 100), (100, 31)]]):
            self.add_all({f"{name}_0.png": noise(4, 4) for name in "abc"})
            self.add_all({f"{name}_1.png": noise(*size, ord(name)) for name, size in zip("abc", sizes)})
            written = self.build("--max-size", 128).stdout.split()
            listed = [name for path in written if re.search(r"-\d.json", path) for name in self.data(path[4:]).get("animations", {})]
            self.assertCountEqual(listed, "abc", i)

    def test_one_file_lists_all_at_any_page_count(self):
        names = [f"w_{i}.png" for i in range(1, 6)]
        for name in "json-hash", "json-array":
            for side, pages in (2048, 1), (64, 2), (32, 5):
                self.add_all({each: noise(30, 30, i) for i, each in enumerate(names)})
                self.assertNotIn("animation", self.build("--format", name, "--max-size", side, "--strict").stderr)
                self.assertEqual(self.data()["animations"], {"w": names})
                self.assertEqual(self.data()["meta"].get("related_multi_packs"),
                                 [f"atlas-{i}.json" for i in range(pages) if pages > 1] or None)

    def test_frames_from_two_folders_are_two_animations(self):
        self.add_all({f"{folder}/walk{i}.png": noise(4, 4, i) for folder, i in [("hero", 1), ("hero", 2), ("orc", 3), ("orc", 4)]})
        for inputs in ["in/hero", "./in/orc/"], ["in/orc/walk4.png", "in/orc/walk3.png", "in/hero"]:
            self.assertIn("lie in 2 folders", self.run_tool("sheet", *inputs, "-o", "out/atlas").stderr)
            self.assertEqual(self.data()["animations"], {"hero/walk": ["walk1.png", "walk2.png"], "orc/walk": ["walk3.png", "walk4.png"]})


class Incremental(SheetTest):
    FLAGS = "--incremental", "--max-size", 64

    def test_a_frame_without_room_takes_its_animation_along_and_nothing_else(self):
        for edit in {"w_2.png": noise(40, 40, 9)}, {"w_3.png": noise(20, 20, 9)}:
            self.setUp()
            images = {"w_1.png": noise(20, 20, 1), "w_2.png": noise(20, 20, 2), "slab.png": noise(64, 42, 3), "tile.png": noise(20, 20, 4),
                      "twin.png": noise(20, 20, 1)}
            before = self.check(images, *self.FLAGS)
            after = self.check(images | edit, *self.FLAGS)
            self.assertEqual(self.data("atlas-1.json")["animations"], {"w": sorted(name for name in after if name.startswith("w_"))})
            for name in "slab.png", "tile.png", "twin.png":
                self.assertEqual(after[name], before[name] | {"page": "atlas-0.png"})

    def test_one_that_outgrows_a_page_stays_where_it_is(self):
        images = {f"w_{i}.png": noise(30, 30, i) for i in range(4)}
        before = self.check(images, *self.FLAGS)
        after = self.check(images | {"w_4.png": noise(30, 30, 4)}, *self.FLAGS)
        self.assertEqual([after[name]["frame"] for name in images], [before[name]["frame"] for name in images])
        self.assertEqual(self.data()["animations"], {"w": [*images, "w_4.png"]})


class AnimatedFiles(SheetTest):
    def frames(self, name="fire"):
        sprites = self.load()[1]
        return [sprites[frame] for frame in self.data()["animations"][name]]

    def test_all_frames_come_with_their_durations(self):
        for ending, kind, options in [(".gif", "GIF", {"disposal": 2}), (".webp", "WEBP", {"lossless": True}), (".png", "PNG", {})]:
            with self.subTest(kind):
                self.setUp()
                self.add(f"fire{ending}", animated(moving_dot(3), kind, duration=[50, 10, 250], loop=0, **options))
                self.build()
                self.assertEqual(self.data()["animations"], {"fire": [f"fire{ending}", f"fire#1{ending}", f"fire#2{ending}"]})
                self.assertEqual(self.frames(), moving_dot(3))
                self.assertEqual(self.data()["timings"], {"fire": {"durations": [50, 100, 250]}})
                self.build("--no-animations")
                self.assertEqual(self.load()[1], {f"fire{ending}": moving_dot(1)[0]})

    def test_a_gif_s_disposals(self):
        def frame(x, colour, disposal):
            """One pixel of the colours clear, red and blue."""
            return b"!\xf9\4" + bytes([disposal << 2 | 1]) + b"\5\0\0\0," + struct.pack("<4H", x, 0, 1, 1) + b"\0\2\2" + bytes(
                [0x44 | colour << 3, 1, 0])

        steps = [(0, 1, 1), (1, 2, 2), (0, 2, 3), (0, 0, 1), (7, 1, 2), (1, 1, 1)]
        self.add("fire.gif", b"GIF89a\2\0\1\0\x81\1\0\0\0\0\xff\0\0\0\0\xff\0\0\0" + b"".join(frame(*step) for step in steps))
        self.build()
        self.assertEqual([list(image.getdata()) for image in self.frames()],
                         [[RED, CLEAR], [RED, BLUE], [BLUE, CLEAR], [RED, CLEAR], [RED, CLEAR], [RED, RED]])
        self.assertEqual(self.data()["timings"]["fire"]["plays"], 1)

    def test_a_gif_s_later_frame_is_cut_to_the_canvas(self):
        small, large = (animated([image]) for image in (noise(2, 2, 1).convert("RGB"), noise(5, 4, 2).convert("RGB")))
        colours = large[13:13 + (3 << (large[10] & 7) + 1)]
        pixels = large[large.index(b",\0\0\0\0\5\0\4\0") + 10:]
        self.add("fire.gif", small[:-1] + b"," + struct.pack("<4HB", 1, 0, 5, 4, 0x80 | large[10] & 7) + colours + pixels)
        self.build()
        first, second = self.frames()
        first.paste(noise(5, 4, 2).convert("RGB"), (1, 0))
        self.assertEqual(second.tobytes(), first.tobytes())

    def test_a_png_s_blending_and_its_picture_for_old_viewers(self):
        layers = [Image.new("RGBA", (2, 2), colour) for colour in [(9, 9, 9, 255), RED, (0, 0, 255, 128), (0, 255, 0, 64)]]
        self.add("fire.png", animated(layers, "PNG", default_image=True, blend=[0, 1, 0], duration=40, loop=3))
        self.build()
        self.assertEqual([image.getpixel((0, 0)) for image in self.frames()], [RED, (127, 0, 128, 255), (0, 255, 0, 64)])
        self.assertEqual(self.data()["timings"]["fire"], {"durations": [40] * 3, "plays": 3})

    def test_damage_in_a_later_frame_is_an_error(self):
        frames = [noise(20, 20, i).convert("RGB") for i in range(3)]
        for kind in "GIF", "WEBP", "PNG":
            self.add("fire.png", animated(frames, kind)[:-100])
            self.assertRegex(self.build(status=1).stderr, "fire.png: the .* file is cut short")

    def test_names_that_other_files_have_stay_theirs(self):
        self.add_all({"fire.gif": animated(moving_dot(2), disposal=2), "fire_1.png": noise(4, 4, 1), "fire_2.png": noise(4, 4, 2)})
        self.build()
        self.assertEqual(self.data()["animations"], {"fire": ["fire_1.png", "fire_2.png"], "fire.gif": ["fire.gif", "fire#1.gif"]})
        for name in "libgdx", "c-header", "css", "godot":
            self.build("--format", name, "--strict")

    def test_each_cell_of_a_grid_is_an_animation(self):
        self.add("fire.gif", animated(moving_dot(9), disposal=2))
        self.build("--grid", 8)
        self.assertEqual([self.frames(f"fire_{i}") for i in (0, 1)],
                         [[frame.crop((x, 0, x + 8, 8)) for frame in moving_dot(9)] for x in (0, 8)])


class Formats(SheetTest):
    def setUp(self):
        super().setUp()
        self.add_all({"run1.png": noise(4, 4, 1), "run2.png": noise(5, 5, 2),
                      "fire.gif": animated(moving_dot(2), disposal=2, duration=[50, 150], loop=2)})

    def text(self, name):
        return (self.dir / "out" / name).read_text()

    def regions(self):
        """The name, index, size and duration of each."""
        return re.findall(r"^(.*)\nbounds: \d+, \d+, (\d+).*\n(?:offsets.*\n)?(?:index: (\d+)\n)?(?:duration: (\d+)\n)?",
                          self.text("atlas.atlas"), re.MULTILINE)

    def test_libgdx_keeps_each_name_and_adds_an_indexed_one(self):
        self.build("--format", "libgdx")
        self.assertCountEqual(self.regions(), [("run1", "4", "", ""), ("run2", "5", "", ""), ("run", "4", "1", ""), ("run", "5", "2", ""),
                                               ("fire", "3", "0", "50"), ("fire", "3", "1", "150"), ("fire#1", "3", "", "")])
        self.add("run.png", noise(6, 6))
        self.assertIn('that animation is "run_"', self.build("--format", "libgdx").stderr)
        self.assertEqual([region[0] for region in self.regions() if region[0] in ("run", "run_")], ["run", "run_", "run_"])

    def test_phaser(self):
        self.build("--format", "phaser")
        self.assertEqual(self.data()["anims"], [
            {"key": "run", "type": "frame", "frameRate": 10, "repeat": -1,
             "frames": [{"key": "atlas", "frame": "run1.png"}, {"key": "atlas", "frame": "run2.png"}]},
            {"key": "fire", "type": "frame", "frameRate": 10, "repeat": 2,
             "frames": [{"key": "atlas", "frame": "fire.gif", "duration": 50}, {"key": "atlas", "frame": "fire#1.gif", "duration": 150}]}])

    def test_cocos_has_them_in_one_file_at_any_page_count(self):
        for side in 64, 5:
            written = self.build("--format", "cocos", "--max-size", side).stdout.split()
            root = plistlib.loads(self.text("atlas.plist").encode())
            pages = [path[4:].replace(".png", ".plist") for path in written if path.endswith(".png")]
            self.assertEqual(root["properties"], {"format": 2, "spritesheets": pages})
            fire = root["animations"]["fire"]
            self.assertEqual([(frame["spriteframe"], round(1000 * frame["delayUnits"] * fire["delayPerUnit"])) for frame in fire["frames"]],
                             [("fire.gif", 50), ("fire#1.gif", 150)])

    def test_starling_sorts_an_animated_file_s_frames(self):
        self.add("fire.gif", animated(moving_dot(12), disposal=2))
        self.assertIn("no durations", self.build("--format", "starling").stderr)
        offsets = {node.get("name"): node.get("frameX") for node in ElementTree.parse(self.dir / "out/atlas.xml").getroot()}
        self.assertEqual([offsets[name] for name in sorted(offsets) if name.startswith("fire")], [str(-i) for i in range(12)])

    def test_starling_finds_an_animation_whose_prefix_begins_other_names(self):
        self.add_all({f"{name}_{i}.png": noise(4, 4, i) for name in ("go", "go_left") for i in (1, 2)})
        self.build("--format", "starling")
        names = [node.get("name") for node in ElementTree.parse(self.dir / "out/atlas.xml").getroot()]
        self.assertEqual([name for name in names if name.startswith("go") and "#" in name], ["go#0", "go#1"])

    def test_godot_keeps_a_quick_motion_before_a_pause(self):
        self.add("idle.gif", animated(moving_dot(4), disposal=2, duration=[40, 40, 40, 5000]))
        self.add("_animations.png", noise(2, 2))
        self.build("--format", "godot")
        line = next(line for line in (self.dir / "out/atlas.sprites/_animations_.tres").read_text().split("\n") if '"idle"' in line)
        self.assertEqual((line.count("ExtResource"), '"speed": 25.0' in line), (128, True))

    def test_the_c_header_has_a_table(self):
        self.build("--format", "c-header")
        (self.dir / "main.c").write_text("""#define ATLAS_IMPLEMENTATION
            #include "out/atlas.h"
            #include <stdio.h>
            int main(void) {
                const atlas_animation *fire = &atlas_animations[ATLAS_ANIMATION_FIRE];
                for (int i = 0; i < fire->frame_count; ++i) printf("%s %d ", atlas_sprites[fire->sprites[i]].name, fire->milliseconds[i]);
                return printf("%d %d", fire->plays, ATLAS_NUM_ANIMATIONS) < 0;
            }\n""")
        for compiler in ["cc", "-std=c99"], ["c++", "-x", "c++"]:
            subprocess.run([*compiler, "-Wall", "-Wextra", "-Wpedantic", "-Werror", "main.c"], cwd=self.dir, check=True)
            self.assertEqual(subprocess.check_output(self.dir / "a.out"), b"fire.gif 50 fire#1.gif 150 3 2")

    def test_a_format_without_them_says_so(self):
        for name in "spine", "maplibre":
            self.assertIn('has no animations, so "fire" is left out', self.build("--format", name, "--strict", status=1).stderr)


class Listed(SheetTest):
    ATLAS = '[[atlas]]\ninputs = "in"\noutput = "out/atlas"\n'

    def project(self, text, status=0):
        self.add_all({f"{name}.png": noise(20, 20, i) for i, name in enumerate(["a", "b", "c1", "c2"])})
        (self.dir / "snugpack.toml").write_text(self.ATLAS + text)
        return self.run_tool("build", status=status).stderr

    def test_frames_may_repeat_and_be_shared(self):
        tables = ('[[atlas.animation]]\nname = "wave"\nframes = ["a.png", "b.png", "a.png"]\ndurations = 40\nplays = 2\n'
                  '[[atlas.animation]]\nname = "c"\nframes = ["c2.png", "b.png"]\n')
        self.project("max-size = 42\n" + tables)
        self.assertEqual((self.data()["animations"], self.data()["timings"]),
                         ({"c": ["c2.png", "b.png"], "wave": ["a.png", "b.png", "a.png"]}, {"wave": {"durations": [40] * 3, "plays": 2}}))
        self.project('format = "starling"\n' + tables)
        places = {node.get("name"): (node.get("x"), node.get("y")) for node in ElementTree.parse(self.dir / "out/atlas.xml").getroot()}
        self.assertEqual([places[name] for name in sorted(places) if name.startswith("wave")], [places[name] for name in "aba"])

    def test_faults_name_their_line(self):
        for keys, fault in [('frames = ["x.png"]', ':4: there is no sprite "x.png"'), ("", ':4: an animation needs'),
                            ('frames = ["a.png"]\ndurations = [1, 2]', ':4: "durations" must be'),
                            ('frames = ["a.png"]\ndurations = 0.1', ":7: durations: it takes whole"), ("fps = 3", ':6: unknown key "fps"')]:
            self.assertIn(fault, self.project(f'[[atlas.animation]]\nname = "a"\n{keys}\n', status=1))
