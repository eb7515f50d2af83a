"""Writes TIFF, HEIC and AVIF files field by field. Only the compressed picture in the last two comes from libheif."""

import ctypes
import functools
import struct
import tempfile
import unittest
import zlib
from pathlib import Path

SHORT, LONG, BYTES = 3, 4, 7
CODECS = {"heic": 1, "avif": 4}


def pack_samples(samples, bits, order, is_float):
    if bits in (16, 32):
        return struct.pack(f"{order}{len(samples)}{('ef' if is_float else 'HI')[bits // 32]}", *samples)
    digits = "".join(f"{sample:0{bits}b}" for sample in samples)
    return bytes(int(digits[i:i + 8].ljust(8, "0"), 2) for i in range(0, len(digits), 8))


def tiff(rows, photometric, bits=8, order="<", tile=None, planar=False, is_float=False, tags=None):
    """`rows` hold a tuple of samples for each pixel. Strips have 3 rows. `tags` are further {number: (type, values)}."""
    width, height, count = len(rows[0]), len(rows), len(rows[0][0])
    across, down = (tile, tile) if tile else (width, 3)
    blocks = []
    for plane in [[i] for i in range(count)] if planar else [range(count)]:
        for top in range(0, height, down):
            for left in range(0, width, across):
                lines = ([rows[y % height][x % width][i] for x in range(left, left + across) for i in plane]
                         for y in range(top, top + down) if tile or y < height)
                blocks.append(zlib.compress(b"".join(pack_samples(line, bits, order, is_float) for line in lines)))
    fields = {256: (LONG, [width]), 257: (LONG, [height]), 258: (SHORT, [bits] * count), 259: (SHORT, [8]), 262: (SHORT, [photometric]),
              277: (SHORT, [count]), 284: (SHORT, [1 + planar]), 339: (SHORT, [3 if is_float else 1] * count)}
    fields |= {322: (LONG, [tile]), 323: (LONG, [tile])} if tile else {278: (LONG, [down])}
    fields[325 if tile else 279] = LONG, [len(block) for block in blocks]

    def header(start):
        fields[324 if tile else 273] = LONG, [start + sum(map(len, blocks[:i])) for i in range(len(blocks))]
        return directory(fields | (tags or {}), order)

    return header(len(header(0))) + b"".join(blocks)


def directory(fields, order="<"):
    """A TIFF header and its first directory, which is also all of a simple EXIF block."""
    entries, values = b"", b""
    for tag, (kind, items) in sorted(fields.items()):
        data = struct.pack(f"{order}{len(items)}{ {SHORT: 'H', LONG: 'I'}.get(kind, 'B')}", *items)
        if len(data) > 4:
            data, values = struct.pack(order + "I", 14 + 12 * len(fields) + len(values)), values + data
        entries += struct.pack(order + "HHI4s", tag, kind, len(items), data)
    return (b"II" if order == "<" else b"MM") + struct.pack(order + "HIH", 42, 8, len(fields)) + entries + bytes(4) + values


def box(kind, body):
    return struct.pack(">I", 8 + len(body)) + kind + body


def full_box(kind, body, version=0):
    return box(kind, bytes([version, 0, 0, 0]) + body)


def find_box(file, kind):
    start = file.index(kind) - 4
    return file[start:start + int.from_bytes(file[start:start + 4], "big")]


class Status(ctypes.Structure):
    _fields_ = [("code", ctypes.c_int), ("subcode", ctypes.c_int), ("message", ctypes.c_char_p)]


@functools.cache
def libheif():
    library = ctypes.CDLL("libheif.so.1")
    library.heif_init.restype = Status
    library.heif_init(None)
    library.heif_context_alloc.restype = library.heif_image_get_plane.restype = ctypes.c_void_p
    return library


def call(name, *arguments):
    function = getattr(libheif(), "heif_" + name)
    function.restype = Status
    status = function(*arguments)
    assert status.code == 0, status.message


@functools.cache
def compress(kind, size, planes, bits):
    """The codec's configuration box and data, for one or three planes of YCbCr at full resolution."""
    file, encoder, picture, stride = ctypes.c_void_p(libheif().heif_context_alloc()), ctypes.c_void_p(), ctypes.c_void_p(), ctypes.c_int()
    if not libheif().heif_have_encoder_for_format(CODECS[kind]):
        raise unittest.SkipTest("needs libheif-plugin-x265 and libheif-plugin-aomenc")
    call("context_get_encoder_for_format", file, CODECS[kind], ctypes.byref(encoder))
    call("encoder_set_lossy_quality", encoder, 100)
    call("encoder_set_parameter", encoder, b"chroma", b"444")
    call("encoder_set_parameter", encoder, *{"heic": (b"preset", b"ultrafast"), "avif": (b"speed", b"8")}[kind])
    call("image_create", *size, *((0, 3) if len(planes) == 3 else (2, 0)), ctypes.byref(picture))
    for channel, plane in enumerate(planes):
        call("image_add_plane", picture, channel, *size, bits)
        start = libheif().heif_image_get_plane(picture, channel, ctypes.byref(stride))
        for y in range(size[1]):
            row = struct.pack(f"={size[0]}{'BH'[bits > 8]}", *plane[y * size[0]:(y + 1) * size[0]])
            ctypes.memmove(start + y * stride.value, row, len(row))
    call("context_encode_image", file, picture, encoder, None, None)
    with tempfile.TemporaryDirectory() as folder:
        call("context_write_to_file", file, f"{folder}/a".encode())
        written = Path(folder, "a").read_bytes()
    return find_box(written, {"heic": b"hvcC", "avif": b"av1C"}[kind]), find_box(written, b"mdat")[8:]


def ispe(size):
    return full_box(b"ispe", struct.pack(">II", *size))


def nclx(primaries=1, transfer=13, is_full_range=True):
    return box(b"colr", b"nclx" + struct.pack(">HHHB", primaries, transfer, 6, 128 * is_full_range))


def irot(quarters):
    return box(b"irot", bytes([quarters]))


def imir(axis):
    return box(b"imir", bytes([axis]))


def clap(part, size):
    left, top, right, bottom = part
    return box(b"clap", struct.pack(">8i", right - left, 1, bottom - top, 1, left + right - size[0], 2, top + bottom - size[1], 2))


def heif(kind, image, bits=8, transforms=(), colour=nclx(), exif=None, is_premultiplied=False, grid=None):
    """`image` is L, RGB or RGBA, and at least 64 pixels on a side. With `grid`, a size, it is repeated in two by two tiles."""
    def coded(bands, *properties):
        planes = tuple(tuple(value * (2 ** bits - 1) // 255 if i == 0 else value << bits - 8 for value in band.tobytes())
                       for i, band in enumerate(bands))
        configuration, data = compress(kind, image.size, planes, bits)
        return {"heic": b"hvc1", "avif": b"av01"}[kind], data, [configuration, ispe(image.size), *properties]

    bands = [image] if image.mode == "L" else image.convert("RGB").convert("YCbCr").split()
    items, links = [coded(bands, colour, *transforms)], []
    if grid:
        items = [(b"grid", struct.pack(">4B2H", 0, 0, 1, 1, *grid), [ispe(grid), colour, *transforms]), *[coded(bands, colour)] * 4]
        links.append((b"dimg", 1, [2, 3, 4, 5]))
    if image.mode == "RGBA":
        items.append(coded([image.getchannel("A")], full_box(b"auxC", b"urn:mpeg:mpegB:cicp:systems:auxiliary:alpha\0"), *transforms))
        links += [(b"auxl", len(items), [1])] + [(b"prem", 1, [len(items)])] * is_premultiplied
    if exif:
        items.append((b"Exif", b"\0\0\0\6Exif\0\0" + exif, []))
        links.append((b"cdsc", len(items), [1]))

    def header(start):
        names, places, properties, uses = b"", b"", [], b""
        for number, (item_type, data, own) in enumerate(items, 1):
            names += full_box(b"infe", struct.pack(">HH4sx", number, 0, item_type), 2)
            places += struct.pack(">HHHII", number, 0, 1, start, len(data))
            uses += struct.pack(">HB", number, len(own)) + bytes(129 + len(properties) + i for i in range(len(own)))
            properties += own
            start += len(data)
        references = b"".join(box(name, struct.pack(f">{2 + len(to)}H", origin, len(to), *to)) for name, origin, to in links)
        count = struct.pack(">H", len(items))
        return box(b"ftyp", kind.encode() + bytes(4) + b"mif1" + kind.encode()) + full_box(b"meta", b"".join([
            full_box(b"hdlr", bytes(4) + b"pict" + bytes(13)), full_box(b"pitm", b"\0\1"), full_box(b"iloc", b"\x44\0" + count + places),
            full_box(b"iinf", count + names), full_box(b"iref", references) if links else b"",
            box(b"iprp", box(b"ipco", b"".join(properties)) + full_box(b"ipma", bytes(2) + count + uses))]))

    return header(len(header(0)) + 8) + box(b"mdat", b"".join(data for _, data, _ in items))
