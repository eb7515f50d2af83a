"""`snugpack replay`."""

import json
from xml.etree import ElementTree

from harness import ToolTest

# Two 16x16 images in turn, and one that is larger than either texture.
TRACE = "frame,key,w,h\n" + "".join(f"{frame * 10},{'ab'[frame % 2]},16,16\n" for frame in range(10)) + "90,sky,99,1\n"


class Replay(ToolTest):
    def replay(self, trace, *flags):
        return json.loads(self.run_tool("replay", "--size", "16,32x16", "-", "--json", *flags, stdin=trace.encode()).stdout)["textures"]

    def test_each_size_gets_its_figures(self):
        keys = "width", "hits", "uploads", "uploaded_pixels", "peak_upload", "evictions", "too_large"
        small, large = self.replay(TRACE)
        self.assertEqual([small[key] for key in keys], [16, 0, 10, 2560, 256, 9, 1])
        self.assertEqual([large[key] for key in keys], [32, 8, 2, 512, 256, 0, 1])
        self.assertAlmostEqual(large["hit_rate"], 8 / 11)
        self.assertAlmostEqual(large["occupancy"], 0.95)
        self.assertRegex(self.run_tool("replay", "-", stdin=TRACE.encode()).stdout, r"\n4096x4096 +72.73% +3 ")

    def test_flags_reach_the_cache(self):
        self.assertEqual(self.replay(TRACE, "--padding", "1")[1]["hits"], 0)
        self.assertGreater(self.replay(TRACE, "--frames-in-flight", "1")[0]["full"], 0)
        self.assertEqual(self.replay("frame,key,w,h\n0,a,4,4\n0,b,4,4\n", "--upload-budget", "20")[0]["deferred"], 1)

    def test_waits_and_moves_are_counted(self):
        rows = [f"0,{key},8,16" for key in range(4)]
        rows += [f"{frame},{row}" for frame in range(1, 9) for row in ("0,8,16", "2,8,16", "wide,16,16")]
        for in_flight in 0, 2:
            large = self.replay("\n".join(["frame,key,w,h", *rows]), "--frames-in-flight", in_flight)[1]
            self.assertEqual((large["moves"], large["longest_wait"]), (1, large["full"]))
            self.assertIn(large["longest_wait"], range(1, 2 * in_flight + 2))

    def test_a_spreadsheet_gives_the_same_result(self):
        saved = "\ufeffLevel 1\r\n" + TRACE.replace("frame,key,w,h", "Frame,Key,Width,Height").replace(",", ";").replace("\n", "\r\n\r\n")
        self.assertEqual(self.replay(saved), self.replay(TRACE))

    def test_the_picture_shows_what_is_held(self):
        self.replay(TRACE, "--svg", "cache.svg")
        textures = ElementTree.parse(self.dir / "cache.svg").findall("{http://www.w3.org/2000/svg}g")
        self.assertEqual([len(texture) - 1 for texture in textures], [1, 2])

    def test_faults_are_named(self):
        for trace, message in [("0,a,1,1\n", ": there is no header"), ("frame,key,w,h\n", ": the trace has no rows"),
                               ("frame,key,w,h\n5,a,1,1\n4,a,1,1\n", ":3: frame 4 follows frame 5"),
                               ("frame,key,w,h\n0,,1,1\n", ":2: the key is missing"), ("frame,key,w,h\n0,a,-1,1\n", ":2: the width")]:
            self.assertIn("<stdin>" + message, self.run_tool("replay", "-", stdin=trace.encode(), status=1).stderr)
        self.assertIn("32768", self.run_tool("replay", "-", "--size", "40000", status=2).stderr)
