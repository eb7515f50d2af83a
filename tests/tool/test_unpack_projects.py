"""The snugpack.toml that `snugpack unpack` leaves beside the sprites."""

import json
import plistlib
import re

from harness import storable
from sheet_harness import SheetTest, nine_patch, noise, on_canvas
from test_animations import animated, moving_dot


def meaning(path):
    """A data file's lines, without its seal, its layout, or the durations that frames have beside their animation's."""
    def bare(value):
        if isinstance(value, dict):
            return {key: bare(item) for key, item in value.items()
                    if key not in ("seal", "size", "textureRect") and not ("sourceSize" in value and key in ("frame", "duration"))
                    and not ("pixelRatio" in value and key in "xy")}
        return [bare(item) for item in value] if isinstance(value, list) else value

    if path.suffix in (".json", ".plist"):
        text = json.dumps(bare((json if path.suffix == ".json" else plistlib).loads(path.read_bytes())), indent=0)
    else:
        text = re.sub(r'snugpack-seal\S*|size: .*|bounds: \d+, \d+|x="\d+" y="\d+"|<TextureAtlas.*', "", path.read_text())
    return sorted(line.rstrip(",") for line in text.splitlines())


class ProjectTest(SheetTest):
    def rebuilt(self, data, *flags):
        self.page_for(data)
        self.done = self.run_tool("unpack", "hero.json", "-o", "back", *flags)
        self.run_tool("build", "back", "--strict")
        return json.loads((self.dir / "back/packed/hero.json").read_text())

    def page_for(self, data):
        noise(64, 8).save(self.dir / "hero.png")
        (self.dir / "hero.json").write_text(data if isinstance(data, str) else json.dumps(data))


def cell(i, **more):
    return {"frame": {"x": 8 * i, "y": 0, "w": 8, "h": 8}, **more}


class OwnAtlases(SheetTest):
    def test_every_format_builds_again_as_it_was(self):
        outlined = on_canvas(noise(9, 9, 7), (11, 11), (1, 1))
        for i in range(1, 10):
            outlined.putpixel((i, 0), (0, 0, 0, 255))
        self.add_all({"ui/panel.9.png": nine_patch(outlined, range(2, 9), range(1, 6), range(1, 10), range(3, 6)),
                      "run1.png": on_canvas(noise(4, 7, 1), (9, 9), (2, 1)), "run2.png": noise(5, 6, 2), "walk_1.png": noise(6, 6, 3),
                      "walk_2.png": noise(7, 7, 4), storable('[é] "a*".png'): noise(8, 3, 5),
                      "fire.gif": animated(moving_dot(2), disposal=2, duration=[50, 150], loop=2)})
        for name, ending in [("json-hash", "json"), ("json-array", "json"), ("phaser", "json"), ("libgdx", "atlas"), ("cocos", "plist"),
                             ("starling", "xml"), ("maplibre", "json")]:
            with self.subTest(name):
                self.run_tool("sheet", "in", "-o", f"{name}/a", "--format", name, "--pivot", "0.25,1",
                              "--source-scale", 2 - (name == "maplibre"))
                self.run_tool("unpack", f"{name}/a.{ending}", "-o", f"{name}/back")
                self.run_tool("build", f"{name}/back")
                self.assertEqual(meaning(self.dir / f"{name}/back/packed/a.{ending}"), meaning(self.dir / f"{name}/a.{ending}"))

    def test_odd_frames_come_back_and_make_no_other_animation(self):
        self.add("fire.gif", animated(moving_dot(4), disposal=2, duration=50))
        self.add_all({f".h{i}.png": noise(3, 3, i) for i in range(2)})
        self.run_tool("sheet", "in", "in/.h0.png", "in/.h1.png", "-o", "out/a", "--format", "libgdx")
        self.run_tool("unpack", "out/a.atlas", "-o", "back")
        self.run_tool("build", "back")
        self.assertEqual(meaning(self.dir / "back/packed/a.atlas"), meaning(self.dir / "out/a.atlas"))

    def test_a_second_atlas_in_a_folder_packs_only_its_own_sprites(self):
        for name in "ab":
            self.add(f"{name}/{name}.png", noise(3, 3))
            self.run_tool("sheet", f"in/{name}", "-o", name, "--pivot", "0,1")
            self.run_tool("unpack", f"{name}.json", "-o", "back")
        self.run_tool("build", "back/b.snugpack.toml")
        self.assertEqual(meaning(self.dir / "back/packed/b.json"), meaning(self.dir / "b.json"))

    def test_an_animation_over_several_pages_is_found_from_any_of_their_files(self):
        self.add_all({f"w_{i}.png": noise(30, 30, i) for i in range(3)})
        for name, ending in ("pixi", "json"), ("cocos", "plist"):
            self.run_tool("sheet", "in", "-o", f"{name}/a", "--format", name, "--max-size", 32)
            for i, files in enumerate([["a"], ["a-0", "a-1", "a-2"]]):
                self.run_tool("unpack", *(f"{name}/{file}.{ending}" for file in files), "-o", f"{name}/back{i}")
                self.assertIn('frames = ["w_0.png", "w_1.png", "w_2.png"]', (self.dir / f"{name}/back{i}/snugpack.toml").read_text())


class OtherTools(ProjectTest):
    def test_plain_sprites_need_none(self):
        self.page_for({"frames": {"a": cell(0)}})
        self.assertEqual(self.run_tool("unpack", "hero.json", "-o", "back").stdout, "back/a.png\n")

    def test_names_pivots_and_animations_stay(self):
        frames = {"a": cell(0, anchor={"x": 0.5, "y": 3}), "b.jpg": cell(1, pivot={"x": 0, "y": 1}), "c1.png": cell(2), "c2.png": cell(3)}
        again = self.rebuilt({"frames": frames, "animations": {'say "hi"': ["b.jpg", "a", "b.jpg"]}})
        self.assertEqual({name: frame.get("anchor") for name, frame in again["frames"].items()},
                         {"a": {"x": 0.5, "y": 3}, "b.jpg": {"x": 0, "y": 1}, "c1.png": None, "c2.png": None})
        self.assertEqual(again["animations"], {'say "hi"': ["b.jpg", "a", "b.jpg"]})

    def test_aseprite_s_tags_and_slice(self):
        frames = {name: cell(i, duration=20 * (i + 1)) for i, name in enumerate(["z", "y", "twin", "w"])}
        tags = [{"name": "up", "from": 0, "to": 2, "direction": "pingpong"}, {"name": "down", "from": 2, "to": 3, "direction": "reverse"}]
        key = {"frame": 0, "bounds": {"x": 1, "y": 0, "w": 6, "h": 8}, "center": {"x": 1, "y": 1, "w": 2, "h": 3},
               "pivot": {"x": 3, "y": 8}}
        data = {"frames": frames, "meta": {"frameTags": tags, "slices": [{"name": "body", "keys": [key]}]}}
        again = self.rebuilt(json.dumps(data).replace("twin", "y"))
        self.assertEqual(again["animations"], {"up": ["z", "y", "y~2.png", "y"], "down": ["w", "y~2.png"]})
        self.assertEqual(again["timings"]["down"], {"durations": [80, 60]})
        self.assertEqual([again["frames"]["w"][each] for each in ("anchor", "borders")],
                         [{"x": 0.5, "y": 1}, {"left": 2, "top": 1, "right": 4, "bottom": 4}])

    def test_a_second_atlas_in_the_folder_gets_a_file_of_its_own(self):
        self.rebuilt({"frames": {"a": cell(0, anchor={"x": 0, "y": 1})}})
        (self.dir / "orc.json").write_text(json.dumps({"frames": {"b": cell(1, anchor={"x": 1, "y": 1})}, "meta": {"image": "hero.png"}}))
        self.assertEqual(self.run_tool("unpack", "orc.json", "-o", "back").stdout, "back/b.png\nback/orc.snugpack.toml\n")
