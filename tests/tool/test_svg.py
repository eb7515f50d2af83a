"""SVG files as inputs of `sheet`. Only the command for Linux can load librsvg, so run_suites.sh leaves this suite out."""

import base64
import ctypes
import http.server
import io
import os
import struct
import subprocess
import threading
import time
from unittest import mock

from PIL import Image
from sheet_harness import SheetTest, noise

RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 128, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)
NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:xi="http://www.w3.org/2001/XInclude"'


def svg(body, size='width="8" height="8"', prologue=""):
    return f"{prologue}<svg {NAMESPACES} {size}>{body}</svg>".encode()


def box(x, y, w, h, fill="red"):
    return f'<rect x="{x}" y="{y}" width="{w}" height="{h}" fill="{fill}"/>'


def painted(size, *boxes):
    image = Image.new("RGBA", size)
    for x, y, w, h, colour in boxes:
        image.paste(colour, (x, y, x + w, y + h))
    return image


def data_uri(media_type, content):
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def png_of(colour):
    file = io.BytesIO()
    Image.new("RGBA", (8, 8), colour).save(file, "PNG")
    return file.getvalue()


class SvgTest(SheetTest):
    def at_scale(self, scale, *flags):
        self.done = self.build("--scale", scale, *flags)
        return self.load()

    def assert_same(self, image, expected):
        self.assertEqual((image.size, list(image.getdata())), (expected.size, list(expected.getdata())))


class Drawing(SvgTest):
    def test_it_is_drawn_afresh_at_each_scale(self):
        self.add("a.svg", svg(box(0.25, 0.5, 0.25, 3) + box(4, 4, 4, 4, "blue")))
        self.build("--scale", "1,4")
        self.assert_same(self.load(pattern="*@4x.json")[1]["a.svg"], painted((32, 32), (1, 2, 1, 12, RED), (16, 16, 16, 16, BLUE)))
        self.assertEqual(self.load(pattern="atlas.json")[1]["a.svg"].getpixel((0, 1)), (255, 0, 0, 64))

    def test_alpha_is_straight(self):
        self.add("a.svg", svg('<rect width="8" height="8" fill="rgb(200,100,40)" opacity="0.5"/>'))
        for got, wanted in zip(self.at_scale(1)[1]["a.svg"].getpixel((3, 3)), (200, 100, 40, 128)):
            self.assertAlmostEqual(got, wanted, delta=1)

    def test_sizes(self):
        sizes = {'width="1in" height="36pt"': (96, 48), 'width="16.933334mm" height="16.933332mm" viewBox="0 0 9 9"': (64, 64),
                 'width="10.4" height="0.2"': (10, 1), 'viewBox="5 5 30 20"': (30, 20), 'width="60" viewBox="0 0 30 20"': (60, 40),
                 'height="1pc" viewBox="0 0 30 20"': (24, 16), 'width="100%" height="100%" viewBox="0 0 7 3"': (7, 3)}
        self.add_all({f"{i}x.svg": svg(box(-99, -99, 999, 999), size) for i, size in enumerate(sizes)})
        sprites = self.at_scale(1)[1]
        for i, size in enumerate(sizes.values()):
            self.assert_same(sprites[f"{i}x.svg"], Image.new("RGBA", size, RED))

    def test_it_may_start_in_several_ways(self):
        starts = "\ufeff", "\n ", '<?xml version="1.0"?>', f"<!-- {'long ' * 99} -->", "<!DOCTYPE svg>"
        self.add_all({f"{i}x.SVG": svg(box(0, 0, 8, 8), prologue=start) for i, start in enumerate(starts)})
        self.assertEqual([sprite.getpixel((0, 0)) for sprite in self.at_scale(1)[1].values()], [RED] * len(starts))

    def test_it_has_the_sizes_borders_and_pivots_that_a_png_would_have(self):
        self.add_all({"a.svg": svg(box(0, 0, 99, 99), 'width="21" height="14"'), "b.png": Image.new("RGBA", (21, 14), RED)})
        for flags in ["--pivot", "7px,7px"], ["--nine-slice", "3,1,5,2"], ["--grid", "7x7"], ["--source-scale", 2]:
            for scale in 0.3, 1.5, 2.7:
                frames, sprites = self.at_scale(scale, *flags)
                for name in filter(lambda name: name.endswith(".svg"), frames):
                    twin = name.replace("a", "b").replace(".svg", ".png")
                    self.assertEqual(frames[name], frames[twin])
                self.assertEqual(len(frames), 12 if "--grid" in flags else 2)

    def test_a_nine_slices_borders_stay_sharp(self):
        self.add("a.svg", svg(box(0, 0, 9, 9) + box(3, 3, 3, 3, "blue"), 'width="9" height="9"'))
        sprites = self.at_scale(1.5, "--nine-slice", "3,3,3,3")[1]
        self.assert_same(sprites["a.svg"], painted((14, 14), (0, 0, 14, 14, RED), (5, 5, 4, 4, BLUE)))

    def test_a_grids_cells_are_drawn_afresh(self):
        self.add("a.svg", svg(box(0, 0, 2, 4) + f'<g opacity="0.999">{box(10, 2, 2, 2, "blue")}</g>', 'width="14" height="4"'))
        # At 2 the cells lie on the whole drawing's pixels; at 2.5 the last does not.
        for scale in 2, 2.5:
            side, half = int(4 * scale), int(2 * scale)
            sprites = self.at_scale(scale, "--grid", "4x4", "--grid-gap", 1)[1]
            self.assertCountEqual(sprites, ["a_0.svg", "a_2.svg"])
            self.assert_same(sprites["a_0.svg"], painted((side, side), (0, 0, half, side, RED)))
            self.assert_same(sprites["a_2.svg"], painted((side, side), (0, half, half, half, BLUE)))

    def test_threads_and_incremental_builds_change_no_pixel(self):
        self.add_all({f"{i}x.svg": svg(f'<circle cx="4" cy="4" r="{1 + i / 7}" opacity="0.8"/>') for i in range(20)})
        first = self.at_scale(3, "--threads", 1)[1]
        time.sleep(0.05)  # inputs that are newer than this are never taken on trust
        self.at_scale(3, "--threads", 4, "--incremental")
        self.add("0x.svg", svg(box(0, 0, 8, 8)))
        second = self.at_scale(3, "--threads", 4, "--incremental")[1]
        for name, image in (first | {"0x.svg": Image.new("RGBA", (24, 24), RED)}).items():
            self.assert_same(second[name], image)

    def test_a_chain_of_links_has_a_limit_and_a_circle_does_no_harm(self):
        def chain(link, length):
            return svg('<defs><g id="g0"/>' + "".join(link.format(i + 1, i) for i in range(length)) + f'</defs><use href="#g{length}"/>')

        may_stop_at_50 = ctypes.c_uint.in_dll(ctypes.CDLL("librsvg-2.so.2"), "rsvg_minor_version").value > 54
        self.add_all({"long.svg": chain('<use id="g{}" href="#g{}"/>', 40 if may_stop_at_50 else 250),
                      "circle.svg": svg('<g id="a"><use href="#a"/></g>')})
        self.build("--threads", 2)
        self.add_all({"uses.svg": chain('<use id="g{}" xlink:href="#g{}"/>', 5000),
                      "masks.svg": chain('<mask id="g{}"><g style="mask: url( \'#g{}\')"/></mask>', 5000)})
        self.assertRegex(self.build(status=1).stderr, r"masks.svg: the SVG is over the limit of 256 .*\n.*uses.svg: the SVG is over")

    def test_bad_files_are_named(self):
        laughs = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(9))
        uses = "".join(f'<g id="g{i + 1}">' + f'<use href="#g{i}"/>' * 10 + "</g>" for i in range(9))
        cases = [("cannot be drawn", svg(box(0, 0, 8, 8))[:-4]), ("cannot be drawn", b'<?xml version="1.0"?><plist/>'),
                 ("has no size", svg("", "")), ("has no pixels", svg("", 'width="0" height="8"')),
                 ("over the limit of 268435456 pixels", svg("", 'width="1e30" height="1e30"')),
                 ("32767 on a side", svg("", 'width="40000" height="1"')), ("limit of 64 MiB", svg(" " * 2 ** 26)),
                 ("cannot be drawn", svg("<text>&e9;</text>", prologue=f'<!DOCTYPE svg [<!ENTITY e0 "ha">{laughs}]>')),
                 ("cannot be drawn", svg(f'<defs><g id="g0"/>{uses}</defs><use href="#g9"/>')),
                 ("cannot be drawn", svg("<g>" * 9999 + "</g>" * 9999)),
                 ("not a PNG, JPEG, WebP, GIF, HEIC, AVIF, TIFF, Aseprite or SVG", b"<html>")]
        self.add_all({f"{i}.svg": file for i, (_, file) in enumerate(cases)})
        with mock.patch.dict(os.environ, ASAN_OPTIONS="detect_leaks=0"):  # libxml2 leaks the entities that it refuses
            told = self.build(status=1).stderr
        for i, (cause, _) in enumerate(cases):
            self.assertRegex(told, rf"in/{i}\.svg: .*{cause}")


class OtherFiles(SvgTest):
    """Each link would paint red over a green square."""

    def setUp(self):
        super().setUp()
        self.linked = {"red.png": png_of(RED), "red.svg": svg(f'<g id="red">{box(0, 0, 8, 8)}</g>'), "red.css": b"rect { fill: red }",
                       "red.xml": box(0, 0, 8, 8).replace("<rect", f"<rect {NAMESPACES}").encode(),
                       "red.dtd": f"<!ENTITY red '{box(0, 0, 8, 8)}'>".encode()}

    @staticmethod
    def linking(address_of):
        green, image = box(0, 0, 8, 8, "green"), '<image width="8" height="8" xlink:href="{}"/>'
        css, dtd = address_of("red.css"), address_of("red.dtd")
        return {"image": svg(green + image.format(address_of("red.png"))), "drawing": svg(green + image.format(address_of("red.svg"))),
                "include": svg(green + f'<xi:include href="{address_of("red.xml")}"><xi:fallback/></xi:include>'),
                "import": svg(f'<style>@import url("{css}");</style>{green}'),
                "filter": svg(f'{green}<filter id="f"><feImage xlink:href="{address_of("red.png")}"/></filter>'
                              '<rect width="8" height="8" filter="url(#f)"/>'),
                "sheet": svg(green, prologue=f'<?xml version="1.0"?><?xml-stylesheet type="text/css" href="{css}"?>'),
                "use": svg(green + f'<use xlink:href="{address_of("red.svg")}#red"/>'),
                "entity": svg(green + "&red;", prologue=f'<!DOCTYPE svg [<!ENTITY red SYSTEM "{address_of("red.xml")}">]>'),
                "parameter": svg(green + "&red;", prologue=f'<!DOCTYPE svg [<!ENTITY % all SYSTEM "{dtd}"> %all;]>'),
                "doctype": svg(green + "&red;", prologue=f'<!DOCTYPE svg SYSTEM "{dtd}">'),
                "nested": svg(green + image.format(data_uri("image/svg+xml", svg(image.format(address_of("red.png"))))))}

    def assert_nothing_is_red(self, address_of):
        for kind, file in self.linking(address_of).items():
            with self.subTest(kind):
                (self.dir / "a.svg").write_bytes(file)
                done = subprocess.run([os.environ["SNUGPACK"], "sheet", "a.svg", "-o", "out/atlas"], cwd=self.dir, capture_output=True,
                                      text=True, check=False)
                if done.returncode == 0:
                    self.assertEqual(set(self.load()[1]["a.svg"].getdata()), {GREEN})
                else:
                    self.assertIn(kind, ("include", "entity", "parameter", "doctype"))
                    self.assertIn("a.svg: the SVG file cannot be drawn", done.stderr)

    def test_a_linked_image_gets_a_notice(self):
        self.add("a.svg", self.linking(str)["image"])
        self.assertIn("in/a.svg: it links to red.png, which is not read; embed it", self.build("--strict", status=1).stderr)

    def test_no_file_is_opened(self):
        in_open, libc = 0x20, ctypes.CDLL(None)
        watcher = libc.inotify_init1(os.O_NONBLOCK)
        self.addCleanup(os.close, watcher)
        for name, content in self.linked.items():
            (self.dir / name).write_bytes(content)
            self.assertGreater(libc.inotify_add_watch(watcher, bytes(self.dir / name), in_open), 0)
        for address_of in str, lambda name: str(self.dir / name), lambda name: (self.dir / name).as_uri():
            self.assert_nothing_is_red(address_of)
        self.assertRaises(BlockingIOError, os.read, watcher, 4096)
        (self.dir / "red.css").read_bytes()
        self.assertEqual(struct.unpack_from("iI", os.read(watcher, 4096))[1], in_open)

    def test_no_server_is_asked(self):
        asked = []

        class Server(http.server.HTTPServer):
            def verify_request(self, request, client):
                asked.append(client)
                return False

        with Server(("127.0.0.1", 0), http.server.BaseHTTPRequestHandler) as server:
            threading.Thread(target=server.serve_forever).start()
            try:
                self.assert_nothing_is_red(lambda name: f"http://127.0.0.1:{server.server_port}/{name}")
            finally:
                server.shutdown()
        self.assertEqual(asked, [])

    def test_data_uris_work(self):
        types = {"png": "image/png", "svg": "image/svg+xml", "css": "text/css", "xml": "text/xml", "dtd": "text/plain"}
        files = self.linking(lambda name: data_uri(types[name[-3:]], self.linked[name]))
        self.add_all({f"{kind}.svg": files[kind] for kind in ("image", "include", "import", "filter")})
        self.assertEqual([sprite.getpixel((4, 4)) for sprite in self.at_scale(1, "--strict")[1].values()], [RED] * 4)


class Library(SvgTest):
    def test_it_is_loaded_only_for_an_svg(self):
        self.add_all({"a.png": noise(4, 4), "a.svg": svg("")})
        with mock.patch.dict(os.environ, LD_DEBUG="files"):
            self.assertNotRegex(self.build().stderr, "librsvg|libcairo|libgobject")
            self.assertIn("librsvg", self.build("--exclude", "*.png").stderr)

    def test_without_it_a_folder_still_builds_and_a_named_file_is_an_error(self):
        self.add_all({"a.png": noise(4, 4), "b.svg": svg(box(0, 0, 8, 8))})
        (self.dir / "librsvg-2.so.2").write_bytes(b"not a library")
        time.sleep(0.05)  # inputs that are newer than this are never taken on trust
        lack = r"in/b.svg: SVG needs librsvg \(the package librsvg2-2 in Debian\), which cannot be loaded: .*librsvg-2.so.2"
        with mock.patch.dict(os.environ, LD_LIBRARY_PATH=str(self.dir)):
            self.assertRegex(self.build("--incremental").stderr, "skipped " + lack)
            self.assertRegex(self.build("--strict", status=1).stderr, lack)
            self.assertRegex(self.build("--exclude", "*.png", status=1).stderr, lack)
            self.assertRegex(self.run_tool("sheet", "in/a.png", "in/b.svg", "-o", "out/atlas", status=1).stderr, lack)
        self.build("--incremental")
        self.assertCountEqual(self.load()[0], ["a.png", "b.svg"])
