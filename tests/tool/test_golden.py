"""The bytes of whole sheets. They change only with the packer, the PNG encoder or a format, and then on purpose."""

import hashlib
import random

from sheet_harness import SheetTest, nine_patch, noise, on_canvas

GOLDEN = {
    "--rotate": "4926ff1c78c1066a",
    "--format json-array --max-size 96 --pivot 0.5,1 --incremental": "e3da9d8247faac98",
    "--format phaser --scale 1,0.5,2 --extrude 1": "88d198fc7692d4e5",
    "--format libgdx --rotate --bleed --mip-levels 1 --max-size 128": "6f9d4405e91e670b",
    "--format spine --premultiply --no-trim --pot": "ae4c12b0fa75d082",
    "--format cocos --rotate --no-dedupe --alpha-threshold 40": "53e8667aef477b90",
    "--format starling --max-size 96 --scale 1.5 --scale-filter nearest": "8cfb2b6b42ba4e23",
    "--format godot --border 3": "1fac6a5aeab14efa",
    "--format maplibre": "e5b3111a099e28b5",
    "--format css --gap 0": "0d20f5910fe0209a",
    "--format c-header --rotate --width 100": "a767ea02b6fab8d1",
}
UNPACKED = "636f5dd90744df37"


class Golden(SheetTest):
    def setUp(self):
        super().setUp()
        dice = random.Random(1)
        for i in range(24):
            patch = noise(4 + int(26 * dice.random()), 4 + int(26 * dice.random()), i)
            self.add(f"props/{i}x.png", on_canvas(patch, (34, 32), (i % 4, i % 3)))
        self.add_all({f"walk_{i}.png": noise(12, 20, i % 3) for i in range(5)})
        self.add("panel.9.png", nine_patch(noise(12, 12), range(4, 8), range(3, 9)))

    def digest(self, folder):
        files = sorted((name, content) for name, content in self.snapshot(folder).items() if content and not name.startswith("."))
        return hashlib.sha256(repr(files).encode()).hexdigest()[:16]

    def test_sheets(self):
        found = {}
        for i, flags in enumerate(GOLDEN):
            self.run_tool("sheet", "in", "-o", f"{i}/atlas", "--effort", "fast", "--threads", 1 + i % 3, *flags.split())
            found[flags] = self.digest(str(i))
        self.assertEqual(found, GOLDEN)

    def test_unpack(self):
        self.build("--effort", "fast", "--rotate", "--max-size", 96)
        self.run_tool("unpack", "out/atlas.json", "-o", "back")
        self.assertEqual(self.digest("back"), UNPACKED)
