"""Runs that fail, are killed or overlap leave one whole build, at the latest after the next run."""

import itertools
import os
import shutil
import subprocess
from pathlib import Path

from harness import skip_on
from PIL import Image
from sheet_harness import SheetTest, noise


class RecoveryTest(SheetTest):
    def setUp(self):
        super().setUp()
        for folder, count in ("old", 3), ("new", 2):
            self.add_all({f"{folder}/{i}x.png": noise(30, 30, count + 9 * i) for i in range(count)})
        self.add("bad/a.png", b"no image")

    def outputs(self):
        """The stamp holds the files' times."""
        return {name: content for name, content in self.snapshot("out").items() if not name.endswith(".snugstamp")}


@skip_on("windows", needs="LD_PRELOAD")
class FailingInTurn(RecoveryTest):
    def setUp(self):
        super().setUp()
        subprocess.run(["cc", "-shared", "-fPIC", Path(__file__).with_name("failing_files.c"), "-o", "failing.so", "-ldl"],
                       cwd=self.dir, check=True)

    def run_failing(self, command, step, how):
        """Nothing if the run has fewer steps."""
        done = subprocess.run([os.environ["SNUGPACK"], *map(str, command)], cwd=self.dir, capture_output=True, text=True, check=False,
                              env=os.environ | {"LD_PRELOAD": str(self.dir / "failing.so"), "FAIL_AT": str(step), "FAIL_HOW": how})
        self.assertNotRegex(done.stderr, "Sanitizer|runtime error")
        return done if "injected" in done.stderr else None

    def fail_each_step(self, first, second, failing):
        """After each failure of `second`, a run that cannot itself write must leave all of one of the two."""
        self.run_tool(*first)
        old = self.outputs()
        shutil.copytree(self.dir / "out", self.dir / "saved")
        self.run_tool(*second)
        new = self.outputs()
        for how in "fail", "kill":
            outcomes = set()
            for step in itertools.count(1):
                shutil.rmtree(self.dir / "out")
                shutil.copytree(self.dir / "saved", self.dir / "out")
                done = self.run_failing(second, step, how)
                if not done:
                    break
                self.assertIn(done.returncode, [-9] if how == "kill" else [0, 1])
                self.run_tool(*failing, status=1)
                self.assertIn(self.outputs(), [new] if done.returncode == 0 else [old, new], (how, step))
                outcomes.add(self.outputs() == new)
            self.assertEqual(outcomes, {False, True})

    def test_sheet(self):
        flags = "-o", "out/atlas", "--max-size", 32, "--incremental"
        self.fail_each_step(*(("sheet", f"in/{folder}", *flags) for folder in ("old", "new", "bad")))

    def test_a_sheet_with_folders_of_its_own(self):
        flags = "-o", "out/atlas", "--format", "godot"
        self.fail_each_step(("sheet", "in/old", *flags), ("sheet", "in", "--include", "new", *flags), ("sheet", "in/bad", *flags))

    def test_collage(self):
        flags = "-o", "out", "--size", 40, "--per-page", 1, "--threads", 1
        self.fail_each_step(*(("collage", f"in/{folder}", *flags) for folder in ("old", "new", "bad")))

    def test_unpack(self):
        self.run_tool("sheet", "in/old", "-o", "a")
        with Image.open(self.dir / "a.png") as page:
            page.rotate(180).save(self.dir / "b.png")
        self.fail_each_step(*(("unpack", "a.json", "-o", "out", "--threads", 1, "--image", page)
                              for page in ("a.png", "b.png", "in/bad/a.png")))

    def test_a_file_that_was_edited_after_the_kill_is_not_lost(self):
        command = "sheet", "in/new", "-o", "out/atlas"
        for step in itertools.count(1):
            shutil.rmtree(self.dir / "out", ignore_errors=True)
            if not self.run_failing(command, step, "kill"):
                break
            (self.dir / "out").mkdir(exist_ok=True)
            (self.dir / "out/atlas.json").write_text("precious")
            self.run_tool(*command, status=1)
            self.assertEqual((self.dir / "out/atlas.json").read_text(), "precious")
        self.assertGreater(step, 10)


class Overlapping(RecoveryTest):
    def test_builds_at_once_leave_one_of_them(self):
        for folder, count in ("old", 40), ("new", 30):
            self.add_all({f"{folder}/{i}y.png": Image.new("RGB", (30, 30), (i, count, 0)) for i in range(count)})
        commands = [["sheet", f"in/{folder}", "-o", "out/atlas", "--max-size", "32"] for folder in ("old", "new")]
        wholes = []
        for command in commands:
            self.run_tool(*command)
            wholes.append(self.outputs())
        for turn in range(8):
            if turn % 2:
                shutil.rmtree(self.dir / "out")
            runs = [subprocess.Popen([os.environ["SNUGPACK"], *command], cwd=self.dir, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
                    for command in commands * 2]
            for run in runs:
                errors = run.communicate()[1]
                self.assertEqual(run.returncode, 0, errors)
            self.assertIn(self.outputs(), wholes)
