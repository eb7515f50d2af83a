"""The design of docs/architecture.md, held against the sources and the built libraries."""

import json
import os
import re
import subprocess
from pathlib import Path
from unittest import mock

from sheet_harness import SheetTest

ROOT = Path(__file__).resolve().parents[2]
LAYERS = ["support", "imaging", "pipelines", "builder", "hosts"]
PURE_PARTS = ["support", "imaging", "pages", "sheet", "font", "collage", "unpack"]
DISK_OR_TERMINAL = re.compile(r"^(f?open(at)?(64)?|f?stat(at)?(64)?|opendir|std(in|out|err)|isatty|signal|sigaction|getenv|puts|printf)$"
                              r"|^dlopen$|std::filesystem|std::basic_[io]?f(stream|ilebuf)|std::c(in|out|err)$")


def includes_in(layer, pattern):
    return [(path.relative_to(ROOT).as_posix(), name) for path in (ROOT / layer).rglob("*") if path.suffix in (".h", ".cpp")
            for name in re.findall(pattern, path.read_text(), re.MULTILINE)]


def uses_of_the_system(part):
    library = next(path for layer in LAYERS for path in Path(os.environ["SNUGPACK_BUILD"], layer).glob(f"libtool_{part}.a"))
    names = subprocess.run(["nm", "--undefined-only", "--demangle", "--just-symbols", library], capture_output=True, text=True, check=True)
    return list(filter(DISK_OR_TERMINAL.search, names.stdout.splitlines()))


class Layers(SheetTest):
    def test_a_layer_includes_only_those_below_it(self):
        for i, layer in enumerate(LAYERS):
            self.assertEqual([use for use in includes_in(layer, r'^#include "(\w+)/') if use[1] not in LAYERS[:i + 1]], [])

    def test_only_the_platform_includes_the_systems_headers(self):
        pattern = r"^#include <(sys/.*|csignal|filesystem|(?:dirent|dlfcn|fcntl|fnmatch|io|signal|spawn|unistd|windows)\.h)>"
        files = {file for layer in LAYERS for file, _ in includes_in(layer, pattern)}
        self.assertIn("builder/disk/platform_posix.cpp", files)
        self.assertEqual([file for file in files if not file.startswith("builder/disk/platform_")], [])

    def test_pipelines_call_nothing_that_touches_a_file_or_a_terminal(self):
        self.assertEqual({part: uses_of_the_system(part) for part in PURE_PARTS}, dict.fromkeys(PURE_PARTS, []))
        self.assertIn("sigaction", uses_of_the_system("builder"))


class NewRows(SheetTest):
    """tests/tables adds an importer, an encoder and an exporter, each as one file and one row."""

    def setUp(self):
        super().setUp()
        patch = mock.patch.dict(os.environ, SNUGPACK=os.environ["SNUGPACK"] + "_extended")
        patch.start()
        self.addCleanup(patch.stop)

    def test_the_help_the_schema_and_the_messages_know_them(self):
        self.assertRegex(self.run_tool("sheet", "--help").stdout, r"(?s)SVG and RAW files.*c-header, list.*dds, raw")
        keys = json.loads(self.run_tool("build", "--schema").stdout)["definitions"]["atlas"]["properties"]
        self.assertEqual((keys["format"]["enum"][-1], keys["image-format"]["enum"][-1]), ("list", "raw"))
        self.add("a.raw", b"RAW!\2\2")
        self.assertIn("a.raw: the RAW file is cut short", self.build(status=1).stderr)

    def test_their_files_are_built_rebuilt_and_removed(self):
        flags = "--format", "list", "--image-format", "raw", "--max-size", 2, "--incremental"
        red, blue = (b"RAW!\2\1" + 2 * pixel for pixel in (b"\xff\0\0\xff", b"\0\0\xff\xff"))
        self.add_all({"a.raw": red, "b.raw": blue})
        self.build(*flags)
        self.assertCountEqual([self.files("out")[f"atlas-{i}.raw"] for i in range(2)], [red, blue])
        (self.dir / "in/a.raw").unlink()
        self.build(*flags[:-1])
        self.assertCountEqual(self.files("out"), ["atlas.raw", "atlas.list", "atlas.snugstate", ".atlas.snugstamp"])
        self.assertRegex(self.files("out")["atlas.list"], rb"^b.raw atlas.raw 0 0\n# ")
        self.build()
        self.assertNotIn("atlas.list", self.files("out"))
