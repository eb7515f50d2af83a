"""The rules of docs/files.md where Windows differs: reserved names, case, and files that are open."""

import json
import os
import subprocess
import time

from sheet_harness import noise
from wine_harness import WindowsTest


class ReservedNames(WindowsTest):
    def test_an_output_with_such_a_name_is_refused(self):
        self.add("a.png", noise(5, 5))
        (self.dir / "notes.txt").write_text("precious")
        before = self.snapshot()
        for output, cause in {"con": "device", "out/NUL.png": "device", "aux/atlas": "device", "out/com1 .x": "device",
                              "out./atlas": "ends in a dot", "out /atlas": "or a space", "notes.txt:atlas": "none of",
                              "out/a|b": "none of"}.items():
            with self.subTest(output):
                self.assertIn(cause, self.run_tool("sheet", "in", "-o", output, "--force", status=1).stderr)
                self.assertEqual(self.snapshot(), before)
        for report in "notes.txt.", "notes.txt:x", "out/prn.html":
            self.build("--report", report, "--force", status=1)
            self.assertEqual(self.snapshot(), before)

    def test_nul_is_a_device(self):
        self.assertIn("1 item", self.run_tool("rects", "-", "--svg", "NUL", stdin=b"3x4\n").stderr)
        self.assertEqual(self.snapshot(), {})

    def test_an_input_with_such_a_name_is_read(self):
        self.check({"con.png": noise(5, 5), "aux/dots./a.png": noise(6, 6)})
        before = self.snapshot()
        self.assertIn("out/atlas.sprites/con.tres: Windows keeps", self.build("--format", "godot", status=1).stderr)
        self.assertEqual(self.snapshot(), before)

    def test_unpack_gives_each_frame_a_file(self):
        files = {"con.png": "con_.png", "aux": "aux_.png", "nul/lpt1.x.png": "nul_/lpt1_.x.png", "console": "console.png",
                 "a:b?": "a_b_.png", "C:x": "C_x.png", "dots./space /end.": "dots_/space_/end..png", "100%": "100%.png",
                 "hero": "hero.png", "Hero": "Hero~2.png", "Éż": "Éż.png", "éŻ": "éŻ~2.png", "ЖΩ": "ЖΩ.png", "жω": "жω~2.png",
                 "UI/ok": "UI/ok.png", "ui/no": "UI/no.png"}
        page = noise(len(files), 1)
        page.save(self.dir / "atlas.png")
        frames = {name: {"frame": {"x": x, "y": 0, "w": 1, "h": 1}} for x, name in enumerate(files)}
        (self.dir / "atlas.json").write_text(json.dumps({"frames": frames}))
        for _ in range(2):
            self.assertIn('"con.png" is written as con_.png', self.run_tool("unpack", "atlas.json", "-o", "out").stderr)
            self.assertCountEqual(set(self.names()) - {"snugpack.toml"}, files.values())
        for x, file in enumerate(files.values()):
            self.assertEqual(self.page(file).getpixel((0, 0)), page.getpixel((x, 0)), file)


class Case(WindowsTest):
    def setUp(self):
        super().setUp()
        self.add("Hero.png", noise(5, 5))

    def test_a_users_file_in_another_case_stays(self):
        (self.dir / "out").mkdir()
        for name in "ATLAS.PNG", "Atlas.json":
            (self.dir / "out" / name).write_text("precious")
            self.assertIn("would be overwritten", self.build(status=1).stderr)
            self.assertEqual(self.files("out"), {name: b"precious"})
            (self.dir / "out" / name).unlink()

    def test_an_input_in_another_case_stays(self):
        before = self.snapshot()
        self.assertIn("overwrite this input", self.run_tool("sheet", "in", "-o", "IN/hero", "--force", status=1).stderr)
        self.assertEqual(self.snapshot(), before)

    def test_a_folder_in_another_case_is_the_same(self):
        self.build()
        self.add("b.png", noise(6, 6))
        self.run_tool("sheet", "in", "IN", "-o", "OUT/atlas")
        self.assertCountEqual(self.load()[0], ["Hero.png", "b.png"])
        self.assertCountEqual(os.listdir(self.dir), ["in", "out"])

    def test_an_atlas_in_another_case_is_another(self):
        self.build()
        before = self.snapshot()
        self.run_tool("sheet", "in", "-o", "out/Atlas", status=1)
        self.assertEqual(self.snapshot(), before)
        self.run_tool("sheet", "in", "-o", "out/Atlas", "--force")
        self.assertEqual(self.names(), ["Atlas.json", "Atlas.png"])
        self.add("b.png", noise(6, 6))
        self.run_tool("sheet", "in", "-o", "out/Atlas")

    def test_a_sprite_that_is_renamed_in_case_keeps_its_resource(self):
        self.add("UI/ok.png", noise(6, 6))
        self.build("--format", "godot")
        (self.dir / "in/Hero.png").rename(self.dir / "in/hero.png")
        (self.dir / "in/UI").rename(self.dir / "in/ui")
        for size in 7, 8, 9:
            self.add("ui/ok.png", noise(size, size))
            self.assertNotIn("removed", self.build("--format", "godot").stderr)
            self.assertEqual(self.names("out/atlas.sprites"), ["UI/ok.tres", "hero.tres"])
        (self.dir / "in/ui/ok.png").unlink()
        self.build("--format", "godot")
        self.assertEqual(self.names("out/atlas.sprites"), ["hero.tres"])

    def test_two_outputs_that_differ_in_case_are_refused(self):
        self.assertIn("two outputs", self.build("--report", "OUT/Atlas.JSON", status=1).stderr)
        (self.dir / "snugpack.toml").write_text("[defaults]\ninputs = 'in'\n[[atlas]]\noutput = 'out/É'\n[[atlas]]\noutput = 'out/é'\n")
        self.assertIn("also writes", self.run_tool("build", status=1).stderr)
        self.assertFalse((self.dir / "out").exists())


class OpenFiles(WindowsTest):
    def setUp(self):
        super().setUp()
        self.add_all({"a.png": noise(30, 30), "b.png": noise(30, 30, 1)})
        self.build("--max-size", 32)
        self.add("a.png", noise(30, 30, 2))
        self.before = self.snapshot()

    def test_an_open_output_stops_the_run_before_any_change(self):
        for name, sharing, flags in ("atlas-1.json", 1, ["--max-size", 32]), ("atlas-1.png", 7, []), ("atlas.json", 0, ["--force"]):
            with self.subTest(name), self.held(f"out\\{name}", sharing):
                self.assertRegex(self.build(*flags, status=1).stderr, f"{name}: .*another program has it open")
                self.assertEqual(self.snapshot(), self.before)
        self.build()
        self.assertEqual(self.names(), ["atlas.json", "atlas.png"])

    def test_an_output_that_cannot_be_read_is_not_called_a_strangers(self):
        with self.held("out\\atlas.json", 0):
            self.assertRegex(self.build(status=1).stderr, "atlas.json: .*another program has it open")
        self.assertEqual(self.snapshot(), self.before)

    def test_it_waits_for_a_moment(self):
        with self.held("out\\atlas.json") as let_go:
            with subprocess.Popen([os.environ["SNUGPACK"], "sheet", "in", "-o", "out/atlas"], cwd=self.dir, stdout=subprocess.DEVNULL,
                                  stderr=subprocess.PIPE) as process:
                while process.poll() is None and not (self.dir / "out/.atlas.json.snugtmp").exists():
                    time.sleep(0.005)
                time.sleep(0.2)
                self.assertIsNone(process.poll())
                let_go()
                errors = process.communicate()[1]
        self.assertEqual((process.returncode, self.names()), (0, ["atlas.json", "atlas.png"]), errors)

    def test_an_open_input(self):
        with self.held("in\\a.png", 0):
            self.assertIn("in/a.png: cannot open: another program has it open", self.build(status=1).stderr)
        with self.held("in\\a.png", 1):
            self.build()

    def test_an_output_keeps_its_access_list(self):
        """Wine keeps it as the file's mode."""
        usual = (self.dir / "out/atlas-0.json").stat().st_mode
        (self.dir / "out/atlas-1.json").chmod(0o600)
        self.build("--max-size", 32, "--pivot", "0,1")
        self.assertEqual((self.dir / "out/atlas-0.json").stat().st_mode, usual)
        self.assertEqual((self.dir / "out/atlas-1.json").stat().st_mode & 0o007, 0)

    def test_a_read_only_output_is_replaced_and_stays_so(self):
        self.cmd("attrib +r out\\*")
        self.check({"a.png": noise(30, 30, 2), "b.png": noise(30, 30, 1)})
        self.assertEqual(self.names(), ["atlas.json", "atlas.png"])
        self.assertEqual([(self.dir / "out" / name).stat().st_mode & 0o200 for name in self.names()], [0, 0o200])


class Links(WindowsTest):
    def test_a_link_is_written_through(self):
        self.add("a.png", noise(5, 5))
        self.build()
        (self.dir / "out/atlas.json").rename(self.dir / "target")
        (self.dir / "out/atlas.json").symlink_to("../target")
        (self.dir / "in/loop").symlink_to(".")
        self.check({"a.png": noise(5, 5), "b.png": noise(6, 6)})
        self.assertTrue((self.dir / "out/atlas.json").is_symlink())


class Killed(WindowsTest):
    def test_the_next_run_clears_up(self):
        self.add_all({f"{i}x.png": noise(4, 4, i) for i in range(300)})
        with subprocess.Popen([os.environ["SNUGPACK"], "sheet", "in", "-o", "out/atlas", "--format", "godot"], cwd=self.dir) as process:
            while process.poll() is None and not list(self.dir.glob("out/*/.*.snugtmp")):
                time.sleep(0.002)
            process.kill()
        self.assertIn(".atlas.snuglock", self.names())
        self.build()
        self.assertEqual(self.names(), ["atlas.json", "atlas.png"])
