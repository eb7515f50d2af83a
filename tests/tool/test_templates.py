"""--template: a user's own format."""

import csv
import io
import json
import re
import subprocess
import time
from pathlib import Path
from xml.etree import ElementTree

from harness import skip_on, storable
from sheet_harness import SheetTest, nine_patch, noise, on_canvas, optimise_pages, to_crlf
from test_animations import animated, moving_dot

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples/templates"
HERO = on_canvas(noise(6, 20), (16, 32), (3, 4))
ODD = sorted(storable(name) + ".png" for name in ['a "b" \\c', "d,e\nf\t1", "é 物\u2028", "<g> & 'h'", "??) {{x}}"])
NAMES = "{{#frames}}\n{{name}}\n{{/frames}}\n"


class TemplateTest(SheetTest):
    def render(self, text, *flags, extension="txt", status=0):
        """The output, or else the error."""
        (self.dir / f"t.{extension}.mustache").write_bytes(text if isinstance(text, bytes) else text.encode())
        self.done = self.build("--template", f"t.{extension}.mustache", *flags, status=status)
        output = self.dir / f"out/atlas.{extension}"
        return self.done.stderr if status else output.exists() and output.read_bytes().decode()


class Fields(TemplateTest):
    def test_a_rotated_and_trimmed_frame(self):
        self.add("ui/hero.png", HERO)
        fields = ("name id number x y width height stored_width stored_height rotated trimmed trim_left trim_top trim_right trim_bottom "
                  "source_width source_height u0 v0 u1 v1 duration pivot.x pivot.pixel_y page.image page.width atlas.name scale").split()
        text = "{{#frames}}" + " ".join("{{%s}}" % field for field in fields) + "{{/frames}}"
        flags = "--rotate", "--size", "20x12", "--pivot", "0.25,1"
        self.assertEqual(self.render(text, *flags),
                         "ui/hero.png ui_hero 0 0 0 6 20 20 6 true true 3 4 7 8 16 32 0 0 1 0.5 0 0.25 32 atlas.png 20 atlas 1")
        self.assertEqual(self.page().crop((0, 0, 20, 6)).tobytes(), noise(6, 20).rotate(-90, expand=True).tobytes())
        self.render("{{!snugpack: counterclockwise}}" + text, *flags)
        self.assertEqual(self.page().crop((0, 0, 20, 6)).tobytes(), noise(6, 20).rotate(90, expand=True).tobytes())

    def test_nine_slices_animations_and_tiles(self):
        self.add_all({"fire.gif": animated(moving_dot(2), disposal=2, duration=[50, 150], loop=0),
                      "panel.9.png": nine_patch(noise(12, 10), range(2, 9), range(1, 6), range(1, 10), range(3, 6))})
        self.assertEqual(self.render(
            "{{#frames}}{{#nine_slice}}{{id}} {{left}} {{top}} {{right}} {{bottom}} {{padding.top}};{{/nine_slice}}{{/frames}}"
            "{{#animations}}{{name}} {{loops}} {{duration}}:{{#frames}} {{animation.id}}[{{index}}]={{name}}/{{seconds}}"
            "{{#first}}<{{/first}}{{#last}}>{{/last}}{{/frames}}{{/animations}}{{^tiles}} packed{{/tiles}}", "--strict"),
            "panel 2 1 3 4 3;fire true 200: fire[0]=fire.gif/0.05< fire[1]=fire#1.gif/0.15> packed")
        self.assertEqual(self.render("{{#frames}}{{tile}} {{/frames}}{{#tiles}}{{count}} {{margin}} {{spacing_x}}{{/tiles}}",
                                     "--extrude", 1), "0 1 2 3 1 4")

    def test_what_it_has_no_field_for_is_not_done(self):
        self.add_all({"a.png": HERO, "b.png": HERO.rotate(180)})
        self.assertEqual(self.render("{{#frames}}{{width}}x{{height}} {{/frames}}", "--rotate", "--pivot", "0,0"), "16x32 16x32 ")
        self.assertRegex(self.done.stderr, "(?s)t.txt.mustache cannot rotate.*t.txt.mustache has no pivots")
        self.assertIn("t.txt.mustache has one page", self.render(NAMES, "--max-size", "16x32", status=1))

    def test_a_file_for_each_page_and_scale(self):
        self.add_all({"a.png": noise(30, 30, 1), "b.png": noise(30, 30, 2)})
        self.render("{{!snugpack: per-page}}{{image}} {{scale}} {{last}} {{frame_count}}/{{atlas.frame_count}}"
                    "{{#pages}} {{data_file}}{{/pages}}", "--max-size", 32, "--scale", "1,0.5")
        self.assertEqual({name: text for name, text in self.files("out").items() if name.endswith(".txt")},
                         {"atlas-0.txt": b"atlas-0.png 1 false 1/2 atlas-0.txt atlas-1.txt",
                          "atlas-1.txt": b"atlas-1.png 1 true 1/2 atlas-0.txt atlas-1.txt",
                          "atlas@0.5x.txt": b"atlas@0.5x.png 0.5 true 2/2 atlas@0.5x.txt"})

    def test_mustaches_own_rules(self):
        self.add("a.png", HERO)
        text = ("\ufeff{{! one\r\ntwo }}\r\nstart\r\n\r\n  {{#animations}}\r\nnever\r\n  {{/animations}}\r\n{{=<% %>=}}\r\n"
                "{{ <% name %> }}\r\n<%^frames%>\r\nnever\r\n<%/frames%>\r\n<%variant%>\r\n<%#variant%>never<%/variant%>end")
        self.assertEqual(self.render(text), "start\n\n{{ atlas }}\n\nend")

    def test_the_manual_has_a_working_sample_and_every_field(self):
        self.add_all({"a.png": HERO, "b.png": HERO})
        manual = (ROOT / "docs/templates.md").read_text("utf-8")
        self.assertEqual(json.loads(self.render(manual.split("```mustache\n")[1].split("```")[0], extension="json")),
                         [{"name": name, "image": "atlas.png", "box": [0, 0, 16, 32]} for name in ("a.png", "b.png")])
        table = manual.split("## Fields")[1].split("A template gets")[0]
        listed = {name for cell in re.findall(r"(?m)^\|[^|]*\|([^|]*)\|", table) for name in re.findall(r"`(\w+)`", cell)}
        known = set()
        for sections in ["tiles"], ["pages", "companions"], ["animations", "frames", "pivot", "padding"]:
            text = "".join("{{#%s}}" % name for name in sections) + "{{?}}" + "".join("{{/%s}}" % name for name in reversed(sections))
            known.update(self.render(text, status=1).split("there are ")[1].strip().split(", "))
        self.assertEqual(known, listed | {"index", "first", "last"})

    def test_the_examples(self):
        self.add_all({"hero.png": HERO, "walk_1.png": noise(30, 30, 1), "walk_2.png": noise(30, 30, 2)})
        table = self.render((EXAMPLES / "frames.csv.mustache").read_text(), "--max-size", 32, extension="csv")
        rows = {row["name"]: row for row in csv.DictReader(io.StringIO(table))}
        x, y, width, height, left, top, *size = map(int, list(rows["hero.png"].values())[2:])
        self.assertEqual(on_canvas(self.page(rows["hero.png"]["image"]).crop((x, y, x + width, y + height)), size, (left, top)), HERO)
        module = self.render((EXAMPLES / "atlas.ts.mustache").read_text(), "--pivot", "0.5,1", "--strict", extension="ts")
        self.assertIn('    frames: ["walk_1.png", "walk_2.png"],\n    durations: [100, 100],\n', module)
        self.assertEqual(module.count("pivot: { x: 0.5, y: 1 },"), 3)


class Escaping(TemplateTest):
    def setUp(self):
        super().setUp()
        self.add_all(dict.fromkeys(ODD, HERO))

    def test_json_and_python(self):
        text = '[{{#frames}}"{{name}}"{{^last}},{{/last}}{{/frames}}]'
        self.assertEqual(json.loads(self.render(text, extension="json")), ODD)
        self.assertEqual(json.loads(self.render("{{!snugpack: escape=json}}" + text, extension="data")), ODD)
        self.assertEqual(eval(self.render(text.replace('"', "'"), extension="py")), ODD)

    def test_xml(self):
        root = ElementTree.fromstring(self.render("<a>{{#frames}}<b c='{{name}}'>{{name}}</b>{{/frames}}</a>", extension="xml"))
        self.assertEqual([(each.get("c"), each.text) for each in root], list(zip(ODD, ODD)))

    def test_csv_with_and_without_quotes(self):
        table = self.render('{{#frames}}\n{{name}},"art/{{name}}"\n{{/frames}}', extension="csv")
        self.assertEqual(list(csv.reader(io.StringIO(table))), [[name, "art/" + name] for name in ODD])

    def test_c(self):
        self.render('#include <stdio.h>\nint main(void) { {{#frames}}int {{id}} = printf("%s|", "{{name}}"); {{/frames}}}', extension="c")
        subprocess.run(["cc", "-std=c99", "out/atlas.c"], cwd=self.dir, check=True)
        self.assertEqual(subprocess.check_output(self.dir / "a.out").decode().split("|")[:-1], ODD)

    def test_css(self):
        self.add("9.png", HERO)
        lines = self.render(NAMES, extension="css").split("\n")[:-2]
        self.assertEqual([line for line in lines if not re.fullmatch(r"(?!\d)([\w\-\x80-\uffff]|\\[0-9a-f]+ |\\[^0-9a-f])+", line)], [])
        self.assertEqual([re.sub(r"\\([0-9a-f]+) |\\(.)", lambda match: match[2] or chr(int(match[1], 16)), line) for line in lines],
                         sorted(["9.png", *ODD]))

    @skip_on("windows", needs="control characters in a file's name")
    def test_a_name_that_the_type_cannot_hold_is_refused_unless_it_is_asked_for_raw(self):
        self.assertIn('t.txt.mustache:2: this type of file cannot hold the control character in "d,e?f', self.render(NAMES, status=1))
        self.assertEqual(self.render("{{#frames}}{{{name}}}{{&name}}{{/frames}}"), "".join(2 * name for name in ODD))
        self.add("\x01.png", HERO)
        self.assertIn("cannot hold the control character", self.render(NAMES, extension="xml", status=1))


class Faults(TemplateTest):
    def setUp(self):
        super().setUp()
        self.add_all({"a-b.png": HERO, "a_b.png": HERO, "c.png": HERO})

    def test_each_names_the_line_and_the_cause(self):
        for text, message in [
            ("\n\n{{#animations}}\n{{nmae}}{{/animations}}", ':4: there is no field "nmae" here; there are animation, '),
            ("{{#frames}}{{pivot.z}}{{/frames}}", ':1: there is no field "pivot.z" here; there are pixel_x, pixel_y, x, y'),
            ("{{^frames}}{{x}}{{/frames}}", ':1: there is no field "x"'),
            ("{{frames.x}}", ':1: there is no field "frames.x"'),
            ("{{}}", ':1: there is no field ""'),
            ("{{pages}}", ':1: "pages" has fields of its own, and no text; use it as a section, {{#pages}}'),
            ("{{#frames}}\n{{pivot.x}}{{/frames}}", ":2: a-b.png has no pivot; put this inside {{#pivot}}"),
            ("\n{{#frames}}{{/pages}}", ':2: unclosed section "frames"'),
            ("\n{{/pages}}", ':2: unopened section "pages"'),
            ("a\n{{name", ":2: unclosed tag"),
            ("{{> other}}", ":1: a template reads no other file"),
            ("{{!snugpack: version=2}}x", ":1: this snugpack knows only version 1 of templates"),
            ("{{!snugpack: escape=rust}}x", ":1: escape must be one of text, json"),
            ("{{!snugpack: perpage}}x", ':1: "perpage" is not one of'),
            ("{{#frames}}{{id}}{{/frames}}", ": a-b.png and a_b.png would both have the id a_b"),
            ("", ": the template is empty"),
            ("{{#atlas}}" * 17 + "{{/atlas}}" * 17, ":1: sections are nested more than 16 deep"),
            ("{{=[ ]=}}" + "[#]" * 20000, ": it has more than 1000 of the characters # and ^"),
            ("x" * 70000, ": it is larger than 64 KiB"),
            ("{{#frames}}" * 15 + "{{/frames}}" * 15, ":1: the sections repeat too often"),
            ("{{#frames}}" * 8 + "x" * 60000 + "{{/frames}}" * 8, ":1: the output is larger than 128 MiB"),
        ]:
            self.assertIn("t.txt.mustache" + message, self.render(text, status=1))
        self.assertFalse((self.dir / "out").exists())

    def test_its_name_and_its_file(self):
        self.assertIn("gone.lua.mustache: cannot open", self.build("--template", "gone.lua.mustache", status=1).stderr)
        self.assertIn("must give the extension", self.build("--template", "atlas.mustache", status=2).stderr)
        for extension in "png", "snugstate", "snugseal", "sprites":
            self.assertIn("for other files", self.render(NAMES, extension=extension, status=2))
        self.assertIn("excludes", self.render(NAMES, "--format", "css", status=2))


class Files(TemplateTest):
    def setUp(self):
        super().setUp()
        self.add("a.png", HERO)

    def test_the_template_is_never_overwritten(self):
        (self.dir / "own.lua").write_text(NAMES)
        for flags in (), ("--incremental",):
            done = self.run_tool("sheet", "in", "-o", "own", "--template", "own.lua", "--force", *flags, status=1)
            self.assertIn("own.lua: the output would overwrite this input", done.stderr)
        self.assertEqual((self.dir / "own.lua").read_text(), NAMES)

    def test_the_output_is_known_after_a_checkout_and_goes_with_its_format(self):
        for i, (extension, beside) in enumerate([("lua", []), ("json", ["atlas.snugseal"]), ("odd", ["atlas.snugseal"]), ("xml", [])]):
            for size in 1, 2:
                self.add("b.png", noise(size, size + i))
                self.render("{{#frames}}\n{{height}}\n{{/frames}}", extension=extension)
                self.assertCountEqual(self.files("out"), ["atlas.png", f"atlas.{extension}", *beside])
                to_crlf(self.dir / "out")
                optimise_pages(self.dir / "out")
        self.build()
        self.assertCountEqual(self.files("out"), ["atlas.png", "atlas.json"])

    def test_a_file_of_the_users_stays(self):
        self.render(NAMES, extension="csv")
        for extension in "csv", "lua":
            (self.dir / f"out/atlas.{extension}").write_text("mine")
            self.assertIn(f"atlas.{extension}: this would be overwritten", self.render(NAMES, extension=extension, status=1))
        self.build()
        self.assertEqual([self.files("out")[name] for name in ("atlas.csv", "atlas.lua")], [b"mine", b"mine"])

    def test_an_edit_of_the_template_rebuilds_a_project(self):
        (self.dir / "game").mkdir()
        (self.dir / "game/snugpack.toml").write_text('[defaults]\nformat = "css"\nincremental = true\n[[atlas]]\ninputs = ["../in"]\n'
                                                     'output = "../out/atlas"\ntemplate = "t.txt"\n')
        for text in "one", "two":
            (self.dir / "game/t.txt").write_text(text)
            time.sleep(0.05)  # or the stamp would not trust the file's date
            self.run_tool("build", "game/snugpack.toml")
            self.assertEqual(self.files("out")["atlas.txt"].decode(), text)
        self.assertIn("up to date", self.run_tool("build", "game/snugpack.toml").stderr)
        self.run_tool("sheet", "in", "-o", "out/atlas", "--template", "game/t.txt", "--depfile", "atlas.d")
        self.assertIn("game/t.txt", (self.dir / "atlas.d").read_text())
