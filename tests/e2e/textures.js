// Runs in the browser: GPU textures, as Khronos's own library reads them and as WebGL decodes them.

/** The middle of each sprite as Pixi draws it from a DDS page, at this scale. */
export async function pixiMiddles(url, scale) {
  const pixi = await import("/node_modules/pixi.js/dist/pixi.mjs");
  pixi.extensions.add(pixi.loadDDS);
  const renderer = await pixi.autoDetectRenderer({ preference: "webgl" });
  const sheet = await pixi.Assets.load(url);
  return Object.fromEntries(Object.entries(sheet.textures).map(([name, texture]) => {
    const target = pixi.RenderTexture.create({ width: 1, height: 1 });
    const sprite = new pixi.Sprite({ texture, anchor: 0.5, scale, x: 0.5, y: 0.5 });
    renderer.render({ container: new pixi.Container({ children: [sprite] }), target });
    return [name, Array.from(renderer.extract.pixels(target).pixels)];
  }));
}

const VERTICES = `#version 300 es
void main() { gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 1.0; }`;
const TEXEL = `#version 300 es
precision highp float;
uniform sampler2D page;
uniform ivec3 place;
out vec4 colour;
void main() { colour = texelFetch(page, place.xy, place.z); }`;

/** What libktx says of the file, and the texel at each place: x, y and the level. `format` is WebGL's name for it. */
export async function ktxTexels(url, format, places) {
  const base = "/node_modules/pixi.js/transcoders/ktx/libktx";
  await new Promise((onload) => document.head.append(Object.assign(document.createElement("script"), { src: `${base}.js`, onload })));
  const ktx = await window.LIBKTX({ locateFile: () => `${base}.wasm` });
  const file = new ktx.ktxTexture(new Uint8Array(await (await fetch(url)).arrayBuffer()));

  const gl = new OffscreenCanvas(1, 1).getContext("webgl2", { premultipliedAlpha: false, antialias: false });
  const code = ["astc", "s3tc", "s3tc_srgb"].map((kind) => gl.getExtension(`WEBGL_compressed_texture_${kind}`)[format]).find(Boolean);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  for (let level = 0; level < file.numLevels; level++) {
    const [width, height] = [file.baseWidth, file.baseHeight].map((side) => Math.max(side >> level, 1));
    gl.compressedTexImage2D(gl.TEXTURE_2D, level, code, width, height, 0, file.getImageData(level, 0, 0));
  }
  const program = gl.createProgram();
  for (const [type, source] of [[gl.VERTEX_SHADER, VERTICES], [gl.FRAGMENT_SHADER, TEXEL]]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  const texels = places.map((place) => {
    const texel = new Uint8Array(4);
    gl.uniform3iv(gl.getUniformLocation(program, "place"), place);
    gl.drawArrays(gl.POINTS, 0, 1);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, texel);
    return Array.from(texel);
  });
  return { isPremultiplied: file.isPremultiplied, error: gl.getError(), texels };
}
