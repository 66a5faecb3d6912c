import { expect, test } from "vitest";
import { TANK } from "../../protocol/rules.ts";
import { isInWater } from "../../protocol/scene.ts";
import { scenarioSchema } from "../../scenario/schema.ts";
import { spotOf } from "../../sim/place.ts";
import { atDifficulty, DIFFICULTY_NAMES } from "../difficulty.ts";
import { endlessScenario } from "../endless/endless.ts";
import { placementFault, sentryReload, withSentries } from "../sentries/placement.ts";
import { MISSIONS } from "../testing/campaign.ts";

const missions = Object.values(MISSIONS);
const fields = [...missions, ...[1, 2, 3, 4, 5, 6].map(endlessScenario)];

test.each(fields)("in $name (seed $seed), no tank enters in water or in a building", ({ tanks, world }) => {
  const isStuck = ({ x, z }) =>
    isInWater(world.waters, { x, z }) ||
    world.obstacles.some(
      ({ center, size }) =>
        Math.abs(x - center[0]) < size[0] / 2 + TANK.length / 2 &&
        Math.abs(z - center[2]) < size[2] / 2 + TANK.length / 2,
    );
  expect(tanks.flatMap(({ flying, position }) => (flying ? [] : spotOf(position))).filter(isStuck)).toEqual([]);
});

test.each(missions)("$name has a hint for each wave, and is valid at each difficulty", (mission) => {
  expect(mission.mission.hints).toHaveLength(Math.max(...mission.tanks.map(({ wave }) => wave)));
  for (const name of DIFFICULTY_NAMES)
    expect(scenarioSchema.safeParse(atDifficulty(mission, name)).error).toBeUndefined();
});

test("difficulty leaves alone a slalom's shape, point defence's reload and the player's side", () => {
  const kept = ({ tanks }) => ({
    wavelengths: tanks.flatMap(({ driver }) => (driver?.period ? (driver.period * driver.speed).toFixed(6) : [])),
    reloads: tanks.flatMap(({ gunner }) => (gunner?.targets.includes("shells") ? gunner.reload : [])),
    allies: tanks.filter(({ team }) => team === "blue"),
  });
  for (const mission of [MISSIONS.sentries, MISSIONS.umbrella])
    for (const name of DIFFICULTY_NAMES) expect(kept(atDifficulty(mission, name))).toEqual(kept(mission));
});

test("only easy caps a learner, and no difficulty caps a plain gunner", () => {
  const caps = (mission) => DIFFICULTY_NAMES.map((name) => atDifficulty(mission, name).tanks[1].gunner.maxHitRate);
  expect(caps(MISSIONS.duel)).toEqual([0.6, undefined, undefined]);
  expect(caps(MISSIONS.aces)).toEqual([undefined, undefined, undefined]);
});

test("a sentry may stand where it starts, but not on a road, in water, in a building or on another tank", () => {
  const { sentries } = MISSIONS;
  const spots = [sentries.tanks[1].position, [-124, 0], [-94, 0], [-76, -144], sentries.tanks[2].position, [0, 170]];
  expect(spots.map((spot) => placementFault(sentries, 1, spot))).toEqual([
    null,
    "That is on the road",
    "That is in the water",
    "Something is built there",
    "Another tank needs that room",
    "That is off the field",
  ]);
});

test("a large sentry needs more room, and so does a large neighbour", () => {
  const withLarge = (large) => ({
    ...MISSIONS.sentries,
    tanks: MISSIONS.sentries.tanks.map((tank, index) => (index === large ? { ...tank, size: [8, 3, 14] } : tank)),
  });
  const [byTheWater, start] = [[-78, 0], MISSIONS.sentries.tanks[1].position];
  expect([-1, 1].map((large) => placementFault(withLarge(large), 1, byTheWater))).toEqual([
    null,
    "That is in the water",
  ]);
  expect(placementFault(withLarge(2), 1, start)).toBe("Another tank needs that room");
});

test("a cleverer sentry loads more slowly, however often it is changed", () => {
  const given = (mission, predictor) => withSentries(mission, [{ tank: 1, position: [0, 0], predictor }]);
  const { gunner } = MISSIONS.sentries.tanks[1];
  const reloads = ["direct", "linear", "turn", "learned"].map((name) => sentryReload(gunner, name));
  expect(reloads.map((seconds) => seconds.toFixed(1))).toEqual(["1.2", "1.5", "2.4", "4.2"]);
  expect(given(given(MISSIONS.sentries, "learned"), "turn").tanks[1].gunner.reload).toBeCloseTo(2.4);
});
