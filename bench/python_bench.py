"""snugpack.pack beside rectpack and rectangle-packer, in time and waste. A peer that is not installed is left out.

usage: python_bench.py TABLE.csv...    with the columns w and h
"""

import csv
import importlib
import importlib.util
import math
import statistics
import sys
import time
from collections.abc import Callable

import snugpack

Sizes = list[tuple[int, int]]
Packer = Callable[[Sizes], tuple[int, int]]  # gives the box


def with_rectpack(sizes: Sizes) -> tuple[int, int]:
    """It cannot seek a box, so it gets a strip as wide as the square of the items' area."""
    width = max(math.isqrt(sum(w * h for w, h in sizes)), *(w for w, _ in sizes))
    rectpack = importlib.import_module("rectpack")
    packer = rectpack.newPacker(rotation=False, pack_algo=rectpack.MaxRectsBl)
    packer.add_bin(width, sum(h for _, h in sizes))
    for w, h in sizes:
        packer.add_rect(w, h)
    packer.pack()
    return max(rect.right for rect in packer[0]), max(rect.top for rect in packer[0])


def with_rpack(sizes: Sizes) -> tuple[int, int]:
    """Its box may have any shape."""
    rpack = importlib.import_module("rpack")
    w, h = rpack.bbox_size(sizes, rpack.pack(sizes))
    return w, h


def measure(packer: Packer, sizes: Sizes) -> tuple[float, float]:
    """The least time of up to five runs, and the waste."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < 0.5:
        start = time.perf_counter()
        w, h = packer(sizes)
        times.append(time.perf_counter() - start)
    return min(times), max(1 - sum(w * h for w, h in sizes) / (w * h), 0.0002)


def read_sizes(path: str) -> Sizes:
    with open(path, newline="", encoding="utf-8-sig") as table:
        return [(int(row["w"]), int(row["h"])) for row in csv.DictReader(table)]


def main() -> None:
    packers: dict[str, Packer] = {"fast": lambda sizes: snugpack.pack(sizes, effort="fast").pages[0],
                                  "default": lambda sizes: snugpack.pack(sizes).pages[0],
                                  "any shape": lambda sizes: snugpack.pack(sizes, max_aspect=0).pages[0]}
    peers = {"rectpack": with_rectpack, "rpack": with_rpack}
    packers |= {name: peer for name, peer in peers.items() if importlib.util.find_spec(name)}
    tables = [read_sizes(path) for path in sys.argv[1:]]
    for name, packer in packers.items():
        seconds, wastes = zip(*(measure(packer, sizes) for sizes in tables))
        print(f"{name:10}{statistics.geometric_mean(seconds) * 1000:10.2f} ms{statistics.geometric_mean(wastes):10.2%} waste")


if __name__ == "__main__":
    main()
