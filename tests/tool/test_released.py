"""Opens the files that each release stored in tests/released."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from unittest import mock

from harness import ToolTest
from PIL import Image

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
                self.assertEqual({path.stem: pixels(path) for path in (self.dir / "back" / name).iterdir()}, art)

    def test_the_project_and_its_state_keep_every_page(self):
        before = self.tree()
        self.assertNotIn("full build", self.run_tool("build").stderr)
        after = self.tree()
        self.assertCountEqual(after, before)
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

    def test_the_wallpaper_record_restores_the_settings(self):
        environment = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "DBUS_"))}
        environment |= {"HOME": str(self.dir), "XDG_STATE_HOME": str(self.dir / "state"), "GSETTINGS_BACKEND": "keyfile"}
        setting = ["org.gnome.desktop.background", "picture-uri"]
        with mock.patch.dict(os.environ, environment, clear=True):
            subprocess.run(["gsettings", "set", *setting, "file:///tmp/show.xml"], check=True)
            self.run_tool("wallpaper", "--uninstall")
            self.assertEqual(subprocess.check_output(["gsettings", "get", *setting], text=True), "'file:///old.jpg'\n")
