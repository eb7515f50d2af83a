"""The larger examples, with real FreeType, SDL and OpenGL. They are built beside the command."""

import os
import random
import re
import subprocess
from pathlib import Path

from harness import ToolTest
from PIL import Image, ImageChops


class Examples(ToolTest):
    def run_example(self, name, *args):
        # Mesa keeps some memory until the process ends.
        settings = {**os.environ, "SDL_VIDEODRIVER": "offscreen", "LIBGL_ALWAYS_SOFTWARE": "1", "ASAN_OPTIONS": "detect_leaks=0"}
        done = subprocess.run([Path(os.environ["SNUGPACK"]).with_name(name), *map(str, args)], cwd=self.dir, env=settings,
                              capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done, int(re.search(r"(\d+) evictions", done.stdout)[1])

    def test_text_is_the_same_through_a_small_cache_and_one_that_never_evicts(self):
        font = next(Path("/usr/share/fonts").rglob("DejaVuSans.ttf"))
        self.assertGreater(self.run_example("glyph_cache", font, "small.pgm", 192)[1], 500)
        self.assertEqual(self.run_example("glyph_cache", font, "large.pgm", 2048)[1], 0)
        pictures = self.files(".")
        self.assertEqual(pictures["small.pgm"], pictures["large.pgm"])
        self.assertGreater(pictures["small.pgm"].count(255), 10000)

    def test_streamed_sprites_equal_their_files_after_many_evictions(self):
        dice = random.Random(1)
        for i in range(60):
            pattern = Image.frombytes("RGB", (32, 32), dice.randbytes(32 * 32 * 3))
            pattern.resize((dice.randint(40, 600), dice.randint(40, 600)), Image.NEAREST).save(self.dir / f"{i}.png", compress_level=1)
        Image.new("RGB", (2049, 8)).save(self.dir / "3-wide.png")
        done, evictions = self.run_example("sprite_stream", ".", 900, "window.bmp")
        self.assertGreater(evictions, 50)
        self.assertIn("3-wide.png is larger than the texture", done.stderr)

        drawn = re.findall(r"drew (-?\d+) (-?\d+) (.*)", done.stdout)
        self.assertGreaterEqual(len(drawn), 9)
        expected = Image.new("RGB", (768, 768))
        for x, y, path in drawn:
            with Image.open(self.dir / path) as sprite:
                expected.paste(sprite.crop((0, 0, 256, 256)), (int(x), int(y)))
        with Image.open(self.dir / "window.bmp") as window:
            self.assertIsNone(ImageChops.difference(window.convert("RGB").crop((0, 0, 768, 768)), expected).getbbox())
            self.assertIsNotNone(window.convert("RGB").crop((768, 0, 1536, 768)).getbbox())

    def test_make_sheet_gives_the_files_of_the_command(self):
        (self.dir / "art/hero").mkdir(parents=True)
        for i in range(4):
            Image.new("RGB", (9 + i, 20), (i, 0, 0)).save(self.dir / f"art/hero/{i}.png")
        done = subprocess.run([Path(os.environ["SNUGPACK"]).with_name("make_sheet"), "art", "library"], cwd=self.dir, capture_output=True,
                              text=True, check=True)
        self.assertEqual(done.stdout, "first build: read 4 of 4 images\nafter an edit: read 1 of 4 images\n")
        self.run_tool("sheet", "art", "-o", "command/atlas", "--rotate", "--incremental")
        (self.dir / "command/.atlas.snugstamp").unlink()
        self.assertEqual(self.files("library"), self.files("command"))
