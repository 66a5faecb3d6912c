import { expect, test } from "vitest";
import { record } from "../../replay/testing/record.ts";
import { factsOf } from "./facts.ts";
import { shotsBy } from "./fight.ts";
import { debriefFor } from "./naming.ts";

// The campaign's tests check that each flawed bot is told its flaw. These are the cases that no bot plays.

const you = (weapons, more = {}) => ({ team: "blue", position: [0, 0], player: { weapons }, ...more });
const red = (position, more = {}) => ({ team: "red", position, heading: 180, health: 1e4, ...more });

async function debrief(scenario, player?) {
  const { frames } = await record({ duration: 8, mission: {}, ...scenario }, player);
  const { defeat, flaw } = debriefFor(frames);
  return { frames, flaw, words: [defeat?.cause, flaw?.finding, flaw?.advice ?? defeat?.advice].join(" ") };
}

const wall = { obstacles: [{ center: [0, 4, 30], size: [60, 8, 2] }] };
const guard = red([10, 100], { gunner: { weapon: "autocannon", targets: ["shells"], speed: 300, reload: 0.5 } });
const drone = red([0, 25, 70], {
  flying: true,
  size: [0.3, 0.3, 0.3],
  driver: { kind: "circle", radius: 8, speed: 6 },
});

test.each([
  ["mortar", /\blob|mortar/, { world: wall }, [red([0, 90])]],
  ["mortar", /\blob|mortar/, {}, [red([0, 100]), guard]],
  ["flak", /flak/, { duration: 12 }, [drone]],
  ["autocannon", /heaviest/, {}, [red([0, 90])]],
])("advice speaks of the %s, as %s, only to a player who has it", async (weapon, words, more, enemies) => {
  const aim = { x: 0, z: enemies[0].position.at(-1) };
  const ray = enemies[0].flying ? { from: { x: 0, y: 25, z: 0 }, way: { x: 0, y: 0, z: 1 } } : undefined;
  const adviceWith = async (weapons) =>
    (await debrief({ ...more, tanks: [you(weapons), ...enemies] }, () => ({ aim, ray, fire: true }))).words;
  expect(await adviceWith(["cannon", weapon])).toMatch(words);
  expect(await adviceWith(["cannon"])).not.toMatch(words);
});

test.each([
  [[-30, 30], /casemate caught you in its arc, at 9\d m.*red wedge/],
  [undefined, /caught you in the open, at 9\d m.*Keep cover/],
])("a fast gun far off, with the arc %j, is not called close", async (yawLimits, words) => {
  const gun = red([0, 95], { gunner: { predictor: "linear", speed: 200, reaction: 2, yawLimits } });
  const tanks = [you(["cannon"], { health: 1, heading: 90 }), gun];
  expect((await debrief({ tanks }, () => ({ throttle: 0.6 }))).words).toMatch(words);
});

const carrier = red([-50, 80], { heading: 90, driver: { kind: "convoy", waypoints: [[50, 80]], speed: 8 } });
const sentry = (position, predictor) => ({
  team: "blue",
  position,
  sentry: true,
  gunner: { weapon: "cannon", predictor, maxRange: 80 },
});

test.each([
  [[0, -100], "linear", /No sentry could reach the carriers.*Place each/],
  [[0, 30], "direct", /as DIRECT, cannot hit traffic that drives straight on. Make sentry 1 LINEAR/],
  [[0, 30], "linear", /^((?!entry).)*$/],
])("a sentry at %j that aims by %s is blamed only for what it did wrong", async (position, predictor, words) => {
  const tanks = [you(["cannon"]), sentry(position, predictor), carrier];
  expect((await debrief({ duration: 30, tanks })).words).toMatch(words);
});

test("the results count every shot that a replay lists, and only the player's own kills as theirs", async () => {
  const ally = { team: "blue", position: [60, 0], gunner: { speed: 200, maxRange: 50 } };
  const tanks = [you(["cannon"]), ally, red([0, 90], { health: 1 }), red([60, 40], { health: 1 })];
  const { frames } = await debrief({ tanks }, ({ mission }) => ({ aim: { x: 0, z: 90 }, fire: !mission.outcome }));
  expect(shotsBy(frames, 0)).toHaveLength(2);
  expect(factsOf(frames)).toMatchObject({
    Shots: "2 (1 in the air at the end)",
    Accuracy: "100% (1 of 1)",
    Destroyed: "1 by you, 1 by others",
  });
});
