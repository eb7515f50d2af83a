// Runs in the browser: each function loads an atlas as a game would, and gives back the pixels that the engine drew.

async function startPixi() {
  const pixi = await import("/node_modules/pixi.js/dist/pixi.mjs");
  const renderer = await pixi.autoDetectRenderer({ preference: "webgl" });
  const draw = (child, width, height, resolution = 1) => {
    const target = pixi.RenderTexture.create({ width, height, resolution });
    renderer.render({ container: new pixi.Container({ children: [child] }), target });
    const { pixels, ...size } = renderer.extract.pixels(target);
    return { ...size, data: Array.from(pixels) };
  };
  return { pixi, draw };
}

export async function pixiSheet(url, textureOptions) {
  const { pixi, draw } = await startPixi();
  const first = await pixi.Assets.load({ src: url, data: { textureOptions } });
  const result = { drawn: {}, anchors: {}, animations: {}, stretched: {}, pages: 1 + first.linkedSheets.length };
  for (const sheet of [first, ...first.linkedSheets]) {
    for (const name of Object.keys(sheet.textures)) {
      const sprite = pixi.Sprite.from(name);
      result.anchors[name] = [sprite.anchor.x, sprite.anchor.y];
      sprite.anchor.set(0);
      result.drawn[name] = draw(sprite, sprite.width, sprite.height, sheet.resolution);
      if (!sprite.texture.defaultBorders) continue;
      result.stretched[name] = draw(new pixi.NineSliceSprite({ texture: sprite.texture, width: 40, height: 30 }), 40, 30, sheet.resolution);
    }
    for (const [name, frames] of Object.entries(sheet.animations)) result.animations[name] = frames.map((texture) => texture.label);
  }
  return result;
}

export async function pixiText(url, text, fontSize) {
  const { pixi, draw } = await startPixi();
  const font = await pixi.Assets.load(url);
  return draw(new pixi.BitmapText({ text, x: 20, y: 20, style: { fontFamily: font.fontFamily, fontSize, fill: "white" } }), 800, 150);
}

/** `load` is the name of a method of Phaser's loader, and its arguments. */
async function drawInPhaser(load, create) {
  const phaser = await import("/node_modules/phaser/dist/phaser.esm.js");
  const [width, height] = [800, 150];
  return new Promise((resolve) => {
    const scene = {
      preload() {
        this.load[load[0]]("key", ...load.slice(1));
      },
      create() {
        const made = create(this);
        this.game.events.once("postrender", () => {
          const context = new OffscreenCanvas(width, height).getContext("2d");
          context.drawImage(this.game.canvas, 0, 0);
          resolve({ ...made, canvas: { width, height, data: Array.from(context.getImageData(0, 0, width, height).data) } });
        });
      },
    };
    new phaser.Game({ type: phaser.WEBGL, width, height, transparent: true, pixelArt: true, banner: false, audio: { noAudio: true }, scene });
  });
}

export const phaserSheet = (load) => drawInPhaser(load, (scene) => ({
  frames: scene.textures.get("key").getFrameNames().map((name, i) => {
    const image = scene.add.image(50 * i, 0, "key", name);
    const origin = [image.originX, image.originY];
    image.setOrigin(0);
    return { name, origin, box: [image.x, 0, image.width, image.height] };
  }),
}));

export const phaserNineSlice = (load, name) => drawInPhaser(load, (scene) => {
  scene.add.nineslice(0, 0, "key", name, 40, 30).setOrigin(0);
});

export const phaserText = (load, text) => drawInPhaser(load, (scene) => {
  scene.add.bitmapText(20, 20, "key", text);
});

export async function maplibreIcons(url) {
  const maplibre = await import("/node_modules/maplibre-gl/dist/maplibre-gl.mjs");
  const container = document.body.appendChild(document.createElement("div"));
  const map = new maplibre.Map({ container, style: { version: 8, sources: {}, layers: [], sprite: new URL(url, location).href } });
  await new Promise((resolve, reject) => {
    map.on("load", resolve);
    map.on("error", ({ error }) => reject(error));
  });
  return Object.fromEntries(map.listImages().map((name) => {
    const { data: { width, height, data }, pixelRatio, stretchX, stretchY } = map.getImage(name);
    return [name, { width, height, data: Array.from(data), pixelRatio, stretchX, stretchY }];
  }));
}

/** The browser's own drawing of a text, as a reference. */
export async function browserText(url, text, px) {
  document.fonts.add(await new FontFace("reference", `url(${url})`).load());
  const context = document.createElement("canvas").getContext("2d");
  Object.assign(context.canvas, { width: 800, height: 150 });
  Object.assign(context, { font: `${px}px reference`, fontKerning: "normal" });
  context.fillText(text, 20, 100);
  return { width: 800, height: 150, data: Array.from(context.getImageData(0, 0, 800, 150).data) };
}
