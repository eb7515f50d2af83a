// The pipelines on buffers, against the native command.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { folder, openPage, snugpack, write } from "../e2e/harness.js";
import { art, filesIn, FONT, sourcesIn } from "./art.js";
import { library } from "./installed.js";

const { collage, font, settings, sheet, SnugpackError, unpack } = library;
const byName = ({ files }) => Object.fromEntries(files.map(({ name, bytes }) => [name, Buffer.from(bytes)]));
const refused = (call, pattern) => assert.rejects(call, (error) => error instanceof SnugpackError && pattern.test(error.message));

test("sheet gives the command's files", async () => {
  const cases = [
    [{}, ""],
    [{ rotate: true, maxSize: [80, 64], extrude: 1, bleed: true, format: "libgdx" }, "--rotate --max-size 80x64 --extrude 1 --bleed --format libgdx"],
    [{ scale: [0.5, 1.5], imageFormat: "webp", exclude: "walk*", trim: false }, "--scale 0.5,1.5 --image-format webp --exclude walk* --no-trim"],
    [{ format: "godot", pivot: [0.5, 1], name: "hud" }, "--format godot --pivot 0.5,1"],
  ];
  for (const [i, [options, flags]] of cases.entries()) {
    snugpack("sheet", "art", "-o", `sheet${i}/${options.name ?? "atlas"}`, ...flags.split(" ").filter(Boolean));
    assert.deepEqual(byName(await sheet(art, options)), filesIn(`sheet${i}`));
  }
});

test("a template is a buffer too", async () => {
  const text = fs.readFileSync(path.join(import.meta.dirname, "../../examples/templates/atlas.ts.mustache"));
  write("own.ts.mustache", text.toString());
  snugpack("sheet", "art", "-o", "own/atlas", "--template", "own.ts.mustache", "--rotate");
  assert.deepEqual(byName(await sheet(art, { template: { name: "own.ts.mustache", bytes: text }, rotate: true })), filesIn("own"));
  await refused(sheet(art, { template: { name: "a.txt", bytes: Buffer.from("{{nothing}}") } }), /^a.txt:1: there is no field/);
  await refused(sheet(art, { template: "a.txt" }), /must have a name and bytes/);
});

test("rules and animations mean what they do in a project", async () => {
  write("snugpack.toml", `[[atlas]]\ninputs = "art"\noutput = "project/atlas"\n[[atlas.sprites]]\nmatch = "walk_*"\npivot = [0.25, 1]
    [[atlas.animation]]\nname = "hop"\nframes = ["walk_2.png", "walk_1.png"]\ndurations = 70`);
  snugpack("build");
  const made = await sheet(art, {
    sprites: [{ match: "walk_*", pivot: [0.25, 1] }],
    animation: [{ name: "hop", frames: ["walk_2.png", "walk_1.png"], durations: 70 }],
  });
  assert.deepEqual(byName(made), filesIn("project"));

  const [{ pages, animations }] = made.atlases, { frames } = JSON.parse(byName(made)["atlas.json"]);
  assert.deepEqual(pages[0].frames.map(({ name, x, y, kept }) => [name, { x, y, w: kept.w, h: kept.h }]).sort(),
                   Object.entries(frames).map(([name, { frame }]) => [name, frame]).sort());
  const hop = animations.find(({ name }) => name === "hop").frames.map(({ frame, duration }) => [pages[0].frames[frame].sprite, duration]);
  assert.deepEqual(hop, [["walk_2.png", 70], ["walk_1.png", 70]]);
});

test("font takes further fonts, and gives the command's fields, outlines and shadows", async () => {
  const paths = [FONT.replace("Sans", "Serif"), FONT, FONT.replace("Sans", "Sans-Bold")];
  const [serif, sans, bold] = paths.map((name) => ({ name, bytes: fs.readFileSync(name) }));
  const chars = "Ag&\u2603"; // only the sans fonts have the snowman
  const cases = [
    [{ mtsdf: true, missingGlyph: true }, "--mtsdf", "--missing-glyph"],
    [{ outline: 1.5, shadow: [1, 2], shadowBlur: 2 }, "--outline", 1.5, "--shadow", "1,2", "--shadow-blur", 2],
  ];
  for (const [i, [options, ...flags]] of cases.entries()) {
    snugpack("font", paths[0], "-o", `more${i}/font`, "--px", "16,24", "--chars", chars, "--fallback", FONT, "--also-font", paths[2], ...flags);
    const made = await font(serif, { px: [16, 24], chars, fallback: [sans], alsoFont: bold, ...options });
    assert.deepEqual(byName(made), filesIn(`more${i}`));
    assert.deepEqual(made.notices.filter(({ kind }) => kind === "omission"), []);
    assert.deepEqual(made.fonts.slice(1, 3), [{ name: "font@DejaVu-Serif-Book-24.fnt", px: 24 }, { name: "font@DejaVu-Sans-Bold-16.fnt", px: 16 }]);
  }
  await assert.rejects(font(serif, { px: 16, fallback: "sans.ttf" }), /fallback must have a name and bytes/);
});

test("font, collage and unpack give the command's files", async () => {
  const face = { name: "face.ttf", bytes: fs.readFileSync(FONT) };
  for (const [i, [options, ...flags]] of [[{ px: 200 }, "--px", 200], [{ px: 24, sdf: true }, "--px", 24, "--sdf"]].entries()) {
    snugpack("font", FONT, "-o", `font${i}/font`, ...flags);
    assert.deepEqual(byName(await font(face, options)), filesIn(`font${i}`));
  }
  snugpack("collage", "art", "-o", "collage", "--size", "300x200", "--per-page", 4);
  assert.deepEqual(byName(await collage(art, { size: [300, 200], perPage: 4 })), filesIn("collage"));

  const packed = await sheet(art, { rotate: true });
  const { "snugpack.toml": project, ...sprites } = byName(await unpack(packed.files, { inputs: "atlas.json" }));
  const again = await sheet(Object.entries(sprites).map(([name, bytes]) => ({ name, bytes })), { rotate: true });
  assert.ok(project);
  assert.deepEqual(again.atlases[0].pages[0].frames.map(({ source }) => source), packed.atlases[0].pages[0].frames.map(({ source }) => source));
});

test("a collage for print or for several monitors is the command's", async () => {
  snugpack("collage", "art", "-o", "print", "--size", "a6", "--landscape", "--dpi", 50, "--order", "date", "--pdf");
  const print = await collage(art, { size: "a6", landscape: true, dpi: 50, order: "date", pdf: true });
  assert.deepEqual(byName(print), filesIn("print"));
  assert.deepEqual([print.pdf, print.dpi, print.pages[0].w, print.pages[0].h], ["collage.pdf", 50, 291, 207]);
  assert.ok(print.notices.some(({ text }) => text.includes("no EXIF date")));

  snugpack("collage", "art", "-o", "desk", "--monitors", "160x90+0+0,120x120+160+0");
  assert.deepEqual(byName(await collage(art, { monitors: ["160x90+0+0", "120x120+160+0"] })), filesIn("desk"));
  await refused(collage(art, { monitors: "160x90" }), /160x90.* is not a monitor's size and place/);
});

test("a bad image is named, or left out on request", async () => {
  const fire = art.find(({ name }) => name === "fire.gif");
  const bad = [{ name: "cut.gif", bytes: fire.bytes.subarray(0, -6) }, { name: "text.png", bytes: Buffer.from("no") }];
  await refused(sheet([...art, ...bad]), /^cut.gif: .*\ntext.png: not a PNG/);
  const made = await sheet([...art, ...bad], { skipBad: true });
  assert.deepEqual(made.notices.filter(({ kind }) => kind === "omission").map(({ file }) => file), ["cut.gif", "text.png"]);
  assert.deepEqual(byName(made), byName(await sheet(art)));
  await refused(sheet(bad, { skipBad: true }), /no images to pack\ncut.gif/);
});

test("bad arguments are refused with their cause", async () => {
  await refused(sheet(art, { maxsize: 4 }), /no setting "maxsize"/);
  await refused(sheet(art, { gap: 1.5 }), /gap: "1.5" is not a whole number/);
  await refused(sheet(art, { gap: {} }), /gap must be/);
  await refused(sheet(art, { sprites: [{ pivot: [0, 0] }] }), /match must be/);
  await refused(sheet(art, { animation: [{ name: "a", frames: ["walk_1.png"], durations: [1, 2] }] }), /"durations" must be/);
  await refused(sheet([{ name: "../a.png", bytes: art[0].bytes }]), /relative path/);
  await refused(sheet([art[0], art[0]]), /two images have this name/);
  await refused(sheet([{ name: "a.png", bytes: "text" }]), /a.png: its bytes must be/);
  await refused(sheet("art"), /must be an array/);
  await refused(font(art[0], {}), /"px" is needed/);
});

test("a callback that throws ends the call, and the next one works", async () => {
  const mine = new Error("mine"), fail = () => {
    throw mine;
  };
  const stages = new Set();
  await sheet(art, { onProgress: (stage) => stages.add(stage) });
  assert.ok(stages.size > 1);
  for (const last of stages) await assert.rejects(sheet(art, { onProgress: (stage) => stage === last && fail() }), mine);
  await assert.rejects(sheet([{ name: "a.png", bytes: fail }]), mine);
  assert.deepEqual(byName(await sheet(art.map(({ name, bytes }) => ({ name, bytes: () => bytes })))), byName(await sheet(art)));
});

test("the settings are those of the project's schema", async () => {
  const { sheet: rows, imageExtensions } = await settings(), { properties } = JSON.parse(snugpack("build", "--schema")).definitions.atlas;
  assert.deepEqual(rows.filter(({ key }) => !properties[key]), []);
  assert.equal(rows.find(({ key }) => key === "max-size").option, "maxSize");
  assert.ok(imageExtensions.includes(".png"));
});

test("Chromium makes the same files", async (t) => {
  const page = await openPage(t);
  const files = await page.evaluate(async (names) => {
    const { sheet } = await import("/app/node_modules/snugpack/index.js");
    const read = async (name) => ({ name, bytes: new Uint8Array(await (await fetch(`/art/${name}`)).arrayBuffer()) });
    return (await sheet(await Promise.all(names.map(read)))).files.map(({ name, bytes }) => ({ name, bytes: [...bytes] }));
  }, sourcesIn("art").map(({ name }) => name));
  snugpack("sheet", "art", "-o", path.join(folder, "native/atlas"));
  assert.deepEqual(byName({ files }), filesIn("native"));
});
