"""Puts rectangles in a box, tightly and quickly."""

from ._core import Atlas, Cache, arrange_mosaic, pack, version
from ._values import (Answer, AtlasItem, CacheItem, CacheStats, Error, Layout, Lookup, Mosaic, Move, Placement, Plan, Rect, Size,
                      Tile)

__version__ = version()
__all__ = ["Answer", "Atlas", "AtlasItem", "Cache", "CacheItem", "CacheStats", "Error", "Layout", "Lookup", "Mosaic", "Move",
           "Placement", "Plan", "Rect", "Size", "Tile", "arrange_mosaic", "pack"]
