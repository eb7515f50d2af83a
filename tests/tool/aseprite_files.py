"""Writes Aseprite files, by docs/ase-file-specs.md in Aseprite's repository."""

import struct
import zlib

VISIBLE, BACKGROUND, REFERENCE = 1, 8, 64  # a layer's flags
HAS_OPACITY, ISOLATES_GROUPS, HAS_UUIDS = 1, 2, 4  # the header's
FORWARD, REVERSE, PING_PONG, PING_PONG_REVERSE = range(4)
FLIP_X, FLIP_Y, TRANSPOSE = 1 << 31, 1 << 30, 1 << 29


def text(name):
    data = name if isinstance(name, bytes) else name.encode()
    return struct.pack("<H", len(data)) + data


def chunk(kind, data):
    return struct.pack("<IH", len(data) + 6, kind) + data


def layer(flags=VISIBLE, depth=0, mode=0, opacity=255, kind=0, tail=b""):
    return chunk(0x2004, struct.pack("<HHH4xHB3x", flags, kind, depth, mode, opacity) + text("layer") + tail)


def group(**options):
    return layer(kind=1, **options)


def tile_layer(tileset_id=0, **options):
    return layer(kind=2, tail=struct.pack("<I", tileset_id), **options)


def any_cel(index, kind, data, at=(0, 0), opacity=255, z=0):
    return chunk(0x2005, struct.pack("<HhhBHh5x", index, *at, opacity, kind, z) + data)


def packed_cel(index, size, data, **options):
    return any_cel(index, 2, struct.pack("<HH", *size) + data, **options)


def cel(index, image, **options):
    """The image's mode is the file's: RGBA, LA, or L for indexes."""
    return packed_cel(index, image.size, zlib.compress(image.tobytes()), **options)


def raw_cel(index, image, **options):
    return any_cel(index, 0, struct.pack("<HH", *image.size) + image.tobytes(), **options)


def link(index, frame, **options):
    return any_cel(index, 1, struct.pack("<H", frame), **options)


def tilemap(index, rows, size=None, **options):
    header = struct.pack("<HHH4I10x", *(size or (len(rows[0]), len(rows))), 32, TRANSPOSE - 1, FLIP_X, FLIP_Y, TRANSPOSE)
    return any_cel(index, 3, header + zlib.compress(b"".join(struct.pack(f"<{len(row)}I", *row) for row in rows)), **options)


def tileset(tiles, number=0, flags=6, count=None):
    data = zlib.compress(b"".join(tile.tobytes() for tile in tiles))
    return chunk(0x2023, struct.pack("<IIIHHh14x", number, flags, count or len(tiles), *tiles[0].size, 1) + text("tiles") +
                 (bytes(8) if flags & 1 else b"") + (struct.pack("<I", len(data)) + data if flags & 2 else b""))


def palette(colours, first=0, size=None):
    """Every other entry has a name."""
    entries = b"".join(struct.pack("<H4B", i % 2, *colour) + (text("paint") if i % 2 else b"") for i, colour in enumerate(colours))
    return chunk(0x2019, struct.pack("<III8x", size or first + len(colours), first, first + len(colours) - 1) + entries)


def old_palette(*packets, kind=4):
    """A packet is how many entries to skip, and the colours that follow."""
    return chunk(kind, struct.pack("<H", len(packets)) +
                 b"".join(bytes([skip, len(colours) % 256, *sum(colours, ())]) for skip, colours in packets))


def tags(*rows):
    """A row has the name, the first and the last frame, the direction and the repeats."""
    return chunk(0x2018, struct.pack("<H8x", len(rows)) + b"".join(struct.pack("<HHBH10x", *row[1:]) + text(row[0]) for row in rows))


def key(bounds, centre=(), pivot=(), frame=0):
    return frame, bounds, centre, pivot


def slice_of(name, *keys):
    flags = bool(keys[0][2]) + 2 * bool(keys[0][3])
    numbers = [number for frame, bounds, centre, pivot in keys for number in (frame, *bounds, *centre, *pivot)]
    return chunk(0x2022, struct.pack("<II4x", len(keys), flags) + text(name) + struct.pack(f"<{len(numbers)}i", *numbers))


def aseprite(size, *frames, bits=32, flags=HAS_OPACITY, clear_index=0, durations=None, speed=100):
    """A frame is a list of chunks."""
    body = b"".join(struct.pack("<IHHH2xI", 16 + sum(map(len, chunks)), 0xf1fa, min(len(chunks), 0xffff), duration, len(chunks)) +
                    b"".join(chunks) for chunks, duration in zip(frames, durations or [100] * len(frames)))
    return struct.pack("<IHHHHHIH8xB3xH94x", 128 + len(body), 0xa5e0, len(frames), *size, bits, flags, speed, clear_index, 0) + body


def plain_aseprite(images, *chunks, **options):
    """One layer, with an image in each frame. The chunks go into the first."""
    return aseprite(images[0].size, [layer(), *chunks, cel(0, images[0])], *([cel(0, image)] for image in images[1:]), **options)
