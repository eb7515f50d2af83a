"""The long search, as the command runs it."""

import json
import os
import random
import resource
import signal
import subprocess
import time
import unittest
from pathlib import Path

from harness import PLATFORM
from sheet_harness import SheetTest, noise


def catches_ctrl_c(process):
    if PLATFORM == "node":  # it listens from its start, so wait until it has worked for longer than a start takes
        return int(Path(f"/proc/{process.pid}/stat").read_text().split()[13]) > 2 * os.sysconf("SC_CLK_TCK")
    status = Path(f"/proc/{process.pid}/status").read_text()
    mask = next(line for line in status.splitlines() if line.startswith("SigCgt:"))
    return int(mask.split()[1], 16) >> (signal.SIGINT - 1) & 1


class LongSearch(SheetTest):
    def run_until_ctrl_c(self, *args):
        """What a search of ten minutes prints if it gets Ctrl-C as soon as it listens."""
        command = [os.environ["SNUGPACK"], *args, "--time", "600"]
        with subprocess.Popen(command, cwd=self.dir, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                              preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
            try:
                while process.poll() is None and not catches_ctrl_c(process):
                    time.sleep(0.01)
                time.sleep(0.2)
                process.send_signal(signal.SIGINT)
                output, errors = process.communicate(timeout=60)
            finally:
                process.kill()
        self.assertEqual(process.returncode, 0, errors)
        return output

    def interrupted(self, *flags):
        dice = random.Random(1)
        (self.dir / "sizes.csv").write_text("".join(f"{dice.randint(1, 300)},{dice.randint(1, 300)}\n" for _ in range(80)))
        return json.loads(self.run_until_ctrl_c("rects", "sizes.csv", "--json", "--effort", "best", *flags))

    def write_project(self, atlases, more=""):
        """Each has three scales, and no search can prove its layout the best."""
        dice = random.Random(1)
        for i in range(70):
            self.add(f"{i}x.png", noise(dice.randint(5, 40), dice.randint(5, 40), i))
        tables = "".join(f'[[atlas]]\noutput = "out/a{i}"\n' for i in range(atlases))
        (self.dir / "snugpack.toml").write_text(f'[defaults]\ninputs = "in"\neffort = "best"\nscale = [1, 1.1, 1.2]\n{more}{tables}')

    @unittest.skipUnless(Path("/proc/self/status").exists(), "needs /proc to see when the command listens")
    def test_one_ctrl_c_ends_the_searches_of_all_scales_and_atlases(self):
        self.write_project(2)
        self.assertEqual(len(self.run_until_ctrl_c("build").split()), 12)

    def test_one_time_limit_serves_all_scales_and_atlases(self):
        """If each search took the time anew, they would take two minutes."""
        self.write_project(8, "time = 5\nthreads = 1\n")
        self.assertEqual(len(self.run_tool("build", limits={resource.RLIMIT_CPU: 40}).stdout.split()), 48)

    @unittest.skipUnless(Path("/proc/self/status").exists(), "needs /proc to see when the command listens")
    def test_ctrl_c_prints_the_best_layout_so_far(self):
        for flags in ([], ["--width", "1000"], ["--max-size", "700x700", "--rotate"]):
            with self.subTest(flags):
                result = self.interrupted(*flags)
                self.assertEqual([item["page"] >= 0 for item in result["items"]], [True] * 80)
                self.assertFalse(result["proved_optimal"])

    def test_thirty_one_equal_items_share_one_page(self):
        result = self.rects("w,h,count\n24,18,31\n", "--gap", 0, "--size", "114x120", "--rotate", "--effort", "best")
        self.assertEqual((len(result["pages"]), len(result["items"])), (1, 31))

    def test_the_lower_bound_ends_the_search(self):
        result = self.rects("w,h,count\n34,34,9\n", "--size", "100x100", "--effort", "best", "--time", 600)
        self.assertEqual((len(result["pages"]), result["proved_optimal"]), (3, True))
