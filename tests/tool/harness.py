"""Runs the built command as a user would. CTest gives its path in SNUGPACK."""

import json
import os
import re
import resource
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

PLATFORM = os.environ.get("SNUGPACK_PLATFORM", "linux")  # or "windows", under Wine; or "node"


def skip_on(*platforms, needs):
    """For a test that needs something of Linux itself, which these builds of the command do not have."""
    return unittest.skipIf(PLATFORM in platforms, f"needs {needs}")


def storable(name):
    """With an apostrophe for each character that the command's system forbids in a name."""
    return re.sub(r'[<>:"\\|?*\0-\x1f]', "'", name) if PLATFORM == "windows" else name


def build_settings():
    """The CMake cache of the build under test."""
    cache = Path(os.environ["SNUGPACK_BUILD"], "CMakeCache.txt").read_text()
    return dict(re.findall(r"^(\w+):\w+=(.*)", cache, re.MULTILINE))


class ToolTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.dir = Path(folder.name)

    def snapshot(self, folder=""):
        """All files and folders, also hidden ones."""
        root = self.dir / folder
        return {str(path.relative_to(root)): path.is_file() and path.read_bytes() for path in root.rglob("*")}

    def run_tool(self, *args, stdin=b"", status=0, limits=None):
        def set_limits():
            for which, value in (limits or {}).items():
                resource.setrlimit(which, (value, value))
            # Wine would die of it, where Windows only fails the write.
            if PLATFORM == "windows":
                signal.signal(signal.SIGXFSZ, signal.SIG_IGN)

        done = subprocess.run([os.environ["SNUGPACK"], *map(str, args)], input=stdin, cwd=self.dir,
                              capture_output=True, preexec_fn=set_limits, check=False)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode(errors="replace")
        self.assertEqual(done.returncode, status, done.stderr)
        # A sanitizer also exits with status 1.
        self.assertNotRegex(done.stderr, "Sanitizer|runtime error")
        return done

    def rects(self, table, *flags, status=0):
        """The JSON result for a table given as text or bytes."""
        (self.dir / "sizes.csv").write_bytes(table if isinstance(table, bytes) else table.encode())
        return json.loads(self.run_tool("rects", "sizes.csv", "--json", *flags, status=status).stdout)

    def files(self, folder):
        return {path.name: path.read_bytes() for path in (self.dir / folder).iterdir() if path.is_file()}
