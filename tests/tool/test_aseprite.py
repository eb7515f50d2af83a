"""Aseprite files as inputs of `sheet`."""

import math
import re
import resource
import time
import zlib
from xml.etree import ElementTree

from aseprite_files import (BACKGROUND, FLIP_X, FLIP_Y, FORWARD, HAS_OPACITY, HAS_UUIDS, ISOLATES_GROUPS, PING_PONG, PING_PONG_REVERSE,
                            REFERENCE, REVERSE, TRANSPOSE, VISIBLE, any_cel, aseprite, cel, chunk, group, key, layer, link, old_palette,
                            packed_cel, palette, plain_aseprite, raw_cel, slice_of, tags, tile_layer, tilemap, tileset)
from harness import skip_on
from PIL import Image
from sheet_harness import SheetTest, noise, on_canvas

RED, GREEN, BLUE, WHITE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255, 255, 255, 255), (0, 0, 0, 0)


def strip(*pixels, mode="RGBA"):
    image = Image.new(mode, (len(pixels), 1))
    image.putdata(pixels)
    return image


def indexes(*numbers):
    return strip(*numbers, mode="L")


def frames_of(count, size=(6, 4)):
    return [noise(*size, seed) for seed in range(count)]


def frame_name(number, stem="a"):
    return f"{stem}#{number}.ase" if number else f"{stem}.ase"


class AsepriteTest(SheetTest):
    def sprites_of(self, file, *flags):
        self.add("a.ase", file)
        self.done = self.build(*flags)
        self.frames, sprites = self.load()
        return sprites

    def pixels_of(self, *chunks, width=1, **options):
        return list(self.sprites_of(aseprite((width, 1), chunks, **options))["a.ase"].getdata())

    def assert_same(self, image, expected):
        self.assertEqual((image.size, image.tobytes()), (expected.size, expected.tobytes()))


class Layers(AsepriteTest):
    def test_cels_lie_where_they_say_and_are_cut_to_the_canvas(self):
        art = noise(7, 6)
        places = [(2, 1), (-3, -2), (8, 7), (-7, 0), (40, 40)]
        cels = [[(raw_cel if i % 2 else cel)(0, art, at=at)] for i, at in enumerate(places)]
        sprites = self.sprites_of(aseprite((10, 9), [layer(), chunk(0x7777, b"of a later version"), *cels[0]], *cels[1:]))
        for i, at in enumerate(places):
            self.assert_same(sprites[frame_name(i)], on_canvas(art, (10, 9), at))

    def test_hidden_layers_and_groups_and_reference_layers_are_left_out(self):
        layers = [layer(flags=0), group(flags=0), group(depth=1), layer(depth=2), group(), layer(depth=1),
                  layer(flags=VISIBLE | REFERENCE), layer()]
        cels = [cel(index, strip(RED), at=(x, 0)) for x, index in enumerate([0, 3, 5, 6, 7])]
        self.assertEqual(self.pixels_of(*layers, *cels, width=5), [CLEAR, CLEAR, RED, CLEAR, RED])

    def test_opacities_multiply_but_a_layers_counts_only_by_the_headers_flag(self):
        chunks = layer(opacity=128), cel(0, strip(RED), opacity=128)
        self.assertEqual(self.pixels_of(*chunks), [(255, 0, 0, 64)])
        self.assertEqual(self.pixels_of(*chunks, flags=0), [(255, 0, 0, 128)])
        self.assertEqual(self.pixels_of(layer(flags=VISIBLE | BACKGROUND, opacity=0), cel(0, strip(RED))), [RED])

    def test_layers_may_have_uuids(self):
        self.assertEqual(self.pixels_of(layer(tail=bytes(range(16))), cel(0, strip(RED)), flags=HAS_OPACITY | HAS_UUIDS), [RED])

    def test_a_group_is_composed_by_itself_only_by_the_headers_flag(self):
        chunks = [layer(), group(opacity=128), layer(depth=1), group(depth=1), layer(depth=2, mode=1),
                  cel(0, strip(CLEAR, RED)), cel(2, strip(WHITE, CLEAR)), cel(4, strip(GREEN, GREEN))]
        self.assertEqual(self.pixels_of(*chunks, width=2), [GREEN, (0, 0, 0, 255)])
        self.assertEqual(self.pixels_of(*chunks, width=2, flags=HAS_OPACITY | ISOLATES_GROUPS), [(0, 255, 0, 128), (127, 128, 0, 255)])
        multiplied = layer(), group(mode=1), layer(depth=1), cel(0, strip((90, 90, 90, 255))), cel(2, strip(RED))
        self.assertEqual(self.pixels_of(*multiplied, flags=HAS_OPACITY | ISOLATES_GROUPS), [(90, 0, 0, 255)])

    def test_z_indexes_count_groups_and_hidden_layers_and_never_move_the_background(self):
        def top(red_z, blue_z, red_flags=VISIBLE, **options):
            layers = layer(flags=red_flags), group(), layer(depth=1, flags=0), layer()
            return self.pixels_of(*layers, cel(0, strip(RED), z=red_z), cel(3, strip(BLUE), z=blue_z), **options)[0]

        self.assertEqual([top(2, 0), top(3, 0), top(0, -2), top(0, -3), top(9, 0, VISIBLE | BACKGROUND)], [BLUE, RED, BLUE, RED, BLUE])
        self.assertEqual([top(z, 0, flags=ISOLATES_GROUPS) for z in (1, 2)], [BLUE, RED])

    def test_a_linked_cel_has_its_own_place_opacity_and_z_index(self):
        sprites = self.sprites_of(aseprite((2, 1), [layer(), layer(), cel(0, strip(RED))], [link(0, 0, at=(1, 0), opacity=9)],
                                           [link(0, 1, z=1), cel(1, strip(BLUE, BLUE))], [link(1, 0), link(0, 9)]))
        self.assertEqual([list(sprites[frame_name(i)].getdata()) for i in range(4)],
                         [[RED, CLEAR], [CLEAR, (255, 0, 0, 9)], [RED, BLUE], [CLEAR, CLEAR]])


def hard_light(below, above):
    return 2 * below * above if above < 0.5 else 1 - 2 * (1 - below) * (1 - above)


def soft_light(below, above):
    lifted = ((16 * below - 12) * below + 4) * below if below <= 0.25 else math.sqrt(below)
    return below - (1 - 2 * above) * below * (1 - below) if above <= 0.5 else below + (2 * above - 1) * (lifted - below)


def ratio(a, b):
    return 0 if a == 0 else 1 if a >= b else a / b


def luminosity(colour):
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def with_luminosity_of(model, colour):
    grey = luminosity(model)
    offsets = [channel - luminosity(colour) for channel in colour]
    share = min([1] + [(1 - grey if offset > 0 else -grey) / offset for offset in offsets if abs(offset) > 1e-9])
    return [grey + share * offset for offset in offsets]


def with_saturation_of(model, colour):
    return [ratio(channel - min(colour), max(colour) - min(colour)) * (max(model) - min(model)) for channel in colour]


def by_channel(mix):
    return lambda below, above: list(map(mix, below, above))


# The W3C's formulas, in the order of the file's numbers.
MODES = [*map(by_channel, [lambda b, a: a, lambda b, a: b * a, lambda b, a: b + a - b * a, lambda b, a: hard_light(a, b), min, max,
                           lambda b, a: ratio(b, 1 - a), lambda b, a: 1 - ratio(1 - b, a), hard_light, soft_light,
                           lambda b, a: abs(b - a), lambda b, a: b + a - 2 * b * a]),
         lambda b, a: with_luminosity_of(b, with_saturation_of(b, a)), lambda b, a: with_luminosity_of(b, with_saturation_of(a, b)),
         with_luminosity_of, lambda b, a: with_luminosity_of(a, b),
         *map(by_channel, [lambda b, a: min(b + a, 1), lambda b, a: max(b - a, 0), ratio])]


class BlendModes(AsepriteTest):
    def blended(self, below, above):
        """A frame for each mode."""
        frames = [[cel(0, below), cel(1 + mode, above)] for mode in range(len(MODES))]
        sprites = self.sprites_of(aseprite(below.size, [layer(), *(layer(mode=mode) for mode in range(len(MODES))), *frames[0]],
                                           *frames[1:]))
        return [sprites[frame_name(mode)] for mode in range(len(MODES))]

    def test_opaque_pixels_follow_the_formulas(self):
        below, above = (noise(24, 24, seed).convert("RGB").convert("RGBA") for seed in (1, 2))
        corners = [RED, WHITE, (0, 0, 0, 255), (128, 128, 128, 255)]
        for i in range(16):
            below.putpixel((i, 0), corners[i // 4])
            above.putpixel((i, 0), corners[i % 4])
        for mode, result in enumerate(self.blended(below, above)):
            wanted = (MODES[mode](*([channel / 255 for channel in pixel[:3]] for pixel in pair))
                      for pair in zip(below.getdata(), above.getdata()))
            errors = [abs(got - 255 * want) for pixel, colour in zip(result.getdata(), wanted) for got, want in zip(pixel, colour)]
            self.assertLess(max(errors), 1.01, mode)

    def test_a_mode_counts_only_as_far_as_something_lies_below(self):
        results = self.blended(strip(CLEAR, (0, 0, 255, 128)), strip((200, 100, 50, 77), RED))
        self.assertEqual({result.getpixel((0, 0)) for result in results}, {(200, 100, 50, 77)})
        self.assertEqual(results[1].getpixel((1, 0)), (63, 0, 0, 255))

    def test_the_rounding_is_the_same_on_every_machine(self):
        results = self.blended(noise(64, 64, 1), noise(64, 64, 2))
        self.assertEqual(zlib.crc32(b"".join(result.tobytes() for result in results)), 533501741)


class ColourModes(AsepriteTest):
    def test_grey(self):
        cels = cel(0, strip((100, 255), (7, 9), mode="LA")), cel(1, strip((50, 255), mode="LA"))
        self.assertEqual(self.pixels_of(layer(), layer(mode=16), *cels, width=2, bits=16), [(150, 150, 150, 255), (7, 7, 7, 9)])

    def test_the_clear_index_has_its_colour_only_on_a_visible_background(self):
        def pixels(flags):
            return self.pixels_of(palette([RED, GREEN, (0, 0, 255, 80)]), layer(flags=flags), layer(), cel(0, indexes(0, 1, 0)),
                                  cel(1, indexes(1, 1, 200)), width=3, bits=8, clear_index=1)

        self.assertEqual([pixels(VISIBLE), pixels(VISIBLE | BACKGROUND), pixels(BACKGROUND)],
                         [[RED, CLEAR, RED], [RED, GREEN, RED], [CLEAR] * 3])

    def test_old_palettes(self):
        def pixels(*chunks):
            return self.pixels_of(*chunks, layer(), cel(0, indexes(1, 3, 255)), width=3, bits=8)

        self.assertEqual(pixels(old_palette((0, [(i, 0, 0) for i in range(256)]))), [(1, 0, 0, 255), (3, 0, 0, 255), RED])
        for kind in 11, 0x11:
            self.assertEqual(pixels(old_palette((1, [(63, 0, 0)]), (1, [(0, 32, 0)]), kind=kind))[:2], [RED, (0, 130, 0, 255)])
        old, new = old_palette((0, [(9, 9, 9)] * 4)), palette([CLEAR, RED, RED, (0, 0, 255, 80)])
        self.assertEqual([pixels(old, new), pixels(new, old)], [[RED, (0, 0, 255, 80), CLEAR]] * 2)

    def test_a_palette_changes_from_a_frame_on(self):
        sprites = self.sprites_of(aseprite((2, 1), [palette([CLEAR, RED, GREEN] + [WHITE] * 300), layer(), cel(0, indexes(1, 2))],
                                           [palette([BLUE], first=1, size=303), link(0, 0)], [link(0, 0)], bits=8))
        self.assertEqual([list(sprites[frame_name(i)].getdata()) for i in range(3)], [[RED, GREEN], [BLUE, GREEN], [BLUE, GREEN]])


class Tilemaps(AsepriteTest):
    def test_every_flip(self):
        tile, how = noise(4, 4), Image.Transpose
        flips = {0: None, FLIP_X: how.FLIP_LEFT_RIGHT, FLIP_Y: how.FLIP_TOP_BOTTOM, FLIP_X | FLIP_Y: how.ROTATE_180,
                 TRANSPOSE: how.TRANSPOSE, TRANSPOSE | FLIP_X: how.ROTATE_270, TRANSPOSE | FLIP_Y: how.ROTATE_90,
                 TRANSPOSE | FLIP_X | FLIP_Y: how.TRANSVERSE}
        expected = Image.new("RGBA", (29, 7))
        for i, turn in enumerate(flips.values()):
            expected.paste(tile if turn is None else tile.transpose(turn), (4 * i - 1, -2))
        expected.paste(tile, (7, 2))
        rows = [[1 | bits for bits in flips], [0, 99, 1, 0, 0, 0, 0, 0]]
        sprites = self.sprites_of(aseprite((29, 7), [tileset([noise(2, 2)]), tileset([noise(4, 4, 1), tile], number=1), tile_layer(1),
                                                     tilemap(0, rows, at=(-1, -2))], [link(0, 0, at=(-1, -2))]))
        for sprite in sprites.values():
            self.assert_same(sprite, expected)

    def test_indexed_tiles_with_opacity(self):
        chunks = palette([CLEAR, RED, BLUE]), tileset([indexes(0, 0), indexes(1, 2)]), tile_layer(opacity=51), tilemap(0, [[1 | FLIP_X]])
        self.assertEqual(self.pixels_of(*chunks, width=2, bits=8), [(0, 0, 255, 51), (255, 0, 0, 51)])

    def test_in_an_old_tileset_tile_0_is_not_empty(self):
        self.assertEqual(self.pixels_of(tileset([strip(RED)], flags=2), tile_layer(), tilemap(0, [[0, 0xffffffff]]), width=2), [RED, CLEAR])


class Animations(AsepriteTest):
    def animations(self):
        """Each as the numbers of its frames, and how often it plays."""
        data = self.data()
        return {name: ([int((re.findall(r"#(\d+)", frame) or [0])[0]) for frame in frames], data["timings"][name].get("plays", 0))
                for name, frames in data["animations"].items()}

    def test_a_file_without_tags_is_one_animation_with_its_exact_durations(self):
        images = frames_of(3)
        sprites = self.sprites_of(plain_aseprite(images, durations=[5, 0, 65535], speed=70))
        self.assertEqual((self.animations(), self.data()["timings"]), ({"a": ([0, 1, 2], 0)}, {"a": {"durations": [5, 70, 65535]}}))
        for i, image in enumerate(images):
            self.assert_same(sprites[frame_name(i)], image)

    def test_directions_and_repeats(self):
        cases = {(FORWARD, 0): ([1, 2, 3], 0), (FORWARD, 3): ([1, 2, 3], 3), (REVERSE, 0): ([3, 2, 1], 0), (REVERSE, 1): ([3, 2, 1], 1),
                 (PING_PONG, 0): ([1, 2, 3, 2], 0), (PING_PONG, 1): ([1, 2, 3], 1), (PING_PONG, 2): ([1, 2, 3, 2, 1], 1),
                 (PING_PONG, 3): ([1, 2, 3, 2, 1, 2, 3], 1), (PING_PONG_REVERSE, 0): ([3, 2, 1, 2], 0),
                 (PING_PONG_REVERSE, 2): ([3, 2, 1, 2, 3], 1)}
        rows = [(str(case), 1, 3, *case) for case in cases] + [("still", 4, 4, PING_PONG, 2), ("long", 3, 9, FORWARD, 0)]
        sprites = self.sprites_of(plain_aseprite(frames_of(5), tags(*rows), durations=[10, 20, 30, 40, 50]))
        self.assertEqual(self.animations(), {f"a/{case}": frames for case, frames in cases.items()} |
                         {"a/still": ([4], 2), "a/long": ([3, 4], 0)})
        self.assertEqual(self.data()["timings"][f"a/{PING_PONG, 0}"]["durations"], [20, 30, 40, 30])
        self.assertEqual(len(sprites), 5)

    def test_every_name_ends_in_the_tags(self):
        self.add_all({"a/walk1.png": noise(2, 2), "a/walk2.png": noise(2, 2)})
        self.sprites_of(plain_aseprite(frames_of(1), tags(*((name, 0, 0, FORWARD, 0) for name in ("été", "été", "walk")))))
        self.assertCountEqual(self.data()["animations"], ["a/walk", "a/été", "a/2/été", "a.ase/walk"])

    def test_each_cell_of_a_grid_has_the_tags(self):
        self.sprites_of(plain_aseprite(frames_of(2), tags(("run", 0, 1, REVERSE, 0))), "--grid", "3x4")
        for i in range(2):
            self.assertEqual(self.data()["animations"][f"a_{i}/run"], [f"a_{i}#1.ase", f"a_{i}.ase"])

    def test_no_animations_gives_the_first_frame(self):
        self.assertEqual(list(self.sprites_of(plain_aseprite(frames_of(2), tags(("run", 0, 1, 0, 0))), "--no-animations")), ["a.ase"])
        self.assertFalse(self.data().get("animations"))

    def test_every_format_with_animations_plays_a_tag(self):
        self.add("a.ase", plain_aseprite(frames_of(4), tags(("sway", 1, 3, PING_PONG, 0)), durations=[10, 20, 30, 40]))

        def written(format, name):
            self.run_tool("sheet", "in", "-o", f"{format}/atlas", "--format", format)
            return (self.dir / format / name).read_text("utf-8")

        self.assertRegex(written("json-array", "atlas.json"), r'"a/sway": \["a#1.ase","a#2.ase","a#3.ase","a#2.ase"\]')
        self.assertEqual(re.findall(r'"frame":"a#(\d).ase","duration":(\d+)', written("phaser", "atlas.json")),
                         [("1", "20"), ("2", "30"), ("3", "40"), ("2", "30")])
        regions = re.findall(r"^a/sway\n(?:\w+:.*\n)*?index: ?(\d)\n(?:\w+:.*\n)*?duration: (\d+)", written("libgdx", "atlas.atlas"), re.M)
        self.assertEqual(sorted(regions), [("0", "20"), ("1", "30"), ("2", "40"), ("3", "30")])
        places = {node.get("name"): (node.get("x"), node.get("y")) for node in ElementTree.fromstring(written("starling", "atlas.xml"))}
        self.assertEqual([places[f"a/sway#{i}"] for i in range(4)], [places[f"a#{i}"] for i in (1, 2, 3, 2)])
        self.assertRegex(written("cocos", "atlas.plist"), r"(?s)a/sway.*a#1.*a#2.*a#3.*a#2")
        self.assertRegex(written("css", "atlas.css"), r"sway 120ms step-end infinite")
        self.assertRegex(written("c-header", "atlas.h"), r"(?s)20, 30, 40, 30\}.*\{\"a/sway\", 4,")
        self.run_tool("sheet", "in", "-o", "godot/atlas", "--format", "godot")
        self.assertTrue(any(b'"name": "a/sway"' in (content or b"") for content in self.snapshot("godot").values()))


class Slices(AsepriteTest):
    def member(self, name):
        return {frame: tuple(entry[name].values()) for frame, entry in self.frames.items() if name in entry}

    def test_a_pivot_follows_its_keys(self):
        feet = slice_of("feet", key((2, 1, 2, 2), pivot=(2, 3), frame=1), key((0, 0, 0, 0), pivot=(0, 0), frame=3),
                        key((-4, 0, 6, 1), pivot=(0, 1), frame=4), key((0, 0, 1, 1), pivot=(-1 << 31, -1 << 31), frame=5))
        self.sprites_of(plain_aseprite(frames_of(6, (8, 4)), slice_of("hit box", key((1, 1, 2, 2))), feet))
        self.assertEqual(self.member("anchor"), {"a#1.ase": (0.5, 1), "a#2.ase": (0.5, 1), "a#4.ase": (-0.5, 0.25)})
        self.assertEqual(len(self.frames), 6)

    def test_the_slice_named_pivot_wins_and_the_settings_win_over_all(self):
        file = plain_aseprite(frames_of(1, (8, 4)), slice_of("gun", key((0, 0, 8, 4), (1, 1, 4, 1), (1, 1))),
                              slice_of("Pivot", key((0, 0, 1, 1), pivot=(2, 2))))
        self.sprites_of(file)
        self.assertEqual((self.member("anchor"), self.member("borders")), ({"a.ase": (0.25, 0.5)}, {"a.ase": (1, 1, 3, 2)}))
        self.sprites_of(file, "--pivot", "1,0", "--nine-slice", "2,0,2,0")
        self.assertEqual((self.member("anchor"), self.member("borders")), ({"a.ase": (1, 0)}, {"a.ase": (2, 0, 2, 0)}))

    def test_a_smaller_nine_slice_is_a_sprite_of_its_own(self):
        images = frames_of(2, (20, 10))
        button = slice_of("button", key((2, 1, 8, 6), (1, 2, 3, 3), (4, 3)), key((14, 2, 8, 6), (2, 2, 2, 2), (0, 0), frame=1))
        late = slice_of("late", key((0, 0, 4, 4), (1, 1, 2, 2), frame=1))
        sprites = self.sprites_of(plain_aseprite(images, late, button, tags(("press", 0, 1, FORWARD, 1))))
        self.assert_same(sprites["a/button.ase"], images[0].crop((2, 1, 10, 7)))
        self.assert_same(sprites["a/button#1.ase"], images[1].crop((14, 2, 20, 8)))
        self.assertEqual(self.member("borders"), {"a/button.ase": (1, 2, 4, 1), "a/button#1.ase": (2, 2, 2, 2), "a/late#1.ase": (1,) * 4})
        self.assertEqual(self.member("anchor"), {"a/button.ase": (0.5, 0.5), "a/button#1.ase": (0, 0)})
        self.assertEqual(self.data()["animations"],
                         {"a/press": ["a.ase", "a#1.ase"], "a/button/press": ["a/button.ase", "a/button#1.ase"]})

    def test_a_slices_name_cannot_leave_the_output_folder(self):
        names = "../../up", "", "x", "x", "c:\\d\0"
        self.add("a.ase", plain_aseprite(frames_of(1), *(slice_of(name, key((0, 0, 3, 3), (1, 1, 1, 1))) for name in names)))
        self.build("--format", "godot")
        self.assertCountEqual([name for name in self.snapshot("out/atlas.sprites/a") if name.endswith(".tres")],
                              ["_._.._up.tres", "slice.tres", "x.tres", "2/x.tres", "c__d_.tres"])


class Builds(AsepriteTest):
    def hero(self, direction=PING_PONG):
        return plain_aseprite(frames_of(3, (8, 8)), tags(("run", 0, 2, direction, 0)), slice_of("feet", key((0, 0, 8, 8), pivot=(4, 8))),
                              slice_of("bar", key((0, 0, 6, 4), (2, 1, 2, 2))), durations=[20, 30, 40])

    def test_scales_from_a_project_file(self):
        self.add("hero.aseprite", self.hero())
        (self.dir / "snugpack.toml").write_text('[[atlas]]\ninputs = ["in"]\noutput = "out/atlas"\nscale = [1, 2]\n'
                                                'scale-filter = "nearest"\n')
        self.run_tool("build")
        frames, sprites = self.load(pattern="*@2x.json")
        self.assert_same(sprites["hero#1.aseprite"], noise(8, 8, 1).resize((16, 16), Image.Resampling.NEAREST))
        self.assertEqual((frames["hero.aseprite"]["anchor"], sprites["hero/bar.aseprite"].size), ({"x": 0.5, "y": 1}, (12, 8)))
        self.assertEqual(self.data("atlas@2x.json")["animations"], self.data()["animations"])

    def test_an_incremental_build_recalls_tags_and_slices_and_sees_new_ones(self):
        def facts():
            data = self.data()
            return data["animations"], data["timings"], {name: (entry.get("anchor"), entry.get("borders"), entry.get("duration"))
                                                         for name, entry in data["frames"].items() if "hero" in name}

        self.add("hero.ase", self.hero())
        time.sleep(0.05)  # inputs that are newer than this are never taken on trust
        self.build("--incremental")
        before = facts()
        self.assertIn(b'"clips"', self.files("out")[".atlas.snugstamp"])
        self.add("tree.png", noise(3, 3))
        self.build("--incremental")
        self.assertEqual(facts(), before)
        self.add("hero.ase", self.hero(REVERSE))
        self.build("--incremental")
        self.assertEqual(self.data()["timings"]["hero/run"]["durations"], [40, 30, 20])

    def test_an_exported_image_stands_for_its_source(self):
        images = {name: noise(4, 4) for name in ("hero.png", "run_01.png", "run_02.png", "ui/tab.9.png", "rock7.png", "old/tree.png")}
        self.add_all(images | {name: plain_aseprite(frames_of(1)) for name in ("hero.aseprite", "run.ase", "ui/tab.ase", "rock.ase",
                                                                               "tree.ase")})
        self.add("hero.svg", b"never opened")
        told = self.build("--strict").stderr
        self.assertCountEqual(self.load()[0], [*images, "rock.ase", "tree.ase"])
        self.assertEqual(re.findall(r"passed over in/(\S+), since in/(\S+) ", told),
                         [("hero.aseprite", "hero.png"), ("hero.svg", "hero.png"), ("run.ase", "run_01.png"),
                          ("ui/tab.ase", "ui/tab.9.png")])
        self.build("--include", "*.aseprite")
        self.assertCountEqual(self.load()[0], ["hero.aseprite"])
        self.run_tool("sheet", "in/hero.png", "in/hero.aseprite", "-o", "out/atlas")
        self.assertCountEqual(self.load()[0], ["hero.png", "hero.aseprite"])

    def test_its_own_page_is_no_export(self):
        self.add("hero.ase", self.hero())
        for _ in range(2):
            self.run_tool("sheet", "in", "-o", "in/hero")
            self.assertIn("hero#2.ase", self.load("in")[0])

    def test_adobes_swatches_are_skipped(self):
        self.add("colours.ase", b"ASEF\0\1\0\0\0\0\0\0")
        self.assertIn("in/colours.ase: it is not an Aseprite file", self.build(status=1).stderr)
        self.check({"a.png": noise(3, 3)})
        self.assertIn("skipped in/colours.ase: it is not an Aseprite file", self.done.stderr)

    @skip_on("linux", needs="a command that cannot load libraries")
    def test_a_command_without_librsvg_says_so(self):
        self.add("b.svg", b"<svg/>")
        lack = "in/b.svg: SVG needs librsvg, which this build of snugpack cannot load"
        self.assertIn(lack, self.run_tool("sheet", "in/b.svg", "-o", "out/atlas", status=1).stderr)
        self.check({"a.png": noise(3, 3)})
        self.assertIn("skipped " + lack, self.done.stderr)

    def test_artwork_is_no_photo(self):
        svg = b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
        self.add_all({"a.png": noise(9, 9), "b.ase": self.hero(), "c.svg": svg, "d.png": self.hero(), "e.jpg": svg})
        told = self.run_tool("collage", "in", "-o", "out", "--size", "64x64", "--json").stdout
        self.assertEqual(re.findall(r'"in/([\w.]+)", ?"why": ?"(only|not a) PNG, JPEG, WebP, GIF, HEIC, AVIF \w+ TIFF', told),
                         [("b.ase", "only"), ("c.svg", "only"), ("d.png", "not a"), ("e.jpg", "not a")])


class Refusals(AsepriteTest):
    def assert_refused(self, cases):
        self.add_all({f"{i}.aseprite": file for i, (_, file) in enumerate(cases)})
        told = self.build(status=1, limits={resource.RLIMIT_CPU: 60}).stderr
        for i, (cause, _) in enumerate(cases):
            self.assertRegex(told, rf"in/{i}\.aseprite: .*{cause}")

    def test_a_file_that_ends_early(self):
        whole = plain_aseprite(frames_of(2))
        self.assert_refused([("the Aseprite file is cut short", whole[:length]) for length in range(6, len(whole), 7)])

    def test_damage(self):
        def still(*chunks, **options):
            return aseprite((4, 4), chunks, **options)

        good, dot = zlib.compress(bytes(64)), strip(RED)
        self.assert_refused([
            ("it has 24 bits to a pixel", still(bits=24)), ("it has no frames", aseprite((4, 4))), ("no pixels", aseprite((0, 4), [])),
            ("a frame has a wrong header", still().replace(b"\xfa\xf1", b"\0\0")), ("a chunk has a wrong length", still(bytes(6))),
            ("a chunk is shorter than its content", still(chunk(0x2004, b"\1"))), ("a cel's layer is missing", still(cel(0, dot))),
            ("a layer's group is missing", still(layer(), layer(depth=1))), ("blend mode 19", still(layer(mode=19))),
            ("layer type 3", still(layer(kind=3))), ("cel type 4", still(layer(), any_cel(0, 4, b""))),
            ("fewer pixels", still(layer(), packed_cel(0, (4, 5), good))), ("more pixels", still(layer(), packed_cel(0, (4, 3), good))),
            ("cannot be decompressed", still(layer(), packed_cel(0, (4, 4), good[:-1] + b"\7"))),
            ("tileset is missing", still(tile_layer(), tilemap(0, [[1]]))), ("a layer without tiles", still(layer(), tilemap(0, [[1]]))),
            ("tiles are in another file", still(tileset([dot], flags=5), tile_layer(), tilemap(0, [[1]]))),
            ("not valid UTF-8", still(tags((b"\xff", 0, 0, 0, 0))))])

    def test_what_is_hidden_may_be_unknown(self):
        self.assertEqual(self.pixels_of(layer(flags=0, kind=9, mode=99), layer(), any_cel(0, 9, b""), cel(1, strip(RED))), [RED])

    def test_limits(self):
        dot, filler = strip(RED), bytes(1 << 21)  # enough bytes for a vast cel, which must be refused before they are looked at
        vast, small = packed_cel(0, (16384, 16384), filler), key((0, 0, 8000, 8192), (1, 1, 1, 1))
        nested = [group(depth=depth) for depth in range(66)]
        self.assert_refused([
            ("65535x65535 is over the limit", aseprite((65535, 65535), [])),
            ("1073741824 pixels in all", aseprite((16384, 16384), *[[]] * 5)),
            ("fewer pixels", aseprite((4, 4), [layer(), packed_cel(0, (16384, 16384), zlib.compress(bytes(99)))])),
            ("more pixels", aseprite((4, 4), [layer(), packed_cel(0, (4, 4), zlib.compress(bytes(1 << 26)))])),
            ("268435456 pixels or tiles in a cel", aseprite((4, 4), [layer(), packed_cel(0, (65535, 65535), filler)])),
            ("268435456 pixels or tiles in a cel", aseprite((4, 4), [tile_layer(), tilemap(0, [[1]], size=(65535, 65535))])),
            ("268435456 pixels in all tilesets", aseprite((4, 4), [tileset([dot], count=0xffffffff)])),
            ("4294967296 pixels in all layers", aseprite((4, 4), [layer(), vast], *[[link(0, 0)]] * 16)),
            ("268435456 pixels in groups", aseprite((8192, 8192), [*nested[:4], layer(depth=4), cel(4, dot)], flags=ISOLATES_GROUPS)),
            ("64 groups within", aseprite((4, 4), nested)), ("65536 layers", aseprite((4, 4), [layer()] * 65537)),
            ("65536 tilesets", aseprite((4, 4), [tileset([dot], number, flags=0) for number in range(65537)])),
            ("1048576 cels", aseprite((4, 4), [layer()] + [link(0, 0)] * (2 ** 20 + 1))),
            ("65536 frames in all tags", plain_aseprite(frames_of(3), tags(("a", 0, 2, PING_PONG, 40000)))),
            ("200 bytes in the name", plain_aseprite([dot], tags(("a" * 201, 0, 0, 0, 0)))),
            ("1048576 slices in all frames", aseprite((4, 4), [slice_of("a", small)] * 1025, *[[]] * 1023)),
            ("nine-slices are over the limit", aseprite((8192, 8192), [slice_of("a", small)] * 17)),
            ("more than 1000000 frames", plain_aseprite(frames_of(2), tags(("a", 0, 1, PING_PONG, 65535)),
                                                        *[slice_of("a", key((0, 0, 3, 3), (1, 1, 1, 1)))] * 16))])
