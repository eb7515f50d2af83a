"""`snugpack build` and snugpack.toml."""

import json
import re
import shutil
import time
import tomllib
from pathlib import Path

import jsonschema
from sheet_harness import SheetTest, noise, on_canvas
from test_font import SANS

# A stored file of version 1: it must keep its meaning in every later release.
PROJECT = """version = 1

[defaults]
gap = 4
exclude = ["*_old.png"]

[[atlas]]
inputs = ["in/actors"]
output = "out/actors"
max-size = "64x32"
incremental = true

[[atlas.sprites]]
match = "walk_*"
pivot = [0.5, 1]
trim = false

[[atlas.sprites]]
match = ["walk_2.png"]
pivot = [0, 0]

[[atlas]]
inputs = "in/ui"
output = "out/ui"
format = "libgdx"
scale = [1, 0.5]
report = "ui.html"

[[atlas.sprites]]
match = "panel.png"
nine-slice = [2, 3, 4, 5]
"""
ATLAS = '[[atlas]]\ninputs = "in/ui"\noutput = "out/ui"\n'
FONT = '[[font]]\ninput = "in/sans.ttf"\noutput = "out/text"\npx = 12\n'


class ProjectTest(SheetTest):
    def setUp(self):
        super().setUp()
        for i, name in enumerate(["actors/walk_1", "actors/walk_2", "actors/idle", "actors/idle_old", "ui/panel", "ui/ok"]):
            self.add(f"{name}.png", on_canvas(noise(8, 8, i), (12, 12), (1, 1)))

    def project(self, text, *flags, status=0):
        (self.dir / "snugpack.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return self.run_tool("build", *flags, status=status)

    def outputs(self):
        return {name: data for name, data in self.files("out").items() if not name.startswith(".")}

    def test_atlases_take_defaults_and_settings_by_pattern(self):
        self.project(PROJECT)
        frames = self.data("actors.json")["frames"]
        self.assertEqual({name: (frame.get("anchor"), frame["trimmed"]) for name, frame in frames.items()}, {
            "idle.png": (None, True), "walk_1.png": ({"x": 0.5, "y": 1}, False), "walk_2.png": ({"x": 0, "y": 0}, False)})
        self.assertIn(b"split: 2, 4, 3, 5", self.files("out")["ui.atlas"])
        self.assertEqual(max(self.page("ui.png").size), 12 + 4 + 8)
        self.assertLessEqual({"actors.snugstate", "ui@0.5x.png"}, self.files("out").keys())
        self.assertTrue((self.dir / "ui.html").exists())

    def test_keys_mean_what_the_flags_mean(self):
        self.project(ATLAS + 'no-trim = true\nextrude = 2\npot = true\nformat = "cocos"\n')
        self.run_tool("sheet", "in/ui", "-o", "same/ui", "--no-trim", "--extrude", 2, "--pot", "--format", "cocos")
        self.assertEqual(self.files("out"), self.files("same"))

    def test_paths_are_relative_to_the_file(self):
        (self.dir / "in/snugpack.toml").write_text('[atlas]\ninputs = "ui"\noutput = "../out/ui"\n')
        for argument in "in", "in/snugpack.toml":
            self.assertIn("2 sprites", self.run_tool("build", argument).stderr)
        self.assertCountEqual(self.files("out"), ["ui.png", "ui.json"])

    def test_as_people_save_and_type_it(self):
        self.project(PROJECT)
        expected = self.outputs()
        for text in [PROJECT.replace("\n", "\r\n"), "\ufeff" + PROJECT, PROJECT.encode("utf-16"), PROJECT.replace("version = 1", ""),
                     PROJECT.replace("version = 1", 'version = "1"').replace('"64x32"', "[64, 32]"),
                     PROJECT.replace("max-size", "Max_Size").replace("libgdx", "libGDX").replace("[0.5, 1]", '"0.5, 1"')]:
            self.project(text)
            self.assertEqual(self.outputs(), expected)

    def test_all_bad_keys_are_named_with_their_lines(self):
        message = self.project("colour = 1\n" + ATLAS + 'rotat = true\ngap = -1\npot = "maybe"\nsize = 64\nwidth = 64\nwatch = true\n'
                               '[[atlas.sprites]]\nmatch = "*"\ngap = 1\n[[atlas.sprite]]\n[[atlas]]\n', status=1).stderr
        for part in [':1: unknown key "colour"', ':5: unknown key "rotat"', ':6: gap: "-1" is not', ":7: pot: it must be true or false",
                     ':9: "width" excludes "size"', ':10: unknown key "watch"', ':13: unknown key "gap"', ':14: unknown table "sprite"',
                     ':15: an atlas needs "inputs" and "output"']:
            self.assertIn("snugpack.toml" + part, message)
        self.assertFalse((self.dir / "out").exists())

    def test_other_refusals(self):
        self.assertIn("snugpack.toml: cannot open", self.run_tool("build", status=1).stderr)
        for text, message in [("", "no [[atlas]]"), ("\n[[atlas]\n", ":2: not valid TOML"), ("version = 2\n" + ATLAS, "only version 1"),
                              (ATLAS + "report = true\n", ":4: report: it must be a file"),
                              (ATLAS + ATLAS.replace("out/ui", "./out/ui.png"), ":4: the atlas at snugpack.toml:1 also writes ./out/ui"),
                              (ATLAS + "[[atlas.sprites]]\ntrim = false\n", ':4: a table of sprites needs "match"'),
                              (ATLAS + "size = 100\npot = true\n", "snugpack.toml:1: "),
                              (ATLAS + "max_size = 64\nmax-size = 32\n", "set twice"),
                              (ATLAS.replace("in/ui", "in\\\\new").replace("\\\\", "\\"), "write paths with /"),
                              (ATLAS + 'report = "snugpack.toml"\n', "would overwrite this input")]:
            self.assertIn(message, self.project(text, status=1).stderr)

    def test_a_failing_atlas_does_not_stop_the_others(self):
        self.add("actors/bad.png", b"")
        self.assertIn("bad.png", self.project(PROJECT, status=1).stderr)
        self.assertIn("ui.atlas", self.files("out"))

    def test_a_changed_setting_makes_the_output_stale(self):
        self.project(PROJECT)
        self.project(PROJECT + "# a comment\n", "--check")
        self.assertEqual(self.project(PROJECT.replace("[0.5, 1]", "[1, 1]"), "--check", status=1).stdout, "out/actors.json\n")

    def test_other_inputs_that_lead_to_the_same_files_rename_the_frames(self):
        time.sleep(0.05)  # inputs that are newer than this are never taken on trust
        self.project(ATLAS + 'incremental = true\nexclude = "actors"\n')
        self.project(ATLAS.replace("in/ui", "in") + 'incremental = true\nexclude = "actors"\n')
        self.assertCountEqual(self.data("ui.json")["frames"], ["ui/ok.png", "ui/panel.png"])

    def test_an_atlas_overrides_a_default_that_it_excludes(self):
        self.project("[defaults]\nsize = 64\n" + ATLAS + "width = 18\n")
        self.assertEqual(self.page("ui.png").size, (18, 8))

    def test_an_atlas_takes_only_the_defaults_that_its_type_of_page_has(self):
        for defaults, own, flags in [('image-format = "webp"\nquality = 50', "PNG", ()), ("colors = 4\ndither = true", "webp", ()),
                                     ('compress = "bc1"\nquality = 50', "webp", ("--quality", 50))]:
            self.project(f'[defaults]\n{defaults}\n{ATLAS}image-format = "{own}"\n')
            self.run_tool("sheet", "in/ui", "-o", "same/ui", "--image-format", own, *flags)
            self.assertEqual(self.files("out"), self.files("same"))

    def test_an_atlas_s_scales_replace_the_default_ones(self):
        self.project("[defaults]\nscale = [1, 2]\n" + ATLAS + "scale = 0.5\n")
        self.assertCountEqual(self.files("out"), ["ui@0.5x.png", "ui@0.5x.json"])

    def test_a_stored_turn_is_given_up_for_a_format_that_has_none(self):
        self.add_all({"ui/turn.png": noise(2, 30, 1), "ui/floor.png": noise(30, 2, 3)})
        project = ATLAS + 'incremental = true\nwidth = 30\ninclude = ["turn*", "floor*"]\nformat = "pixi"\n'
        project += '[[atlas.sprites]]\nmatch = "turn*"\nrotate = true\n'
        self.project(project)
        self.assertTrue(self.data("ui.json")["frames"]["turn.png"]["rotated"])
        self.project(project.replace("pixi", "godot"))
        page = self.page("ui.png")
        for name, image in ("turn", noise(2, 30, 1)), ("floor", noise(30, 2, 3)):
            region = re.search(r"region = Rect2\((.*)\)", (self.dir / f"out/ui.sprites/{name}.tres").read_text())[1]
            x, y, w, h = map(int, region.split(","))
            self.assertEqual(page.crop((x, y, x + w, y + h)).tobytes(), image.tobytes())

    def test_rotation_by_pattern(self):
        self.add_all({"ui/turn.png": noise(2, 30, 1), "ui/stay.png": noise(2, 30, 2), "ui/floor.png": noise(30, 2, 3)})
        self.project(ATLAS + 'width = 30\nexclude = ["panel*", "ok*", "stay*"]\n[[atlas.sprites]]\nmatch = "turn*"\nrotate = true\n')
        self.assertTrue(self.data("ui.json")["frames"]["turn.png"]["rotated"])
        self.project(ATLAS + 'width = 30\nrotate = true\n[[atlas.sprites]]\nmatch = "stay*"\nrotate = false\n')
        self.assertFalse(self.data("ui.json")["frames"]["stay.png"]["rotated"])

    def test_a_font_is_what_the_command_makes_and_takes_no_default_of_a_sheet(self):
        shutil.copy(SANS, self.dir / "in/sans.ttf")
        (self.dir / "in/script.txt").write_text("é")
        keys = 'range = ["48-57", "U+41-43"]\nchars-from = "in/script.txt"\nno-kerning = true\nsdf = true\nformat = "bmfont-xml"\n'
        self.project('[defaults]\nformat = "pixi"\ngap = 9\n' + FONT + keys)
        self.run_tool("font", SANS, "-o", "same/text", "--px", 12, "--range", "48-57,U+41-43", "--chars", "é", "--no-kerning", "--sdf",
                      "--format", "bmfont-xml")
        self.assertEqual(self.files("out"), self.files("same"))

    def test_an_incremental_font_is_drawn_again_only_after_a_change(self):
        shutil.copy(SANS, self.dir / "in/sans.ttf")
        project = "[defaults]\nincremental = true\n" + ATLAS + FONT + 'chars-from = "in/script.txt"\n'
        for text, more in ("ab", ""), ("ba", ""), ("xy", ""), ("xy", "mono = true\n"):
            (self.dir / "in/script.txt").write_text(text)
            time.sleep(0.05)
            is_new = text != "ba"
            self.project(project + more, "--check", status=int(is_new))
            self.assertEqual("out/text.png" in self.project(project + more).stdout, is_new)
            self.assertIn("out/text is up to date", self.project(project + more).stderr)

    def test_faults_of_a_font(self):
        shutil.copy(SANS, self.dir / "in/sans.ttf")
        for text, message in [("[[font]]\npx = 9\n", ':1: a font needs "input", "px" and "output"'),
                              (FONT + "trim = true\n", ':5: unknown key "trim" in [[font]]'),
                              (FONT + "mono = true\nsdf = true\n", ':6: "sdf" excludes "mono"'),
                              (ATLAS + FONT.replace("out/text", "out/ui"), ":4: the atlas at snugpack.toml:1 also writes"),
                              (ATLAS + FONT + 'chars = "a物"\nstrict = true\n', "1 character missing")]:
            self.assertIn(message, self.project(text, status=1).stderr)
            self.assertFalse((self.dir / "out").exists())

    def test_the_schema_takes_real_projects_and_refuses_what_build_does(self):
        schema = json.loads(self.run_tool("build", "--schema").stdout)
        jsonschema.Draft7Validator.check_schema(schema)
        is_valid = jsonschema.Draft7Validator(schema).is_valid
        root = Path(__file__).parents[2]
        in_manual = re.search(r"```toml\n(.*?)```", (root / "docs/sheet-builds.md").read_text(), re.DOTALL)[1]
        for text in PROJECT + FONT, in_manual, (root / "tests/released/0.1/files/snugpack.toml").read_text(), ATLAS + "no-trim = true":
            jsonschema.validate(tomllib.loads(text), schema)
        for key in ("rotat = true", "gap = -1", 'pot = "maybe"', 'format = "unity"', 'size = "big"', "watch = true", "report = true",
                    "[[atlas.sprites]]\ntrim = false", '[[atlas.sprites]]\nmatch = "*"\ngap = 1', "[[font]]\npx = 9"):
            self.assertFalse(is_valid(tomllib.loads(ATLAS + key)), key)
            self.project(ATLAS + key, status=1)
