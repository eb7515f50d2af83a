// A slime catches falling coins. Repaint a file in art/ while `vite` runs, and the game shows it.
import { AnimatedSprite, Application, Assets, Sprite } from "pixi.js";

const WIDTH = 640, HEIGHT = 360, FLOOR = 325;

async function play() {
  const app = new Application();
  await app.init({ width: WIDTH, height: HEIGHT, background: "#bfe3f5" });
  const { animations } = await Assets.load("atlas.json");

  // The project's pivot makes each sprite stand on its position.
  const stand = (sprite, x, y) => app.stage.addChild(Object.assign(sprite, { x, y }));
  for (const [name, x] of [["fir.png", 70], ["oak.png", 250], ["fir.png", 560]]) stand(Sprite.from(name), x, FLOOR + 8);
  for (let x = 0; x < WIDTH + 100; x += 100) stand(Sprite.from("ground.png"), x, HEIGHT + 4);
  const slime = stand(Sprite.from("slime.png"), WIDTH / 2, FLOOR + 8);
  const coins = [0, 1, 2, 3].map((i) => stand(new AnimatedSprite({ textures: animations.coin, animationSpeed: 0.15, autoPlay: true }),
                                              WIDTH * (0.5 + 0.13 * i), 200 - 90 * i));

  const score = document.querySelector("output");
  app.canvas.onpointermove = (event) => (slime.x = event.offsetX);
  app.ticker.add(({ deltaTime }) => {
    for (const coin of coins) {
      coin.y += 2.5 * deltaTime;
      const isCaught = coin.y > slime.y - slime.height && Math.abs(coin.x - slime.x) < slime.width / 2;
      if (isCaught) score.value = Number(score.value) + 1;
      if (isCaught || coin.y > HEIGHT + coin.height) coin.position.set(WIDTH * (0.05 + 0.9 * Math.random()), 0);
    }
  });
  document.body.append(app.canvas);
}

play();
