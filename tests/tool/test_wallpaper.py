"""`snugpack wallpaper`, read back by GNOME's own parser and by gsettings, in a home folder of its own."""

import itertools
import os
import shutil
import subprocess
import time
import urllib.parse
import xml.etree.ElementTree as ElementTree
from pathlib import Path
from unittest import mock

import gi
from harness import ToolTest
from PIL import Image

gi.require_version("GnomeBG", "4.0")
from gi.repository import GnomeBG  # noqa: E402

SCHEMA = "org.gnome.desktop.background"
KEYS = ["picture-uri", "picture-uri-dark", "picture-options"]
NAMES = ["salt & pepper.jpg", "a<b>]]>.png", "it's \"here\".webp", "été.GIF", "100% &amp; $(id).jpeg", "deep/ plain.jpg"]


class WallpaperTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.dir = self.dir.resolve()
        environment = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "DBUS_"))}
        environment |= {"HOME": str(self.dir), "XDG_RUNTIME_DIR": str(self.dir), "GSETTINGS_BACKEND": "keyfile", "LC_ALL": "C.UTF-8"}
        self.enterContext(mock.patch.dict(os.environ, environment, clear=True))
        self.pictures = [self.dir / "in" / name for name in NAMES]
        for picture in self.pictures:
            picture.parent.mkdir(parents=True, exist_ok=True)
            Image.new("RGB", (16, 9), "teal").save(picture)

    def load(self, path):
        show = GnomeBG.BGSlideShow.new(str(self.dir / path))
        self.assertTrue(show.load())
        return show

    def shown(self, path):
        show = self.load(path)
        slides = itertools.takewhile(lambda slide: slide[0], (show.get_slide(i, 1920, 1080) for i in itertools.count()))
        return [Path(slide.file1) for slide in slides]

    def gsettings(self, verb, *words):
        return subprocess.run(["gsettings", verb, SCHEMA, *words], capture_output=True, text=True, check=True).stdout.strip()

    def settings(self):
        return [self.gsettings("get", key) for key in KEYS]

    def listed(self):
        return [entry.findtext("filename") for file in self.dir.glob(".local/share/gnome-background-properties/*")
                for entry in ElementTree.parse(file).findall("wallpaper")]


class Slideshow(WallpaperTest):
    def test_gnome_finds_files_with_awkward_names(self):
        self.assertEqual(self.run_tool("wallpaper", "in/deep/..", "-o", "show.xml").stdout, "show.xml\n")
        self.assertCountEqual(self.shown("show.xml"), self.pictures)
        self.assertFalse((self.dir / ".config").exists())

    def test_starts_now_and_fades_in_a_circle(self):
        self.run_tool("wallpaper", "in", "-o", "show.xml", "--duration", 7.5, "--fade", 0.25)
        show, order = self.load("show.xml"), self.shown("show.xml")
        self.assertAlmostEqual(show.get_start_time(), time.time(), delta=120)
        self.assertEqual(show.get_total_duration(), 7.75 * len(NAMES))
        fades = ElementTree.parse(self.dir / "show.xml").findall("transition")
        self.assertEqual([(Path(fade.findtext("from")), Path(fade.findtext("to"))) for fade in fades], list(zip(order, order[1:] + order)))

    def test_one_picture_or_no_fade_has_no_transition(self):
        for arguments, count in ([self.pictures[0]], 1), (["in", "--fade", 0, "--no-recursive"], len(NAMES) - 1):
            self.run_tool("wallpaper", *arguments, "-o", "show.xml")
            self.assertEqual(self.load("show.xml").get_num_slides(), count)

    def test_the_seed_decides_the_order(self):
        orders = []
        for seed in 1, 1, 2:
            self.run_tool("wallpaper", "in", "-o", "show.xml", "--seed", seed)
            orders.append(self.shown("show.xml"))
        self.assertEqual(orders[0], orders[1])
        self.assertNotEqual(orders[0], orders[2])

    def test_skips_what_gnome_could_not_show(self):
        for name in "bell\a.jpg", os.fsdecode(b"latin\xe9.jpg"):
            shutil.copy(self.pictures[0], self.dir / "in" / name)
        (self.dir / "in/cut.jpg").write_bytes(self.pictures[0].read_bytes()[:200])
        self.assertEqual(self.run_tool("wallpaper", "in", "-o", "show.xml").stderr.count("skipped in/"), 3)
        self.assertCountEqual(self.shown("show.xml"), self.pictures)
        self.assertIn("cut short", self.run_tool("wallpaper", "in/cut.jpg", "-o", "none.xml", status=1).stderr)
        self.assertFalse((self.dir / "none.xml").exists())

    def test_never_overwrites_a_picture(self):
        (self.dir / "show.xml").symlink_to(self.pictures[0])
        self.assertIn("would overwrite", self.run_tool("wallpaper", "in", "-o", "show.xml", status=1).stderr)

    def test_wrong_usage(self):
        for arguments in ([], ["--install"], ["in", "-o", "show.XML"], ["in", "--duration", 0], ["in", "--duration", 366 * 86400 + 1],
                          ["in", "--fade", "nan"],
                          ["in", "--uninstall"], ["--install", "--uninstall"]):
            self.run_tool("wallpaper", *arguments, status=2)


class Install(WallpaperTest):
    def test_both_styles_change_and_twice_gives_one_entry(self):
        self.gsettings("set", "picture-options", "none")
        for output in [], ["-o", "Zoë's #1 & 100%.xml"]:
            path = self.dir / self.run_tool("wallpaper", "in", "--install", *output).stdout.strip()
            light, dark, placement = (value.strip("'") for value in self.settings())
            self.assertEqual((light, dark, placement), ("file://" + urllib.parse.quote(str(path)),) * 2 + ("scaled",))
            self.assertEqual(self.listed(), [str(path)])
            self.assertCountEqual(self.shown(path), self.pictures)

    def test_uninstall_restores_what_was_there_before_the_first_install(self):
        self.gsettings("set", "picture-uri", "\"file:///Zoë's <own>.jpg\"")
        before = self.settings()
        self.run_tool("wallpaper", "in", "--install")
        self.run_tool("wallpaper", "in", "--install", "-o", "other.xml")
        self.assertIn("run: snugpack wallpaper --uninstall", self.run_tool("wallpaper", "in", "--uninstall", status=2).stderr)
        self.assertIn("restored", self.run_tool("wallpaper", "--uninstall").stderr)
        self.assertEqual((self.settings(), self.listed()), (before, []))
        self.assertNotIn("picture-uri-dark", (self.dir / ".config/glib-2.0/settings/keyfile").read_text())
        self.assertIn("no slideshow", self.run_tool("wallpaper", "--uninstall").stderr)

    def test_a_later_choice_is_kept(self):
        for installs_again in False, True:
            self.run_tool("wallpaper", "in", "--install")
            for key in KEYS[:2]:
                self.gsettings("set", key, f"file:///later-{installs_again}.jpg")
            chosen = self.settings()
            if installs_again:
                self.run_tool("wallpaper", "in", "--install")
            self.run_tool("wallpaper", "--uninstall")
            self.assertEqual((self.settings(), self.listed()), (chosen, []))

    def test_reads_a_record_of_version_1(self):
        self.gsettings("set", "picture-uri", "file:///show.xml")
        record = self.dir / ".local/state/snugpack/wallpaper-settings.xml"
        record.parent.mkdir(parents=True)
        record.write_text(" " * (2 ** 20 + 1))
        self.assertIn("over the limit of 1 MiB", self.run_tool("wallpaper", "--uninstall", status=1).stderr)
        record.write_text("<snugpack-wallpaper")
        self.assertIn("damaged", self.run_tool("wallpaper", "--uninstall", status=1).stderr)
        record.write_text("""<snugpack-wallpaper version="1">
            <setting key="picture-uri" before="'file:///old.jpg'" installed="'file:///show.xml'"/></snugpack-wallpaper>""")
        self.run_tool("wallpaper", "--uninstall")
        self.assertEqual(self.settings()[0], "'file:///old.jpg'")

    def test_without_gnome_it_says_so_and_leaves_the_xml(self):
        for variable, value, cause in [("PATH", self.dir, "no gsettings program"), ("XDG_DATA_DIRS", self.dir, "does not know"),
                                       ("GSETTINGS_BACKEND", "memory", "inside a GNOME session")]:
            with mock.patch.dict(os.environ, {variable: str(value)}):
                message = self.run_tool("wallpaper", "in", "--install", "-o", f"{variable}.xml", status=1).stderr
            self.assertRegex(message, f"{cause}.*\n.*written, but not installed")
            self.assertCountEqual(self.shown(f"{variable}.xml"), self.pictures)
            self.assertEqual(self.listed(), [])

    def test_another_desktop_is_named(self):
        for desktop, is_told in ("KDE", True), ("ubuntu:GNOME", False):
            with mock.patch.dict(os.environ, {"XDG_CURRENT_DESKTOP": desktop}):
                self.assertEqual("not GNOME" in self.run_tool("wallpaper", "in", "--install").stderr, is_told)
