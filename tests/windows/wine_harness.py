"""What the tests of snugpack.exe share. check.sh sets their environment."""

import contextlib
import os
import subprocess

from sheet_harness import SheetTest


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


EXE = windows_path(os.environ["SNUGPACK_EXE"])


class WindowsTest(SheetTest):
    def names(self, folder="out"):
        return sorted(name for name, content in self.snapshot(folder).items() if content is not False)

    def cmd(self, line, status=0):
        """Runs a batch file, so that the line reaches the command with its quotes as they were typed."""
        (self.dir / "run.bat").write_text(f"@{line.replace('snugpack', EXE)}\r\n")
        done = subprocess.run(["wine", "cmd", "/c", "run.bat"], cwd=self.dir, stdin=subprocess.DEVNULL, capture_output=True, check=False)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout.decode()

    @contextlib.contextmanager
    def held(self, name, sharing=1):
        """Gives a function that lets go early."""
        with subprocess.Popen(["wine", os.environ["SNUGPACK_HOLD"], name, str(sharing)], cwd=self.dir,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
            self.assertEqual(holder.stdout.readline().strip(), b"held")
            yield holder.stdin.close
