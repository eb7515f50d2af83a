"""Paths as Windows' users type them."""

import json
import os
import shutil
from pathlib import Path

from sheet_harness import noise
from test_font import SANS
from wine_harness import WindowsTest, windows_path


class Paths(WindowsTest):
    def setUp(self):
        super().setUp()
        self.add_all({"a.png": noise(5, 5), "ui/b.png": noise(6, 6)})
        self.build()
        self.expected = self.files("out")
        shutil.rmtree(self.dir / "out")

    def assert_builds(self, inputs, output, printed, folder="out"):
        """Twice, since the second run must know the files of the first."""
        for _ in range(2):
            self.assertEqual(self.run_tool("sheet", inputs, "-o", output).stdout, f"{printed}.png\n{printed}.json\n")
            self.assertEqual(self.files(folder), self.expected)

    def link_device(self, name):
        """Wine's drives and shares are links in this folder."""
        link = Path(os.environ["WINEPREFIX"], "dosdevices", name)
        link.parent.mkdir(parents=True, exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(self.dir)
        self.addCleanup(link.unlink)

    def test_backslashes(self):
        self.assert_builds(".\\in\\", "out\\atlas", "out/atlas")

    def test_drives_and_roots(self):
        whole = windows_path(self.dir)
        self.assert_builds(whole + "\\in", whole + "\\out\\atlas", f"Z:{self.dir}/out/atlas")
        self.assert_builds(whole[2:] + "\\in", whole[2:] + "\\out\\atlas", f"{self.dir}/out/atlas")
        self.assert_builds("\\\\?\\" + whole + "\\in", "\\\\?\\" + whole + "\\out\\atlas", f"Z:{self.dir}/out/atlas")
        self.assert_builds("Z:in", "Z:out\\atlas", f"Z:{self.dir}/out/atlas")
        self.assertIn("Y:/in: cannot open", self.run_tool("sheet", "Y:\\in", "-o", "atlas", status=1).stderr)
        self.assertIn("Y:/", self.run_tool("sheet", "in", "-o", "Y:\\out\\atlas", status=1).stderr)

    def test_the_root_of_another_drive(self):
        self.link_device("s:")
        self.assert_builds("S:\\in", "s:\\atlas", "s:/atlas", folder="")

    def test_a_share(self):
        self.link_device("unc/studio/art")
        self.assert_builds("\\\\studio\\art\\in", "\\\\studio\\art\\out\\atlas", "//studio/art/out/atlas")
        self.assert_builds("\\\\?\\UNC\\studio\\art\\in", "\\\\studio\\art\\atlas", "//studio/art/atlas", folder="")
        (self.dir / "snugpack.toml").write_text("[[atlas]]\ninputs = 'in'\noutput = 'out\\atlas'\n")
        self.assertIn("//studio/art/out/atlas.png\n", self.run_tool("build", "\\\\studio\\art").stdout)

    def test_a_data_file_cannot_name_a_share(self):
        self.link_device("unc/studio/art")
        frames = {"x": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}}
        (self.dir / "x.json").write_text(json.dumps({"frames": frames, "meta": {"image": "\\\\studio\\art\\in\\a.png"}}))
        self.assertIn("is not there", self.run_tool("unpack", "x.json", "-o", "out", status=1).stderr)

    def test_a_long_path(self):
        deep = "/".join(["long name " * 9 + "x"] * 5)
        shutil.copytree(self.dir / "in", self.dir / deep / "in")
        self.assert_builds(f"{deep}/in", f"{deep}/out/atlas", f"{deep}/out/atlas", folder=f"{deep}/out")

    def test_names_beyond_ascii(self):
        name = "é Ж 物語 🙂 100%"
        self.add(f"{name}/{name}.png", noise(7, 7))
        done = self.run_tool("sheet", f"in\\{name}", "-o", f"{name}\\{name}", "--incremental")
        self.assertIn(f"{name}/{name}.json\n", done.stdout)
        self.assertEqual(list(self.load(name)[0]), [f"{name}.png"])
        self.run_tool("unpack", f"{name}\\{name}.json", "-o", "out")
        self.assertIn(f"{name}.png", self.names())
        self.assertIn(f"{name}.csv: cannot open", self.run_tool("rects", f"{name}.csv", status=1).stderr)

    def test_quotes(self):
        shutil.copytree(self.dir / "in", self.dir / "my art")
        for line in '"my art" -o out\\atlas', '".\\my art\\" -o out\\atlas', '"my art\\\\" -o "out"\\atlas', '-o out\\atlas "my art\\"':
            self.assertEqual(self.cmd(f"snugpack sheet {line}"), "out/atlas.png\nout/atlas.json\n", line)
            self.assertEqual(self.files("out"), self.expected)
        self.run_tool("font", SANS, "-o", "font/a", "--px", 8, "--chars", 'a\\" b\\')
        self.assertRegex((self.dir / "font/a.fnt").read_text(), r"(?s)id=32 .*id=34 .*id=92 .*id=97 .*id=98 ")

    def test_the_manuals_sample(self):
        for folder in "art/hero", "art/ui":
            shutil.copytree(self.dir / "in/ui", self.dir / folder)
        (self.dir / "art/ui/b.png").rename(self.dir / "art/ui/ok.png")
        manual = (Path(__file__).resolve().parents[2] / "docs/windows.md").read_text()
        for line in manual.split("```")[1].splitlines()[1:]:
            self.cmd(line)
        self.assertLessEqual({"b.png", "ok.png"}, set(self.names("my sprites")))

    def test_a_project(self):
        (self.dir / "game").mkdir()
        project = f"[[atlas]]\r\ninputs = '..\\in'\r\noutput = '{windows_path(self.dir)}\\out\\atlas'\r\n"
        for encoding in "utf-8-sig", "utf-16":
            (self.dir / "game/snugpack.toml").write_bytes(project.encode(encoding))
            self.run_tool("build", "game\\")
            self.assertEqual(self.files("out"), self.expected)

    def test_a_depfile_keeps_the_drives_colon(self):
        for _ in range(2):
            self.run_tool("sheet", windows_path(self.dir / "in"), "-o", "out\\atlas", "--depfile", "out\\atlas.d")
            self.assertIn(f"out/atlas.png: \\\n  Z:{self.dir}/in/a.png \\\n", (self.dir / "out/atlas.d").read_text())

    def test_a_pattern_takes_backslashes(self):
        self.add("[old]/c.png", noise(4, 4))
        self.build("--exclude", "ui\\*.png", "--exclude", "\\[old\\]")
        self.assertEqual(list(self.load()[0]), ["a.png"])

    def test_hidden_files_are_passed_over(self):
        self.add("cover.png", noise(4, 4))
        self.cmd("attrib +h in\\cover.png")
        self.assert_builds("in", "out/atlas", "out/atlas")


class Wildcards(WindowsTest):
    def setUp(self):
        super().setUp()
        names = "a1.png", "A2.PNG", "é.png", "[x].png", ".hidden.png", "b.pngx", "hero/walk.png", "hat/top.png", "orc/walk2.png"
        self.add_all({name: noise(4, 4, seed) for seed, name in enumerate(names)})

    def test_matches(self):
        for pattern, names in {"in\\*.png": "a1.png A2.PNG é.png [x].png", "in\\a?.*": "a1.png A2.PNG", "in\\?.png": "é.png",
                               "in/É*": "é.png", "in\\[x]*": "[x].png", "in\\.h*": ".hidden.png", "in\\h*\\": "walk.png top.png",
                               "i*\\*\\walk.png": "walk.png", windows_path(self.dir) + "\\in\\*\\w*": "walk.png walk2.png"}.items():
            with self.subTest(pattern):
                self.run_tool("sheet", pattern, "-o", "out/atlas")
                self.assertCountEqual(self.load()[0], names.split())

    def test_no_match_is_an_error(self):
        self.assertIn("in/*.gif: cannot open: No such file", self.run_tool("sheet", "in\\*.gif", "-o", "out/atlas", status=1).stderr)

    def test_the_page_of_the_last_run_is_left_out(self):
        for _ in range(2):
            self.run_tool("sheet", "in\\hero\\*.png", "-o", "in\\hero\\atlas")
            self.assertEqual(list(self.load("in/hero")[0]), ["walk.png"])

    def test_other_subcommands(self):
        page = json.loads(self.run_tool("collage", "in\\a*.png", "-o", "pages", "--size", 40, "--json").stdout)["pages"][0]
        self.assertCountEqual([photo["file"] for photo in page["photos"]], ["in/a1.png", "in/A2.PNG"])
        self.run_tool("sheet", "in\\a*", "-o", "level", "--format", "cocos", "--max-size", 4)
        self.run_tool("unpack", "level-*.plist", "-o", "out")
        self.assertLessEqual({"a1.png", "A2.PNG"}, set(self.names()))
        (self.dir / "a.csv").write_text("3x4\n")
        self.assertIn("1 item", self.run_tool("rects", "*.csv").stderr)
        (self.dir / "b.csv").write_text("3x4\n")
        self.assertIn("*.csv: it matches 2 files", self.run_tool("rects", "*.csv", status=2).stderr)

    def test_outputs_patterns_and_projects_are_not_expanded(self):
        self.run_tool("sheet", "in", "-o", "i*\\atlas", status=1)
        shutil.copy(self.dir / "in/a1.png", self.dir / "walk.png")
        self.build("--include", "walk*")
        self.assertCountEqual(self.load()[0], ["hero/walk.png", "orc/walk2.png"])
        (self.dir / "snugpack.toml").write_text("[[atlas]]\ninputs = 'in/*.png'\noutput = 'out/atlas'\n")
        self.assertIn("in/*.png: cannot open", self.run_tool("build", status=1).stderr)
