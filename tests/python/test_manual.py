"""Runs the samples of docs/python.md as one program, and checks it and the package against the stubs."""

import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import snugpack

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = "\n".join(re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.DOTALL))


def run_python(*arguments):
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True, check=False)
    return done.stdout + done.stderr


class Manual(unittest.TestCase):
    def test_its_samples_run(self):
        self.assertRegex(run_python("-c", PROGRAM), r"(?s)\) 17% wasted\n1 item 1: .*copy Rect.*upload x to Rect.*on page 0 [^\n]*\n$")

    def test_the_stubs_take_its_samples_and_refuse_a_wrong_call(self):
        wrong = "snugpack.Atlas(8, 8).add(1, 1).rect\nsnugpack.pack([(1.5, 2.5)])\n"
        errors = re.findall(r"<string>:(\d+): error", run_python("-m", "mypy", "--strict", "-c", PROGRAM + wrong))
        self.assertEqual([int(line) - PROGRAM.count("\n") for line in errors], [1, 2])


class Package(unittest.TestCase):
    def test_its_types_are_sound(self):
        self.assertIn("Success", run_python("-m", "mypy", "--strict", "-p", "snugpack"))

    def test_it_has_the_librarys_version(self):
        self.assertIn(f'#define SNUG_VERSION "{snugpack.__version__}"', (ROOT / "include/snugpack/snugpack.h").read_text())

    def test_it_has_the_notices_of_what_is_linked_in(self):
        notices = (Path(snugpack.__file__).parent / "NOTICES").read_text()
        self.assertRegex(notices, r"(?s)^nanobind\s+Copyright.*SUCH DAMAGE.*robin_map.*MIT License.*SOFTWARE\.\s+\*/\s*$")

    def test_it_needs_only_the_c_library(self):
        module, = Path(snugpack.__file__).parent.glob("_core*.so")
        needed = re.findall(r"\(NEEDED\).*\[(\w+)", subprocess.check_output(["readelf", "-d", module], text=True))
        self.assertEqual(set(needed) - {"ld", "libm", "libpthread"}, {"libc"})
