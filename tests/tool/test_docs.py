"""Runs the samples of the README and the manual, straight from the Markdown, and follows their links.

A sample's name is its page, heading and language, as in atlas/add-and-remove.cpp. The `sh` samples are run, but for those that build
or measure the project. Any other must be taken: by an #include in tests/docs, by recipe() in tests/e2e/recipes.test.js, or by a test
here that is marked with @takes.

A block that another script covers has <!-- tested by PATH --> on the line above it, and is no sample.
"""

import collections
import functools
import json
import os
import re
import shlex
import shutil
import subprocess
import time
from pathlib import Path

from fontTools.ttLib import TTCollection
from harness import ToolTest, build_settings
from PIL import Image
from sheet_harness import noise
from test_font import ASCII, SANS, box, make_font

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "tests/docs"
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FENCE = re.compile(r"^(?:<!-- tested by (?P<tester>\S+) -->\n)?[ >]*(?P<fence>`{3,}|~{3,})(?P<language>.*)\n"
                   r"(?P<code>(?:.*\n)*?)[ >]*(?P=fence)$", re.MULTILINE)
HEADING = re.compile(r"^#+ (.*)", re.MULTILINE)


def anchor_of(heading):
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def prose_of(page):
    return FENCE.sub("", page.read_text("utf-8"))


def samples_of(stem, text):
    """Blocks of one language under one heading are one sample."""
    samples = collections.defaultdict(str)
    for block in FENCE.finditer(text):
        if not block["tester"]:
            heading = HEADING.findall(FENCE.sub("", text[:block.start()]))[-1]
            samples[f"{stem}/{anchor_of(heading)}.{block['language']}"] += block["code"]
    return samples


SAMPLES = {name: code for page in PAGES for name, code in samples_of(page.stem, page.read_text("utf-8")).items()}
SCRIPTS = [name for name in SAMPLES if name.endswith(".sh") and not name.startswith(("building/", "benchmarks/"))]
TAKEN_HERE = []


def takes(*names):
    """Hands these samples to a test."""
    TAKEN_HERE.extend(names)
    return lambda test: functools.wraps(test)(lambda self: test(self, *(SAMPLES[name] for name in names)))


class SampleTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.programs = Path(os.environ["SNUGPACK"]).resolve().parent
        self.build = Path(os.environ["SNUGPACK_BUILD"]).resolve()
        self.add_compilers()
        # The desktop's settings go to a file in this home folder. Mesa keeps some memory until the process ends.
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "DBUS_"))} | {
            "HOME": str(self.dir), "XDG_RUNTIME_DIR": str(self.dir), "GSETTINGS_BACKEND": "keyfile",
            "SDL_VIDEODRIVER": "offscreen", "LIBGL_ALWAYS_SOFTWARE": "1", "ASAN_OPTIONS": "detect_leaks=0",
            "LD_LIBRARY_PATH": str(self.build / "src"), "PATH": f"{self.dir}/compilers:{self.programs}:{os.environ['PATH']}"}

    def add_compilers(self):
        """cc and c++ are those that built the library, with the flags that it needs to link."""
        settings = build_settings()
        self.sanitizers = settings["SNUGPACK_SANITIZE"]
        flags = f"-fsanitize={self.sanitizers}" if self.sanitizers else ""
        if self.sanitizers and "clang" in settings["CMAKE_C_COMPILER"]:
            # Clang leaves the sanitizers' C++ half out of a C program.
            flags += " -fsanitize-link-c++-runtime -lstdc++ -Qunused-arguments"
        for name, language in ("cc", "C"), ("c++", "CXX"):
            script = self.place(f"compilers/{name}")
            script.write_text(f'#!/bin/sh\nexec {shlex.quote(settings[f"CMAKE_{language}_COMPILER"])} {flags} "$@"\n')
            script.chmod(0o755)

    def call(self, *command, status=0):
        done = subprocess.run(command, cwd=self.dir, env=self.environment, stdin=subprocess.DEVNULL, capture_output=True, text=True,
                              check=False)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stderr if status else done.stdout

    def shell(self, script):
        return self.call("bash", "-euo", "pipefail", "-c", script)

    def place(self, name):
        path = self.dir / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def draw(self, *names):
        for seed, name in enumerate(names):
            noise(20 + 2 * seed, 24, seed).save(self.place(name))

    def frames(self, name):
        return json.loads((self.dir / name).read_text())["frames"]

    def add_photos(self):
        """Of the two, b.jpg is cut short."""
        noise(640, 480).convert("RGB").save(self.dir / "a.jpg")
        (self.dir / "b.jpg").write_bytes((self.dir / "a.jpg").read_bytes()[:5000])


class Shell(SampleTest):
    def add_inputs(self):
        for folder in "examples", "include":
            self.place(folder).symlink_to(ROOT / folder)
        for preset in "release", "test":
            self.place(f"build/{preset}").symlink_to(self.build)
        (self.dir / "sizes.csv").write_text(SAMPLES["command/rects.csv"])
        (self.dir / "trace.csv").write_text(SAMPLES["cache/choose-a-texture-size.csv"])
        self.draw("sprites/hero.png", "sprites/tree.png", "boss.png", "art/button.png")
        self.add_photos()
        for size in (40, 30), (30, 40), (60, 30):
            Image.new("RGB", size, "teal").save(self.place(f"Pictures/Trip/{size}.jpg"))
        self.add_fonts()
        self.add_atlases()

    def add_fonts(self):
        shutil.copy(SANS, self.dir / "Roboto.ttf")
        (self.dir / "script.txt").write_text("物語\n", "utf-8")
        collection = TTCollection()
        collection.fonts = [make_font(ASCII + "物語", [box(0, 0, 200, 500)]).font for _ in range(3)]
        collection.save(self.dir / "NotoSansCJK.ttc")
        variable = make_font(ASCII, [box(0, 0, 200, 500)])
        variable.setupFvar([("wght", 400, 400, 900, "Weight")], [])
        variable.setupGvar({})
        variable.save(self.dir / "Inter.ttf")

    def add_atlases(self):
        self.run_tool("sheet", "sprites", "-o", "atlas")
        self.run_tool("sheet", "sprites", "-o", "level", "--format", "cocos", "--max-size", 32)
        self.run_tool("sheet", "sprites", "-o", "hero", "--format", "spine")
        (self.dir / "hero.png").rename(self.dir / "converted.png")

    def test_each_sample_succeeds_and_writes_the_files_that_its_comments_name(self):
        self.add_inputs()
        for name in SCRIPTS:
            with self.subTest(name):
                shutil.rmtree(self.dir / "out", ignore_errors=True)
                # CI runs ./dev itself. Bash would go on after a failure on the left of &&.
                script = re.sub(r"^\./dev .*", "", SAMPLES[name], flags=re.MULTILINE).replace(" && ", "; ")
                # Sanitizers make a whole `best` search too slow.
                self.shell(script.replace("--effort best", "--effort fast") if self.sanitizers else script)
                for file in re.findall(r"out/\S+\.\w+", " ".join(re.findall("#.*", script))):
                    self.assertTrue((self.dir / file).is_file(), file)

    def test_the_examples_name_an_input_that_is_missing(self):
        self.assertIn("Roboto.ttf: cannot open", self.call("glyph_cache", "Roboto.ttf", "text.pgm", status=1))
        self.assertIn("sprites/: found no PNG", self.call("sprite_stream", "sprites/", status=1))

    @takes("command/rects.csv", "command/rects.sh", "command/rects.json")
    def test_rects_prints_what_is_shown(self, table, script, shown):
        (self.dir / "sizes.csv").write_text(table)
        self.assertEqual(json.loads(self.shell(script)), json.loads(shown))

    @takes("collage/collage.sh", "collage/collage.json")
    def test_collage_prints_what_is_shown(self, script, shown):
        self.add_photos()
        self.assertEqual(json.loads(self.shell(script)), json.loads(shown))

    @takes("collage/in-a-project-file.toml")
    def test_a_collage_in_a_project(self, project):
        self.draw("photos/a.png", "photos/b.png")
        (self.dir / "snugpack.toml").write_text(project)
        self.assertEqual(self.run_tool("build").stdout.split(), ["out/album/collage-0.jpg", "out/album/collage.pdf"])

    @takes("cache/choose-a-texture-size.csv")
    def test_the_trace_has_a_hit(self, trace):
        texture = json.loads(self.run_tool("replay", "-", "--json", stdin=trace.encode()).stdout)["textures"][0]
        self.assertEqual((texture["hits"], texture["uploads"]), (1, 2))


class Builds(SampleTest):
    @takes("sheet-builds/project-files.toml")
    def test_the_project_file(self, project):
        self.draw("art/hero/walk_1.png", "art/hero/walk_old.png", "art/enemies/bat.png", "art/ui/panel.png", "art/ui/buttons/ok.png")
        shutil.copy(SANS, self.place("fonts/Roboto.ttf"))
        (self.dir / "snugpack.toml").write_text(project)
        self.run_tool("build")
        self.assertEqual({name: frame.get("anchor") for name, frame in self.frames("out/actors.json").items()},
                         {"walk_1.png": {"x": 0.5, "y": 1}, "bat.png": None})
        self.assertEqual([frame["borders"]["left"] for frame in self.frames("out/ui.json").values()], [8, 8])
        self.assertIn(" size=24 ", (self.dir / "out/text.fnt").read_text())

    @takes("sheet-builds/a-report-for-scripts.sh", "sheet-builds/a-report-for-scripts.json")
    def test_the_json_report_is_what_is_shown(self, script, shown):
        self.draw("sprites/hero.png")
        self.assertEqual(json.loads(self.shell(script)), json.loads(shown))

    def assert_packs_only_after_a_change(self, atlas, *command):
        for names in ["a.png"], ["a.png", "b.png"]:
            time.sleep(0.02)
            self.draw(f"art/{names[-1]}")
            self.assertIn("atlas.json", self.call(*command))
            self.assertCountEqual(self.frames(atlas), names)
            self.assertNotRegex(self.call(*command), "snugpack sheet|Packing")

    @takes("sheet-builds/make-and-ninja.make")
    def test_the_makefile(self, rules):
        (self.dir / "Makefile").write_text(rules)
        self.assert_packs_only_after_a_change("out/atlas.json", "make")

    @takes("sheet-builds/cmake.cmake")
    def test_the_cmake_project(self, lines):
        self.call("cmake", "--install", self.build, "--prefix", "prefix")
        start = "cmake_minimum_required(VERSION 3.21)\nproject(game NONE)\nadd_custom_target(game)\n"
        (self.dir / "CMakeLists.txt").write_text(start + lines)
        self.call("cmake", "-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={self.dir}/prefix")
        self.assert_packs_only_after_a_change("build/assets/atlas.json", "ninja", "-C", "build", "game")


class Linking(SampleTest):
    def setUp(self):
        super().setUp()
        self.call("cmake", "--install", self.build, "--prefix", "prefix")
        shutil.copy(ROOT / "examples/first_use.c", self.dir / "game.c")

    @takes("building/link-the-library.cmake")
    def test_with_cmake(self, lines):
        start = "cmake_minimum_required(VERSION 3.21)\nproject(game C)\nadd_executable(game game.c)\n"
        (self.dir / "CMakeLists.txt").write_text(start + lines)
        self.call("cmake", "-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={self.dir}/prefix")
        self.call("ninja", "-C", "build")
        self.assertRegex(self.call("build/game"), "page (60x80|80x60)")

    @takes("sheet-library/link-it.cmake", "sheet-library/make-a-sheet.cpp", "sheet-library/rebuild-after-an-edit.cpp")
    def test_the_sheet_library(self, lines, first, again):
        self.place("sheet-library/make-a-sheet.cpp").write_text(first)
        self.place("sheet-library/rebuild-after-an-edit.cpp").write_text(again)
        shutil.copy(FIXTURES / "sheet_library.cpp", self.dir)
        start = "cmake_minimum_required(VERSION 3.21)\nproject(editor CXX)\nadd_executable(editor sheet_library.cpp)\n"
        (self.dir / "CMakeLists.txt").write_text(start + lines)
        self.call("cmake", "-B", "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={self.dir}/prefix")
        self.call("ninja", "-C", "build")
        self.draw("hero.png", "tree.png")
        self.assertEqual(self.call("build/editor"), "actors.snugstate\n")
        self.assertIn("\ntree\nbounds: ", (self.dir / "actors.atlas").read_text())

    @takes("building/link-the-library.sh")
    def test_with_pkg_config(self, script):
        self.environment["PKG_CONFIG_PATH"] = str(next(self.dir.rglob("snugpack.pc")).parent)
        self.shell(script)
        self.assertRegex(self.call("./a.out"), "page (60x80|80x60)")

    @takes("building/one-header.sh", "building/one-header.cpp")
    def test_one_header_from_c(self, script, implementation):
        if self.sanitizers:
            self.skipTest("it uses nothing of this build")
        for name in "cmake", "include", "src", "LICENSE":
            self.place(name).symlink_to(ROOT / name)
        self.shell(script)
        (self.dir / "snugpack.cpp").write_text(implementation)
        (self.dir / "game.c").write_text((self.dir / "game.c").read_text().replace("<snugpack/snugpack.h>", '"snugpack_single.h"'))
        self.shell("cc -std=c99 -c game.c; c++ -std=c++20 game.o snugpack.cpp -pthread")
        self.assertRegex(self.call("./a.out"), "page (60x80|80x60)")


class Programs(SampleTest):
    def compile_and_run(self, fixture, compiler, standard):
        """The fixture asserts what each sample did."""
        for name, sample in SAMPLES.items():
            self.place(name).write_text(sample)
        self.call(compiler, f"-std={standard}", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-I.", f"-I{ROOT}/include",
                  "-c", FIXTURES / fixture, "-o", "samples.o")
        self.call("c++", "samples.o", f"-L{self.build}/src", "-lsnugpack", "-pthread", "-o", "samples")
        del self.environment["ASAN_OPTIONS"]
        return self.call("./samples")

    def test_c(self):
        self.draw("in/walk_1.png", "in/walk_2.png", "in/walk_10.png", "in/hero.png")
        self.run_tool("sheet", "in", "-o", "art/atlas", "--format", "c-header")
        self.assertRegex(self.compile_and_run("samples.c", "cc", "c99"), r"^(\d+,\d+\n){3}$")

    def test_cpp(self):
        self.assertRegex(self.compile_and_run("samples.cpp", "c++", "c++20"), r"^hero at \d+,\d+\ntree at \d+,\d+\n$")

    def test_the_whole_programs_hold_the_readmes_lines(self):
        for language in "c", "cpp":
            program = [line.strip() for line in (ROOT / f"examples/first_use.{language}").read_text().splitlines()]
            for line in SAMPLES[f"README/pack-sizes.{language}"].splitlines():
                self.assertIn(line.strip(), program)


class Pages(ToolTest):
    def test_every_sample_is_taken(self):
        compiled = [name for fixture in FIXTURES.iterdir() for name in re.findall(r'^#include "(.*)"', fixture.read_text(), re.MULTILINE)]
        in_engines = re.findall(r'recipe\("(.*?)"\)', (ROOT / "tests/e2e/recipes.test.js").read_text())
        self.assertEqual(set(SAMPLES), {*SCRIPTS, *TAKEN_HERE, *compiled, *in_engines}, "see the top of test_docs.py")

    def test_a_block_is_a_sample_unless_it_names_its_test(self):
        text = "# A\n```sh\n# one\n```\n## B, c\n- Item\n  ~~~\n  two\n  ~~~\n<!-- tested by dev -->\n```sh\nthree\n```\n"
        self.assertEqual(samples_of("page", text), {"page/a.sh": "# one\n", "page/b-c.": "  two\n"})

    def test_no_block_escapes(self):
        for page in PAGES:
            with self.subTest(page.name):
                self.assertNotRegex(prose_of(page), r"```|~~~|<pre|\n\n(    |\t)")
                testers = [block["tester"] for block in FENCE.finditer(page.read_text("utf-8")) if block["tester"]]
                self.assertEqual([tester for tester in testers if not (ROOT / tester).is_file()], [])

    def test_cited_dev_tasks_exist(self):
        cited = {task for page in PAGES for task in re.findall(r"\./dev ([a-z]\w+)", page.read_text("utf-8"))}
        self.assertLessEqual(cited, set(re.findall(r"^(\w+)\)", (ROOT / "dev").read_text(), re.MULTILINE)))

    def test_links_lead_to_files_and_headings(self):
        broken = []
        for page in PAGES:
            for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(page)):
                file, _, anchor = link.partition("#")
                target = page.parent / file if file else page
                if not target.exists() or anchor and anchor not in map(anchor_of, HEADING.findall(prose_of(target))):
                    broken.append(f"{page.name}: {link}")
        self.assertEqual(broken, [])

    def test_the_readme_lists_every_page(self):
        self.assertCountEqual(re.findall(r"^\| \[.*?\]\(docs/(.*?)\)", prose_of(PAGES[0]), re.MULTILINE), [page.name for page in PAGES[1:]])

    def test_cited_flags_and_names_exist(self):
        commands = re.findall(r"^  ([a-z]+)  ", self.run_tool("--help").stdout, re.MULTILINE)
        sources = [*(self.run_tool(command, "--help").stdout for command in commands), *map(Path.read_text, ROOT.glob("include/**/*.h*")),
                   (ROOT / "cmake/snugpack-atlas.cmake").read_text()]
        known = set(re.findall(r"--[\w-]+|\w+", "\n".join(sources)))
        unknown = []
        for page in PAGES:
            # These pages also cite other tools and the library's insides, as does the first column of migration.md.
            if page.stem in ("architecture", "benchmarks", "building"):
                continue
            text = re.sub(r"^\|.*?\|", "", prose_of(page), flags=re.MULTILINE) if page.stem == "migration" else prose_of(page)
            code = " ".join(re.findall("`([^`]+)`", text))
            cited = re.findall(r"--[a-z][\w-]*|\b(?:snug|SNUG)_\w+|(?<=snug::)\w+|\bk[A-Z]\w+", code)
            unknown += [f"{page.name}: {name}" for name in cited if name not in known]
        self.assertEqual(unknown, [])
