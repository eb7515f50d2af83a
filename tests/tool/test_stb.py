"""The drop-in stb_rect_pack.h under Debian's stb_truetype and Dear ImGui, beside stb's own."""

import os
import subprocess
import unittest
from pathlib import Path


def bake(packer, font, size):
    """For each consumer: the rows of the texture in use, and a hash of the glyphs' pixels."""
    program = Path(os.environ["SNUGPACK"]).with_name(f"bake_font_{packer}")
    lines = subprocess.run([program, font, str(size)], capture_output=True, text=True, check=True).stdout.splitlines()
    return {consumer: (int(rows), pixels) for consumer, rows, pixels in map(str.split, lines)}


class DropIn(unittest.TestCase):
    def test_the_same_glyphs_fit_a_lower_texture(self):
        for name in "DejaVuSans.ttf", "DejaVuSerif.ttf", "DejaVuSansMono-Bold.ttf":
            for size in 13, 24, 48:
                font = next(Path("/usr/share/fonts").rglob(name))
                ours, theirs = bake("snugpack", font, size), bake("stb", font, size)
                for consumer in "stb_truetype", "imgui":
                    with self.subTest(font=name, size=size, consumer=consumer):
                        self.assertEqual(ours[consumer][1], theirs[consumer][1])
                        # Small glyphs leave stb so little waste that it may tie.
                        lower = self.assertLess if size > 13 else self.assertLessEqual
                        lower(ours[consumer][0], theirs[consumer][0])
