"""Who owns a file, in every command that writes one. docs/files.md has the rules."""

import json
import os
import shutil
import stat

from harness import skip_on
from PIL import Image
from PIL.PngImagePlugin import PngInfo
from sheet_harness import SheetTest, noise, optimise_pages, to_crlf
from test_font import SANS
from test_sheet_formats import FORMATS

SEVERAL_PAGES = "--max-size", 32
FONT = "font", SANS, "--px", 9, "--chars", "ab"
# Each command, and a file that it writes.
WRITERS = [
    (("sheet", "in", "-o", "package"), "package.json"),
    (("sheet", "in", "-o", "hero"), "hero.png"),
    (("sheet", "in", "-o", "hero", *SEVERAL_PAGES), "hero-1.png"),
    (("sheet", "in", "-o", "hero", *SEVERAL_PAGES), "hero.json"),
    (("sheet", "in", "-o", "style", "--format", "css"), "style.css"),
    (("sheet", "in", "-o", "game", "--format", "c-header"), "game.h"),
    (("sheet", "in", "-o", "a", "--format", "godot"), "a.sprites/0x.tres"),
    (("sheet", "in", "-o", "a", "--report", "index.html"), "index.html"),
    (("sheet", "in", "-o", "a", "--depfile", "Makefile"), "Makefile"),
    (("rects", "sizes.csv", "--svg", "logo.svg"), "logo.svg"),
    (("rects", "sizes.csv", "--tilt", "--svg", "logo.svg"), "logo.svg"),
    (("replay", "trace.csv", "--svg", "logo.svg"), "logo.svg"),
    (("wallpaper", "in", "-o", "pom.xml"), "pom.xml"),
    (("collage", "in", "-o", "pages", "--size", 64), "pages/collage-0.jpg"),
    (("unpack", "made/atlas.json", "-o", "art"), "art/0x.png"),
    (("unpack", "made/atlas.json", "-o", "art"), "art/snugpack.toml"),
    ((*FONT, "-o", "text"), "text.fnt"),
    ((*FONT, "-o", "text"), "text.png"),
]


class OwnershipTest(SheetTest):
    def setUp(self):
        super().setUp()
        self.paint()

    def paint(self, seed=0):
        self.add_all({f"{i}x.png": noise(30, 30, seed + i) for i in range(3)})

    def write(self, name, text):
        (self.dir / name).parent.mkdir(parents=True, exist_ok=True)
        (self.dir / name).write_text(text)

    def refused(self, file, *args):
        before = self.snapshot()
        message = self.run_tool(*args, status=1).stderr
        self.assertIn(f"{file}: ", message)
        self.assertEqual(self.snapshot(), before)
        return message

    def outputs(self):
        return {name for name, content in self.snapshot("out").items() if content and not name.startswith(".")}


class EveryCommand(OwnershipTest):
    def prepare(self, seed=0):
        self.paint(seed)
        self.write("sizes.csv", f"3,{4 + seed}\n")
        self.write("trace.csv", f"frame,key,w,h\n0,a,5,{6 + seed}\n")
        self.run_tool("sheet", "in", "-o", "made/atlas", "--pivot", f"0,{seed}")

    def test_a_stranger_s_file_needs_force_and_our_own_does_not(self):
        for command, file in WRITERS:
            with self.subTest(command[0], file=file):
                self.setUp()
                self.prepare()
                self.write(file, "precious")
                self.assertIn("--force", self.refused(file, *command))
                self.run_tool(*command, "--force")
                self.assertNotEqual((self.dir / file).read_bytes(), b"precious")
                self.prepare(seed=1)
                to_crlf(self.dir)
                self.run_tool(*command)

    def test_a_way_through_a_missing_folder_replaces_nothing(self):
        self.prepare()
        self.write("notes.txt", "precious")
        before = self.snapshot()
        for command in (["rects", "sizes.csv", "--svg", "nowhere/../sizes.csv"], ["sheet", "in", "-o", "a", "--report", "no/../notes.txt"],
                        ["sheet", "in", "-o", "a", "--depfile", "no/../notes.txt"], ["font", SANS, "--px", 9, "-o", "no/../made/atlas"]):
            with self.subTest(command):
                self.run_tool(*command, status=1)
                self.assertEqual(self.snapshot(), before)

    @skip_on("windows", needs="modes, and links that lead nowhere")
    def test_a_mode_stays_and_a_link_is_written_through(self):
        for command, file in WRITERS:
            with self.subTest(command[0], file=file):
                self.setUp()
                self.prepare()
                target = self.dir / file
                # A frame's name is anyone's text, so unpack follows no link inside its folder.
                if command[0] != "unpack":
                    target = self.dir / "elsewhere/target"
                    (self.dir / file).parent.mkdir(exist_ok=True)
                    (self.dir / file).symlink_to(os.path.relpath(target, (self.dir / file).parent))
                self.run_tool(*command)
                target.chmod(0o600)
                self.prepare(seed=1)
                self.run_tool(*command)
                self.assertEqual((stat.S_IMODE(target.stat().st_mode), (self.dir / file).resolve()), (0o600, target.resolve()))

    def test_files_of_the_same_format_from_elsewhere_are_strangers(self):
        noise(4, 4).save(self.dir / "a.png")
        for name, text, flags in [
                ("a.json", '{"frames": {}, "meta": {"app": "other", "image": "a.png"}}', ()),
                ("a.atlas", "a.png\nsize: 4, 4\nfilter: Linear, Linear\nhero\nbounds: 0, 0, 4, 4\n", ("--format", "libgdx")),
                ("a.xml", '<?xml version="1.0"?>\n<TextureAtlas imagePath="a.png" width="4">\n  <SubTexture name="pin"/>', ()),
                ("a.json", '{\n"pin": {"x":0,"y":0,"width":4,"height":4,"pixelRatio":1}\n}', ("--format", "maplibre")),
                ("a.d", "a.o: a.c \\\n a.h\na.h:\n", ("--depfile", "a.d"))]:
            self.write(name, text)
            self.refused(name if flags else "a.png", "sheet", "in", "-o", "a", *flags)

    def test_an_optimised_collage_or_sprite_is_still_ours(self):
        for seed in 0, 1:
            self.prepare(seed)
            self.run_tool("collage", "in", "-o", "out", "--size", 64, "--format", "png")
            self.run_tool("unpack", "made/atlas.json", "-o", "out")
            for path in (self.dir / "out").glob("*.png"):
                with Image.open(path) as picture:
                    text = PngInfo()
                    text.add_text("Comment", picture.text["Comment"])
                    picture.save(path, pnginfo=text)

    def test_one_kind_of_picture_does_not_replace_another(self):
        self.prepare()
        self.run_tool("rects", "sizes.csv", "--svg", "a.svg")
        self.refused("a.svg", "replay", "trace.csv", "--svg", "a.svg")

    def test_an_edited_slideshow_stays(self):
        self.run_tool("wallpaper", "in", "-o", "show.xml")
        self.write("show.xml", (self.dir / "show.xml").read_text().replace(">300<", ">20<", 1))
        self.refused("show.xml", "wallpaper", "in", "-o", "show.xml")


class Inputs(OwnershipTest):
    def test_force_never_replaces_one(self):
        self.write("sizes.csv", "3,4\n")
        self.refused("in/0x.png", "sheet", "in", "-o", "in/0x", "--force")
        self.refused("in/0x.png", "sheet", "in", "-o", "a", "--report", "in/0x.png", "--force")
        self.refused("sizes.csv", "rects", "sizes.csv", "--svg", "sizes.csv", "--force")

    def test_a_painting_in_a_page_s_place_stays_if_it_is_named(self):
        self.run_tool("sheet", "in", "-o", "in/boss")
        self.run_tool("sheet", "in", "in/boss.png", "-o", "in/boss")
        noise(9, 9).save(self.dir / "in/boss.png")
        self.refused("in/boss.png", "sheet", "in", "in/boss.png", "-o", "in/boss")

    def test_an_excluded_source_stays(self):
        self.refused("in/0x.png", "sheet", "in", "-o", "in/0x", "--exclude", "0x.png")

    def test_a_project_writes_nothing_if_one_atlas_would_replace_another_s_source(self):
        self.add("ui/ok.png", noise(3, 3))
        self.write("snugpack.toml", '[[atlas]]\ninputs = "in/ui"\noutput = "out/ui"\n[[atlas]]\ninputs = "in/ui"\noutput = "in/0x"\n'
                                    '[[atlas]]\ninputs = "in"\noutput = "out/all"\n')
        for flags in (), ("--force",):
            self.refused("in/0x.png", "build", *flags)

    def test_two_atlases_of_a_project_cannot_share_a_page_s_name(self):
        self.write("snugpack.toml", '[defaults]\ninputs = "in"\n[[atlas]]\noutput = "out/a-1"\n[[atlas]]\noutput = "out/a"\nsize = 32\n')
        self.refused("out/a-1.png", "build")

    def test_unpack_keeps_a_repainted_sprite_and_leaves_equal_ones_alone(self):
        self.build()
        before = self.snapshot()
        self.run_tool("unpack", "out/atlas.json", "-o", "in")
        self.assertEqual(self.snapshot(), before)
        self.run_tool("unpack", "out/atlas.json", "-o", "back")
        for folder in "in", "back":
            noise(30, 30, 9).save(self.dir / folder / "1x.png")
            self.refused(f"{folder}/1x.png", "unpack", "out/atlas.json", "-o", folder)

    def test_unpack_keeps_the_sprites_of_another_atlas(self):
        for seed, name in enumerate(["a", "b", "other/a"]):
            self.paint(9 * seed)
            self.run_tool("sheet", "in", "-o", name)
        self.run_tool("unpack", "a.json", "-o", "back")
        for name in "b.json", "other/a.json":
            self.refused("back/0x.png", "unpack", name, "-o", "back")

    def test_any_data_file_of_an_atlas_unpacks_to_one_project(self):
        self.build(*SEVERAL_PAGES, "--pivot", "0,1")
        for name in "atlas.json", "atlas-1.json":
            self.run_tool("unpack", f"out/{name}", "-o", "back")
        self.assertEqual([path.name for path in (self.dir / "back").glob("*.toml")], ["snugpack.toml"])

    def test_no_page_is_a_sprite_unless_it_is_named(self):
        self.run_tool(*FONT, "-o", "in/fonts/text")
        for change in lambda: None, lambda: None, (self.dir / "in/x/a.json").unlink, lambda: optimise_pages(self.dir / "in"):
            change()
            for folder in "yx":
                self.assertIn("3 sprites on", self.run_tool("sheet", "in", "-o", f"in/{folder}/a").stderr)
        self.assertIn("4 sprites on", self.run_tool("sheet", "in", "in/x/a.png", "-o", "in/y/a").stderr)


class Rebuilds(OwnershipTest):
    def test_folders_go_with_their_last_file(self):
        self.add_all({"deep/er/a.png": noise(4, 4), "own/b.png": noise(5, 5)})
        self.build("--format", "godot")
        (self.dir / "out/atlas.sprites/own/notes.txt").touch()
        self.build()
        self.assertCountEqual([name for name in self.snapshot("out") if "sprites" in name],
                              ["atlas.sprites", "atlas.sprites/own", "atlas.sprites/own/notes.txt"])

    def test_a_clone_with_crlf_and_optimised_pages_is_up_to_date_and_still_ours(self):
        for name in FORMATS:
            with self.subTest(name):
                self.setUp()
                flags = "--format", name, "--incremental", "--report", "out/report.html"
                self.build(*flags)
                (self.dir / "out/.atlas.snugstamp").unlink()
                optimise_pages(self.dir / "out")
                to_crlf(self.dir / "out")
                self.assertIn("up to date", self.build(*flags, "--check").stderr)
                self.assertEqual(self.build(*flags).stdout, "")
                # MapLibre has no room for a page's hash, so an optimised one is replaced but never removed.
                on_one_page = {"maplibre": ("--gap", 3), "tiled": ("--scale", 0.9)}
                for more in on_one_page.get(name, (*SEVERAL_PAGES, "--scale", 0.9)), ():
                    self.paint(seed=len(more))
                    written = self.build(*flags, *more).stdout.split()
                    self.assertEqual({f"out/{path}" for path in self.outputs()}, set(written))
                    optimise_pages(self.dir / "out")

    def test_an_optimised_font_is_still_ours(self):
        for name in "bmfont", "bmfont-xml", "msdf-json":
            self.run_tool(*FONT, "-o", "out/text", "--format", name)
            with Image.open(self.dir / "out/text.png") as page:
                page.convert("RGBA").save(self.dir / "out/text.png")
            to_crlf(self.dir / "out")
        self.run_tool(*FONT, "-o", "out/text", "--max-size", 8)
        self.assertEqual(self.outputs(), {"text-0.png", "text-1.png", "text.fnt"})

    def test_a_leftover_that_was_edited_stays(self):
        edits = [lambda text: '{"mine": true}', lambda text: json.dumps(json.loads(text)), lambda text: text.replace('"x":0', '"x":1', 1)]
        for edit in edits:
            shutil.rmtree(self.dir / "out", ignore_errors=True)
            self.build(*SEVERAL_PAGES)
            edited = edit((self.dir / "out/atlas-2.json").read_text())
            self.write("out/atlas-2.json", edited)
            noise(30, 30, 7).save(self.dir / "out/atlas-1.png")
            self.assertRegex(self.build().stderr, "kept out/atlas-1.png.*\n.*kept out/atlas-2.json")
            self.assertEqual(self.outputs(), {"atlas.png", "atlas.json", "atlas-1.png", "atlas-2.json"})
            self.assertEqual((self.dir / "out/atlas-2.json").read_text(), edited)

    def test_a_repainted_page_stays_in_every_format(self):
        for name in FORMATS:
            with self.subTest(name):
                self.setUp()
                self.build("--format", name, "--scale", "1,3")
                noise(30, 30, 7).save(self.dir / "out/atlas@3x.png")
                self.assertIn("kept out/atlas@3x.png", self.build("--format", name).stderr)
                self.assertEqual([path for path in self.outputs() if "@3x" in path], ["atlas@3x.png"])

    def test_copies_of_our_files_are_the_user_s(self):
        self.build()
        for ending in ".png", ".json":
            shutil.copy(self.dir / f"out/atlas{ending}", self.dir / f"out/atlas-1{ending}")
        with Image.open(self.dir / "out/atlas.png") as page:
            page.save(self.dir / "out/atlas.webp", lossless=True)
        self.build()
        self.assertEqual(self.outputs(), {"atlas.png", "atlas.json", "atlas-1.png", "atlas-1.json", "atlas.webp"})
        self.refused("out/atlas-1.json", "sheet", "in", "-o", "out/atlas", *SEVERAL_PAGES)
