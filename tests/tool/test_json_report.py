"""--json for `sheet`, `font` and `build`."""

import json
import time

from sheet_harness import SheetTest, noise
from test_font import SANS


class JsonReport(SheetTest):
    def report(self, *flags, status=0):
        return json.loads(self.build("--json", "--max-size", 32, *flags, status=status).stdout)

    def test_files_pages_and_notices_also_on_an_unchanged_rerun(self):
        self.add_all({"a.png": noise(30, 30), "b.png": noise(28, 20, 1), 'c "\\.psd': b"layers"})
        time.sleep(0.05)
        first = self.report("--incremental")
        self.assertCountEqual(first["files"], [f"out/{name}" for name in self.files("out") if not name.startswith(".")])
        self.assertEqual(first["changed"], first["files"])
        self.assertEqual(first["pages"], [{"file": f"out/atlas-{i}.png", "width": page.width, "height": page.height, "items": 1, "scale": 1,
                                           "atlas": "out/atlas"} for i in range(2) for page in [self.page(f"atlas-{i}.png")]])
        self.assertEqual([(notice["kind"], notice["file"], notice["remedy"]) for notice in first["notices"]],
                         [("omission", 'in/c "\\.psd', None)])
        self.assertEqual(self.report("--incremental"), first | {"changed": []})

    def test_a_notice_has_its_remedy_apart(self):
        self.add("a.png", noise(8, 8).crop((0, 0, 13, 8)))
        time.sleep(0.05)
        for _ in range(2):
            notice, = self.report("--grid", 8, "--incremental")["notices"]
            self.assertEqual((notice["file"], notice["remedy"]), ("in/a.png", "if the cells have gaps, give --grid-gap"))

    def test_check_and_removal(self):
        self.add_all({"a.png": noise(30, 30), "b.png": noise(30, 30, 1)})
        self.report()
        (self.dir / "in/b.png").unlink()
        due, done = self.report("--check", status=1), self.report()
        self.assertEqual(due["errors"], ["out/atlas is out of date"])
        self.assertEqual((due["changed"], due["removed"]), (done["changed"], done["removed"]))
        self.assertEqual(done["removed"], [f"out/atlas-{i}.{kind}" for i in range(2) for kind in ("json", "png")])

    def test_errors(self):
        self.add_all({"a.png": b"", "b.png": noise(40, 4)})
        failed = self.report(status=1)
        self.assertEqual((failed["files"], [error.split(":")[0] for error in failed["errors"]]), ([], ["in/a.png", "in/b.png"]))
        self.assertIn("cannot open", json.loads(self.run_tool("build", "--json", status=1).stdout)["errors"][0])

    def test_a_project_gives_one_object_though_an_atlas_fails(self):
        self.add("a.png", noise(4, 4))
        (self.dir / "snugpack.toml").write_text('[[atlas]]\ninputs = "gone"\noutput = "out/x"\n'
                                                '[[atlas]]\ninputs = "in"\noutput = "out/a"\nscale = [1, 0.5]\n'
                                                f'[[font]]\ninput = "{SANS}"\noutput = "out/f"\npx = 9\nchars = "abc"\n')
        report = json.loads(self.run_tool("build", "--json", status=1).stdout)
        self.assertEqual([(page["atlas"], page["file"], page["scale"], page["items"]) for page in report["pages"]],
                         [("out/a", "out/a.png", 1, 1), ("out/a", "out/a@0.5x.png", 0.5, 1), ("out/f", "out/f.png", 1, 3)])
        self.assertEqual(len(report["errors"]), 1)
