"""`snugpack wallpaper`, read back by GNOME's own parser and by gsettings, in a home folder of its own."""

import ast
import itertools
import json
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

    def gsettings(self, verb, *words, schema=SCHEMA):
        return subprocess.run(["gsettings", verb, schema, *words], capture_output=True, text=True, check=True).stdout.strip()

    def settings(self):
        return [self.gsettings("get", key) for key in KEYS]

    def add_spanned_page(self):
        Image.new("RGB", (32, 9)).save(self.dir / "wide.jpg", comment="snugpack collage 1 0123456789abcdef spanned")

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

    def test_other_desktops_are_refused(self):
        before = self.settings()
        for desktop, cause in ("XFCE", "this desktop is XFCE"), ("Budgie:GNOME", "Budgie does not play"):
            os.environ["XDG_CURRENT_DESKTOP"] = desktop
            self.assertRegex(self.run_tool("wallpaper", "in", "--install", status=1).stderr, f"{cause}.*\n.*written, but not installed")
            self.assertEqual((self.settings(), self.listed()), (before, []))
        os.environ["XDG_CURRENT_DESKTOP"] = "ubuntu:GNOME"
        self.assertIn("now GNOME's wallpaper", self.run_tool("wallpaper", "in", "--install").stderr)

    def test_pages_for_several_monitors_are_spanned(self):
        self.add_spanned_page()
        self.assertIn("none is spanned", self.run_tool("wallpaper", "in", "wide.jpg", "--install").stderr)
        self.assertEqual(self.settings()[2], "'scaled'")
        self.run_tool("wallpaper", "wide.jpg", "--install")
        self.assertEqual(self.settings()[2], "'spanned'")


class GnomeRelatives(WallpaperTest):
    """With the keys of their schemas that matter here, unless SNUGPACK_SCHEMAS names a folder with the real ones, compiled."""

    CINNAMON, MATE = "org.cinnamon.desktop.background", "org.mate.background"
    SCHEMAS = {CINNAMON: {"picture-uri": "'file:///default.jpg'", "picture-options": "'zoom'"},
               CINNAMON + ".slideshow": {"slideshow-enabled": "false"},
               MATE: {"picture-filename": "'/default.jpg'", "picture-options": "'zoom'", "draw-background": "true"}}

    def setUp(self):
        super().setUp()
        schemas = ElementTree.Element("schemalist")
        for name, keys in self.SCHEMAS.items():
            schema = ElementTree.SubElement(schemas, "schema", id=name, path=f"/{name.replace('.', '/')}/")
            for key, default in keys.items():
                entry = ElementTree.SubElement(schema, "key", name=key, type="s" if "'" in default else "b")
                ElementTree.SubElement(entry, "default").text = default
        ElementTree.ElementTree(schemas).write(self.dir / "desktops.gschema.xml")
        subprocess.run(["glib-compile-schemas", self.dir], check=True)
        os.environ["GSETTINGS_SCHEMA_DIR"] = os.environ.get("SNUGPACK_SCHEMAS", str(self.dir))

    def values(self, schema):
        return [ast.literal_eval(value) if value[0] in "'\"" else value
                for value in (self.gsettings("get", key, schema=schema) for key in self.SCHEMAS[schema])]

    def test_cinnamon_stops_its_own_slideshow_until_ours_is_gone(self):
        os.environ["XDG_CURRENT_DESKTOP"] = "X-Cinnamon"
        own = self.CINNAMON + ".slideshow"
        self.gsettings("set", "slideshow-enabled", "true", schema=own)
        before = self.values(self.CINNAMON)
        self.assertIn("now Cinnamon's", self.run_tool("wallpaper", "in", "--install", "-o", "a b.xml").stderr)
        self.assertEqual(self.values(self.CINNAMON) + self.values(own), [(self.dir / "a b.xml").as_uri(), "scaled", "false"])
        self.run_tool("wallpaper", "--uninstall")
        self.assertEqual(self.values(self.CINNAMON) + self.values(own), before + ["true"])

    def test_mate_takes_a_path_in_any_locale(self):
        os.environ["XDG_CURRENT_DESKTOP"] = "MATE"
        self.gsettings("set", "picture-filename", "/été.jpg", schema=self.MATE)
        self.gsettings("set", "draw-background", "false", schema=self.MATE)
        self.add_spanned_page()
        name = "Zoë's \"own\" \\n.xml"
        with mock.patch.dict(os.environ, LC_ALL="C"):
            self.run_tool("wallpaper", "wide.jpg", "--install", "-o", name)
        self.assertEqual(self.values(self.MATE), [str(self.dir / name), "spanned", "true"])
        self.run_tool("wallpaper", "--uninstall")
        self.assertEqual(self.values(self.MATE), ["/été.jpg", "zoom", "false"])

    def test_each_desktop_is_restored_as_soon_as_it_can_be_reached(self):
        gnome, mate = self.settings(), self.values(self.MATE)
        for desktop in "GNOME", "MATE":
            os.environ["XDG_CURRENT_DESKTOP"] = desktop
            self.run_tool("wallpaper", "in", "--install")
        self.assertEqual(len(self.listed()), 1)
        with mock.patch.dict(os.environ, GSETTINGS_SCHEMA_DIR=str(self.dir / "in")):
            self.assertIn("MATE was not found", self.run_tool("wallpaper", "--uninstall", status=1).stderr)
        self.assertEqual(self.settings(), gnome)
        self.run_tool("wallpaper", "--uninstall")
        self.assertEqual(self.values(self.MATE), mate)


# In place of dbus-send: it runs the script against a model of Plasma's desktops, which are kept in plasma.json.
DBUS_SEND = r"""#!/bin/sh
[ "$3 $4 $5" = "--dest=org.kde.plasmashell /PlasmaShell org.kde.PlasmaShell.evaluateScript" ] && [ -f plasma.json ] || exit 1
duk -e "var state = $(cat plasma.json), printed = '   ', show = print;" -e "
print = function (text) { printed += text; };
function Desktop() {}
Desktop.prototype.group = function () { return this.currentConfigGroup.join('/') === 'Wallpaper/org.kde.slideshow/General' && this.keys; };
Desktop.prototype.readConfig = function (key, otherwise) { return key in this.group() ? this.keys[key] : otherwise; };
Desktop.prototype.writeConfig = function (key, value) { if (!this.locked) this.group()[key] = value; };
function desktops() { return state.map(function (one) { return Object.setPrototypeOf(one, Desktop.prototype); }); }
" -e "${6#string:}" -e "show(JSON.stringify(state)); show(printed);" >reply || exit 1
head -n 1 reply >plasma.json
tail -n 1 reply
"""


class Plasma(WallpaperTest):
    OWN = {"SlidePaths": ["/it's, \"é\"\\", "/b"], "SlideInterval": 60, "FillMode": 6}

    def setUp(self):
        super().setUp()
        (self.dir / "dbus-send").write_text(DBUS_SEND)
        (self.dir / "dbus-send").chmod(0o755)
        self.state = self.dir / "');fail(' é, 100%"
        self.state.mkdir()
        os.environ |= {"XDG_CURRENT_DESKTOP": "KDE", "PATH": f"{self.dir}:{os.environ['PATH']}", "XDG_STATE_HOME": str(self.state)}

    def start(self, *desktops):
        (self.dir / "plasma.json").write_text(json.dumps([{"id": 7 + i, "wallpaperPlugin": "org.kde.image", "keys": self.OWN} | desktop
                                                          for i, desktop in enumerate(desktops)]))

    def desktops(self):
        return [(one["wallpaperPlugin"], one["keys"]) for one in json.loads((self.dir / "plasma.json").read_text())]

    def links(self):
        return [link.readlink() for link in self.state.glob("snugpack/slides-*/*")]

    def test_each_screen_shows_just_these_pictures_and_is_restored(self):
        self.start({}, {"keys": {}})
        self.run_tool("wallpaper", "in", "--install", "--duration", 7.6)
        self.assertCountEqual(self.links(), self.pictures)
        keys = {"SlidePaths": [str(next(self.state.glob("snugpack/slides-*")))], "SlideInterval": 8, "FillMode": 1}
        self.assertEqual(self.desktops(), [("org.kde.slideshow", keys)] * 2)
        self.assertIn("restored", self.run_tool("wallpaper", "--uninstall").stderr)
        defaults = {"SlidePaths": ["preferred://wallpaperlocations"], "SlideInterval": 900, "FillMode": 2}
        self.assertEqual((self.desktops(), self.links()), ([("org.kde.image", self.OWN), ("org.kde.image", defaults)], []))

    def test_a_second_install_and_a_later_choice(self):
        self.start({})
        self.add_spanned_page()
        self.run_tool("wallpaper", "in", "--install")
        self.assertIn("Plasma cannot span", self.run_tool("wallpaper", "wide.jpg", "--install").stderr)
        self.assertEqual(self.links(), [self.dir / "wide.jpg"])
        self.start({"wallpaperPlugin": "org.kde.color", "keys": self.desktops()[0][1]})
        self.assertIn("chosen since stays", self.run_tool("wallpaper", "--uninstall").stderr)
        plugin, keys = self.desktops()[0]
        self.assertEqual((plugin, keys["SlidePaths"]), ("org.kde.color", self.OWN["SlidePaths"]))

    def test_a_failure_changes_nothing(self):
        self.assertIn("inside a Plasma session", self.run_tool("wallpaper", "in", "--install", status=1).stderr)
        self.start({"locked": True})
        self.assertIn("did not keep", self.run_tool("wallpaper", "in", "--install", status=1).stderr)
        self.assertEqual((self.desktops(), self.links()), ([("org.kde.image", self.OWN)], []))
