// @module-tag slow
import { expect, onTestFinished, test, vi } from "vitest";
import { Game } from "../examples/game.ts";
import { Stage } from "../examples/stage.ts";
import { createRandom } from "../math/random.ts";
import { Range } from "./testing/range.ts";

test("the example's towers miss at first, hit once they have learned the road, and never miss when told it", () => {
  const random = createRandom(1);
  const spy = vi.spyOn(Math, "random").mockImplementation(() => random.between(0, 1));
  onTestFinished(() => spy.mockRestore());
  const range = new Range(undefined, { lockstep: true });
  const game = new Game(new Stage(range.scene));
  range.scene.onAfterPhysicsObservable.add(() => game.step(1 / 60));
  range.engine.getDeltaTime = () => 1000 / 60;

  /** The mean of the rate that is on show. */
  function rateBetween(from, to) {
    const rates = [];
    while (game.time < to) {
      range.scene.animate();
      const { results } = game;
      if (game.time > from && results.length > 0) rates.push(results.filter(Boolean).length / results.length);
    }
    return rates.reduce((sum, rate) => sum + rate) / rates.length;
  }
  const [early, late] = [rateBetween(5, 30), rateBetween(60, 100)];
  game.setKnowsRoad(true);
  const told = rateBetween(112, 125);
  if (process.env.FIGURES) console.log({ early, late, told, creeps: game.creeps.list.length });
  expect(early).toBeLessThan(0.65);
  expect(late).toBeGreaterThan(0.85);
  expect(told).toBeGreaterThan(0.99);
  range.engine.dispose();
});
