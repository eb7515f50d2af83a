"""Palette pages beside pngquant's, in one run.

usage: palette_bench.py SNUGPACK FOLDER...

Our time is that of a whole build from the sprites. pngquant's is only that of converting the finished RGBA pages, as many at once
as there are cores. The error is that of premultiplied RGBA, over all pages.
"""

import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PIL import Image, ImageChops, ImageStat

RUNS = 3


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, capture_output=True)


def least_seconds(job: Callable[[], object]) -> float:
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def psnr(exact: list[Path], folder: Path) -> float:
    squares, samples = 0.0, 0
    for page in exact:
        a, b = (Image.open(path).convert("RGBA").convert("RGBa") for path in (page, folder / page.name))
        squares += sum(ImageStat.Stat(ImageChops.difference(a, b)).sum2)
        samples += 4 * a.width * a.height
    return 10 * math.log10(255 ** 2 * samples / squares) if squares else math.inf


def compare(snugpack: str, art: str, work: Path, dithers: bool) -> str:
    exact, ours, theirs = (work / name for name in ("exact", "ours", "theirs"))
    run(snugpack, "sheet", art, "-o", exact / "a")
    pages = sorted(exact.glob("*.png"))
    theirs.mkdir()

    def convert(page: Path) -> None:
        run("pngquant", "--force", "--floyd=1" if dithers else "--nofs", "--output", theirs / page.name, "256", page)

    our_time = least_seconds(lambda: run(snugpack, "sheet", art, "-o", ours / "a", "--colors", "256", *["--dither"] * dithers))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        their_time = least_seconds(lambda: list(pool.map(convert, pages)))
    exact_bytes, our_bytes, their_bytes = (sum(page.stat().st_size for page in each.glob("*.png")) for each in (exact, ours, theirs))
    quality = psnr(pages, ours)
    return (f"{quality:8.2f}{quality - psnr(pages, theirs):+10.2f}{our_bytes / their_bytes:10.3f}{their_time / our_time:8.1f}"
            f"{our_bytes / exact_bytes:10.2f}")


def main(snugpack: str, *folders: str) -> None:
    print(f"{'':36}{'dB':>8}{'over its':>10}{'bytes':>10}{'speed':>8}{'of RGBA':>10}")
    for art in folders:
        for dithers in (False, True):
            with tempfile.TemporaryDirectory() as work:
                print(f"{Path(art).name + ', dithered' * dithers:36}{compare(snugpack, art, Path(work), dithers)}", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
