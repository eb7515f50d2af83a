// Palette, lossy and GPU pages, in the programs that load them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { drawInLove } from "./desktop.js";
import { inBrowser, openPage, readText, snugpack, write } from "./harness.js";
import { picture } from "./sprites.js";

const COLOURS = { "amber.png": [230, 150, 40, 255], "sea.png": [40, 130, 160, 255], "moss.png": [90, 120, 60, 255] };
Object.entries(COLOURS).forEach(([name, colour], i) => write(`flat/${name}`, picture(37 + 5 * i, 50 - 7 * i, () => colour)));

function assertNear(texel, expected, what) {
  assert.ok(texel.every((level, i) => Math.abs(level - expected[i]) <= 6), `${what}: ${texel}, not ${expected}`);
}

for (const [name, flags] of Object.entries({
  "BC3 with mipmaps": ["--image-format", "dds", "--mip-levels", 2],
  "BC1": ["--image-format", "dds", "--compress", "bc1"],
  "a palette page": ["--colors", 8],
  "lossy WebP": ["--image-format", "webp", "--quality", 90],
  "JPEG": ["--image-format", "jpeg"],
})) {
  test(`Pixi draws ${name} in the colours of the art`, async (t) => {
    snugpack("sheet", "flat", "-o", "lossy/a", "--format", "pixi", ...flags);
    for (const scale of [1, 0.25]) {
      const middles = await inBrowser(await openPage(t), "textures/pixiMiddles", "/lossy/a.json", scale);
      for (const [sprite, colour] of Object.entries(COLOURS)) assertNear(middles[sprite], colour, sprite);
    }
  });
}

test("LÖVE draws a DDS page with its mipmaps, and loads its normal map", () => {
  write("maps/amber_n.png", picture(37, 50, () => [20, 200, 220, 255]));
  snugpack("sheet", "flat", "maps", "-o", "love-dds/a", "--format", "love", "--image-format", "dds", "--mip-levels", 2, "--companion", "_n");
  const drawn = drawInLove("love-dds", `
    local a = require("a")
    assert(a.pages[1].image:isCompressed() and a.pages[1].image:getMipmapCount() > 2)
    for name in pairs(a.sprites) do show(name .. ".png", 1, 1, function() a.draw(name, -4, -4, 0, 0.25) end) end
    show("normal", 1, 1, function() love.graphics.draw(a.pages[1].normal_map, a.sprites.amber.quad, -9, -9) end)`);
  for (const [name, colour] of Object.entries({ ...COLOURS, normal: [20, 200, 220, 255] })) assertNear([...drawn[name].data], colour, name);
});

const toLinear = (level, i) => (i === 3 ? level : 255 * ((level / 255 + 0.055) / 1.055) ** 2.4);

for (const [kind, format, ...flags] of [
  ["astc-4x4", "COMPRESSED_SRGB8_ALPHA8_ASTC_4x4_KHR"],
  ["astc-6x6", "COMPRESSED_SRGB8_ALPHA8_ASTC_6x6_KHR", "--premultiply"],
  ["astc-8x8", "COMPRESSED_RGBA_ASTC_8x8_KHR", "--color-space", "linear"],
  ["bc1", "COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT"],
  ["bc3", "COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT"],
]) {
  test(`libktx reads ${kind}, and WebGL decodes its levels`, async (t) => {
    snugpack("sheet", "flat", "-o", "ktx/a", "--image-format", "ktx2", "--compress", kind, "--mip-levels", 2, ...flags);
    const samples = Object.entries(JSON.parse(readText("ktx/a.json")).frames).flatMap(([name, { frame }]) =>
      [0, 2].map((level) => ({ name, place: [frame.x >> level, frame.y >> level, level] })));
    const read = await inBrowser(await openPage(t), "textures/ktxTexels", "/ktx/a.ktx2", format, samples.map(({ place }) => place));
    assert.deepEqual([read.error, read.isPremultiplied], [0, flags.includes("--premultiply")]);
    samples.forEach(({ name }, i) => assertNear(read.texels[i], format.includes("SRGB") ? COLOURS[name].map(toLinear) : COLOURS[name], name));
  });
}
