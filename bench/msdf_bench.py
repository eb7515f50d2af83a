"""Multi-channel distance fields beside msdfgen's, in one run.

usage: msdf_bench.py SNUGPACK MSDFGEN [--px N] [--glyphs N] [--runs N] FONT[:FIRST-LAST]...

FIRST and LAST are code points in hex; the default is printable ASCII. Of more glyphs than --glyphs, an even sample is taken.

msdfgen makes each glyph's field on the same grid as ours, with the same range of 4 pixels and 8 bits to a channel. Both fields are
drawn at 16 times their size, as a shader does. A pixel is wrong if it differs from the outline, as fontTools reads it, at its centre.
msdfgen has three ways to colour edges, and its best for each font counts.

Times are CPU times on one thread. Each msdfgen process draws one glyph, so the time of `msdfgen metrics`, which starts and loads the
same glyph, is taken off. Its time is that of its default colouring. Ours is the whole command with packing and PNG compression, less
that of the same command for one glyph.
"""

import argparse
import json
import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from fontTools.pens.basePen import BasePen
from fontTools.ttLib import TTFont
from PIL import Image

ZOOM = 16
RANGE = 4
COLOURINGS = ("simple", "inktrap", "distance")


def cpu_seconds(*command: object) -> float:
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"failed: {' '.join(map(str, command))}")
    return usage.ru_utime + usage.ru_stime


def enlarged(field: np.ndarray) -> np.ndarray:
    """Which pixels are inside, between the centres of the outermost texels."""
    shares = (np.arange(ZOOM, dtype=np.float32)[:, None, None] + 0.5) / ZOOM
    for _ in range(2):
        field = (field[:-1, None] * (1 - shares) + field[1:, None] * shares).reshape(-1, *field.shape[1:]).swapaxes(0, 1)
    return (field > 127.5).sum(axis=2) >= 2


class EdgePen(BasePen):
    def __init__(self, glyph_set: object):
        super().__init__(glyph_set)
        self.edges: list[tuple] = []
        self.start: tuple = ()

    def _moveTo(self, point: tuple) -> None:
        self.start = point

    def _lineTo(self, point: tuple) -> None:
        self.edges.append((self._getCurrentPoint(), point))

    def _curveToOne(self, first: tuple, second: tuple, end: tuple) -> None:
        t = np.linspace(0, 1, 65)[:, None]
        points = (1 - t) ** 3 * self._getCurrentPoint() + 3 * t * (1 - t) * ((1 - t) * first + t * second) + t ** 3 * end
        self.edges += zip(points, points[1:])

    def _closePath(self) -> None:
        self._lineTo(self.start)


class Glyph:
    def __init__(self, entry: dict, page: np.ndarray, px: int):
        self.code = entry["unicode"]
        self.left, self.bottom, self.top = (entry["planeBounds"][side] * px for side in ("left", "bottom", "top"))
        box = {side: int(place) for side, place in entry["atlasBounds"].items()}
        self.field = page[::-1][box["bottom"]:box["top"] + 1, box["left"]:box["right"] + 1][::-1]

    def truth(self, font: TTFont, px: int) -> np.ndarray:
        """By the non-zero rule."""
        pen = EdgePen(font.getGlyphSet())
        pen.glyphSet[font.getBestCmap()[self.code]].draw(pen)
        edges = (np.array(pen.edges) * px / font["head"].unitsPerEm - (self.left, self.top)) * (ZOOM, -ZOOM) - 0.5
        (x0, y0), (x1, y1) = edges.transpose(1, 2, 0)
        height, width = ((side - 1) * ZOOM for side in self.field.shape[:2])
        rows = np.arange(height)[:, None]
        row, i = np.nonzero((y0 <= rows) != (y1 <= rows))
        columns = np.ceil(x0[i] + (row - y0[i]) * (x1 - x0)[i] / (y1 - y0)[i]).astype(int)
        steps = np.zeros((height, width))
        np.add.at(steps, (row, columns), np.sign(y1 - y0)[i])
        return steps.cumsum(axis=1) != 0

    def peer_arguments(self, font: str, px: int) -> list:
        return ["-font", font, hex(self.code), "-emnormalize", "-dimensions", *self.field.shape[1::-1], "-scale", px, "-pxrange", RANGE,
                "-translate", (0.5 - self.left) / px, (0.5 - self.bottom) / px]


def compare(options: argparse.Namespace, font: str, codes: list[int], folder: Path) -> None:
    def build(some: list[int]) -> float:
        command = [options.snugpack, "font", font, "-o", folder / "own", "--px", options.px, "--msdf", "--format", "msdf-json"]
        flags = ["--no-kerning", "--threads", 1, "--effort", "fast", "--max-size", 8192, "--force", "--range", ",".join(map(str, some))]
        return min(cpu_seconds(*command, *flags) for _ in range(3 * options.runs))

    own_time = -build(codes[:1]) + build(codes)
    page = np.asarray(Image.open(folder / "own.png").convert("RGB"))
    entries = json.loads((folder / "own.json").read_text())["glyphs"]
    glyphs = [Glyph(entry, page, options.px) for entry in entries if "planeBounds" in entry]
    outlines = TTFont(font, fontNumber=0)
    wrong: dict[str, list[int]] = {name: [] for name in ("own", *COLOURINGS)}
    peer_time = 0.0
    for glyph in glyphs:
        truth = glyph.truth(outlines, options.px)
        wrong["own"].append(int((enlarged(glyph.field) != truth).sum()))
        arguments = [*glyph.peer_arguments(font, options.px), "-format", "bin", "-o", folder / "peer.bin"]
        for mode, sign in ("msdf", 1), ("metrics", -1):
            peer_time += sign * min(cpu_seconds(options.msdfgen, mode, *arguments) for _ in range(options.runs))
        for colouring in COLOURINGS:
            cpu_seconds(options.msdfgen, "msdf", *arguments, "-coloringstrategy", colouring)
            field = np.fromfile(folder / "peer.bin", np.uint8).reshape(glyph.field.shape)[::-1]
            wrong[colouring].append(int((enlarged(field) != truth).sum()))
    own, peer = np.array(wrong["own"]), np.array(min((wrong[name] for name in COLOURINGS), key=sum))
    print(f"| {Path(font).name} | {len(glyphs)} | {own.mean():.0f} | {peer.mean():.0f} | {own.sum() / peer.sum():.2f} "
          f"| {(own > peer).sum()} | {1000 * own_time / len(glyphs):.3f} | {1000 * peer_time / len(glyphs):.2f} "
          f"| {peer_time / own_time:.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("snugpack")
    parser.add_argument("msdfgen")
    parser.add_argument("fonts", nargs="+")
    parser.add_argument("--px", type=int, default=32)
    parser.add_argument("--glyphs", type=int, default=200)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    print("| Font | Glyphs | Wrong pixels a glyph | msdfgen's | Ratio | Glyphs that are worse | ms a glyph | msdfgen's | Times as fast |")
    print("|---" * 9 + "|")
    for argument in options.fonts:
        font, _, span = argument.partition(":")
        first, last = (int(code, 16) for code in (span or "21-7e").split("-"))
        codes = [code for code in sorted(TTFont(font, fontNumber=0).getBestCmap()) if first <= code <= last]
        with tempfile.TemporaryDirectory() as folder:
            compare(options, font, codes[::-(-len(codes) // options.glyphs)], Path(folder))


if __name__ == "__main__":
    main()
