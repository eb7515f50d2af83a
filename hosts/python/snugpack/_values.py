"""What the calls return. The native module fills these in by position."""

import enum
from typing import NamedTuple


class Error(ValueError):
    """Bad input, or rules that no layout can meet. `item` is the index of the size at fault, if there is one."""

    def __init__(self, message: str, item: int | None = None) -> None:
        super().__init__(message)
        self.item = item


class Size(NamedTuple):
    w: int
    h: int


class Rect(NamedTuple):
    x: int
    y: int
    w: int
    h: int


class Placement(NamedTuple):
    """A rotated item covers h by w. An item that was left out has page -1."""

    x: int
    y: int
    page: int = 0
    rotated: bool = False


class Layout(NamedTuple):
    """`placements` are in input order. `waste` is the share of the pages' area that no item covers."""

    placements: list[Placement]
    pages: list[Size]
    left_out_count: int
    waste: float
    lower_bound_pages: int
    lower_bound_area: int
    proved_optimal: bool
    stopped_early: bool


class Tile(NamedTuple):
    """Draw the part `crop` of the photo into `place`."""

    page: int
    place: Rect
    crop: Rect


class Mosaic(NamedTuple):
    """`tiles` are in input order. The crops are shares of a photo's area."""

    tiles: list[Tile]
    page_count: int
    coverage: float
    mean_crop: float
    worst_crop: float


class AtlasItem(NamedTuple):
    """`rect` is what the item covers, so its sides are swapped if it is rotated."""

    handle: int
    rect: Rect
    layer: int
    rotated: bool


class Move(NamedTuple):
    """Pixels to copy. The handle is 0 if a whole layer is copied."""

    handle: int
    source: Rect
    target: Rect
    source_layer: int
    target_layer: int


class Plan(NamedTuple):
    """Run the moves, and then commit. Unless they are `in_place`, they go to a new texture of this size."""

    moves: list[Move]
    width: int
    height: int
    layers: int
    in_place: bool


class Answer(enum.Enum):
    HIT = 0  # the pixels are there
    MISS = 1  # room was made, so upload the pixels now
    FULL = 2  # no room in this frame
    TOO_LARGE = 3
    DEFERRED = 4  # this frame's upload budget is spent


class Lookup(NamedTuple):
    """Only a hit or a miss has a `rect`, and is true."""

    answer: Answer
    rect: Rect | None
    layer: int

    def __bool__(self) -> bool:
        return self.rect is not None

    @property
    def needs_upload(self) -> bool:
        return self.answer is Answer.MISS


class CacheItem(NamedTuple):
    """`age` is the number of frames since its last use."""

    key: int
    rect: Rect
    layer: int
    age: int
    pinned: bool


class CacheStats(NamedTuple):
    """Counts since the cache was made."""

    hits: int
    uploads: int
    full: int
    too_large: int
    deferred: int
    uploaded_pixels: int
    evictions: int
    moves: int
