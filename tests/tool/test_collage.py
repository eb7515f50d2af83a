"""`snugpack collage`, with its pages read back by Pillow."""

import io
import itertools
import json
import math
import os
import random
import signal
import subprocess
import time
from pathlib import Path

from harness import PLATFORM, ToolTest, storable
from PIL import Image, ImageChops, ImageCms, ImageOps, ImageStat

PROFILES = Path("/usr/share/color/icc/ghostscript")
ORIENTATION = 274
SHAPES = [(200, 150), (210, 140), (150, 200), (224, 126), (160, 160), (205, 131), (140, 210)]


def picture(size, seed=0):
    """Soft patches of colour, which differ when the picture is turned, mirrored or shifted."""
    return Image.frombytes("RGB", (4, 4), random.Random(seed).randbytes(48)).resize(size, Image.BILINEAR)


def difference(a, b):
    return max(ImageStat.Stat(ImageChops.difference(a.convert("RGB"), b.convert("RGB"))).mean)


def box(rect):
    return rect["x"], rect["y"], rect["x"] + rect["w"], rect["y"] + rect["h"]


def photos_of(result):
    return {Path(photo["file"]).name: photo for page in result["pages"] for photo in page["photos"]}


def oriented(orientation):
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    return exif.tobytes()


class CollageTest(ToolTest):
    def save(self, name, image, **options):
        path = self.dir / "in" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        image.save(path, **options)
        return path

    def save_photos(self, count):
        return [self.save(f"{i}.jpg", picture(SHAPES[i % len(SHAPES)], i), quality=92) for i in range(count)]

    def collage(self, *flags, size="640x360"):
        return json.loads(self.run_tool("collage", "in", "-o", "out", "--size", size, "--json", *flags).stdout)

    def checked(self, *flags, size="640x360"):
        """Also holds the pages' pixels to the JSON, as an editor would rebuild them."""
        result = self.collage(*flags, size=size)
        self.assertEqual(sorted(self.files("out")), sorted(Path(page["file"]).name for page in result["pages"]))
        files = [photo["file"] for page in result["pages"] for photo in page["photos"]]
        self.assertEqual(len(files), len(set(files)))
        for page in result["pages"]:
            with Image.open(self.dir / page["file"]) as image:
                self.assertEqual("{}x{}".format(*image.size), size)
                for photo in page["photos"]:
                    with Image.open(self.dir / photo["file"]) as source:
                        upright = ImageOps.exif_transpose(source).convert("RGB")
                    expected = upright.resize((photo["w"], photo["h"]), Image.BICUBIC, box(photo["crop"]))
                    self.assertLess(difference(image.crop(box(photo)), expected), 2.5, photo)
        return result

    def assert_covered(self, result):
        for page in result["pages"]:
            self.assertEqual(sum(photo["w"] * photo["h"] for photo in page["photos"]), page["width"] * page["height"])

    def drawn_alone(self, path, size, *flags):
        self.run_tool("collage", path, "-o", "alone", "--format", "png", "--size", "{}x{}".format(*size), *flags)
        with Image.open(self.dir / "alone/collage-0.png") as page:
            return page.copy()


class UserCases(CollageTest):
    def test_a_folder_from_a_script_with_no_display(self):
        self.save_photos(3)
        done = subprocess.run([os.environ["SNUGPACK"], "collage", "in", "-o", "out"], cwd=self.dir, env={},
                              stdin=subprocess.DEVNULL, capture_output=True, check=True)
        self.assertEqual(done.stdout, b"out/collage-0.jpg\n")
        with Image.open(self.dir / "out/collage-0.jpg") as page:
            self.assertEqual((page.format, page.size), ("JPEG", (1920, 1080)))

    def test_a4_pages_have_exactly_that_size(self):
        self.save_photos(5)
        for flags in ["--border", 900], ["--fit", "none"]:
            self.checked(*flags, size="2480x3508")

    def test_photos_per_page(self):
        self.save_photos(20)
        self.assertEqual(len(self.checked("--per-page", 4)["pages"]), 5)
        self.save_photos(25)
        result = self.checked("--per-page", 12)
        self.assertEqual(sorted(len(page["photos"]) for page in result["pages"]), [12, 13])
        self.assert_covered(result)

    def test_a_subject_near_the_edge_survives(self):
        self.save_photos(9)
        for fit, least_kept in ("scale", 1), ("crop", 0.95):
            for name, photo in photos_of(self.checked("--fit", fit)).items():
                self.assertGreaterEqual(photo["crop"]["w"] * photo["crop"]["h"], least_kept * math.prod(SHAPES[int(name[0]) % 7]))

    def test_a_panorama_gets_a_wide_place(self):
        for i in range(11):
            self.save(f"{i}.jpg", picture((200, 150), i), quality=92)
        self.save("wide.jpg", picture((10240, 2304)))
        result = self.checked()
        wide = photos_of(result)["wide.jpg"]
        self.assertAlmostEqual(wide["w"] / wide["h"], 10240 / 2304, delta=0.1)
        self.assert_covered(result)

    def test_a_truncated_jpeg_is_named_and_leaves_no_hole(self):
        cut = self.save_photos(8)[3]
        cut.write_bytes(cut.read_bytes()[:1500])
        result = self.checked()
        self.assertEqual(result["skipped"], [{"file": "in/3.jpg", "why": "the JPEG file is cut short"}])
        self.assertEqual(len(photos_of(result)), 7)
        self.assert_covered(result)
        self.assertIn("skipped in/3.jpg: the JPEG file is cut short", self.run_tool("collage", "in", "-o", "out", "--size", 99).stderr)

    def test_a_turned_photo_is_a_portrait(self):
        self.save("turned.jpg", picture((4000, 3000)), exif=oriented(6))
        photo = photos_of(self.checked("--fit", "scale"))["turned.jpg"]
        self.assertEqual((photo["crop"]["w"], photo["crop"]["h"], photo["w"], photo["h"]), (3000, 4000, 270, 360))

    def test_json_gives_each_place_and_crop(self):
        self.save_photos(2)
        result = self.checked("--format", "png", "--max-crop", 100)
        self.assertEqual([(page["file"], page["width"], page["height"]) for page in result["pages"]], [("out/collage-0.png", 640, 360)])
        self.assertNotEqual(photos_of(result)["0.jpg"]["crop"], {"x": 0, "y": 0, "w": 200, "h": 150})


class Pictures(CollageTest):
    def test_all_orientations_in_all_formats_also_when_cropped(self):
        for orientation, ending in itertools.product(range(1, 9), ["jpg", "png", "webp"]):
            self.save(f"{orientation}.{ending}", picture((301, 203), orientation), exif=oriented(orientation), quality=98, lossless=True)
        self.assertEqual(len(photos_of(self.checked("--per-page", 1, "--format", "png", "--max-crop", 100, size="61x53"))), 24)

    def test_every_format_in_any_case_and_under_a_wrong_name(self):
        image = picture((120, 90))
        self.save("a.JPG", image, progressive=True)
        self.save("b.Jpeg", image.convert("L"))
        self.save("c.PNG", image.convert("P"))
        self.save("d.webp", image)
        self.save("e.WebP", image, save_all=True, append_images=[picture((120, 90), 1)])
        self.save("f.GIF", image, save_all=True, append_images=[picture((120, 90), 1)])
        self.save("g.gif", image, interlace=False)
        self.save("h.jpg", image, format="PNG")
        self.save("i.jfif", image)
        self.assertEqual(len(photos_of(self.checked("--fit", "none", "--format", "png"))), 9)

    def test_native_size_keeps_every_pixel(self):
        image = Image.frombytes("RGB", (33, 21), random.Random(1).randbytes(33 * 21 * 3))
        self.assertEqual(difference(self.drawn_alone(self.save("a.png", image), image.size, "--fit", "none"), image), 0)

    def test_profiles_go_to_srgb(self):
        colours = picture((64, 48))
        for name, image, profile in [("a.jpg", colours, "a98"), ("b.png", colours, "a98"), ("c.webp", colours, "rommrgb"),
                                     ("d.jpg", colours.convert("L"), "sgray"), ("e.jpg", colours.convert("CMYK"), "default_cmyk")]:
            with self.subTest(name):
                data = (PROFILES / f"{profile}.icc").read_bytes()
                path = self.save(name, image, icc_profile=data)
                with Image.open(path) as stored:
                    expected = ImageCms.profileToProfile(stored, io.BytesIO(data), ImageCms.createProfile("sRGB"), outputMode="RGB")
                    self.assertGreater(difference(stored, expected), 5)
                self.assertLess(difference(self.drawn_alone(path, image.size), expected), 1)

    def test_cmyk_without_a_profile_and_profiles_that_do_not_fit(self):
        image = picture((64, 48))
        self.save("a.jpg", image.convert("CMYK"))
        self.save("b.jpg", image, icc_profile=b"no profile at all")
        self.save("c.jpg", image, icc_profile=(PROFILES / "default_cmyk.icc").read_bytes())
        self.assertEqual(len(photos_of(self.checked("--format", "png"))), 3)

    def test_transparency_goes_over_the_background_without_a_fringe(self):
        image = Image.new("RGBA", (90, 30), (0, 255, 0, 0))
        image.paste((255, 0, 0, 255), (0, 0, 31, 30))
        image.paste((255, 0, 0, 102), (60, 0, 90, 30))
        for path in self.save("a.png", image), self.save("b.webp", image, lossless=True, exact=True):
            page = self.drawn_alone(path, (39, 13), "--background", "#00F").convert("RGB")
            self.assertEqual([page.getpixel((x, 6)) for x in (3, 19, 35)], [(255, 0, 0), (0, 0, 255), (102, 0, 153)])
            self.assertEqual(page.getchannel("G").getextrema(), (0, 0))
        page = self.drawn_alone(path, (39, 13), "--background", "transparent")
        self.assertEqual([page.getpixel((x, 6)) for x in (3, 19, 35)], [(255, 0, 0, 255), (0, 0, 0, 0), (255, 0, 0, 102)])
        gif = self.save("c.gif", Image.new("P", (8, 8), 0), transparency=0)
        self.assertEqual(self.drawn_alone(gif, (4, 4), "--background", "white").convert("L").getextrema(), (255, 255))

    def swing_of_stripes(self, ending, period, width, *flags):
        row = bytes(round(128 + 127 * math.cos(2 * math.pi * x / period)) for x in range(1600))
        path = self.save(f"a.{ending}", Image.frombytes("L", (1600, 64), row * 64), quality=95)
        page = self.drawn_alone(path, (width, width // 25), *flags)
        darkest, lightest = page.convert("L").crop((3, 0, width - 3, page.height)).getextrema()
        return lightest - darkest

    def test_fine_stripes_shrink_to_grey(self):
        for period in 2, 2.1, 2.3, 3, 3.8, 4.3, 5, 7:
            for ending, width in ("png", 150), ("jpg", 200), ("jpg", 75), ("jpg", 25):
                self.assertLess(self.swing_of_stripes(ending, period, width), 7, (ending, period, width))

    def test_a_reduced_jpeg_shows_what_a_full_decode_does(self):
        path = self.save("a.jpg", picture((803, 601)))
        for width in 120, 80, 52, 36, 16:
            size = width, width * 3 // 4
            apart = ImageChops.difference(*(self.drawn_alone(path, size, *flags).convert("RGB") for flags in ([], ["--full-decode"])))
            self.assertLessEqual(max(most for _, most in apart.getextrema()), 3, width)

    def test_a_full_decode_leaves_no_pattern_even_in_a_tiny_place(self):
        self.assertLess(self.swing_of_stripes("jpg", 2.02, 25, "--full-decode"), 3)

    def test_gap_and_border_show_the_background(self):
        for i in range(4):
            self.save(f"{i}.png", Image.new("RGB", (30, 20), "red"))
        self.collage("--gap", 4, "--border", 3, "--background", "102030", "--format", "png", size="70x50")
        expected = Image.new("RGB", (70, 50), "#102030")
        for x, y in itertools.product([3, 37], [3, 27]):
            expected.paste("red", (x, y, x + 30, y + 20))
        with Image.open(self.dir / "out/collage-0.png") as page:
            self.assertEqual(difference(page, expected), 0)

    def test_a_large_cut_must_be_asked_for_and_is_told(self):
        self.save_photos(1)
        self.assertEqual(photos_of(self.checked())["0.jpg"]["crop"], {"x": 0, "y": 0, "w": 200, "h": 150})
        result = self.checked("--max-crop", 100)
        self.assert_covered(result)
        self.assertIn("1 photo lost over 10%", result["notices"][0]["text"])

    def test_a_cost_that_has_no_effect_is_told(self):
        self.save_photos(1)
        command = ["collage", "in", "-o", "out", "--size", 300, "--cost", "area"]
        self.assertIn("--cost is only for --fit none", self.run_tool(*command).stderr)
        self.assertNotIn("--cost", self.run_tool(*command, "--fit", "none").stderr)

    def test_brackets_are_part_of_a_path(self):
        self.save_photos(1)
        (self.dir / "in").rename(self.dir / "[old]")
        self.assertIn('"[old]/0.jpg"', self.run_tool("collage", "[old]", "-o", "out", "--size", 100, "--json").stdout)

    def test_bytes_depend_on_the_seed_but_not_on_threads(self):
        self.save_photos(14)
        runs = []
        for flags in ["--threads", 1], ["--threads", 5], ["--seed", 1]:
            runs.append((self.collage("--per-page", 7, *flags), self.files("out")))
        self.assertEqual(runs[0], runs[1])
        self.assertNotEqual(runs[0], runs[2])


class Files(CollageTest):
    def damage(self, path):
        """Among the pixels, so that only decoding finds it."""
        data = path.read_bytes()
        path.write_bytes(data[:len(data) // 2] + b"\xff\xd9")

    def test_each_bad_file_is_skipped_with_its_cause(self):
        self.save_photos(1)
        causes = {"empty.png": "the file is empty", "page.jpg": "not a PNG, JPEG, WebP, GIF", "phone.JXL": "only PNG, JPEG",
                  "link.jpg": "No such file", "vast.gif": "65535x65535 is over the limit"}
        for ending in "jpg", "png", "webp", "gif":
            path = self.save(f"cut.{ending}", picture((200, 200)), progressive=True)
            path.write_bytes(path.read_bytes()[:path.stat().st_size * 2 // 3])
            causes[path.name] = "is cut short"
        (self.dir / "in/empty.png").touch()
        (self.dir / "in/phone.JXL").touch()
        (self.dir / "in/page.jpg").write_text("<html>404</html>")
        (self.dir / "in/link.jpg").symlink_to("nowhere")
        vast = self.save("vast.gif", picture((9, 9)))
        vast.write_bytes(b"GIF89a\xff\xff\xff\xff" + vast.read_bytes()[10:])
        if PLATFORM == "windows":  # Wine hides a link that leads nowhere
            del causes["link.jpg"]
        skipped = {Path(entry["file"]).name: entry["why"] for entry in self.checked()["skipped"]}
        self.assertEqual(skipped.keys(), causes.keys())
        for name, cause in causes.items():
            self.assertIn(cause, skipped[name])

    def test_jpegs_with_a_trailer_or_no_end_marker_are_whole(self):
        first, second = self.save_photos(2)
        first.write_bytes(first.read_bytes() + b"a phone's video" * 20000)
        second.write_bytes(second.read_bytes()[:-2])
        self.assertEqual(len(photos_of(self.collage())), 2)

    def test_damage_found_while_drawing_leaves_no_hole_or_gap_in_the_numbers(self):
        for per_page, pages in (4, 3), (1, 10):
            paths = self.save_photos(12)
            self.damage(paths[1])
            self.damage(paths[6])
            result = self.checked("--per-page", per_page, "--max-crop", 100, size="320x180")
            self.assertEqual([entry["file"] for entry in result["skipped"]], ["in/1.jpg", "in/6.jpg"])
            self.assertEqual([page["file"] for page in result["pages"]], [f"out/collage-{i}.jpg" for i in range(pages)])
            self.assertEqual(len(photos_of(result)), 10)
            self.assert_covered(result)

    def test_zeros_in_place_of_the_rest_are_no_picture_but_may_follow_one(self):
        cut, padded = self.save_photos(2)
        cut.write_bytes(cut.read_bytes()[:1500] + bytes(50000))
        padded.write_bytes(padded.read_bytes() + bytes(5000))
        self.assertEqual(self.collage()["skipped"], [{"file": "in/0.jpg", "why": "the JPEG file is cut short"}])

    def test_damage_among_native_sizes_leaves_no_page_to_a_small_photo(self):
        for name, size in ("a", (300, 150)), ("b", (299, 150)), ("c", (298, 150)), ("d", (20, 20)):
            self.save(f"{name}.jpg", picture(size))
        (page,) = [page for page in self.collage("--fit", "none", size="320x180")["pages"] if len(page["photos"]) == 2]
        self.damage(self.dir / page["photos"][0]["file"])
        self.assertEqual(sorted(len(page["photos"]) for page in self.checked("--fit", "none", "--format", "png", size="320x180")["pages"]),
                         [1, 2])

    def test_an_edited_page_is_kept_and_a_renamed_one_is_no_photo(self):
        self.save_photos(4)
        self.collage("--per-page", 2)
        page = self.dir / "out/collage-1.jpg"
        with Image.open(page) as image:
            ImageOps.mirror(image).save(page, comment=image.info["comment"])
        edited = page.read_bytes()
        self.assertIn("collage-1.jpg: this would be overwritten",
                      self.run_tool("collage", "in", "-o", "out", "--per-page", 2, status=1).stderr)
        self.assertIn("removed 1 page", self.run_tool("collage", "in", "-o", "out", "--size", 99, "--format", "png").stderr)
        self.assertEqual(page.read_bytes(), edited)
        page.rename(self.dir / "in/keep.jpg")
        self.assertEqual(self.collage()["skipped"], [{"file": "in/keep.jpg", "why": "it is a page of a collage"}])

    def test_no_readable_photo_is_an_error(self):
        self.damage(self.save_photos(1)[0])
        message = self.run_tool("collage", "in", "-o", "out", status=1).stderr
        self.assertRegex(message, "in/0.jpg: the JPEG file is damaged.*\n.*in: no readable")
        self.assertIn("typo: cannot open", self.run_tool("collage", "in", "typo", "-o", "out", status=1).stderr)
        self.assertFalse((self.dir / "out").exists())

    def test_recursion_hidden_files_and_repeats(self):
        for name in "a.jpg", "deep/b.jpg", ".c.jpg", ".thumbnails/d.jpg":
            self.save(name, picture((40, 30)))
        self.assertEqual(sorted(photos_of(self.collage("./in/a.jpg"))), ["a.jpg", "b.jpg"])
        self.assertEqual(sorted(photos_of(self.collage("--no-recursive"))), ["a.jpg"])

    def test_names_stay_text(self):
        odd = storable('say "\\n"\n.jpg')
        for name in odd, "Nîmes.jpg", os.fsdecode(b"latin\xe9.jpg"):
            self.save(name, picture((40, 30)))
        self.assertEqual(sorted(photos_of(self.collage())), ["Nîmes.jpg", "latin\ufffd.jpg", odd])

    def test_a_rerun_ignores_and_replaces_its_own_pages(self):
        self.save_photos(6)
        self.save("collage-7.jpg", picture((40, 30)))
        photos = self.files("in")
        for flags, pages in (["--per-page", 2], 4), (["--format", "png"], 1), (["--format", "JPG"], 1):
            result = json.loads(self.run_tool("collage", "in", "-o", "in", "--size", 90, "--json", *flags).stdout)
            self.assertEqual((photos_of(result).keys(), result["skipped"]), (photos.keys(), []))
            self.assertEqual(len(self.files("in")), len(photos) + pages)
            self.assertLessEqual(photos.items(), self.files("in").items())

    def test_a_photo_with_a_pages_name_is_never_overwritten(self):
        self.save("collage-0.jpg", picture((40, 30)))
        before = self.files("in")
        self.assertIn("would overwrite this input", self.run_tool("collage", "in", "-o", "in", status=1).stderr)
        self.assertEqual(self.files("in"), before)

    def test_ctrl_c_or_a_request_to_end_leaves_no_file(self):
        data = self.save_photos(1)[0].read_bytes()
        for i in range(150):
            (self.dir / f"in/copy{i}.jpg").write_bytes(data)
        (self.dir / "out").mkdir()
        for request in [signal.SIGINT] if PLATFORM == "windows" else [signal.SIGINT, signal.SIGTERM]:
            with subprocess.Popen([os.environ["SNUGPACK"], "collage", "in", "-o", "out", "--per-page", "1", "--threads", "1"],
                                  cwd=self.dir, stderr=subprocess.PIPE,
                                  preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
                # The first file is the lock. While it waits for that, a signal ends it at once.
                while process.poll() is None and len(os.listdir(self.dir / "out")) < 2:
                    time.sleep(0.005)
                process.send_signal(request)
                self.assertIn(b"interrupted", process.communicate()[1])
            self.assertEqual((process.returncode, self.files("out")), (1, {}))

    def test_wrong_usage(self):
        self.save_photos(1)
        for flags in (["--size", "0x5"], ["--size", "20000"], ["--size", "70000x10"], ["--fit", "fill"], ["--per-page", 0],
                      ["--border", 540], ["--background", "#12"], ["--background", "transparent"], ["--tolerance", 5],
                      ["--fit", "scale", "--max-crop", 5], ["--format", "png", "--quality", 50], ["-o", ""]):
            self.run_tool("collage", "in", "-o", "out", *flags, status=2)
        self.run_tool("collage", "in", status=2)
