"""`snugpack rects --tilt`. The geometry itself is checked in tests/core."""

import math
import re
from xml.etree import ElementTree

from harness import ToolTest

FIVE = "w,h,count\n60,60,5\n"


def corners(w, h, cx, cy, angle):
    turn = complex(math.cos(math.radians(angle)), math.sin(math.radians(angle)))
    return [complex(cx, cy) + complex(x * w, y * h) / 2 * turn for x in (-1, 1) for y in (-1, 1)]


class Tilt(ToolTest):
    def test_json_text_and_svg_agree(self):
        flags = "--tilt", "--size", "110x67", "--effort", "fast"
        result = self.rects("id,w,h\n<bar>,10,120\n", *flags, "--svg", "bar.svg")
        self.assertEqual(result["pages"], [{"width": 110, "height": 67}])
        item, = result["items"]
        self.assertEqual(list(item), ["id", "page", "cx", "cy", "w", "h", "angle"])
        row = self.run_tool("rects", "sizes.csv", *flags).stdout.splitlines()[-1].split()
        drawn, = (rect for rect in ElementTree.parse(self.dir / "bar.svg").findall(".//{*}rect") if len(rect))
        self.assertEqual([float(drawn.get(key)) for key in ("x", "y", "width", "height")], [-5, -60, 10, 120])
        self.assertTrue(drawn[0].text.startswith("<bar>: 10x120"))
        pose = item["cx"], item["cy"], item["angle"]
        for shown in pose, (row[1], row[2], row[5]), re.findall(r"-?[\d.]+", drawn.get("transform")):
            for corner, true in zip(corners(10, 120, *map(float, shown)), corners(10, 120, *pose)):
                self.assertLess(abs(corner - true), 1e-3)
                self.assertTrue(0 <= corner.real <= 110 and 0 <= corner.imag <= 67)

    def test_threads_change_no_byte(self):
        one, three = (self.run_tool("rects", "-", "--tilt", "--square", "--effort", "fast", "--json", "--threads", threads,
                                    stdin=FIVE.encode()).stdout for threads in (1, 3))
        self.assertEqual(one, three)
        self.assertIn('"width": 163, "height": 163', one)

    def test_not_found_differs_from_cannot_fit(self):
        for size, message, placed, least_pages in [(162, "no layout was found in the time", 4, 1), (130, "cannot fit", 4, 2)]:
            flags = "--tilt", "--size", size, "--time", "0.05"
            result = self.rects(FIVE, *flags, status=1)
            self.assertEqual([item["page"] for item in result["items"]].count(0), placed)
            self.assertEqual((result["left_out"], result["lower_bound"]["pages"]), (1, least_pages))
            self.assertIn(f"sizes.csv: {message}", self.run_tool("rects", "sizes.csv", *flags, status=1).stderr)
        done = self.run_tool("rects", "-", "--tilt", "--size", "77", stdin=b"1x1\n100x10\n", status=1)
        self.assertIn("<stdin>:2: cannot fit: an item is larger than the page at every angle; raise --size", done.stderr)

    def test_flags_that_it_cannot_keep_are_refused(self):
        for flags, message in [("--max-pages 2", "one page"), ("--algorithm skyline", "algorithm")]:
            self.assertRegex(self.run_tool("rects", "-", "--tilt", *flags.split(), status=2).stderr, f"--tilt: .*{message}")

    def test_many_items_stay_upright_with_a_notice(self):
        done = self.run_tool("rects", "-", "--tilt", "--effort", "fast", stdin=b"w,h,count\n3,3,225\n")
        self.assertIn("over 200 items are only packed upright", done.stderr)
        self.assertIn("(45x45), 0.00% waste (optimal)", done.stderr)
