"""Godot 4 and Defold, against the conventions in their sources. tests/e2e runs LÖVE."""

import ast
import posixpath
import re

from harness import storable
from sheet_harness import SheetTest, nine_patch, noise, on_canvas
from test_animations import animated, moving_dot

HERO = on_canvas(noise(6, 20), (16, 32), (3, 4))
PANEL = nine_patch(noise(12, 10), range(2, 9), range(1, 6), range(1, 10), range(3, 6))
ODD = storable('ui/é "a"?')


def fire(durations, **options):
    return animated(moving_dot(len(durations)), disposal=2, duration=durations, **options)


class Godot4(SheetTest):
    def resource(self, name, kind):
        """Its properties, with a path from the output folder for each texture."""
        head, body = (self.dir / f"out/atlas.sprites/{name}.tres").read_text("utf-8").split("\n[resource]\n")
        paths = {key: posixpath.normpath(posixpath.join("atlas.sprites", name, "..", ast.literal_eval(path)))
                 for path, key in re.findall(r'^\[ext_resource type="Texture2D" path=(".*") id="(\d+)"\]$', head, re.MULTILINE)}
        self.assertTrue(head.startswith(f'[gd_resource type="{kind}" load_steps={len(paths) + 1} format=3]\n'), head)
        properties = {}
        exec(re.sub("(?m)^;.*", "", body).replace('&"', '"'),
             {"ExtResource": paths.__getitem__, "Rect2": lambda *sides: sides, "true": True, "false": False}, properties)
        return properties

    def test_each_sprite_is_an_atlas_texture(self):
        images = {"hero": HERO, ODD: noise(30, 30, 1)}
        self.add_all({name + ".png": image for name, image in images.items()})
        self.build("--format", "godot4", "--max-size", 32)
        for name, image in images.items():
            texture = self.resource(name, "AtlasTexture")
            (x, y, width, height), (left, top, more_x, more_y) = texture["region"], texture["margin"]
            part = self.page(texture["atlas"]).crop((x, y, x + width, y + height))
            self.assertEqual(on_canvas(part, (width + more_x, height + more_y), (left, top)), image)

    def test_a_nine_slice_has_a_style_box_whose_name_no_sprite_has(self):
        self.add_all({"ui/panel.9.png": PANEL, "tab.9.png": PANEL, "tab.stylebox.png": HERO})
        self.build("--format", "godot4", "--strict")
        margins = {f"{kind}_margin_{side}": length for kind, lengths in [("texture", (2, 1, 3, 4)), ("content", (1, 3, 2, 4))]
                   for side, length in zip(("left", "top", "right", "bottom"), lengths)}
        self.assertEqual(self.resource("ui/panel.stylebox", "StyleBoxTexture"), {"texture": "atlas.sprites/ui/panel.tres", **margins})
        self.assertEqual(self.resource("tab.stylebox_", "StyleBoxTexture")["texture"], "atlas.sprites/tab.tres")
        (self.dir / "in/ui/panel.9.png").unlink()
        self.build("--format", "godot4")
        self.assertFalse((self.dir / "out/atlas.sprites/ui/panel.stylebox.tres").exists())

    def test_animations_keep_their_durations(self):
        self.add_all({"fire.gif": fire([30, 150, 70]), "walk_1.png": HERO, "walk_2.png": HERO})
        self.build("--format", "godot4")
        played = {each["name"]: (each["loop"], [(frame["texture"][14:], round(1000 * frame["duration"] / each["speed"], 2))
                                                for frame in each["frames"]])
                  for each in self.resource("_animations", "SpriteFrames")["animations"]}
        self.assertEqual(played, {"walk": (True, [("walk_1.tres", 100), ("walk_2.tres", 100)]),
                                  "fire": (False, [("fire.tres", 30), ("fire#1.tres", 150), ("fire#2.tres", 70)])})


class Defold(SheetTest):
    def message(self, name):
        """The text form of Protocol Buffers. Each field is a list."""
        text = re.sub("(?m)^#.*", "", (self.dir / "out" / name).read_text("ascii"))
        stack = [{}]
        for key, value in re.findall(r'(\w+)(?:: ("(?:\\.|[^"])*"|\[.*\]|\S+)| \{)|\}', text):
            if not key:
                stack.pop()
            elif not value:
                stack[-1].setdefault(key, []).append({})
                stack.append(stack[-1][key][-1])
            else:
                read = ast.literal_eval("b" + value).decode() if value[0] == '"' else value if value[0].isalpha() else eval(value)
                stack[-1].setdefault(key, []).append(read)
        return stack[0]

    def cut(self, page, sprite):
        """As AtlasBuilder.createSprite finds the whole source on the page, of which the vertices cover a part."""
        def numbers(key):
            return [value[0] for value in sprite[key][0].values()]
        (x, y, width, _), (left, top), size = numbers("frame_rect"), numbers("corner_offset"), numbers("untrimmed_size")
        if sprite["rotated"] == ["true"]:
            whole = page.crop((x + width + top - size[1], y - left, x + width + top, y - left + size[0])).rotate(90, expand=True)
        else:
            whole = page.crop((x - left, y - top, x - left + size[0], y - top + size[1]))
        xs, ys = ([vertex[axis][0] for vertex in sprite["vertices"]] for axis in "xy")
        return on_canvas(whole.crop((min(xs), min(ys), max(xs), max(ys))), size, (min(xs), min(ys)))

    def test_sprites_on_pages_of_one_size(self):
        images = {"hero": HERO, ODD: noise(24, 10, 1), "slab": noise(22, 12, 2)}
        self.add_all({name + ".png": image for name, image in images.items()})
        for flags in (), ("--incremental",), ("--incremental",):
            self.build("--format", "defold", "--max-size", "24x12", "--rotate", "--pivot", "0.25,1", *flags)
            pages = self.message("atlas.tpinfo")["pages"]
            self.assertEqual([(self.page(page["name"][0]).size, page["size"]) for page in pages],
                             3 * [((24, 12), [{"width": [24], "height": [12]}])])
            sprites = {sprite["name"][0]: (self.page(page["name"][0]), sprite) for page in pages for sprite in page["sprites"]}
            self.assertEqual({name: self.cut(*found) for name, found in sprites.items()}, images)
            self.assertEqual([sprites["hero"][1][key] for key in ("rotated", "pivot")], [["true"], [{"x": [4], "y": [32]}]])

    def test_the_atlas_names_its_sprites_from_the_games_root(self):
        self.add("hero.png", HERO)
        self.assertIn("has a game.project", self.build("--format", "defold", "--incremental").stderr)
        self.assertEqual(self.message("atlas.tpatlas")["file"], ["/atlas.tpinfo"])
        (self.dir / "game.project").write_text("[project]\n")
        self.assertNotIn("game.project", self.build("--format", "defold", "--incremental", "--scale", "1,2").stderr)
        self.assertEqual(self.message("atlas@2x.tpatlas")["file"], ["/out/atlas@2x.tpinfo"])

    def test_animations_repeat_frames_at_a_whole_rate(self):
        self.add_all({"fire.gif": fire([50, 150]), "idle.gif": fire([20, 60000], loop=0), "walk_1.png": HERO, "walk_2.png": HERO})
        self.assertRegex(self.build("--format", "defold").stderr, '(?s)animation of that name is "fire_".*a pause in "idle" is shorter')
        played = {each["id"][0]: (each["playback"][0], each["fps"][0], each["images"])
                  for each in self.message("atlas.tpatlas")["animations"]}
        self.assertEqual(played["walk"], ("PLAYBACK_LOOP_FORWARD", 10, ["walk_1", "walk_2"]))
        self.assertEqual(played["fire_"], ("PLAYBACK_ONCE_FORWARD", 20, ["fire", "fire#1", "fire#1", "fire#1"]))
        self.assertEqual(len(played["idle_"][2]), 1001)
