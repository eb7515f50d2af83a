"""`snugpack font`, against Pillow's drawing and shaping of the same font, and against small fonts made here."""

import itertools
import json
import math
import random
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont, newTable
from fontTools.ttLib.tables import otTables
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0
from fontTools.ttLib.tables.DefaultTable import DefaultTable
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from harness import ToolTest, skip_on
from PIL import Image, ImageDraw, ImageFont

SANS = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
SERIF = SANS.with_name("DejaVuSerif.ttf")
ASCII = "".join(map(chr, range(32, 127)))
LETTERS = "ABCDEFGH"


def glyph_name(character):
    return character if character in ASCII and character.isalpha() else f"u{ord(character):04X}"


def box(left, bottom, right, top):
    return [(left, bottom), (left, top), (right, top), (right, bottom)]


def make_font(characters=LETTERS, contours=(), features="", family="Made", aliases=None):
    """1000 units to the em. Each glyph has these contours and an advance of 600."""
    pen = TTGlyphPen(None)
    for contour in contours:
        pen.moveTo(contour[0])
        for point in contour[1:]:
            pen.lineTo(point)
        pen.closePath()
    names = [".notdef", *map(glyph_name, characters)]
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({ord(c): glyph_name((aliases or {}).get(c, c)) for c in [*characters, *(aliases or {})]})
    builder.setupGlyf(dict.fromkeys(names, pen.glyph()))
    return finish_font(builder, min((x for contour in contours for x, _ in contour), default=0), family, features)


def finish_font(builder, left_bearing, family="Made", features=""):
    builder.setupHorizontalMetrics(dict.fromkeys(builder.font.getGlyphOrder(), (600, left_bearing)))
    builder.setupHorizontalHeader(ascent=800, descent=-200, lineGap=100)
    builder.setupNameTable({"familyName": family, "styleName": "Regular"})
    builder.setupPost(keepGlyphNames=False)
    if features:
        builder.addOpenTypeFeatures(features)
    return builder


def read_text_form(text):
    records = {}
    for line in text.splitlines():
        fields = {key: quoted or bare for key, quoted, bare in re.findall(r'(\w+)=(?:"([^"]*)"|(\S+))', line)}
        records.setdefault(line.split()[0], []).append(fields)
    return records


def numbers(fields):
    return {key: int(value) for key, value in fields.items() if key != "letter"}


class FontTest(ToolTest):
    def build(self, font, *flags, px=32, output="out/font", **options):
        if isinstance(font, FontBuilder):
            font.save(self.dir / "made.ttf")
            font = "made.ttf"
        return self.run_tool("font", font, "-o", output, "--px", px, *flags, **options)

    def records(self):
        return read_text_form((self.dir / "out/font.fnt").read_text())

    def chars(self):
        return {chr(char["id"]): char for char in map(numbers, self.records()["char"])}

    def page(self, name="font.png"):
        return Image.open(self.dir / "out" / name).convert("RGBA")

    def pictures(self):
        pages = [self.page(page["file"]) for page in self.records()["page"]]
        return {key: pages[c["page"]].crop((c["x"], c["y"], c["x"] + c["width"], c["y"] + c["height"])).getchannel("A")
                for key, c in self.chars().items()}

    def msdf(self):
        return json.loads((self.dir / "out/font.json").read_text())

    def kerning(self, font, *flags, units=1000):
        """By pair, in the font's units."""
        self.build(font, "--format", "msdf-json", "--coverage", "--effort", "fast", *flags, px=8)
        return {chr(pair["unicode1"]) + chr(pair["unicode2"]): round(pair["advance"] * units) for pair in self.msdf()["kerning"]}


class GlyphTest(FontTest):
    def assert_drawn_as_by_pillow(self, path, px, mode="L"):
        font = ImageFont.truetype(str(path), px, layout_engine=ImageFont.Layout.BASIC)
        common = numbers(self.records()["common"][0])
        self.assertEqual((common["base"], common["lineHeight"]), (font.getmetrics()[0], font.font.height))
        chars = self.chars()
        for character, picture in self.pictures().items():
            ours, theirs = Image.new("L", (4 * px, 4 * px)), Image.new("L", (4 * px, 4 * px))
            ours.paste(picture, (px + chars[character]["xoffset"], px + chars[character]["yoffset"]))
            draw = ImageDraw.Draw(theirs)
            draw.fontmode = mode
            draw.text((px, px), character, 255, font)
            if mode == "1":  # Pillow places these by the box of the antialiased glyph
                ours, theirs = ours.crop(ours.getbbox()), theirs.crop(theirs.getbbox())
            self.assertEqual(ours.tobytes(), theirs.tobytes(), character)
            self.assertEqual(chars[character]["xadvance"], font.getlength(character, mode), character)

    def test_the_default_is_ascii_as_pillow_draws_it(self):
        for path, px in ((SANS, 11), (SANS, 32), (SERIF, 57)):
            done = self.build(path, px=px)
            self.assertEqual(done.stdout.split(), ["out/font.png", "out/font.fnt"])
            self.assertEqual("".join(self.chars()), ASCII)
            self.assert_drawn_as_by_pillow(path, px)
        self.assertEqual((self.chars()[" "]["width"], self.chars()[" "]["height"]), (0, 0))
        self.assertEqual(self.page().getextrema(), ((255, 255), (255, 255), (255, 255), (0, 255)))

    def test_overlapping_contours_give_the_coverage_of_their_union(self):
        tee = [(125, 10), (125, 610), (35, 610), (35, 725), (420, 725), (420, 610), (275, 610), (275, 10)]
        wedge = [(10, 10), (210, 710), (410, 10)]
        for whole, parts in [(tee, [box(125, 10, 275, 725), box(35, 610, 420, 725)]), (wedge, [wedge, [(110, 10), (210, 710), (410, 10)]])]:
            pictures = []
            for contours in [whole], parts:
                self.build(make_font("A", contours), "--all", "--hinting", "none", px=20)
                pictures.append(self.pictures()["A"])
            self.assertEqual(pictures[0].size, pictures[1].size)
            self.assertLessEqual(max(abs(a - b) for a, b in zip(pictures[0].tobytes(), pictures[1].tobytes())), 2)

    def test_mono(self):
        self.build(SANS, "--mono", px=13)
        self.assert_drawn_as_by_pillow(SANS, 13, "1")

    def test_hinting_changes_the_pictures(self):
        pictures = set()
        for hinting in ("none", "light", "full"):
            self.build(SANS, "--chars", "E", "--hinting", hinting, px=13)
            pictures.add(self.pictures()["E"].tobytes())
        self.assertEqual(len(pictures), 3)

    def test_pages_have_one_size_and_glyphs_keep_the_gap(self):
        self.build(SANS, "--max-size", 100, "--gap", 3, "--border", 1, "--effort", "fast")
        self.assert_drawn_as_by_pillow(SANS, 32)
        common, pages = numbers(self.records()["common"][0]), self.records()["page"]
        self.assertGreater(len(pages), 2)
        self.assertEqual(common["pages"], len(pages))
        self.assertEqual({self.page(page["file"]).size for page in pages}, {(common["scaleW"], common["scaleH"])})
        regions = {(c["page"], c["x"], c["y"], c["x"] + c["width"], c["y"] + c["height"]) for c in self.chars().values() if c["width"]}
        for a, b in itertools.combinations(regions, 2):
            self.assertTrue(a[0] != b[0] or max(a[1] - b[3], b[1] - a[3], a[2] - b[4], b[2] - a[4]) >= 3)
        self.build(SANS)
        self.assertEqual(sorted(self.files("out")), ["font.fnt", "font.png"])

    def test_characters_that_look_alike_share_a_region(self):
        self.build(SANS, "--chars", "A\u0391\u0410B")
        self.assertEqual(len({(c["x"], c["y"]) for c in self.chars().values()}), 2)
        font = make_font("A", [box(0, 0, 500, 500)], aliases={"a": "A", "b": "A"})
        self.assertIn("3 characters (1 picture)", self.build(font).stderr)

    def test_threads_do_not_change_the_bytes(self):
        for threads in (1, 3):
            self.build(SERIF, "--range", "U+20-2FF", "--threads", threads, "--effort", "fast", px=14, output=f"{threads}/font")
        self.assertEqual(self.files("1"), self.files("3"))

    def test_only_blanks_still_give_a_page(self):
        self.build(SANS, "--chars", " ")
        self.assertEqual(self.page().size, (1, 1))


class DistanceTest(FontTest):
    def assert_field(self, font, distance_inside, distance_range):
        """At 50 px, so a pixel is 20 units. `distance_inside` takes and gives pixels, with y up."""
        self.build(font, "--chars", "A", "--sdf-range", distance_range, px=50)
        self.assertEqual(self.records()["distanceField"], [{"fieldType": "sdf", "distanceRange": str(distance_range)}])
        char, picture = self.chars()["A"], self.pictures()["A"]
        for x, y in itertools.product(range(picture.width), range(picture.height)):
            distance = distance_inside(char["xoffset"] + x + 0.5, 40 - char["yoffset"] - y - 0.5)
            level = min(max(255 * (0.5 + distance / distance_range), 0), 255)
            self.assertAlmostEqual(picture.getpixel((x, y)), level, delta=1.5, msg=(x, y))
            if x in (0, picture.width - 1) or y in (0, picture.height - 1):
                self.assertEqual(picture.getpixel((x, y)), 0)

    def test_buried_edges_do_not_show(self):
        def inside_square(x, y):
            across, up = max(5.25 - x, x - 25), max(-5 - y, y - 20.5)
            return -math.hypot(max(across, 0), max(up, 0)) - min(max(across, up), 0)

        whole = box(105, -100, 500, 410)
        overlapping = [box(105, -100, 400, 410), box(200, -100, 500, 300), box(300, 100, 500, 410)]
        abutting = [box(105, -100, 300, 410), box(300, -100, 500, 200), box(300, 200, 500, 410)]
        for contours in ([whole], [whole[::-1]], [whole, whole], overlapping, abutting):
            self.assert_field(make_font("A", contours), inside_square, 5)

    def test_a_ring_of_cubic_curves(self):
        pen = T2CharStringPen(600, None)
        for radius, sense in ((300, 1), (160, -1)):
            def point(turn, reach=0):
                at = (1 + 1j * sense * reach) * radius * 1j ** (sense * turn)
                return round(300 + at.real), round(300 + at.imag)

            pen.moveTo(point(0))
            for turn in range(4):
                pen.curveTo(point(turn, 0.5523), point(turn + 1, -0.5523), point(turn + 1))
            pen.closePath()
        builder = FontBuilder(1000, isTTF=False)
        builder.setupGlyphOrder([".notdef", "A"])
        builder.setupCharacterMap({65: "A"})
        builder.setupCFF("Ring", {}, dict.fromkeys([".notdef", "A"], pen.getCharString()), {})
        self.assert_field(finish_font(builder, 0), lambda x, y: 3.5 - abs(math.hypot(x - 15, y - 15) - 11.5), 12)

    def test_the_half_level_follows_the_coverage(self):
        flags = ("--chars", "@g&%Å\u0122", "--hinting", "none")
        self.build(SERIF, *flags, px=48)
        chars, coverage = self.chars(), self.pictures()
        self.build(SERIF, *flags, "--sdf", px=48)
        for character, field in self.pictures().items():
            left, top = (self.chars()[character][key] - chars[character][key] for key in ("xoffset", "yoffset"))
            covered = coverage[character].crop((left, top, left + field.width, top + field.height))
            for level, cover in zip(field.getdata(), covered.getdata()):
                self.assertFalse((cover > 215 and level < 128) or (cover < 40 and level >= 128), character)


class KerningTest(FontTest):
    def shaped_by_pillow(self, path, characters):
        font = ImageFont.truetype(str(path), 2048, layout_engine=ImageFont.Layout.RAQM)
        alone = {character: font.getlength(character) for character in characters}
        amounts = {a + b: round(font.getlength(a + b, features=["-liga", "-ccmp"]) - alone[a] - alone[b])
                   for a, b in itertools.product(characters, repeat=2)}
        return {pair: amount for pair, amount in amounts.items() if amount}

    def test_no_pair_of_a_real_font_is_missed(self):
        characters = "AFLPTVWYacfiorvy-.,: ÄÝáö"
        for dropped in ("kern", "GPOS"):
            font = TTFont(SERIF)
            del font[dropped]
            font.save(self.dir / "one.ttf")
            expected = self.shaped_by_pillow(self.dir / "one.ttf", characters)
            self.assertGreater(len(expected), 100)
            self.assertEqual(self.kerning("one.ttf", "--chars", characters, units=2048), expected)

    def test_bmfont_has_whole_pixels_and_no_zeros(self):
        font = make_font(features="feature kern { pos A B -80; pos B A 10; pos C D 50; } kern;")
        self.build(font, "--all", px=32)
        self.assertEqual(self.records()["kernings"], [{"count": "2"}])
        self.assertEqual([list(numbers(pair).values()) for pair in self.records()["kerning"]], [[65, 66, -3], [67, 68, 2]])
        self.build(font, "--all", "--no-kerning")
        self.assertNotIn("kerning", self.records())

    def test_lookups_add_up_and_exceptions_hold(self):
        font = make_font(aliases={"a": "A"}, features="""
            lookup one useExtension { pos A C 0; pos [A B] [C D] -50; } one;
            lookup two { pos B D -7; pos E <0 0 0 0> F <0 0 9 0>; } two;
            lookup alone { pos G <0 0 30 0>; } alone;
            feature kern { lookup one; lookup two; lookup alone; } kern;
            feature ss01 { pos H H -99; } ss01;
            feature liga { sub B C by H; } liga;""")
        self.assertEqual(self.kerning(font, "--all"), {"AD": -50, "aD": -50, "BC": -50, "BD": -57, "EF": 9})

    def test_class_zero_holds_all_other_glyphs(self):
        font = make_font("ABC", features="feature kern { pos [A] [B] -50; } kern;")
        font.font["GPOS"].table.LookupList.Lookup[0].SubTable[0].Class1Record[0].Class2Record[0].Value1.XAdvance = 5
        self.assertEqual(self.kerning(font, "--all"), {"AA": 5, "AB": -50, "AC": 5})

    def test_contextual_rules_of_every_format(self):
        def made(name, **fields):
            table = getattr(otTables, name)()
            table.__dict__.update(fields)
            return table

        def covering(glyph):
            return made("Coverage", glyphs=[glyph])

        def classes(glyph):
            return made("ClassDef", classDefs={glyph: 1})

        act = {"PosLookupRecord": [made("PosLookupRecord", SequenceIndex=0, LookupListIndex=0)]}
        by_glyph = [made("ChainPosRule", Backtrack=["C"], Input=[], LookAhead=[], **act),
                    made("ChainPosRule", Backtrack=[], Input=[], LookAhead=["B"], **act),
                    made("ChainPosRule", Backtrack=[], Input=["C"], LookAhead=["C"], **act)]
        by_class = [made("ChainPosClassRule", Backtrack=[1], Input=[], LookAhead=[], **act),
                    made("ChainPosClassRule", Backtrack=[], Input=[], LookAhead=[0], **act)]
        cases = [
            (7, 1, {"PosRuleSet": [made("PosRuleSet", PosRule=[made("PosRule", GlyphCount=2, Input=["B"], **act)])]}, "AB"),
            (7, 2, {"ClassDef": classes("A"), "PosClassSet": [None, made("PosClassSet", PosClassRule=[
                made("PosClassRule", GlyphCount=2, Class=[0], **act)])]}, "AB AC"),
            (7, 3, {"Coverage": [covering("A"), covering("C")], **act}, "AC"),
            (8, 1, {"ChainPosRuleSet": [made("ChainPosRuleSet", ChainPosRule=by_glyph)]}, "AB CA"),
            (8, 2, {"BacktrackClassDef": classes("B"), "InputClassDef": classes("A"), "LookAheadClassDef": classes("C"),
                    "ChainPosClassSet": [None, made("ChainPosClassSet", ChainPosClassRule=by_class)]}, "AA AB BA"),
            (8, 3, {"BacktrackCoverage": [covering("B")], "InputCoverage": [covering("A")], "LookAheadCoverage": [], **act}, "BA")]
        for kind, layout, fields, pairs in cases:
            with self.subTest(kind=kind, layout=layout):
                font = make_font("ABC", features="lookup act { pos A -20; } act; feature kern { pos A' lookup act B; } kern;")
                lookup = font.font["GPOS"].table.LookupList.Lookup[1]
                lookup.LookupType = kind
                lookup.SubTable = [made("ContextPos" if kind == 7 else "ChainContextPos",
                                        **{"Format": layout, "Coverage": covering("A"), **fields})]
                self.assertEqual(self.kerning(font, "--all"), dict.fromkeys(pairs.split(), -20))

    def test_each_script_has_its_own_pairs_and_they_stand_left_to_right(self):
        font = make_font("AB.\u0410\u0411\u05d0\u05d1", features="""
            languagesystem DFLT dflt; languagesystem cyrl dflt; languagesystem hebr dflt;
            feature kern { script cyrl; pos u0410 u0411 -10; pos u002E u0410 -20; pos A B -99;
                           script hebr; pos u05D0 u05D1 <-30 0 -30 0>; } kern;""")
        self.assertEqual(self.kerning(font, "--all"), {"\u0410\u0411": -10, ".\u0410": -20, "\u05d1\u05d0": -30})

    def test_apples_tables(self):
        font = make_font()
        pairs = KernTable_format_0(apple=True)
        pairs.coverage, pairs.tupleIndex, pairs.kernTable = 0, 0, {("A", "B"): -41}
        font.font["kern"] = newTable("kern")
        font.font["kern"].version, font.font["kern"].kernTables = 1.0, [pairs]
        self.assertEqual(self.kerning(font, "--all"), {"AB": -41})
        del font.font["kern"]
        by_class = "0001 0000 0000 0001  0000 002c 0003 0000  0009 02 02 02 00  0000 ffd6  000100000000000000 000001000000000000 00000001"
        listed = "0002 0000 0000 0001  0000 0022 0000 0000 0000 0000  0000 0001 0000 0006 0000 0000 0000 0000  0001 0002 ffd6"
        for tag, table in (("kern", by_class + "00" * 4), ("kerx", listed)):
            font.font[tag] = DefaultTable(tag)
            font.font[tag].data = bytes.fromhex(table)
            self.assertEqual(self.kerning(font, "--all"), {"AB": -42}, tag)
            del font.font[tag]

    def test_a_class_of_twenty_thousand_ideographs(self):
        ideographs = "".join(map(chr, range(0x4e00, 0x4e00 + 20000)))
        names = " ".join(map(glyph_name, ideographs))
        font = make_font("A" + ideographs, features=f"feature kern {{ pos [{names}] [A] -30; }} kern;")
        self.assertEqual(self.kerning(font, "--all"), {ideograph + "A": -30 for ideograph in ideographs})
        subtable = font.font["GPOS"].table.LookupList.Lookup[0].SubTable[0]
        subtable.Class1Record[0].Class2Record[0].Value1.XAdvance = 5
        self.assertIn("--no-kerning", self.build(font, "--all", status=1).stderr)


class FormatTest(FontTest):
    def test_text_keys_stand_in_the_order_that_libgdx_reads(self):
        self.build(SANS, "--chars", "AV")
        self.assertEqual([f"{name}: {' '.join(records[0])}" for name, records in self.records().items()], [
            "info: face size bold italic charset unicode stretchH smooth aa padding spacing seal",
            "common: lineHeight base scaleW scaleH pages packed", "page: id file", "chars: count",
            "char: id x y width height xoffset yoffset xadvance page chnl", "kernings: count", "kerning: first second amount"])

    def test_xml_holds_what_the_text_does(self):
        font = make_font("AB\U00010041", [box(0, 0, 500, 500)], "feature kern { pos A B -80; } kern;", family='R&D <"é=1">')
        self.assertIn("bmfont-xml", self.build(font, "--all", "--sdf").stderr)
        text = self.records()
        del text["info"][0]["seal"]
        self.assertEqual(text["info"][0]["face"], "R&D <_é_1_>")
        self.assertEqual([char.get("letter") for char in text["char"]], [None, None, "\U00010041"])
        self.build(font, "--all", "--sdf", "--format", "bmfont-xml")
        root = ElementTree.parse(self.dir / "out/font.xml").getroot()
        self.assertEqual([root.tag, *(child.tag for child in root)],
                         ["font", "info", "common", "pages", "distanceField", "chars", "kernings"])
        self.assertEqual({name: [element.attrib for element in root.iter(name)] for name in text}, text)

    def test_awkward_page_names(self):
        self.build(SANS, "--chars", "A", output="out/8 bit é")
        self.assertIn('file="./8 bit é.png"', (self.dir / "out/8 bit é.fnt").read_text())

    @skip_on("windows", needs="a quote in a file's name")
    def test_a_quote_in_a_pages_name(self):
        self.assertIn("bmfont-xml", self.build(SANS, "--chars", "A", output='out/a"b', status=1).stderr)
        self.build(SANS, "--chars", "A", "--format", "bmfont-xml", output='out/a"&b')
        self.assertEqual(ElementTree.parse(self.dir / 'out/a"&b.xml').find("pages/page").get("file"), 'a"&b.png')

    def test_msdf_quads_put_the_outline_in_its_place(self):
        font = make_font("A", [box(100, -200, 500, 600)])
        for flags, kind in (((), "sdf"), (("--coverage",), "softmask"), (("--mono",), "hardmask")):
            self.build(font, "--all", "--format", "msdf-json", "--size", "64x50", "--border", 3, *flags, px=20)
            data, page = self.msdf(), self.page().convert("L")
            self.assertEqual([data["atlas"][key] for key in ("type", "size", "width", "height", "yOrigin")], [kind, 20, 64, 50, "bottom"])
            self.assertEqual([data["metrics"][key] for key in ("lineHeight", "ascender", "descender")], [1.1, 0.8, -0.2])
            glyph = data["glyphs"][0]
            plane, atlas = glyph["planeBounds"], glyph["atlasBounds"]
            self.assertEqual((glyph["unicode"], glyph["advance"], {side % 1 for side in atlas.values()}), (65, 0.6, {0.5}))
            left, top, right, bottom = page.point(lambda level: level >= 128).getbbox()
            ink = {"left": left, "right": right, "top": 50 - top, "bottom": 50 - bottom}
            for side, ems in {"left": 0.1, "right": 0.5, "top": 0.6, "bottom": -0.2}.items():
                self.assertAlmostEqual(plane[side] + (ink[side] - atlas[side]) / 20, ems)
                self.assertGreater(abs(plane[side] - 0.3), abs(ems - 0.3))

    def test_msdf_has_one_page_and_blanks_without_bounds(self):
        self.build(SANS, "--chars", "A ", "--format", "msdf-json")
        self.assertEqual(list(self.msdf()["glyphs"][0]), ["unicode", "advance"])
        self.assertIn("has only one", self.build(SANS, "--format", "msdf-json", "--max-size", 64, status=1).stderr)

    def test_no_format_rotates(self):
        self.build(SANS, output="plain/font")
        self.assertIn("cannot rotate", self.build(SANS, "--rotate").stderr)
        self.assertEqual(self.files("out"), self.files("plain"))


class InputTest(FontTest):
    def test_sources_of_characters_add_up(self):
        (self.dir / "one.txt").write_bytes("é\r\n\té\r\n".encode("utf-16"))
        (self.dir / "two.txt").write_bytes(("x" + "ñ" * 40000 + "😀").encode("utf-8-sig"))
        done = self.build(SANS, "--chars", "[,]", "--chars", "-", "--chars-from", "one.txt", "--chars-from", "two.txt",
                          "--range", "48-49,u+41-42", "--range", "0x61-0X62, U+3a9")
        self.assertEqual("".join(self.chars()), ",-01AB[]abxéñΩ😀")
        self.assertNotIn("missing", done.stderr)

    def test_all(self):
        self.build(make_font("AZ中\U00020000"), "--all")
        self.assertEqual("".join(self.chars()), "AZ中\U00020000")

    def test_missing_characters_are_named(self):
        flags = ("--chars", "A中", "--range", "U+3040-3045")  # U+3040 is unassigned
        self.assertIn("6 characters missing from the font: U+3041-3045, U+4E2D 中", self.build(SANS, *flags, "--strict", status=1).stderr)
        self.assertIn("U+4E2D", self.build(SANS, "--chars", "中", status=1).stderr)
        self.assertFalse((self.dir / "out").exists())
        self.assertIn("U+4E2D", self.build(SANS, *flags).stderr)
        self.assertEqual(list(self.chars()), ["A"])

    def test_collections(self):
        collection = TTCollection()
        collection.fonts = [make_font("A", family="First").font,
                            make_font("BC", family="Second", features="feature kern { pos B C -5; } kern;").font]
        collection.save(self.dir / "both.ttc")
        self.assertIn("first of 2 faces", self.build("both.ttc", "--all").stderr)
        for face in (1, "second"):
            self.build("both.ttc", "--all", "--face", face)
            self.assertEqual((self.records()["info"][0]["face"], "".join(self.chars())), ("Second", "BC"))
        self.assertEqual(self.kerning("both.ttc", "--all", "--face", 1), {"BC": -5})
        self.assertIn("1: Second", self.build("both.ttc", "--face", 2, status=1).stderr)

    def test_web_fonts(self):
        for flavour in ("woff", "woff2"):
            font = make_font(contours=[box(0, 0, 500, 500)], features="feature kern { pos A B -80; } kern;")
            font.font.flavor = flavour
            self.assertEqual(self.kerning(font, "--all"), {"AB": -80})

    def test_axes_move_outlines_and_kerning(self):
        font = make_font("AB", [box(0, 0, 200, 500)])
        font.setupFvar([("wght", 400, 400, 900, "Weight")], [])
        bolder = TupleVariation({"wght": (0, 1, 1)}, [(0, 0), (0, 0), (200, 0), (200, 0), (0, 0), (200, 0), (0, 0), (0, 0)])
        font.setupGvar({"A": [bolder]})
        font.addOpenTypeFeatures("feature kern { pos A B (wght=400:0 wght=900:-200); } kern;")
        self.build(font, "--all", "--axis", "wght=650", "--hinting", "none", px=20)
        self.assertEqual((self.chars()["A"]["width"], self.chars()["A"]["xadvance"], self.records()["kerning"][0]["amount"]), (6, 14, "-2"))
        self.assertIn("wght from 400 to 900", self.build(font, "--axis", "wght=100", status=1).stderr)
        self.assertIn("not a variable font", self.build(SANS, "--axis", "wght=700", status=1).stderr)

    def test_wrong_usage(self):
        for flags in (("--range", "0400-0450"), ("--range", "70-65"), ("--range", "U+110000"), ("--range", "a-z"), ("--px", 0),
                      ("--format", "css"), ("--mono", "--sdf"), ("--axis", "bold")):
            self.assertIn(flags[0], self.build(SANS, *flags, status=2).stderr)

    @skip_on("windows", "node", needs="arguments that are bytes")
    def test_characters_that_are_not_utf8(self):
        self.assertIn("--chars", self.build(SANS, "--chars", "\udcff", status=2).stderr)

    def test_bad_input_names_its_cause(self):
        (self.dir / "text.ttf").write_text("not a font")
        (self.dir / "latin1.txt").write_bytes(b"\xe9")
        (self.dir / "blank.txt").write_bytes(b"\r\n")
        for arguments, cause in ((["absent.ttf"], "absent.ttf: cannot open"), (["text.ttf"], "text.ttf: this is not a TrueType"),
                                 ([SANS, "--chars-from", "latin1.txt"], "latin1.txt:1"), ([SANS, "--chars", ""], "no characters"),
                                 ([SANS, "--chars-from", "blank.txt"], "blank.txt: the file holds no characters"),
                                 ([SANS, "--chars", ".W", "--max-size", 16], "U+0057 W: 30x23 exceeds the 16x16 page"),
                                 ([SANS, "--max-size", 64, "--max-pages", 2], "no room on 2 pages"),
                                 ([SANS, "--all", "--px", 4000], "over the limit")):
            self.assertIn(cause, self.build(*arguments, status=1).stderr)
        self.assertFalse((self.dir / "out").exists())

    def test_inputs_are_never_overwritten(self):
        shutil.copy(SANS, self.dir / "font.fnt")
        (self.dir / "text.json").write_text("[1]")
        self.assertIn("overwrite", self.build("font.fnt", output="font", status=1).stderr)
        self.assertIn("overwrite", self.build(SANS, "--chars-from", "text.json", "--format", "msdf-json", output="text", status=1).stderr)

    def test_damaged_kerning_tables_do_no_harm(self):
        font = make_font(features="feature kern { pos A B -9; pos [C D] [E F] -5; pos G' 7 H; } kern;")
        whole, chance = font.font["GPOS"].compile(font.font), random.Random(1)
        font.font["GPOS"] = DefaultTable("GPOS")
        for _ in range(20):
            damaged = bytearray(whole[:chance.choice((len(whole), chance.randrange(20, len(whole))))])
            for _ in range(4):
                damaged[chance.randrange(len(damaged))] = chance.choice((0, 1, 2, 8, 255))
            font.font["GPOS"].data = bytes(damaged)
            self.build(font, "--all")
            self.assertEqual("".join(self.chars()), LETTERS)


class BesideASheet(FontTest):
    FORMATS = ("bmfont", ".fnt"), ("bmfont-xml", ".xml"), ("msdf-json", ".json")

    def sheet(self, name, *flags, **options):
        Image.new("RGB", (4, 4), "red").save(self.dir / "hero.png")
        return self.run_tool("sheet", "hero.png", "-o", f"{name}/ui", *flags, **options)

    def contents(self, folder):
        return {path.name: path.read_bytes() for path in (self.dir / folder).iterdir()}

    def test_a_sheet_does_not_replace_a_font_of_its_name(self):
        for name, _ in self.FORMATS:
            self.build(SANS, "--chars", "ab", "--format", name, output=f"{name}/ui")
            before = self.contents(name)
            for engine in "pixi", "phaser", "starling":
                self.assertIn("ui.png: this would be overwritten", self.sheet(name, "--format", engine, status=1).stderr)
            self.assertEqual(self.contents(name), before)

    def test_a_font_does_not_replace_a_sheet_of_its_name(self):
        for engine, name in ("pixi", "msdf-json"), ("phaser", "bmfont"), ("phaser", "msdf-json"), ("starling", "bmfont-xml"):
            self.sheet(engine, "--format", engine)
            before = self.contents(engine)
            done = self.build(SANS, "--chars", "ab", "--format", name, output=f"{engine}/ui", status=1)
            self.assertIn("ui.png: this would be overwritten", done.stderr)
            self.assertEqual(self.contents(engine), before)
