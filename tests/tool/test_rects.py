"""The flags and outputs of `snugpack rects`."""

import contextlib
import os
import pty
import subprocess
from xml.etree import ElementTree

from harness import ToolTest

PINWHEEL = "30x20\n20x30\n30x20\n20x30\n10x10\n"
SVG = "{http://www.w3.org/2000/svg}"


def squares(longest):
    return "".join(f"{side}x{side}\n" for side in range(1, longest + 1))


class Flags(ToolTest):
    def test_each_page_flag_takes_effect(self):
        for flags, pages in [
            ("", [(40, 40)]),
            ("--gap 010", [(50, 50)]),
            ("--border 3", [(46, 46)]),
            ("--pot --square", [(64, 64)]),
            ("--multiple 7 --max-aspect 1", [(42, 42)]),
            ("--max-size 45x25", [(40, 20)] * 2),
            ("--size 30", [(30, 30)] * 4),
            ("--width 100", [(100, 20)]),
            ("--height 100", [(20, 100)]),
            ("--width 20 --algorithm skyline --order input", [(20, 80)]),
        ]:
            with self.subTest(flags):
                result = self.rects("w,h,count\n20,20,4\n", *flags.split())
                self.assertEqual([(page["width"], page["height"]) for page in result["pages"]], pages)

    def test_a_stock_gives_the_cheapest_pages(self):
        table = "w,h,count\n20,20,5\n"
        for stock, pages, cost in [
            (["40", "20x20"], [20, 40], 2000),
            (["40,cost=1", "20x20,cost=1.5"], [40, 40], 2),
            (["40X40, cost=5", "20,COUNT=2,cost=0"], [20, 40], 5),
        ]:
            with self.subTest(stock):
                result = self.rects(table, *(f"--stock={kind}" for kind in stock))
                self.assertEqual((sorted(page["width"] for page in result["pages"]), result["cost"]), (pages, cost))

    def test_scale_to_fit_prints_the_scaled_sizes(self):
        result = self.rects("w,h,count\n30,30,4\n", "--size", "102", "--gap", "2", "--scale-to-fit")
        self.assertEqual((result["scale"], result["proved_optimal"]), (50 / 30, True))
        self.assertEqual({(item["w"], item["h"]) for item in result["items"]}, {(50, 50)})

    def test_the_count_has_other_names(self):
        for name in "COPIES", "qty", "Quantity":
            self.assertEqual(len(self.rects(f"w,h,{name}\n20,20,3\n")["items"]), 3)

    def test_wrong_usage_is_status_2(self):
        for flags, message in [
            ("--gap -1", "--gap"), ("--gap 1.5", "whole number"), ("--size 10x", "is not a size"),
            ("--effort hard", "fast, default, best, optimal"), ("--time nan", "--time"), ("--nope", "--nope"),
            ("--stock 8,3", "is not like"), ("--stock 8,cost=1 --stock 9", "every page"), ("--stock 8 --size 8", "excludes"),
            ("--stock 100 --pot", "not a power of two"), ("--scale-to-fit", "needs --size"),
            ("--size 8 --width 8", "excludes"), ("--size 100 --pot", "not a power of two"),
            ("--max-aspect 0.5", "aspect"), ("--size 64 --max-size 32", "exceeds the page limit"),
            ("other.csv", "other.csv"),
        ]:
            with self.subTest(flags):
                self.assertIn(message, self.run_tool("rects", "-", *flags.split(), status=2).stderr)
        self.assertIn("Subcommands", self.run_tool(status=2).stderr)

    def test_help_has_examples(self):
        for command in [], ["rects"], ["replay"], ["sheet"]:
            self.assertIn(f"Examples:\n  snugpack {''.join(command)}", self.run_tool(*command, "--help").stdout)
        self.assertRegex(self.run_tool("--version").stdout, r"^snugpack \d+\.\d+\.\d+\n$")


class Results(ToolTest):
    def test_json_gives_sizes_as_they_came(self):
        self.assertEqual(self.rects("id,w,h\ntall,10,40\n", "--rotate", "--size", "40x20"), {
            "pages": [{"width": 40, "height": 20}],
            "items": [{"id": "tall", "page": 0, "x": 0, "y": 0, "w": 10, "h": 40, "rotated": True}],
            "waste": 0.5, "proved_optimal": True, "left_out": 0, "lower_bound": {"pages": 1, "area": 800}})

    def test_text_has_a_row_per_item_and_a_summary(self):
        done = self.run_tool("rects", "-", stdin=PINWHEEL.encode())
        lines = done.stdout.splitlines()
        self.assertEqual(lines[0], "page 0: 50x50")
        self.assertEqual(lines[-1].split(), ["4", "0", "20", "20", "10", "10", "no"])
        self.assertRegex(done.stderr, r"^snugpack: 5 items on 1 page \(50x50\), 0.00% waste \(optimal\), .* m?s\n$")

    def test_what_is_left_out_is_printed_with_status_1(self):
        flags = "--size", "40x20", "--max-pages", "1"
        self.assertEqual(self.rects("40x10\n40x10\n", *flags)["waste"], 0)
        self.assertEqual([item["page"] for item in self.rects("40x10\n5x5\n40x10\n", *flags, status=1)["items"]], [0, -1, 0])
        self.assertIn("sizes.csv:2: no room on 1 page", self.run_tool("rects", "sizes.csv", *flags, status=1).stderr)

    def test_optimal_proves_a_box_or_says_how_far_it_got(self):
        result = self.rects(squares(14), "--effort", "optimal", "--max-aspect", "0")
        self.assertEqual((result["proved_optimal"], result["lower_bound"]), (True, {"pages": 1, "area": 1035}))
        done = self.run_tool("rects", "-", "--effort", "optimal", "--time", "0.1", stdin=squares(40).encode())
        self.assertRegex(done.stderr, r"not proved optimal: area \d+, at least 22\d\d\d\)")

    def test_optimal_settles_whether_the_items_fit(self):
        flags = "rects", "-", "--size", "25x26", "--max-pages", "1"
        self.assertIn("no layout of all the items was found", self.run_tool(*flags, stdin=squares(12).encode(), status=1).stderr)
        self.assertIn("cannot all fit", self.run_tool(*flags, "--effort", "optimal", stdin=squares(12).encode(), status=1).stderr)

    def test_the_aspect_limit_is_named_when_it_is_what_leaves_items_out(self):
        done = self.run_tool("rects", "-", "--max-size", "1000x20", "--max-pages", "1", stdin=b"10x10\n" * 100, status=1)
        self.assertIn("--max-aspect 0", done.stderr)

    def test_an_item_larger_than_the_page_is_named_with_a_remedy(self):
        done = self.run_tool("rects", "-", "--size", "40x50", stdin=b"1x1\n41x1\n", status=1)
        self.assertIn("<stdin>:2: 41x1 exceeds the 40x50 page; raise --size or allow --rotate", done.stderr)

    def test_svg_shows_each_item_and_keeps_ids_as_text(self):
        result = self.rects('id,w,h\n"<b>&\x01</b>",30,20\nb,9,9\n', "--svg", "new/box.svg")
        drawn = {rect[0].text: (int(rect.get("x")), int(rect.get("y")))
                 for rect in ElementTree.parse(self.dir / "new/box.svg").iter(SVG + "rect") if len(rect)}
        places = [(item["x"], item["y"]) for item in result["items"]]
        self.assertEqual(drawn, {"<b>&?</b>: 30x20": places[0], "b: 9x9": places[1]})

    def test_svg_never_replaces_the_input(self):
        (self.dir / "sizes.csv").write_text(PINWHEEL)
        (self.dir / "link.svg").symlink_to("sizes.csv")
        self.assertIn("overwrite", self.run_tool("rects", "sizes.csv", "--svg", "link.svg", status=1).stderr)
        self.assertEqual((self.dir / "sizes.csv").read_text(), PINWHEEL)

    def test_a_terminal_gets_a_progress_bar(self):
        (self.dir / "sizes.csv").write_text("".join(f"{i * 7 % 61 + 3}x{i * 11 % 53 + 3}\n" for i in range(200)))
        screen, terminal = pty.openpty()
        command = [os.environ["SNUGPACK"], "rects", "sizes.csv", "--effort", "best", "--rotate", "--threads", "1", "--time", "2"]
        shown = b""
        with subprocess.Popen(command, cwd=self.dir, stdout=subprocess.DEVNULL, stderr=terminal):
            os.close(terminal)
            with contextlib.suppress(OSError):  # how Linux reports that the terminal has closed
                while part := os.read(screen, 4096):
                    shown += part
        os.close(screen)
        self.assertRegex(shown.decode(), r"packing +\[#*\.*\] +\d+%")
