import { createRandom } from "../../../math/random.ts";
import { TAU, wrapAngle } from "../../../math/scalar.ts";
import { describeScene } from "../../../sim/frames.ts";
import { setUp } from "../../../sim/testing/play.ts";
import { placementFault, withSentries } from "../../sentries/placement.ts";
import { ahead, apart, bearing } from "./map.ts";

/** Metres: routes that end this near each other are one road, and a sentry stands this far from its road. */
const SAME_ROAD = 40;
const STANDOFF = 26;

/** A straight road wants `linear`, one long bend `turn`, and one that weaves `learned`. */
function predictorFor(road) {
  const headings = road.slice(1).map((spot, index) => bearing(road[index], spot));
  const bends = headings.slice(1).map((heading, index) => wrapAngle(heading - headings[index]));
  const net = Math.abs(bends.reduce((sum, bend) => sum + bend, 0));
  const all = bends.reduce((sum, bend) => sum + Math.abs(bend), 0);
  return all < 0.5 ? "linear" : net > all / 2 ? "turn" : "learned";
}

/** Puts a sentry beside the middle of each road that the screen shows. With `predictor`, every sentry gets that one. */
export async function deploy(scenario, seed, predictor?) {
  const sentries = scenario.tanks.flatMap(({ sentry }, tank) => (sentry ? tank : []));
  if (sentries.length === 0) return scenario;
  const routes = describeScene(await setUp(scenario))
    .tanks.filter(({ hauls }) => hauls)
    .map(({ route }) => route.map(([x, z]) => ({ x, z })));
  const roads = routes.filter(
    (route) => route === routes.find((other) => apart(other.at(-1), route.at(-1)) < SAME_ROAD),
  );
  const random = createRandom(seed, "bot sentries");
  return sentries.reduce((placed, tank, index) => {
    const road = roads[index % roads.length];
    const [before, after] = [Math.floor, Math.ceil].map((round) => road[round((road.length - 1) / 2)]);
    const middle = { x: (before.x + after.x) / 2, z: (before.z + after.z) / 2 };
    // Traffic on another road would draw its fire.
    const others = roads.filter((other) => other !== road).flat();
    const seclusion = (spot) => Math.min(...others.map((other) => apart(spot, other)));
    const position = Array.from({ length: 50 }, () => ahead(middle, random.between(0, TAU), STANDOFF))
      .sort((a, b) => seclusion(b) - seclusion(a))
      .map(({ x, z }): [number, number] => [x, z])
      .find((spot) => !placementFault(placed, tank, spot));
    return withSentries(placed, [{ tank, position, predictor: predictor ?? predictorFor(road) }]);
  }, scenario);
}
