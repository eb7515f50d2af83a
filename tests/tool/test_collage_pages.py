"""What `snugpack collage` makes of its pages: margins, order, print and monitors; and collages in a project."""

import json
import re
import shutil
import time
import tomllib
from pathlib import Path

import jsonschema
from PIL import Image, ImageStat
from test_collage import CollageTest, box, photos_of, picture

SAVED, CAMERA_DIRECTORY, TAKEN, TAKEN_FRACTION = 0x132, 0x8769, 0x9003, 0x9291


def dated(taken=None, saved=None, fraction="0", byte_order="<"):
    exif = Image.Exif()
    exif.endian = byte_order
    if taken:
        exif[CAMERA_DIRECTORY] = {TAKEN: taken, TAKEN_FRACTION: fraction}
    if saved:
        exif[SAVED] = saved
    return exif.tobytes()


def names_by_page(result):
    return [[Path(photo["file"]).stem for photo in page["photos"]] for page in result["pages"]]


def share_an_edge(a, b):
    across, down = (min(a[at] + a[side], b[at] + b[side]) - max(a[at], b[at]) for at, side in ("xw", "yh"))
    return min(across, down) >= 0 and max(across, down) > 1


class PagesTest(CollageTest):
    def make(self, *flags, status=0):
        done = self.run_tool("collage", "in", "-o", "out", "--json", *flags, status=status)
        return done.stderr if status else json.loads(done.stdout)

    def page(self, name="collage-0.png"):
        with Image.open(self.dir / "out" / name) as image:
            image.load()
            return image


class Margins(PagesTest):
    def setUp(self):
        super().setUp()
        portrait = Image.new("RGB", (150, 200), (200, 0, 0))
        portrait.paste((0, 0, 200), (75, 0, 150, 200))
        self.save("a.png", portrait)

    def test_a_lone_portrait_stays_whole_before_a_dimmed_blur_of_itself(self):
        photo = photos_of(self.checked("--format", "png", size="160x80"))["a.png"]
        self.assertEqual((box(photo), box(photo["crop"])), ((50, 0, 110, 80), (0, 0, 150, 200)))
        self.assertEqual([self.page().getpixel((x, 40)) for x in (2, 157)], [(130, 0, 0, 255), (0, 0, 130, 255)])

    def test_a_chosen_background_shows_unless_blur_is_asked_for(self):
        white, blur = (255, 255, 255, 255), (130, 0, 0, 255)
        for flags, colours in ([], [white, white, white]), (["--margin", "blur"], [white, blur, white]):
            self.collage("--format", "png", "--background", "white", "--border", 4, "--gap", 2, *flags, size="168x88")
            self.assertEqual([self.page().getpixel((x, 40)) for x in (3, 6, 52)], colours)
        self.collage("--format", "png", "--margin", "plain", size="160x80")
        self.assertEqual(self.page().getpixel((2, 40)), (0, 0, 0, 255))


class Order(PagesTest):
    def test_by_the_date_taken(self):
        dates = {"a.jpg": dated("2024:05:01 10:00:00", fraction="5"), "b.jpg": b"", "c.webp": dated(saved="2023-01-01T00:00:00"),
                 "d.jpg": dated("2021:12:31 23:59:59", "2030:01:01 00:00:00", byte_order=">"), "e.jpg": dated("0000:00:00 00:00:00"),
                 "f.png": dated("2024:05:01 10:00:00", fraction="25"), "g.jpg": dated("2020:01:01 00:00:00")[:-12]}
        for i, (name, exif) in enumerate(dates.items()):
            self.save(name, picture((40, 30), i), exif=exif)
        result = self.collage("--order", "date", "--per-page", 1, size="40x30")
        self.assertEqual(sum(names_by_page(result), []), list("dcfabeg"))
        self.assertIn("3 photos with no EXIF date", result["notices"][0]["text"])

    def test_the_given_order_outlives_a_damaged_photo(self):
        paths = self.save_photos(13)
        for path in paths[1], paths[11]:
            path.write_bytes(path.read_bytes()[:path.stat().st_size // 2] + b"\xff\xd9")
        for fit in "crop", "none":
            pages = names_by_page(self.collage("--order", "given", "--per-page", 3, "--fit", fit, size="420x220"))
            self.assertEqual([int(name) for name in sum(pages, [])], [0, *range(2, 11), 12])

    def test_copies_are_no_neighbours(self):
        for i in range(7):
            self.save(f"{i}.jpg", picture((160, 90), i), exif=dated(f"2024:05:01 10:00:0{i}") if i else b"")
        shutil.copy(self.dir / "in/0.jpg", self.dir / "in/0 copy.jpg")
        self.save("2 small.jpg", picture((144, 81), 2), exif=dated("2024:05:01 10:00:02"))
        photos = photos_of(self.collage(size="288x162"))
        for one, other in ("0.jpg", "0 copy.jpg"), ("2.jpg", "2 small.jpg"):
            self.assertFalse(share_an_edge(photos[one], photos[other]), one)


class Print(PagesTest):
    def test_pages_have_the_papers_size_and_state_their_resolution(self):
        self.save_photos(1)
        for flags, size, dpi in [(["--size", "A4", "--dpi", 30], (248, 351), 30), (["--size", "2x1.5cm"], (236, 177), 300),
                                 (["--size", "letter", "--landscape", "--dpi", 20], (220, 170), 20),
                                 (["--size", "1in", "--format", "png"], (300, 300), 300), (["--size", 50, "--dpi", 72], (50, 50), 72)]:
            result = self.make(*flags)
            page = self.page(Path(result["pages"][0]["file"]).name)
            self.assertEqual((page.size, [round(each) for each in page.info["dpi"]], result["dpi"]), (size, [dpi, dpi], dpi))
            self.assertEqual(len(self.files("out")), 1)
        self.assertNotIn("dpi", self.make("--size", 50))

    def test_a_photo_that_would_print_soft_is_named(self):
        self.save("sharp.jpg", picture((150, 150)))
        self.save("soft.jpg", picture((149, 149)))
        (notice,) = self.make("--size", "1in", "--per-page", 1)["notices"]
        self.assertEqual(notice["file"], "in/soft.jpg")
        self.assertIn("would print soft, at 149 dpi", notice["text"])
        self.assertEqual(self.make("--size", 300, "--per-page", 1)["notices"], [])

    def test_the_pdf_holds_each_page_at_the_papers_size(self):
        self.save_photos(3)
        self.assertEqual(self.make("--size", "a4", "--landscape", "--dpi", 20, "--per-page", 1, "--pdf")["pdf"], "out/collage.pdf")
        files = self.files("out")
        pdf = files.pop("collage.pdf")
        table = pdf[int(re.search(rb"startxref\n(\d+)\n%%EOF\n$", pdf)[1]):]
        offsets = [int(offset) for offset in re.findall(rb"(\d{10}) 00000 n \n", table)]
        self.assertEqual([pdf[at:at + 7] for at in offsets], [b"%d 0 obj" % number for number in range(1, 10)])
        self.assertEqual(pdf.count(b"/MediaBox [0 0 841.890 595.276]"), 3)
        streams = [pdf[found.end():][:int(found[1])] for found in re.finditer(rb"/DCTDecode /Length (\d+) >>\nstream\n", pdf)]
        self.assertEqual(streams, [files[name] for name in sorted(files)])

    def test_the_pdf_is_replaced_and_removed_only_while_it_is_untouched(self):
        self.save_photos(1)
        pdf = self.dir / "out/collage.pdf"
        for size in 40, 50:
            self.make("--size", size, "--pdf")
        edited = pdf.read_bytes() + b"% a note\n"
        self.assertIn("removed out/collage.pdf", self.run_tool("collage", "in", "-o", "out", "--size", 40).stderr)
        for foreign in edited, b"%PDF-1.7\n":
            pdf.write_bytes(foreign)
            self.assertIn("collage.pdf: this would be overwritten", self.make("--size", 40, "--pdf", status=1))
            self.make("--size", 40)
            self.assertEqual(pdf.read_bytes(), foreign)
        self.make("--size", 40, "--pdf", "--force")
        self.assertIn(b"snugpack collage 1", pdf.read_bytes())

    def test_wrong_usage(self):
        self.save_photos(1)
        for flags, cause in [(["--size", "a9"], "is not one of a0"), (["--size", "3x4x5cm"], "such as 10x15cm"),
                             (["--size", "cm"], "such as 10x15cm"), (["--size", "a0", "--dpi", 600], "over the limit"),
                             (["--dpi", 0], "--dpi"), (["--pdf", "--format", "png"], "only for --format jpeg"),
                             (["--monitors", "80x60"], "such as 2560x1440+1920+0"), (["--monitors", "80x60+0+0,9x9+79+0"], "overlaps"),
                             (["--monitors", "80x60+0+0", "--size", 50], "excludes"),
                             (["--monitors", "80x60+0+0", "--fit", "none"], "only for --fit crop")]:
            self.assertIn(cause, self.make(*flags, status=2))


class Monitors(PagesTest):
    def test_no_photo_crosses_a_seam_and_the_page_says_that_it_spans(self):
        self.save_photos(7)
        for format in "png", "jpeg", "png":
            (page,) = self.make("--monitors", "160x90+-160+30,200x120+0+0", "--format", format)["pages"]
            self.assertEqual((page["width"], page["height"], len(self.files("out"))), (360, 120, 1))
            info = self.page(Path(page["file"]).name).info
            self.assertRegex(info.get("Comment") or info["comment"].decode(), "^snugpack collage [12] [0-9a-f]{16} spanned$")
        sides = [(right <= 160 and top >= 30, left >= 160) for left, top, right, _ in map(box, page["photos"])]
        self.assertEqual(sorted(sides), [(False, True)] * 4 + [(True, False)] * 3)

    def test_a_monitor_without_a_photo_is_not_left_black(self):
        self.save("a.png", Image.new("RGB", (80, 60), (200, 200, 200)))
        self.make("--monitors", "80x60+0+0", "--monitors", "80x60+80+0", "--format", "png")
        self.assertEqual(ImageStat.Stat(self.page().convert("L")).mean, [(200 + 130) / 2])

    def test_mirrored_monitors_are_one(self):
        self.save_photos(1)
        self.make("--monitors", "80x60+5+5,80x60+5+5", "--format", "png")
        self.assertEqual((self.page().size, len(self.page().info["Comment"].split())), ((80, 60), 4))


class Projects(PagesTest):
    TABLE = '[[collage]]\ninputs = "in"\noutput = "out"\nsize = "a6"\ndpi = 20\n'

    def build(self, text, *flags, status=0):
        (self.dir / "snugpack.toml").write_text(text)
        return self.run_tool("build", *flags, status=status)

    def test_it_gives_the_commands_files_and_checks_them(self):
        paths = self.save_photos(4)
        project = "[defaults]\ngap = 9\nrotate = true\n" + self.TABLE + "per-page = 2\npdf = true\n"
        self.build(project, "--check", status=1)
        self.assertFalse((self.dir / "out").exists())
        self.run_tool("collage", "in", "-o", "plain", "--size", "a6", "--dpi", 20, "--per-page", 2, "--pdf")
        self.assertEqual([page["items"] for page in json.loads(self.build(project, "--json").stdout)["pages"]], [2, 2])
        self.assertEqual(self.files("out"), self.files("plain"))
        self.build(project, "--check")
        for path in paths[2:]:
            path.unlink()
        self.assertIn("out/collage-1.jpg", self.build(project, "--check", status=1).stdout)
        self.build(project)
        self.assertCountEqual(self.files("out"), ["collage-0.jpg", "collage.pdf"])

    def test_an_incremental_build_among_its_own_photos(self):
        self.save_photos(2)
        project = self.TABLE.replace('"out"', '"in"') + 'incremental = true\n'
        time.sleep(0.05)
        self.assertEqual(self.build(project).stdout, "in/collage-0.jpg\n")
        self.assertIn("in is up to date", self.build(project).stderr)
        self.save("deep/new.jpg", picture((40, 30)))
        self.assertIn("3 photos", self.build(project + 'depfile = "album.d"\n').stderr)
        self.assertLessEqual({"deep", "new.jpg", "0.jpg"}, {Path(word).name for word in (self.dir / "album.d").read_text().split()})

    def test_faults(self):
        self.save_photos(1)
        (self.dir / "in/bad.jpg").write_text("no")
        for text, message in [("[[collage]]\ngap = 1\n", ':1: a collage needs "inputs" and "output"'),
                              (self.TABLE + "trim = true\n", ':6: unknown key "trim" in [[collage]]'),
                              (self.TABLE + "tolerance = 3\n", ":1: --tolerance is only for --fit none"),
                              (self.TABLE * 2, "also writes out/collage"), (self.TABLE + "strict = true\n", "skipped in/bad.jpg")]:
            self.assertIn(message, self.build(text, status=1).stderr)
            self.assertFalse((self.dir / "out").exists())

    def test_the_schema_knows_papers_and_monitors(self):
        is_valid = jsonschema.Draft7Validator(json.loads(self.run_tool("build", "--schema").stdout)).is_valid
        for key, verdict in [('size = "a4"', True), ('size = "10x15cm"', True), ("size = [64, 48]", True),
                             ('monitors = ["8x6+0+0"]', True), ('size = "a9"', False), ('order = "age"', False)]:
            self.assertEqual(is_valid(tomllib.loads('[[collage]]\ninputs = "in"\noutput = "out"\n' + key)), verdict, key)
