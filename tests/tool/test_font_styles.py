"""What `snugpack font` draws beyond one plain font: multi-channel fields, fallbacks, several fonts, effects and colours."""

import io
import itertools
import json
import math

from fontTools.ttLib import TTCollection, newTable
from fontTools.ttLib.tables.sbixGlyph import Glyph
from fontTools.ttLib.tables.sbixStrike import Strike
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont
from test_font import SANS, SERIF, FontTest, box, make_font, numbers, read_text_form

ZOOM = 16


def as_a_shader_draws(field):
    red, green, blue = (band.resize((field.width * ZOOM, field.height * ZOOM), Image.BILINEAR) for band in field.split()[:3])
    median = ImageChops.lighter(ImageChops.darker(red, green), ImageChops.darker(ImageChops.lighter(red, green), blue))
    return median.point(lambda level: 255 * (level >= 128))


def count(picture):
    return picture.histogram()[255]


def region_in(page, char):
    return page.crop((char["x"], char["y"], char["x"] + char["width"], char["y"] + char["height"]))


class StyleTest(FontTest):
    def picture(self, character):
        return region_in(self.page(), self.chars()[character])

    def place(self, character):
        """Of its picture's top left corner, from the pen on the baseline, with y down."""
        char = self.chars()[character]
        return char["xoffset"], char["yoffset"] - int(self.records()["common"][0]["base"])

    def save(self, name, font):
        font.save(self.dir / name)
        return name


class MultiChannelTest(StyleTest):
    def far_from(self, outline, drawn):
        """The wrong pixels that lie over an eighth of a texel from the outline."""
        sure = ImageChops.invert(ImageChops.difference(outline.filter(ImageFilter.MaxFilter(5)), outline.filter(ImageFilter.MinFilter(5))))
        return count(ImageChops.darker(ImageChops.difference(outline, drawn), sure))

    def drawn(self, character, flags):
        picture = self.picture(character)
        return as_a_shader_draws(picture.getchannel("A").convert("RGB") if "--sdf" in flags else picture)

    def wrong_for_polygon(self, font, polygon, *flags):
        self.build(font, "--chars", "A", *flags, px=20)
        drawn = self.drawn("A", flags)
        left, top = self.place("A")
        outline = Image.new("L", drawn.size)
        ImageDraw.Draw(outline).polygon([((x / 50 - left) * ZOOM - 0.5, (-y / 50 - top) * ZOOM - 0.5) for x, y in polygon], 255)
        return self.far_from(outline, drawn)

    def test_corners_stay_sharp_where_a_plain_field_rounds_them(self):
        arrow = [(20, 10), (310, 720), (590, 10), (310, 260)]
        for polygon in box(105, -90, 510, 415), arrow, arrow[::-1]:
            self.assertEqual(self.wrong_for_polygon(make_font("A", [polygon]), polygon, "--msdf"), 0)
            self.assertGreater(self.wrong_for_polygon(make_font("A", [polygon]), polygon, "--sdf"), 0)

    def test_overlapping_contours_are_one_shape(self):
        tee = [(225, 10), (225, 560), (35, 560), (35, 725), (570, 725), (570, 560), (375, 560), (375, 10)]
        stem, bar = box(225, 10, 375, 725), box(35, 560, 570, 725)
        for contours in [stem, bar], [stem, bar, tee], [box(225, 10, 375, 560), bar]:
            self.assertEqual(self.wrong_for_polygon(make_font("A", contours), tee, "--msdf"), 0)

    def test_contours_that_an_axis_brings_to_overlap(self):
        font = make_font("A", [box(0, 0, 200, 500), box(300, 0, 500, 500)])
        font.setupFvar([("wght", 400, 400, 900, "Weight")], [])
        font.setupGvar({"A": [TupleVariation({"wght": (0, 1, 1)}, [(0, 0), (0, 0), (160, 0), (160, 0), *[(0, 0)] * 8])]})
        self.assertEqual(self.wrong_for_polygon(font, box(0, 0, 500, 500), "--msdf", "--axis", "wght=900"), 0)

    def test_a_real_font_is_as_pillow_draws_it_16_times_as_large(self):
        font = ImageFont.truetype(str(SERIF), 32 * ZOOM, layout_engine=ImageFont.Layout.BASIC)
        wrong = {"--msdf": 0, "--sdf": 0}
        for flag in wrong:
            self.build(SERIF, "--chars", "AKMRWgkx&@4Å", flag)
            for character in self.chars():
                drawn = self.drawn(character, [flag])
                outline = Image.new("L", drawn.size)
                ImageDraw.Draw(outline).text([-ZOOM * side for side in self.place(character)], character, 255, font, anchor="ls")
                wrong[flag] += self.far_from(outline.point(lambda level: 255 * (level >= 128)), drawn)
        self.assertLess(20 * wrong["--msdf"], wrong["--sdf"], wrong)

    def test_mtsdf_adds_the_plain_field_as_alpha(self):
        pictures = {}
        for kind in "sdf", "msdf", "mtsdf":
            self.build(make_font("A", [[(0, 0), (300, 700), (600, 0)]]), "--all", f"--{kind}", "--sdf-range", 6, px=25)
            self.assertEqual(self.records()["distanceField"], [{"fieldType": kind, "distanceRange": "6"}])
            pictures[kind] = self.picture("A")
            self.build("made.ttf", "--all", f"--{kind}", "--format", "msdf-json", output="json/font")
            self.assertEqual(json.loads((self.dir / "json/font.json").read_text())["atlas"]["type"], kind)
        self.assertEqual(pictures["msdf"].getchannel("A").getextrema(), (255, 255))
        self.assertEqual(pictures["mtsdf"].convert("RGB").tobytes(), pictures["msdf"].convert("RGB").tobytes())
        self.assertLessEqual(ImageChops.difference(pictures["mtsdf"].getchannel("A"), pictures["sdf"].getchannel("A")).getextrema()[1], 1)

    def test_threads_do_not_change_the_bytes(self):
        for threads in 1, 3:
            self.build(SERIF, "--msdf", "--threads", threads, "--effort", "fast", px=12, output=f"{threads}/font")
        self.assertEqual(self.files("1"), self.files("3"))

    def test_a_vast_glyph_is_refused(self):
        self.assertIn("lower --px", self.build(SANS, "--chars", "W", "--msdf", px=4000, status=1).stderr)


class FallbackTest(StyleTest):
    def test_each_character_comes_from_the_first_font_that_has_it(self):
        fonts = [self.save(f"{i}.ttf", make_font(characters, [box(0, 0, 100 * (i + 1), 500)]))
                 for i, characters in enumerate(["A", "AB", "ABC"])]
        done = self.build(fonts[0], "--chars", "ABCD", "--fallback", fonts[1], "--fallback", fonts[2], "--hinting", "none", px=20)
        self.assertEqual({key: char["width"] for key, char in self.chars().items()}, {"A": 2, "B": 4, "C": 6})
        self.assertIn("missing from the font and its fallbacks: U+0044 D", done.stderr)
        self.build(fonts[0], "--all", "--fallback", fonts[2])
        self.assertEqual("".join(self.chars()), "ABC")

    def test_a_font_of_other_units_and_line_height_has_the_same_baseline_and_size(self):
        self.build(SANS, "--chars", "g")
        alone = self.place("g"), self.chars()["g"]["xadvance"], self.picture("g").tobytes()
        self.build(make_font("A", [box(0, 0, 500, 500)]), "--chars", "Ag", "--fallback", SANS)
        self.assertEqual((self.place("g"), self.chars()["g"]["xadvance"], self.picture("g").tobytes()), alone)
        self.assertEqual(self.records()["common"][0]["lineHeight"], "35")

    def test_only_glyphs_of_one_font_kern(self):
        second = make_font("ABCD", features="feature kern { pos A B -1; pos B C -2; pos C D -3; } kern;")
        first = make_font("AB", features="feature kern { pos B A -4; } kern;")
        self.assertEqual(self.kerning(first, "--all", "--fallback", self.save("second.ttf", second)), {"BA": -4, "CD": -3})

    def test_a_face_of_a_collection(self):
        collection = TTCollection()
        collection.fonts = [make_font("B", family="First").font, make_font("C", family="Second").font]
        flags = "--all", "--fallback", self.save("both.ttc", collection), "--fallback-face"
        self.build(make_font("A"), *flags, "second")
        self.assertEqual("".join(self.chars()), "AC")
        self.assertIn("1: Second", self.build(make_font("A"), *flags, "third", status=1).stderr)

    def test_the_missing_glyph(self):
        font = make_font("A", [box(0, 0, 500, 500)])
        self.build(font, "--chars", "A", "--missing-glyph")
        self.assertEqual([(char["id"], char["width"]) for char in self.records()["char"] if char["id"] != "65"], [("-1", "16")])
        self.build(font, "--chars", "A", "--missing-glyph", "--format", "msdf-json", "--force")
        self.assertCountEqual([(glyph.get("unicode"), glyph.get("index")) for glyph in self.msdf()["glyphs"]], [(65, None), (None, 0)])

    def test_joiners_and_selectors_are_invisible_and_never_missing(self):
        font = make_font("A\u200d\u2764", [box(0, 0, 500, 500)])
        self.build(font, "--chars", "A\u200d\u2764\ufe0f", "--strict", "--missing-glyph", "--outline", 1)
        shown = [(char["id"], char.get("letter"), char["width"], char["xadvance"]) for char in self.records()["char"]]
        self.assertEqual(shown[1:-1], [("8205", None, "0", "0"), ("10084", "\u2764\ufe0f", "18", "21"), ("10084", None, "18", "21"),
                                       ("65039", None, "0", "0")])
        self.assertEqual(self.records()["chars"], [{"count": str(len(shown))}])

    def test_a_fallback_is_an_input(self):
        self.assertIn("absent.ttf: cannot open", self.build(SANS, "--fallback", "absent.ttf", status=1).stderr)
        for characters in "B", "BC":
            self.build(make_font("A"), "--all", "--incremental", "--fallback", self.save("more.ttf", make_font(characters)))
            self.assertEqual("".join(self.chars()), "A" + characters)


class SeveralFontsTest(StyleTest):
    def glyphs_in(self, file):
        records = read_text_form((self.dir / file).read_text())
        page = Image.open((self.dir / file).with_name(records["page"][0]["file"])).convert("RGBA")
        return records["info"][0]["face"], [(c["id"], c["xoffset"], c["yoffset"], c["xadvance"], region_in(page, c).tobytes())
                                            for c in map(numbers, records["char"])]

    def test_each_is_what_it_is_alone(self):
        done = self.build(SANS, "--chars", "Ag.", "--also-font", SERIF, px="24,12")
        members = [(path, family, px) for path, family in ((SANS, "DejaVu Sans Book"), (SERIF, "DejaVu Serif Book")) for px in (12, 24)]
        names = [f"out/font@{family.replace(' ', '-')}-{px}.fnt" for _, family, px in members]
        self.assertEqual(done.stdout.split(), ["out/font.png", *names])
        for (path, family, px), name in zip(members, names):
            self.build(path, "--chars", "Ag.", px=px, output="alone/font")
            self.assertEqual(self.glyphs_in(name), (f"{family} {px}", self.glyphs_in("alone/font.fnt")[1]))

    def test_weights_of_a_variable_font(self):
        font = make_font("A", [box(0, 0, 200, 500)])
        font.setupFvar([("wght", 400, 400, 900, "Weight")],
                       [{"stylename": name, "location": {"wght": weight}} for name, weight in (("Regular", 400), ("Black", 900))])
        bolder = TupleVariation({"wght": (0, 1, 1)}, [(0, 0), (0, 0), (200, 0), (200, 0), (0, 0), (200, 0), (0, 0), (0, 0)])
        font.setupGvar({"A": [bolder]})
        self.build(font, "--all", "--also-face", "wght=900", "--hinting", "none", px=20)
        self.assertEqual([self.glyphs_in(f"out/font@{name}.fnt")[1][0][3] for name in ("Made", "Made-wght900")], [12, 16])
        self.build(font, "--all", "--face", "made black", "--also-face", "Regular", "--hinting", "none", px=20)
        self.assertEqual([self.glyphs_in(f"out/font@Made-{name}.fnt")[1][0][3] for name in ("Regular", "Black")], [12, 16])
        self.assertRegex(self.build(font, "--face", "Bold", status=1).stderr, "Regular\n.* Black")

    def test_a_rebuild_leaves_no_file_that_points_into_the_old_page(self):
        for px, names in ("12,16,24", ["font@12.fnt", "font@16.fnt", "font@24.fnt"]), ("12,20", ["font@12.fnt", "font@20.fnt"]), \
                         (12, ["font.fnt"]), ("12,20", ["font@12.fnt", "font@20.fnt"]):
            self.build(SANS, "--chars", "A", px=px)
            self.assertCountEqual(self.files("out"), ["font.png", *names])

    def test_a_project_makes_the_same_files(self):
        (self.dir / "snugpack.toml").write_text(f"""[[font]]
            input = "{SERIF}"
            output = "project/font"
            px = [12, 16]
            chars = ["A\u2603"]
            fallback = ["{SANS}"]
            outline = 1.5
            shadow = [1, 2]""", "utf-8")
        self.run_tool("build")
        self.build(SERIF, "--chars", "A\u2603", "--fallback", SANS, "--outline", 1.5, "--shadow", "1,2", px="12,16")
        self.assertEqual(self.files("project"), self.files("out"))


class EffectTest(StyleTest):
    def build_square(self, *flags):
        """10 pixels a side, from 2 right of the pen, on the baseline. The advance is 12, and a line 22."""
        self.build(make_font("A", [box(100, 0, 600, 500)]), "--all", "--hinting", "none", *flags, px=20)
        return self.picture("A")

    def test_an_outline_is_round_and_takes_room(self):
        picture = self.build_square("--outline", 3, "--outline-color", "ff0000")
        self.assertEqual((picture.size, self.place("A"), self.chars()["A"]["xadvance"]), ((16, 16), (2, -13), 18))
        self.assertEqual((self.records()["common"][0]["lineHeight"], self.records()["info"][0]["outline"]), ("28", "3"))
        for x, y in itertools.product(range(16), repeat=2):
            distance = math.hypot(max(abs(x - 7.5) - 5, 0), max(abs(y - 7.5) - 5, 0))
            *colour, alpha = picture.getpixel((x, y))
            self.assertEqual(colour, [255, 0, 0] if distance > 0 else [255, 255, 255])
            if not 2.3 < distance < 3.5:
                self.assertEqual(alpha, 255 * (distance < 3), (x, y))

    def test_a_shadow_lies_under_the_glyph(self):
        picture = self.build_square("--shadow", "2,3", "--shadow-color", "0000ff", "--shadow-opacity", 40)
        expected = Image.new("RGBA", (12, 13), (0, 0, 255, 0))
        expected.paste((0, 0, 255, 102), (2, 3, 12, 13))
        expected.paste((255, 255, 255, 255), (0, 0, 10, 10))
        self.assertEqual(picture.tobytes(), expected.tobytes())
        self.assertEqual((self.place("A"), self.chars()["A"]["xadvance"], self.records()["common"][0]["lineHeight"]), ((2, -10), 12, "25"))

    def test_a_glow_fades_evenly_on_all_sides(self):
        alpha = self.build_square("--shadow-blur", 4).getchannel("A")
        for turn in Image.FLIP_LEFT_RIGHT, Image.TRANSPOSE:
            self.assertLessEqual(ImageChops.difference(alpha, alpha.transpose(turn)).getextrema()[1], 1)
        levels = [alpha.getpixel((x, 9)) for x in range(5)]
        self.assertEqual(levels, sorted(set(levels)))
        self.assertTrue(0 < levels[0] < 10, levels)

    def test_a_colour_without_its_effect_gets_a_notice(self):
        for flag, value, notice in ("--outline-color", "f00", "no --outline"), ("--shadow-opacity", 20, "no --shadow"):
            self.assertIn(notice, self.build(SANS, "--chars", "A", flag, value).stderr)

    def test_a_pixel_font_stays_crisp(self):
        self.assertEqual(set(self.build_square("--mono", "--outline", 2).getchannel("A").getdata()), {0, 255})

    def test_wrong_usage(self):
        for flags, cause in [(("--outline", 2, "--msdf"), "a shader draws it"), (("--shadow", "1,1", "--format", "msdf-json"), "colours"),
                             (("--shadow", 2), "two whole numbers"), (("--outline", 65), "--outline"), (("--msdf", "--mono"), "--mono")]:
            self.assertIn(cause, self.build(SANS, *flags, status=2).stderr)


class ColourTest(StyleTest):
    def bitmap_font(self):
        """Its A is red in the strike of 20 pixels to the em, and green in that of 80."""
        font = make_font("A", [box(0, 0, 500, 500)])
        table = font.font["sbix"] = newTable("sbix")
        for ppem, colour in (20, "red"), (80, "lime"):
            png = io.BytesIO()
            Image.new("RGBA", (ppem // 2, ppem // 2), colour).save(png, "PNG")
            table.strikes[ppem] = Strike(ppem=ppem)
            table.strikes[ppem].glyphs["A"] = Glyph(glyphName="A", graphicType="png ", imageData=png.getvalue())
        return font

    def test_layers(self):
        font = make_font("AB", [box(0, 0, 500, 500)])
        font.setupCOLR({"A": [("B", 0), ("B", 1)]}, version=0)
        font.setupCPAL([[(1, 0, 0, 1), (0, 0, 1, 0.2)]])
        self.assertIn("--color draws them", self.build(font, "--all", px=20).stderr)
        self.assertEqual(self.picture("A").getcolors(), [(100, (255, 255, 255, 255))])
        self.build(font, "--all", "--color", px=20)
        self.assertEqual([self.picture(each).getcolors() for each in "AB"], [[(100, (204, 0, 51, 255))], [(100, (255, 255, 255, 255))]])

    def test_bitmaps_come_from_the_smallest_strike_that_is_large_enough(self):
        for px, colour in (16, (255, 0, 0, 255)), (20, (255, 0, 0, 255)), (24, (0, 255, 0, 255)), (100, (0, 255, 0, 255)):
            self.build(self.bitmap_font(), "--all", "--color", px=px)
            self.assertEqual(self.picture("A").getcolors(), [((px // 2) ** 2, colour)])
            self.assertEqual(self.place("A"), (0, -px // 2))

    def test_a_fallback_of_bitmaps_alone_needs_no_flag(self):
        font = self.bitmap_font()
        del font.font["glyf"], font.font["loca"]
        flags = "--chars", "AB", "--fallback", self.save("emoji.ttf", font)
        self.build(make_font("B", [box(0, 0, 500, 500)]), *flags, px=20)
        self.assertEqual([self.picture(each).getcolors() for each in "AB"], [[(100, (255, 0, 0, 255))], [(100, (255, 255, 255, 255))]])
        self.assertIn("emoji.ttf: the font holds only bitmaps", self.build("made.ttf", *flags, "--msdf", status=1).stderr)


class NameTest(StyleTest):
    def test_the_text_form_has_no_name_that_pixi_reads_as_a_number(self):
        for family, written in ("04b_03", "_04b_03"), ("-.5 Em", "_-.5 Em"), ("Infinity Sans", "_Infinity Sans"), ("B612", "B612"):
            self.build(make_font("A", family=family))
            self.assertEqual(self.records()["info"][0]["face"], written)
