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

/** The recipe is the body of a function that adds sprites to `app.stage`. */
export async function pixiRecipe(recipe) {
  const { pixi, draw } = await startPixi();
  const stage = new pixi.Container();
  await new Function("app", "{ Assets, Sprite, AnimatedSprite, Texture }", `return (async () => {${recipe}})()`)({ stage }, pixi);
  const shown = (child) => draw(child, child.width, child.height);
  /** What is on screen after each further 50 ms. */
  const play = (sprite) => {
    const wasPlaying = sprite.playing;
    sprite.autoUpdate = false;
    sprite.gotoAndPlay(0);
    return wasPlaying && Array.from({ length: 6 }, (_, step) => {
      sprite.update({ deltaTime: (step ? 50 : 25) * 0.06 });
      return shown(sprite);
    });
  };
  return [...stage.children].map((child) => (child.textures ? { played: play(child) } : { drawn: shown(child) }));
}

const importPhaser = () => import("/node_modules/phaser/dist/phaser.esm.js");

/** The scene once it has drawn its first frame, and that frame. */
function playInPhaser(phaser, scene) {
  const [width, height] = [800, 150];
  const game = new phaser.Game({ type: phaser.WEBGL, width, height, transparent: true, pixelArt: true, banner: false, audio: { noAudio: true }, scene });
  return new Promise((resolve) => game.events.on("postrender", () => {
    const [running] = game.scene.getScenes();
    if (!running) return;
    game.pause();
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(game.canvas, 0, 0);
    resolve({ running, canvas: { width, height, data: Array.from(context.getImageData(0, 0, width, height).data) } });
  }));
}

/** `load` is the name of a method of Phaser's loader, and its arguments. */
async function drawInPhaser(load, create) {
  let made;
  const { canvas } = await playInPhaser(await importPhaser(), {
    preload() {
      this.load[load[0]]("key", ...load.slice(1));
    },
    create() {
      made = create(this);
    },
  });
  return { ...made, canvas };
}

/** The recipe is a scene's class. */
export async function phaserRecipe(recipe) {
  const phaser = await importPhaser();
  const { running, canvas } = await playInPhaser(phaser, new Function("Phaser", `return (${recipe})`)(phaser));
  const boxes = running.children.list.map((child) => child.getBounds()).map(({ x, y, width, height }) => [x, y, width, height]);
  const sprite = running.children.list.find((child) => child.anims?.isPlaying);
  /** The frame that is on screen after each further 50 ms. */
  const play = (key) => {
    sprite.play(key);
    return Array.from({ length: 6 }, (_, step) => {
      sprite.anims.update(0, step ? 50 : 25);
      return sprite.frame.name;
    });
  };
  return { canvas, boxes, played: Object.fromEntries(running.anims.anims.keys().map((key) => [key, play(key)])) };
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

/** Each frame of an animated file, as the browser's own decoder composes it. */
export async function browserFrames(url, type) {
  const decoder = new ImageDecoder({ data: await (await fetch(url)).arrayBuffer(), type, colorSpaceConversion: "none" });
  await Promise.all([decoder.tracks.ready, decoder.completed]);
  const frames = [];
  for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
    const { image } = await decoder.decode({ frameIndex });
    const { displayWidth: width, displayHeight: height } = image;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(image, 0, 0);
    frames.push({ width, height, data: Array.from(context.getImageData(0, 0, width, height).data), duration: image.duration / 1000 });
  }
  return frames;
}

export async function maplibreIcons(url, style = { version: 8, sources: {}, layers: [] }) {
  const maplibre = await import("/node_modules/maplibre-gl/dist/maplibre-gl.mjs");
  const container = document.body.appendChild(document.createElement("div"));
  const map = new maplibre.Map({ container, style: { ...style, sprite: new URL(url, location).href } });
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
