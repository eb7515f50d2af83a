"""`snugpack sheet` as a step of a build: --incremental, --check, --watch and --depfile."""

import contextlib
import ctypes
import itertools
import json
import os
import random
import re
import select
import shutil
import struct
import subprocess
import time

from harness import PLATFORM, skip_on, storable
from PIL import Image, PngImagePlugin
from sheet_harness import SheetTest, noise


def scattered(count, seed=0):
    dice = random.Random(seed)
    return {f"{i}x.png": noise(dice.randint(4, 30), dice.randint(4, 30), i) for i in range(count)}


@contextlib.contextmanager
def watch_opened_files(folder):
    """Gives a list, which at the end has a name for each time that any process opened a file there."""
    libc, in_access, in_open, names = ctypes.CDLL(None), 0x1, 0x20, []
    with open(libc.inotify_init1(os.O_NONBLOCK), "rb", buffering=0) as events:
        # Windows tells a file's status only through a handle, so there only reading counts.
        libc.inotify_add_watch(events.fileno(), bytes(folder), in_access if PLATFORM == "windows" else in_open)
        yield names
        data = events.read() or b""
    while data:
        length = struct.unpack_from("iIII", data)[3]
        names += [data[16:16 + length].rstrip(b"\0").decode()] if length else []
        data = data[16 + length:]
    if PLATFORM == "windows":  # one opening may be several reads
        names[:] = set(names)


class Incremental(SheetTest):
    def pages_for(self, images, flags):
        """1 if they fit one page; else as many as they are."""
        shutil.rmtree(self.dir / "alone", ignore_errors=True)
        (self.dir / "alone").mkdir()
        for i, image in enumerate(images):
            image.save(self.dir / f"alone/{i}.png")
        return 1 if "on 1 page" in self.run_tool("sheet", "alone", "-o", "alone/a", *flags).stderr else len(images)

    def test_random_edits_move_no_other_sprite_and_spare_other_pages(self):
        for seed, more in enumerate([(), ("--extrude", 1, "--mip-levels", 1), ("--pot", "--border", 2)]):
            shutil.rmtree(self.dir / "in", ignore_errors=True)
            shutil.rmtree(self.dir / "out", ignore_errors=True)
            dice, flags = random.Random(seed), ("--incremental", "--rotate", "--max-size", 64, "--effort", "fast", *more)
            images = scattered(30, seed) | {f"walk{i}.png": noise(9, 9, i % 3) for i in range(5)}
            frames = self.check(images, *flags)
            for step in range(20):
                name = dice.choice([*images, *[f"walk{step + 5}.png", f"new{step}x.png"] * 8])
                if name in images and dice.random() < 0.3:
                    del images[name]
                    (self.dir / "in" / name).unlink()
                else:
                    images[name] = dice.choice([noise(dice.randint(1, 40), dice.randint(1, 40), step), dice.choice([*images.values()])])
                old_frames, old_files = frames, self.files("out")
                frames = self.check(images, *flags)
                walk = {each for each in frames if each.startswith("walk")}
                self.assertLessEqual(len({frames[each]["page"] for each in walk}), self.pages_for([images[each] for each in walk], flags))
                # Its animation may follow it to another page, or be shuffled on a page that holds nothing else.
                is_followed = name in walk and (any(frames[name]["page"] != old_frames[each]["page"] for each in walk - {name})
                                                or walk >= {each for each in frames if frames[each]["page"] == frames[name]["page"]})
                loose = dict.fromkeys(walk if is_followed else [name])
                self.assertEqual(frames | loose, old_frames | loose)
                touched = {of[each]["page"] for of in (frames, old_frames) for each in loose if each in of}
                for page in {frame["page"] for frame in frames.values()} - touched:
                    self.assertEqual(self.files("out")[page], old_files[page])
                    self.assertNotIn(page, self.done.stdout)

    def test_an_unchanged_rerun_writes_nothing_and_every_change_is_seen(self):
        images = scattered(5)
        self.add_all(images)
        time.sleep(0.05)  # inputs that are newer than this are never taken on trust
        self.build("--incremental")
        self.assertEqual(self.build("--incremental").stdout, "")
        before = self.files("out")
        (self.dir / "out/atlas.png").write_bytes(b"spoilt")
        self.assertEqual(self.build("--incremental").stdout, "out/atlas.png\n")
        self.assertEqual(self.files("out")["atlas.png"], before["atlas.png"])
        self.assertEqual(self.build("--incremental", "--pivot", "0,1").stdout, "out/atlas.json\n")

        path = self.dir / "in/0x.png"
        old = path.stat()
        images["0x.png"] = noise(*images["0x.png"].size, seed=99)
        self.add("0x.png", images["0x.png"])
        os.utime(path, ns=(old.st_atime_ns, old.st_mtime_ns))
        self.build("--incremental", "--pivot", "0,1")
        self.assertEqual(self.load()[1], images)

    def test_a_rebuild_opens_only_the_images_on_the_page_that_changed(self):
        images = {f"{i}x.png": noise(30, 30, i) for i in range(4)}
        flags = "--incremental", "--max-size", 32
        self.add_all(images)
        for edit, is_damaged in enumerate([False, False, True, False]):
            self.add("2x.png", noise(30, 30, 9 + edit))
            time.sleep(0.05)
            if is_damaged:
                stamp = self.dir / "out/.atlas.snugstamp"
                stamp.write_bytes(stamp.read_bytes().replace(b"30,30", b"29,30"))
            with watch_opened_files(self.dir / "in") as opened:
                self.build(*flags)
            self.assertCountEqual(opened, images if edit == 0 or is_damaged else ["2x.png"])
            self.build(*flags, "--check")
        self.assertEqual(self.load()[1], images | {"2x.png": noise(30, 30, 12)})

    def test_a_page_that_comes_back_is_removed_again(self):
        self.check({"a.png": noise(30, 30, 1), "b.png": noise(30, 30, 2)}, "--max-size", 32)
        old = self.files("out")["atlas-1.png"]
        time.sleep(0.05)
        self.build("--incremental")
        (self.dir / "out/atlas-1.png").write_bytes(old)
        self.assertEqual(self.build("--incremental", "--check", status=1).stdout, "out/atlas-1.png\n")

    def test_a_missing_or_damaged_state_means_a_full_build(self):
        images = scattered(8)
        fresh = self.check(images, "--incremental")
        state = self.dir / "out/atlas.snugstate"
        good = state.read_text()
        for text, notice in [("", "damaged"), (good[:200], "damaged"), ("[1]", "damaged"), ('{"version": 2}', "later version"),
                             (re.sub(r'(\d)x.png": \[0,\d+,\d+', r'\1x.png": [0,9\g<1>000,0', good), "impossible"),
                             (good.replace('x.png": [0,', 'x.png": [1e300,'), "damaged"),
                             (good.replace('x.png": [0,', f'x.png": [{2 ** 32},'), "damaged"),
                             (good.replace('x.png": [0,', 'x.png": [60000,'), "damaged")]:
            state.write_text(text)
            self.assertEqual(self.check(images, "--incremental"), fresh)
            self.assertRegex(self.done.stderr, f"{notice}.*full build")
        state.unlink()
        self.assertEqual(self.check(images, "--incremental"), fresh)

    def test_of_two_stored_places_that_overlap_only_one_is_given_up(self):
        images = scattered(8)
        before = self.check(images, "--incremental")
        state = self.dir / "out/atlas.snugstate"
        x, y = (before["0x.png"]["frame"][key] for key in "xy")
        images["new.png"] = noise(3, 3)
        state.write_text(state.read_text().replace('"sprites": {', f'"sprites": {{"new.png": [0,{x + 1},{y + 1},false,3,3,1],'))
        self.assertEqual(self.check(images, "--incremental") | {"new.png": None}, before | {"new.png": None})

    def test_notices_come_again_on_an_unchanged_rerun(self):
        self.add_all(scattered(3) | {"a.psd": b"layers"})
        time.sleep(0.05)
        flags = "--incremental", "--format", "godot", "--pivot", "0,1"
        first, second = (self.build(*flags) for _ in range(2))
        self.assertEqual(second.stderr.splitlines(), [*first.stderr.splitlines()[:-1], "snugpack: out/atlas is up to date"])
        self.assertRegex(second.stderr, "skipped in/a.psd.*\n.*has no pivots")
        self.assertIn("skipped in/a.psd", self.build(*flags, "--strict", status=1).stderr)
        self.add("b.tga", b"pixels")
        self.assertIn("skipped in/b.tga", self.build(*flags).stderr)

    def test_other_page_rules_mean_a_full_build(self):
        self.check(scattered(8), "--incremental")
        self.check(scattered(8), "--incremental", "--gap", 5)
        self.assertIn("rules for pages have changed", self.done.stderr)

    def test_it_says_when_a_repack_would_save_a_page(self):
        images = {f"{i}x.png": noise(15, 15, i) for i in range(8)}
        frames = self.check(images, "--incremental", "--max-size", 32)
        self.assertNotIn("repack", self.done.stderr)
        for page in "atlas-0.png", "atlas-1.png":
            for name in [name for name in frames if frames[name]["page"] == page][:2]:
                del images[name]
                (self.dir / "in" / name).unlink()
        self.check(images, "--incremental", "--max-size", 32)
        self.assertIn("a full repack would save 1 page", self.done.stderr)
        repacked = self.check(images, "--max-size", 32)
        self.assertEqual(self.check(images, "--incremental", "--max-size", 32), repacked)
        self.assertIn("atlas.png", self.files("out"))


class StoredFiles(SheetTest):
    """These must hold, unchanged, in every later release."""

    def test_state_version_1(self):
        (self.dir / "out").mkdir()
        (self.dir / "out/atlas.snugstate").write_text("""{"app": "snugpack", "version": 1, "variants": {"": {
        "rules": "limit 2048x2048, size 0x0, gap 2, border 0, multiple 1, pot false, square false, aspect 2, mips 0, turn 1, dedupe true",
        "pages": [[60,50,1,2]], "sprites": {"a.png": [0,31,7,true,8,20,3], "b.png": [0,2,30,false,9,9,4]}}}}""")
        frames = self.check({"a.png": noise(8, 20), "b.png": noise(9, 9)}, "--incremental", "--rotate")
        self.assertEqual([(frame["frame"]["x"], frame["frame"]["y"], frame["rotated"]) for frame in frames.values()],
                         [(31, 7, True), (2, 30, False)])
        self.assertEqual(self.page().size, (60, 50))

    def test_page_mark_2(self):
        (self.dir / "out").mkdir()
        for stem, mark, ending in ("atlas-0", "1 bef29fdf401c6afc", ".png"), ("atlas-1@2x", "2 bef29fdf401c6afc 1@2x each .xml", ".xml"):
            (self.dir / f"out/{stem}{ending}").write_text("")
            info = PngImagePlugin.PngInfo()
            info.add_text("snugpack", mark)
            noise(4, 4).save(self.dir / f"out/{stem}.png", pnginfo=info)
        self.check({"a.png": noise(4, 4)})
        self.assertCountEqual(self.files("out"), ["atlas.png", "atlas.json", "atlas-0.png"], "mark 1 was never released")

    def test_seal_1(self):
        self.check({"a.png": Image.new("RGBA", (2, 1), "red")})
        self.assertEqual(self.data()["meta"]["seal"], "snugpack-seal-1/6772f8546b541dc4/b7bf076b6cd301bf/.png:16ce24f52a05efa5")


class Strict(SheetTest):
    def test_whatever_would_be_left_out_stops_the_build(self):
        self.add_all(scattered(2))
        for flags, cause in [(("--format", "godot", "--rotate"), "cannot rotate"), (("--format", "libgdx", "--pivot", "0,1"), "no pivots"),
                             (("--format", "phaser", "--premultiply"), "straight alpha"),
                             (("--format", "cocos", "--nine-slice", "1,1,1,1"), "no nine-slice"),
                             (("--format", "starling", "--image-format", "webp"), "cannot load WebP")]:
            self.assertIn(cause, self.build("--strict", *flags, status=1).stderr)
        self.add("a.psd", b"layers")
        self.assertIn("skipped in/a.psd", self.build("--strict", status=1).stderr)
        (self.dir / "snugpack.toml").write_text('[[atlas]]\ninputs = "in/0x.png"\noutput = "out/a"\n'
                                                '[[atlas]]\ninputs = "in"\noutput = "out/b"\n')
        self.assertIn("out/b: skipped in/a.psd", self.run_tool("build", "--strict", status=1).stderr)
        self.assertFalse((self.dir / "out").exists())
        self.build("--strict", "--exclude", "*.psd")


class Merges(SheetTest):
    FLAGS = "--incremental", "--max-size", 64

    def git(self, *words, status=0):
        done = subprocess.run(["git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false", *words],
                              cwd=self.dir, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)

    def commit(self, images):
        frames = self.check(images, *self.FLAGS)
        self.git("add", "--all")
        self.git("commit", "--message", "Art")
        return frames

    def test_branches_that_each_add_a_sprite(self):
        for count, side, style in (4, 6, "merge"), (20, 6, "diff3"), (20, 50, "merge"), (4, 60, "diff3"):
            with self.subTest(count=count, side=side):
                self.setUp()
                self.git("init", "--initial-branch", "main")
                (self.dir / ".gitignore").write_text("*.snugstamp\n")
                images = scattered(count)
                before = self.commit(images)
                ours, theirs = {"0a.png": noise(side, side, 50)}, {"zz.png": noise(side, side - 1, 51)}
                self.git("switch", "--create", "other")
                self.commit(images | theirs)
                self.git("switch", "main")
                self.commit(images | ours)
                self.git("-c", f"merge.conflictStyle={style}", "merge", "other", status=1)
                after = self.check(images | ours | theirs, *self.FLAGS)
                self.assertEqual({name: after[name]["frame"] for name in before}, {name: before[name]["frame"] for name in before})
                self.assertNotIn("full build", self.done.stderr)
                self.build(*self.FLAGS, "--check")


class Check(SheetTest):
    def test_it_lists_what_is_stale_and_writes_nothing(self):
        for flags in (), ("--incremental",):
            shutil.rmtree(self.dir / "out", ignore_errors=True)
            self.add_all(scattered(3))
            state = "out/atlas.snugstate\n" if flags else ""
            self.assertEqual(self.build("--check", *flags, status=1).stdout, "out/atlas.png\nout/atlas.json\n" + state)
            self.assertFalse((self.dir / "out").exists())
            self.build(*flags)
            self.assertIn("up to date", self.build("--check", *flags).stderr)
            before = self.files("out")
            self.add("0x.png", noise(*scattered(3)["0x.png"].size, seed=9))
            self.assertEqual(self.build("--check", *flags, status=1).stdout, "out/atlas.png\n" + state)
            self.assertEqual(self.files("out"), before)

    def test_it_covers_the_state_file(self):
        self.check(scattered(3), "--incremental")
        (self.dir / "out/atlas.snugstate").unlink()
        self.assertEqual(self.build("--incremental", "--check", status=1).stdout, "out/atlas.snugstate\n")

    def test_colour_under_clear_pixels_counts_where_it_was_asked_for(self):
        self.check(scattered(3))
        self.assertEqual(self.build("--bleed", "--check", status=1).stdout, "out/atlas.png\n")
        self.build("--bleed")
        self.assertEqual(self.build("--check", status=1).stdout, "out/atlas.png\n")

    def test_a_fresh_checkout_of_an_incremental_atlas_passes(self):
        self.check(scattered(6), "--incremental")
        self.check(scattered(7), "--incremental")
        shutil.copytree(self.dir / "in", self.dir / "clone/in")
        shutil.copytree(self.dir / "out", self.dir / "clone/out", ignore=shutil.ignore_patterns(".*"))
        self.run_tool("sheet", "clone/in", "-o", "clone/out/atlas", "--incremental", "--check")


class Watch(SheetTest):
    def wait_for(self, process, text):
        seen = b""
        while text.encode() not in seen:
            self.assertTrue(select.select([process.stderr], [], [], 60)[0], seen)
            self.assertIsNone(process.poll(), seen)
            seen += os.read(process.stderr.fileno(), 4096)

    def test_it_rebuilds_and_outlives_a_bad_file(self):
        self.add_all(scattered(2))
        with subprocess.Popen([os.environ["SNUGPACK"], "sheet", "in", "-o", "in/atlas", "--watch"], cwd=self.dir,
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
            try:
                self.wait_for(process, "2 sprites")
                self.add("new/bad.png", b"half saved")
                self.wait_for(process, "bad.png: not a PNG")
                self.add("new/bad.png", noise(3, 3))
                self.wait_for(process, "3 sprites")
            finally:
                process.terminate()
        self.assertCountEqual(self.load("in")[0], ["0x.png", "1x.png", "new/bad.png"])

    def test_the_last_report_names_every_fault_that_still_stands(self):
        self.add_all({"a/1x.png": b"bad", "b/1x.png": noise(3, 3)})
        project = "".join(f'[[atlas]]\ninputs = "in/{name}"\noutput = "out/{name}"\n' for name in "ab")

        def save(text):
            (self.dir / "saving").write_text(text)
            (self.dir / "saving").rename(self.dir / "snugpack.toml")

        save("[[atlas")
        with subprocess.Popen([os.environ["SNUGPACK"], "build", "--watch", "--json"], cwd=self.dir, stdout=subprocess.PIPE,
                              stderr=subprocess.DEVNULL) as process:
            try:
                for step, culprits in [(lambda: None, ["snugpack.toml"]), (lambda: save(project), ["in/a/1x.png"]),
                                       (lambda: self.add("b/2x.png", noise(4, 4)), ["in/a/1x.png"]),
                                       (lambda: self.add("a/1x.png", noise(5, 5)), []),
                                       (lambda: save("[[atlas"), ["snugpack.toml"]), (lambda: save(project), [])]:
                    step()
                    self.assertEqual([error.split(":")[0] for error in json.loads(process.stdout.readline())["errors"]], culprits)
            finally:
                process.terminate()


class Depfile(SheetTest):
    def test_make_and_ninja_rebuild_just_when_an_image_comes_changes_or_goes(self):
        command = f"{os.environ['SNUGPACK']} sheet in -o out/atlas --depfile atlas.d"
        (self.dir / "Makefile").write_text(f"out/atlas.png:\n\t{command}\n-include atlas.d\n")
        (self.dir / "build.ninja").write_text(f"rule pack\n  command = {command}\n  depfile = atlas.d\nbuild out/atlas.png: pack\n")
        odd = storable("a b/$x #1: é (2).png")
        for tool in "make", "ninja":
            for edit in [lambda: self.add_all({"a.png": noise(3, 3), odd: noise(4, 4)}), lambda: self.add(odd, noise(5, 5)),
                         lambda: self.add(f"a b/{tool}.png", noise(6, 6)), (self.dir / "in" / odd).unlink]:
                time.sleep(0.02)  # past a tick of the file system's clock
                edit()
                for is_stale in True, False:
                    done = subprocess.run([tool], cwd=self.dir, capture_output=True, text=True, check=True)
                    self.assertEqual("sprites" in done.stdout + done.stderr, is_stale, (tool, done))
            for name in "a=b.png", "Art (old)/a.png", storable("bob's;|50%.png"):
                time.sleep(0.02)
                self.add(name, noise(2, 2))
                for _ in range(2):
                    done = subprocess.run([tool], cwd=self.dir, capture_output=True, text=True, check=True)
                    self.assertIn("always count as stale", done.stdout + done.stderr)
                (self.dir / "in" / name).unlink()
                shutil.rmtree(self.dir / "in/Art (old)", ignore_errors=True)

    def test_one_run_is_enough_for_any_target(self):
        def run(tool):
            done = subprocess.run([tool], cwd=self.dir, capture_output=True, text=True, check=False)
            self.assertEqual(done.returncode, 0, done)
            self.assertNotIn("Circular", done.stderr)
            return "snugpack:" in done.stdout + done.stderr

        for tool, folder, more in itertools.product(["make", "ninja"], ["out", "in"], ["", "--incremental"]):
            for target, then in (f"{folder}/atlas.json", ""), (f"{folder}/atlas.png", ""), ("stamp", " && touch stamp"):
                with self.subTest(tool=tool, target=target, folder=folder, more=more):
                    self.setUp()
                    command = f"{os.environ['SNUGPACK']} sheet in -o {folder}/atlas {more} --depfile a.d --depfile-target {target}{then}"
                    (self.dir / "Makefile").write_text(f"{target}:\n\t{command}\n-include a.d\n")
                    (self.dir / "build.ninja").write_text(f"rule pack\n  command = {command}\n  depfile = a.d\nbuild {target}: pack\n")
                    edits = [lambda: self.add("a.png", noise(3, 3)), lambda: self.add("a.png", noise(3, 3, 1)),
                             (self.dir / "in/a.png").touch, (self.dir / (f"{folder}/atlas.png" if then else target)).unlink]
                    for edit in edits:
                        time.sleep(0.02)
                        edit()
                        time.sleep(0.02)
                        self.assertEqual([run(tool), run(tool)], [True, False])

    @skip_on("windows", "node", needs="an installed build")
    def test_the_installed_cmake_function(self):
        def cmake(*args):
            done = subprocess.run(["cmake", *args], cwd=self.dir, capture_output=True, text=True, check=False)
            self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
            return done.stdout

        cmake("--install", os.environ["SNUGPACK_BUILD"], "--prefix", self.dir / "prefix")
        (self.dir / "CMakeLists.txt").write_text("""cmake_minimum_required(VERSION 3.21)
            project(game NONE)
            find_package(snugpack REQUIRED)
            snugpack_add_atlas(art ALL OUTPUT "my art/atlas" INPUTS in OPTIONS --max-size 32 --incremental)""")
        self.add("a.png", noise(30, 30))
        for generator in "Ninja", "Unix Makefiles":
            cmake("-B", generator, "-G", generator, f"-DCMAKE_PREFIX_PATH={self.dir}/prefix")
            for edit, names in [(lambda: None, ["a.png"]), (lambda: self.add("a b/c.png", noise(30, 30, 1)), ["a.png", "a b/c.png"]),
                                ((self.dir / generator / "my art/atlas-1.json").unlink, ["a.png", "a b/c.png"]),
                                (lambda: shutil.rmtree(self.dir / "in/a b"), ["a.png"])]:
                time.sleep(0.02)
                edit()
                self.assertIn("Packing the atlas", cmake("--build", generator))
                self.assertCountEqual(self.load(f"{generator}/my art")[0], names)
                self.assertNotIn("Packing the atlas", cmake("--build", generator))
