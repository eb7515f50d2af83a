"""The long search, as the command runs it."""

import json
import os
import random
import signal
import subprocess
import time
import unittest
from pathlib import Path

from harness import ToolTest


def catches_ctrl_c(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    mask = next(line for line in status.splitlines() if line.startswith("SigCgt:"))
    return int(mask.split()[1], 16) >> (signal.SIGINT - 1) & 1


class LongSearch(ToolTest):
    def interrupted(self, *flags):
        """The result of a search of ten minutes that gets Ctrl-C as soon as it listens."""
        dice = random.Random(1)
        (self.dir / "sizes.csv").write_text("".join(f"{dice.randint(1, 300)},{dice.randint(1, 300)}\n" for _ in range(80)))
        command = [os.environ["SNUGPACK"], "rects", "sizes.csv", "--json", "--effort", "best", "--time", "600", *flags]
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
        return json.loads(output)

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
