"""Pipes, the console and Ctrl-C."""

import contextlib
import fcntl
import json
import os
import pty
import random
import re
import struct
import subprocess
import termios
import time

from sheet_harness import noise
from wine_harness import WindowsTest


class Pipes(WindowsTest):
    def test_output_has_no_carriage_returns(self):
        for args in ["rects", "-"], ["--help"], ["build", "--schema"]:
            done = self.run_tool(*args, stdin=b"3x4\r\n")
            self.assertIn("\n", done.stdout)
            self.assertNotIn("\r", done.stdout + done.stderr)

    def test_input_in_powershells_encodings(self):
        # The two bytes of U+1A1A are Ctrl-Z, at which a stream in text mode would end.
        for encoding in "utf-8", "utf-8-sig", "utf-16":
            done = self.run_tool("rects", "-", "--json", stdin="id,w,h\r\né\u1a1a,3,4\r\nlast,1,1\r\n".encode(encoding))
            self.assertEqual(re.findall(r'"id": ?"(.*?)"', done.stdout), ["é\u1a1a", "last"])

    def test_a_redirected_input_is_not_overwritten(self):
        (self.dir / "sizes.csv").write_text("3x4\n")
        self.cmd("snugpack rects - --svg SIZES.csv --force < sizes.csv", status=1)
        self.assertEqual((self.dir / "sizes.csv").read_text(), "3x4\n")

    def test_the_wallpaper_cannot_be_installed(self):
        self.add("a.png", noise(8, 8))
        for args in ["in", "--install"], ["in", "-o", "show.xml", "--install"], ["--uninstall"]:
            self.assertIn("works only in GNOME", self.run_tool("wallpaper", *args, status=1).stderr)
        self.assertIn("-o is required", self.run_tool("wallpaper", "in", status=2).stderr)
        self.assertEqual(os.listdir(self.dir), ["in"])
        self.assertIn("Windows does not play", self.run_tool("wallpaper", "in", "-o", "show.xml").stderr)
        self.assertIn(f"<file>Z:{self.dir}/in/a.png</file>", (self.dir / "show.xml").read_text())


class Console(WindowsTest):
    def at_console(self, *args, stdout=None, ctrl_c_at=None):
        """The exit status, and what Wine's console drew."""
        screen, terminal = pty.openpty()
        fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 50, 200, 0, 0))
        shown = b""
        with subprocess.Popen([os.environ["SNUGPACK"], *args], cwd=self.dir, stdin=terminal, stdout=stdout or terminal, stderr=terminal,
                              start_new_session=True, preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)) as process:
            os.close(terminal)
            with contextlib.suppress(OSError):  # how Linux reports that the terminal has closed
                while part := os.read(screen, 4096):
                    shown += part
                    if ctrl_c_at and ctrl_c_at in shown:
                        os.write(screen, b"\3")
                        ctrl_c_at = None
        os.close(screen)
        return process.returncode, shown.decode()

    def test_names_beyond_ascii_are_shown(self):
        self.add("a.png", noise(5, 5))
        self.assertIn("éЖ.json", self.at_console("sheet", "in", "-o", "éЖ")[1])
        self.assertIn("éЖ.csv:", self.at_console("rects", "éЖ.csv")[1])

    def test_ctrl_c_ends_a_search_with_the_best_so_far(self):
        dice = random.Random(1)
        (self.dir / "sizes.csv").write_text("".join(f"{dice.randint(1, 300)},{dice.randint(1, 300)}\n" for _ in range(80)))
        start = time.monotonic()
        with open(self.dir / "layout.json", "wb") as layout:
            status, shown = self.at_console("rects", "sizes.csv", "--json", "--effort", "best", "--time", "60", stdout=layout,
                                            ctrl_c_at=b"packing")
        self.assertEqual(status, 0, shown)
        self.assertLess(time.monotonic() - start, 50)
        self.assertEqual(len(json.loads((self.dir / "layout.json").read_text())["items"]), 80)
