"""`snugpack unpack`, on atlases written here by each format's rules, and on those of `snugpack sheet`."""

import json
import os
import plistlib
import random
import resource

from harness import PLATFORM, ToolTest, storable
from PIL import Image
from sheet_harness import noise, on_canvas

# One sprite for all formats: 6x20 pixels at (3, 4) of a 16x33 source, stored at (30, 10) of a 64x64 page.
PATCH = noise(6, 20)
HERO = on_canvas(PATCH, (16, 33), (3, 4))
RIGHT, LEFT = Image.Transpose.ROTATE_270, Image.Transpose.ROTATE_90


def pixels_of(path):
    image = Image.open(path).convert("RGBA")
    image.info = {}  # == would compare it
    return image


def entry(rotated=False, **more):
    return {"frame": {"x": 30, "y": 10, "w": 6, "h": 20}, "rotated": rotated, "trimmed": True,
            "spriteSourceSize": {"x": 3, "y": 4, "w": 6, "h": 20}, "sourceSize": {"w": 16, "h": 33}, **more}


def named(*names):
    """Frame i is the page's pixel (i, 0)."""
    return {"frames": [{"filename": name, "frame": {"x": i, "y": 0, "w": 1, "h": 1}} for i, name in enumerate(names)]}


def plist(frame, **metadata):
    return plistlib.dumps({"frames": {"hero.png": frame}, "metadata": {"textureFileName": "atlas.png", **metadata}})


FORMAT_3 = {"aliases": [], "spriteOffset": "{-2,2.5}", "spriteSize": "{6,20}", "spriteSourceSize": "{16,33}",
            "textureRect": "{{30,10},{6,20}}", "textureRotated": False}
LIBGDX = "atlas.png\nsize: 64, 64\nfilter: Linear, Linear\nhero\nbounds: 30, 10, 6, 20\noffsets: 3, 9, 16, 33\n"
STARLING = ('<TextureAtlas imagePath="atlas.png"><SubTexture name="hero" x="30" y="10.0" {} '
            'frameX="-3" frameY="-4" frameWidth="16" frameHeight="33"/></TextureAtlas>')


class UnpackTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.runs = 0
        self.page()

    def page(self, turn=None, name="atlas.png", patch=PATCH):
        image = noise(64, 64, seed=1)
        image.paste(patch if turn is None else patch.transpose(turn), (30, 10))
        (self.dir / name).parent.mkdir(exist_ok=True)
        image.save(self.dir / name, lossless=True)
        return image

    def write(self, name, data):
        data = json.dumps(data) if isinstance(data, dict) else data
        (self.dir / name).write_bytes(data.encode() if isinstance(data, str) else data)

    def sprites(self, folder):
        return {str(path.relative_to(self.dir / folder)): pixels_of(path)
                for path in (self.dir / folder).rglob("*") if path.is_file() and path.suffix != ".toml"}

    def unpack(self, data, *flags):
        self.write("atlas.data", data)
        self.runs += 1
        self.done = self.run_tool("unpack", "atlas.data", "-o", f"out{self.runs}", *flags)
        return self.sprites(f"out{self.runs}")

    def refusal(self, data, *flags, status=1):
        self.write("atlas.data", data)
        before = sorted(self.dir.rglob("*"))
        done = self.run_tool("unpack", "atlas.data", "-o", "out", *flags, status=status)
        self.assertEqual(sorted(self.dir.rglob("*")), before)
        return done.stderr

    def assert_hero(self, data, *flags):
        self.assertEqual(self.unpack(data, *flags), {"hero.png": HERO})


class FormatTest(UnpackTest):
    def test_json_hash_array_and_multiatlas(self):
        for rotated in (False, True):
            self.page(RIGHT if rotated else None)
            listed = [entry(rotated, filename="hero.png")]
            self.assert_hero({"frames": {"hero.png": entry(rotated)}, "meta": {"image": "atlas.png", "scale": "0.5"}})
            self.assert_hero({"frames": listed, "meta": {"image": "atlas.png"}})
            self.assert_hero({"textures": [{"image": "atlas.png", "frames": listed}]})
        self.assertEqual(self.done.stdout, f"out{self.runs}/hero.png\n")

    def test_json_offsets_count_unless_trimmed_is_false(self):
        self.assertEqual(self.unpack({"frames": {"a": entry(trimmed=False), "b": entry(trimmed=None)}}), {"a.png": PATCH, "b.png": HERO})

    def test_aseprite(self):
        meta = {"image": "C:\\Users\\me\\art\\sheet.png", "frameTags": [], "layers": [{"name": "Layer 1"}], "slices": []}
        os.rename(self.dir / "atlas.png", self.dir / "sheet.png")
        self.assertEqual(self.unpack({"frames": {"hero 0.aseprite": entry(duration=100)}, "meta": meta}), {"hero 0.aseprite.png": HERO})
        self.assertIn("took sheet.png", self.done.stderr)

    def test_a_repeated_key_gives_both_frames(self):
        text = json.dumps({"frames": {"a": entry(), "b": entry(trimmed=False)}}).replace('"b"', '"a"')
        self.assertEqual(self.unpack(text), {"a.png": HERO, "a~2.png": PATCH})
        icon = {"x": 30, "y": 10, "width": 6, "height": 20}
        self.assertEqual(self.unpack(json.dumps({"a": icon, "b": icon}).replace('"b"', '"a"')), {"a.png": PATCH, "a~2.png": PATCH})

    def test_aseprite_s_inner_padding_is_no_part_of_the_picture(self):
        padded = {"x": 29, "y": 9, "w": 8, "h": 22}
        self.assertEqual(self.unpack({"frames": {"a": entry(frame=padded), "b": entry(frame=padded, trimmed=False)}}),
                         {"a.png": HERO, "b.png": PATCH})

    def test_related_files_are_followed_once(self):
        self.page(RIGHT, "more/second.webp")
        self.write("more/second.json", {"frames": {"b": entry(True)},
                                        "meta": {"image": "second.webp", "related_multi_packs": ["../atlas.data", "second.json"]}})
        first = {"frames": {"a": entry()}, "meta": {"related_multi_packs": ["more/second.json"]}}
        self.assertEqual(self.unpack(first), {"a.png": HERO, "b.png": HERO})
        self.assertEqual(self.unpack(first, "more/second.json"), {"a.png": HERO, "b.png": HERO})
        self.assertIn("--image gives one page", self.refusal(first, "--image", "atlas.png", status=2))
        os.remove(self.dir / "more/second.json")
        self.assertIn("more/second.json is not there", self.refusal(first))

    def test_libgdx_in_both_spellings_and_every_turn(self):
        old = ("\natlas.png\nsize: 64,64\nformat: RGBA8888\nfilter: Nearest,Nearest\nrepeat: none\n"
               "hero\n  rotate: {}\n  xy: 30, 10\n  size: 6, 20\n  orig: 16, 33\n  offset: 3, 9\n  index: -1\n")
        for word, turn in (("false", None), ("true", LEFT), ("90", LEFT), ("180", Image.Transpose.ROTATE_180), ("270", RIGHT)):
            self.page(turn)
            self.assert_hero(f"{LIBGDX}rotate:{word}")
            self.assert_hero(old.format(word))

    def test_libgdx_pages_and_indexes(self):
        self.page(LEFT, "{b}.png")
        text = "{b}.png\nwalk\nindex: 0\nbounds: 30,10,6,20\nrotate: 90\n\n\natlas.png\nwalk\nbounds: 30,10,6,20\nindex: 12\n"
        self.assertEqual(self.unpack(text), {"walk_0.png": PATCH, "walk_12.png": PATCH})

    def test_cocos(self):
        self.assert_hero(plist({"x": 30, "y": 10, "width": 6, "height": 20, "offsetX": -2.0, "offsetY": 2.5,
                                "originalWidth": 16, "originalHeight": 33}, format=0))
        for rotated in (False, True):
            self.page(RIGHT if rotated else None)
            format_2 = {"frame": "{{30, 10}, {6, 20}}", "offset": "{-2, 2.5}", "rotated": rotated, "sourceSize": "{16, 33}"}
            self.assert_hero(plist(format_2, format=2))
            self.assert_hero(plist({**format_2, "offset": "{-2,2}", "sourceColorRect": "{{3,4},{6,20}}"}, format=2))
            self.assert_hero(plist({**format_2, "sourceColorRect": "{0,0}"}, format=2))
            self.assert_hero(plist({**FORMAT_3, "textureRotated": rotated}, format=3))
        self.assertEqual(self.unpack(plist({**FORMAT_3, "textureRotated": True, "aliases": ["twin.png", "R&D"]}, format=3)),
                         {"hero.png": HERO, "twin.png": HERO, "R&D.png": HERO})

    def test_starling(self):
        self.assert_hero(STARLING.format('width="6" height="20"'))
        self.page(RIGHT)
        self.assert_hero(STARLING.format('width="20" height="6" rotated="true"'))

    def test_maplibre(self):
        icon = {"x": 30, "y": 10, "width": 6, "height": 20, "pixelRatio": 2}
        self.assertEqual(self.unpack({"frames": icon, "meta": icon}), {"frames.png": PATCH, "meta.png": PATCH})
        self.assertEqual(self.unpack({"quoted": {key: str(value) for key, value in icon.items()}}), {"quoted.png": PATCH})

    def test_a_data_file_with_its_name_in_brackets(self):
        self.write("[old]", LIBGDX)
        self.run_tool("unpack", "[old]", "-o", "out")
        self.assertEqual(self.sprites("out"), {"hero.png": HERO})

    def test_files_as_other_systems_save_them(self):
        commented = "// made by hand\n" + json.dumps({"frames": {"hero": entry()}}, indent=1)
        for text in (LIBGDX, commented, STARLING.format('\nwidth="6" height="20"')):
            for encoding in ("utf-8-sig", "utf-16"):
                self.assert_hero(("\n" + text).replace("\n", "\r\n").encode(encoding))


class PixelTest(UnpackTest):
    def test_premultiplied_pages(self):
        self.page(patch=Image.new("RGBA", (6, 20), (51, 20, 0, 51)))
        straight = {"hero.png": on_canvas(Image.new("RGBA", (6, 20), (255, 100, 0, 51)), (16, 33), (3, 4))}
        for data in ({"frames": {"hero": entry()}, "meta": {"premultipliedAlpha": True}}, plist(FORMAT_3, premultiplyAlpha=True),
                     {"textures": [{"frames": [entry(filename="hero")]}], "meta": {"premultipliedAlpha": True}},
                     LIBGDX.replace("hero", "pma: true\nhero")):
            self.assertEqual(self.unpack(data), straight)
        self.assertEqual(self.unpack(LIBGDX, "--premultiplied"), straight)
        self.assertEqual(self.unpack(plist(FORMAT_3, premultiplyAlpha=False))["hero.png"].getpixel((3, 4)), (51, 20, 0, 51))

    def test_a_jpeg_page_given_by_hand(self):
        Image.new("RGB", (50, 40), (128, 128, 128)).save(self.dir / "other.jpg")
        self.assertEqual(self.unpack(LIBGDX, "--image", "other.jpg")["hero.png"].getpixel((3, 4)), (128, 128, 128, 255))
        self.assertIn("other.jpg: it is 50x40, but atlas.data says 64x64", self.done.stderr)

    def test_a_picture_grows_to_hold_pixels_beyond_its_source_size(self):
        sprites = self.unpack({"frames": {"a": entry(spriteSourceSize={"x": -2, "y": 20})}})
        self.assertEqual(sprites, {"a.png": on_canvas(PATCH, (18, 40), (0, 20))})
        self.assertIn("enlarged", self.done.stderr)
        self.assertEqual(self.unpack(STARLING.format('width="6" height="20"').replace('"-3"', '"3"')),
                         {"hero.png": on_canvas(PATCH, (19, 33), (0, 4))})

    def test_empty_frames(self):
        nothing = {"x": 900, "y": 900, "w": 0, "h": 0}
        self.assertEqual(self.unpack({"frames": {"a": entry(frame=nothing), "b": {"frame": nothing}}}),
                         {"a.png": Image.new("RGBA", (16, 33)), "b.png": Image.new("RGBA", (1, 1))})

    def test_a_source_of_several_bands(self):
        self.page(RIGHT)
        frames = {str(y): entry(True, spriteSourceSize={"x": 9, "y": y}, sourceSize={"w": 16384, "h": 60}) for y in (5, 25)}
        self.assertEqual(self.unpack({"frames": frames}), {f"{y}.png": on_canvas(PATCH, (16384, 60), (9, y)) for y in (5, 25)})

    def test_a_mesh_leaves_its_neighbours_out(self):
        points, triangles = [[30, 10], [36, 10], [36, 24], [30, 30]], [[0, 1, 2], [3, 2, 0]]
        cut = HERO.copy()
        for x in range(6):
            cut.paste((0, 0, 0, 0), (3 + x, 24 - x, 4 + x, 24))
        self.assertEqual(self.unpack({"frames": {"hero": entry(verticesUV=points, triangles=triangles)}}), {"hero.png": cut})
        mesh = {**FORMAT_3, "verticesUV": "30 10 36 10 36 24 30 30", "triangles": "0 1 2 3 2 0"}
        self.assertEqual(self.unpack(plist(mesh)), {"hero.png": cut})
        self.assertIn("no point 4", self.refusal(plist({**mesh, "triangles": "0 1 4"})))
        self.assertIn("three corners", self.refusal(plist({**mesh, "triangles": "0 1"})))


class NameTest(UnpackTest):
    def assert_names(self, pairs):
        page = self.page()
        self.assertEqual(self.unpack(named(*(name for name, _ in pairs))),
                         {file: page.crop((i, 0, i + 1, 1)) for i, (_, file) in enumerate(pairs)})

    def test_endings(self):
        self.assert_names([("hero", "hero.png"), ("ui/LOUD.PNG", "ui/LOUD.PNG"), ("photo.jpg", "photo.png"), ("v1.2", "v1.2.png"),
                           (storable('é "&" <b>.png'),) * 2, ("win\\dows.png", "win/dows.png")])
        self.assertNotIn("written as", self.done.stderr)

    def test_no_frame_overwrites_another(self):
        self.assert_names([("a.jpg", "a.jpg.png"), ("a", "a~4.png"), ("a.png", "a.png"), ("a.png", "a~3.png"), ("a~2.png", "a~2.png"),
                           ("b.gif", "b.gif.png"), ("b.webp", "b.webp.png"), ("./c.png", "c~2.png"),
                           ("c", "c.png"), ("d.png", "d~2.png"), ("d.png/e", "d.png/e.png")])
        self.assertIn('frame "a" is written as a~4.png', self.done.stderr)

    def test_names_that_differ_in_case(self):
        self.assert_names([("a.png", "a.png"), ("A.png", "A~2.png" if PLATFORM == "windows" else "A.png")])

    def test_no_name_leads_outside(self):
        self.assert_names([("../up.png", "up.png"), ("in/../../x", "in/x.png"), ("..\\back", "back.png"), ("C:\\art\\y.png", "art/y.png"),
                           (f"{self.dir}/root.png", f"{str(self.dir)[1:]}/root.png"), ("..", "unnamed.png"), ("", "unnamed~2.png"),
                           ("nul\0/.\0./line\n", "nul_/.__/line_.png" if PLATFORM == "windows" else "nul_/._./line_.png")])
        self.assertEqual(sorted(os.listdir(self.dir)), ["atlas.data", "atlas.png", "out1"])

    def test_links_in_the_folder_are_not_followed(self):
        for folder in ("out", "elsewhere"):
            (self.dir / folder).mkdir()
        self.write("elsewhere/kept.png", "mine")
        for name, target in (("folder", "elsewhere"), ("file.png", "elsewhere/kept.png"), ("dangling.png", "elsewhere/new.png")):
            (self.dir / "out" / name).symlink_to(self.dir / target)
        # Wine hides a link that leads nowhere.
        links = ["folder/a", "file"] if PLATFORM == "windows" else ["folder/a", "file", "dangling"]
        self.assertEqual(self.refusal(named("fine", *links)).count("this is a link"), len(links))
        self.assertEqual(self.files("elsewhere"), {"kept.png": b"mine"})

    def test_only_plain_files_are_replaced(self):
        (self.dir / "out/folder.png").mkdir(parents=True)
        os.mkfifo(self.dir / "out/pipe.png")
        self.write("out/file", "")
        self.assertEqual(self.refusal(named("folder", "pipe", "file/a")).count("in the way"), 3)
        self.write("out/hero.png", "old")
        self.write("atlas.data", LIBGDX)
        (self.dir / "link").symlink_to("out")
        self.run_tool("unpack", "atlas.data", "-o", "link", "--force")
        self.assertEqual(pixels_of(self.dir / "out/hero.png"), HERO)

    def test_inputs_are_never_overwritten(self):
        self.assertIn("atlas.png: the output would overwrite this input", self.refusal(named("fine", "atlas"), "-o", "."))
        self.write("data.png", named("data"))
        self.assertIn("overwrite", self.run_tool("unpack", "data.png", "--image", "atlas.png", "-o", self.dir, status=1).stderr)


class BadInputTest(UnpackTest):
    def test_each_fault_names_its_file_and_cause(self):
        cases = [("", "is empty"), ("hello", "not an atlas"), ("<svg/>", "not an atlas"), ({"name": "x"}, "not an atlas"),
                 ('{"frames":\n{', "line 2"), ("<TextureAtlas>\n<a", "line 2"), (b"bplist00\xd2", "binary property list"),
                 ('{"frames": ' + "[" * 250 + "]" * 250 + "}", 'frame "0"'), ({"frames": {}}, "no frames"), ({"frames": 3}, "neither"),
                 ({"frames": {"a": entry(frame={"x": 0, "y": 0, "w": 1})}}, 'frame "a": h is missing'),
                 ({"frames": {"a": entry(frame={"x": [], "y": 0, "w": 1, "h": 1})}}, "x is not a number"),
                 ({"frames": {"a": entry(frame={"x": 0, "y": 0, "w": -1, "h": 1})}}, "-1x1 is negative"),
                 ({"frames": {"a": entry(frame={"x": -1, "y": 0, "w": 1, "h": 1})}}, "outside the 64x64"),
                 ({"frames": {"a": entry(True, frame={"x": 60, "y": 0, "w": 1, "h": 5})}}, '"a" (5x1 at 60, 0)'),
                 (LIBGDX + "rotate: 45", "not a quarter turn"), (LIBGDX.replace(", 20", ""), "not 4 numbers"),
                 (LIBGDX.replace("hero", "\nhero"), "follows an empty line"), (LIBGDX + "other\nindex: 1", "bounds is missing"),
                 (plistlib.dumps({"name": "x"}), 'no key "frames"'),
                 (STARLING.format('width="nan" height="1"'), "width has nan"), (plist({**FORMAT_3, "spriteSize": "6x20"}), "spriteSize")]
        for data, cause in cases:
            with self.subTest(cause):
                message = self.refusal(data)
                self.assertIn("atlas.data: ", message)
                self.assertIn(cause, message)
        for text, cause in [('<TextureAtlas>\r<SubTexture x=1/>', 'line 2, column 15: an attribute is not .*<SubTexture x=1/>'),
                            ('<TextureAtlas>\r\n<SubTexture x="1">\r\n</TextureAtlas>', "line 3, .*an end tag is not that of the open"),
                            ('<TextureAtlas>\n<SubTexture x="1"/>\n', "the file ends while an element is open"),
                            ('x\n<TextureAtlas>\n<SubTexture name="a x="1"/>', "line 3, .*a quote is missing")]:
            self.assertRegex(self.refusal(text), cause)
        self.assertIn("give the data file", self.run_tool("unpack", "atlas.png", "-o", "out", status=1).stderr)

    def test_absurd_sizes(self):
        def sized(count, side):
            return {"frames": {str(i): entry(sourceSize={"w": side, "h": side}) for i in range(count)}}

        for data in (sized(1, 1e30), sized(1, 2 ** 32 + 16), sized(1, 100000), sized(100, 16000), named("x" * 300), named("x/" * 100)):
            self.assertIn("over the limit", self.refusal(data))

    def test_all_bad_pages_are_named_and_nothing_is_written(self):
        pages = {"textures": [{"image": name, "frames": [entry(filename=name)]} for name in ("atlas.png", "b.png", "c.png")]}
        os.mkfifo(self.dir / "b.png")
        self.assertRegex(self.refusal(pages), "b.png is not there\n.*c.png is not there")
        os.remove(self.dir / "b.png")
        self.write("b.png", "text")
        self.write("c.png", (self.dir / "atlas.png").read_bytes()[:200])
        self.assertRegex(self.refusal(pages), "b.png: .*\n.*c.png: ")

    def test_a_full_disk_leaves_no_broken_file(self):
        self.write("atlas.data", LIBGDX)
        done = self.run_tool("unpack", "atlas.data", "-o", "out", status=1, limits={resource.RLIMIT_FSIZE: 99})
        self.assertIn("cannot write", done.stderr)
        self.assertFalse((self.dir / "out").exists())


class RoundTripTest(UnpackTest):
    def make_sources(self):
        chance = random.Random(3)
        sources = {"empty.png": Image.new("RGBA", (7, 5)), "ui/é & 'co'.png": HERO, "twin.png": HERO}
        for i in range(10):
            width, height = (chance.randint(25, 40), chance.randint(3, 9))[::chance.choice((1, -1))]
            left, top = chance.randint(0, 3), chance.randint(0, 3)
            sources[f"walk_{i}.png"] = on_canvas(noise(width, height, i), (width + left + i % 3, height + top + i % 2), (left, top))
        for name, image in sources.items():
            (self.dir / "in" / name).parent.mkdir(exist_ok=True, parents=True)
            image.save(self.dir / "in" / name)
        return sources

    def round_trip(self, *flags):
        self.runs += 1
        written = self.run_tool("sheet", "in", "-o", f"atlas{self.runs}/a", "--effort", "fast", *flags).stdout.splitlines()
        self.run_tool("unpack", *(path for path in written if not path.endswith((".png", ".webp")) and "@2x" not in path),
                      "-o", f"out{self.runs}")
        return self.sprites(f"out{self.runs}"), written

    def test_every_format(self):
        sources = self.make_sources()
        for name in "json-hash", "json-array", "pixi", "phaser", "libgdx", "spine", "cocos", "starling", "maplibre":
            for flags in ((), ("--rotate", "--width", 60), ("--max-size", 48), ("--rotate", "--max-size", 48)):
                if name == "maplibre" and flags:
                    continue
                with self.subTest(name, flags=flags):
                    sprites, written = self.round_trip("--format", name, *flags)
                    self.assertEqual(sprites, sources)
                    self.assertEqual("a-1.png" in map(os.path.basename, written), "--max-size" in flags)
