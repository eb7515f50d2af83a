"""Opens the files that each release stored in tests/released."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path
from unittest import mock

from harness import ToolTest, skip_on
from PIL import Image
from sheet_harness import optimise_pages, to_crlf
from test_font import SANS

RELEASED = Path(__file__).resolve().parent.parent / "released"


def pixels(path):
    with Image.open(path) as image:
        return image.size, image.convert("RGBA").tobytes()


class Release01(ToolTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(RELEASED / "0.1/files", self.dir, dirs_exist_ok=True)

    def tree(self):
        return {str(path.relative_to(self.dir / "out")): path.read_bytes() for path in (self.dir / "out").rglob("*")
                if path.is_file() and not path.name.endswith(".snugstamp")}

    def test_atlases_unpack_to_their_sources(self):
        art = {path.stem: pixels(path) for path in (self.dir / "art").iterdir()}
        for name in "hash.json", "array.json", "phaser.json", "libgdx.atlas", "cocos.plist", "starling.xml", "maplibre.json":
            with self.subTest(name):
                self.run_tool("unpack", f"out/{name}", "-o", f"back/{name}")
                self.assertEqual({path.stem: pixels(path) for path in (self.dir / "back" / name).glob("*.png")}, art)

    def test_the_project_and_its_state_keep_every_page(self):
        before = self.tree()
        self.assertNotIn("full build", self.run_tool("build").stderr)
        after = self.tree()
        self.assertCountEqual(after, [*before, "godot.sprites/_animations.tres"])
        pages = [name for name in before if name.endswith((".png", ".webp"))]
        self.assertEqual(len(pages), 11)
        self.assertEqual([name for name in pages if after[name] != before[name]], [])

    def test_a_new_sprite_moves_no_stored_one(self):
        before = json.loads(self.tree()["hash.json"])["frames"]
        Image.new("RGB", (30, 30), "red").save(self.dir / "art/added.png")
        self.run_tool("build")
        after = json.loads(self.tree()["hash.json"])["frames"]
        self.assertEqual(after.pop("added.png")["sourceSize"], {"w": 30, "h": 30})
        self.assertEqual(after, before)

    def test_marks_lead_to_the_files_of_an_earlier_build(self):
        for name in "libgdx", "cocos", "starling", "css", "header", "godot", "array":
            with self.subTest(name):
                self.run_tool("sheet", "art", "-o", f"out/{name}")
                self.assertEqual({path for path in self.tree() if path.startswith(name)},
                                 {f"{name}.png", f"{name}.json", f"{name}.snugstate"})

    def test_collage_pages_are_known_as_untouched(self):
        for folder, other, page in ("jpeg", "png", "collage-0.png"), ("png", "jpeg", "collage-0.jpg"):
            self.run_tool("collage", "art", "-o", f"collage/{folder}", "--size", "64x48", "--format", other)
            self.assertCountEqual(self.files(f"collage/{folder}"), [page])

    @skip_on("windows", needs="GNOME")
    def test_the_wallpaper_record_restores_the_settings(self):
        environment = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "DBUS_"))}
        environment |= {"HOME": str(self.dir), "XDG_STATE_HOME": str(self.dir / "state"), "GSETTINGS_BACKEND": "keyfile"}
        setting = ["org.gnome.desktop.background", "picture-uri"]
        with mock.patch.dict(os.environ, environment, clear=True):
            subprocess.run(["gsettings", "set", *setting, "file:///tmp/show.xml"], check=True)
            self.run_tool("wallpaper", "--uninstall")
            self.assertEqual(subprocess.check_output(["gsettings", "get", *setting], text=True), "'file:///old.jpg'\n")


class OtherOutputs01(ToolTest):
    """What release 0.1 wrote has no seal, and must still be known as ours."""

    def setUp(self):
        super().setUp()
        shutil.copytree(RELEASED / "0.1/files/art", self.dir / "art")
        shutil.copytree(RELEASED / "0.1-outputs/files", self.dir, dirs_exist_ok=True)

    def test_each_is_replaced_without_force(self):
        for is_checked_out_on_windows in False, True:
            self.setUp()
            if is_checked_out_on_windows:
                to_crlf(self.dir)
            Image.new("RGB", (20, 4), "red").save(self.dir / "art/bar.png")
            (self.dir / "sizes.csv").write_text("3,4\n")
            (self.dir / "trace.csv").write_text("frame,key,w,h\n0,a,5,6\n")
            self.run_tool("sheet", "art", "-o", "atlas", "--report", "report.html", "--depfile", "atlas.d")
            self.run_tool("unpack", "atlas.json", "-o", "unpacked")
            self.run_tool("rects", "sizes.csv", "--svg", "rects.svg")
            self.run_tool("replay", "trace.csv", "--svg", "replay.svg")
            self.run_tool("wallpaper", "art", "-o", "show.xml")
            for name in "bmfont", "bmfont-xml", "msdf-json":
                self.run_tool("font", SANS, "--px", 9, "--chars", "xy", "--format", name, "-o", f"fonts/{name}")
            self.assertEqual(pixels(self.dir / "unpacked/bar.png"), pixels(self.dir / "art/bar.png"))
            self.assertEqual(len(self.files("fonts")), 6)

    def test_pages_go_when_one_is_enough(self):
        self.run_tool("sheet", "art", "-o", "pages/a", "--format", "pixi")
        self.assertCountEqual(self.files("pages"), ["a.png", "a.json"])

    def test_a_leftover_that_may_have_been_edited_stays(self):
        Image.new("RGB", (4, 4), "red").save(self.dir / "pages/a-0.png")
        os.utime(self.dir / "pages/a-1.json", (time.time() + 60,) * 2)
        self.run_tool("sheet", "art", "-o", "pages/a", "--format", "pixi")
        self.assertCountEqual(self.files("pages"), ["a.png", "a.json", "a-0.png", "a-1.json"])

    def test_an_optimised_atlas_without_a_state_is_known_by_its_sprites(self):
        shutil.copytree(RELEASED / "0.1/files", self.dir, dirs_exist_ok=True)
        optimise_pages(self.dir / "out")
        for state in list((self.dir / "out").rglob("*.snugstate")):
            state.unlink()
        Image.new("RGB", (30, 30), "red").save(self.dir / "art/added.png")
        self.assertNotIn("kept", self.run_tool("build").stderr)

    def test_an_optimised_atlas_of_any_format_is_rebuilt(self):
        shutil.copytree(RELEASED / "0.1/files", self.dir, dirs_exist_ok=True)
        optimise_pages(self.dir / "out")
        to_crlf(self.dir / "out")
        Image.new("RGB", (30, 30), "red").save(self.dir / "art/added.png")
        self.assertNotIn("kept", self.run_tool("build").stderr)
