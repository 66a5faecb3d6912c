import { expect, test } from "vitest";
import { MISSIONS } from "../../../game/campaign/campaign.ts";
import { convoysOf } from "../../../game/sentries/convoys.ts";
import { blockedBy, nameOf } from "../../../game/wording.ts";
import { FrameHistory } from "../../../protocol/frame-history.ts";
import { InterpolatedFrame } from "../../../protocol/interpolated-frame.ts";
import { isEnemy } from "../../../protocol/scene.ts";
import { captureFrame, describeScene } from "../../../sim/frames.ts";
import { command, setUp } from "../../../sim/testing/play.ts";
import { visibleTanks } from "../../fight/view/cues.ts";
import { borderOf, zonesOf } from "../../fight/view/zones.ts";
import { GUNNER_KINDS, UNIT_KINDS } from "../../guide/enemies.ts";

const PLAYER = { team: "blue", position: [0, 0], player: {} };
const red = (position, more = {}) => ({ team: "red", position, ...more });

async function seen(scenario, given = {}) {
  const sim = await setUp({ mission: {}, ...scenario });
  command(sim, given);
  for (let tick = 0; tick < 20; tick++) sim.step();
  const frame = captureFrame(sim);
  return { sim, scene: describeScene(sim), snapshot: new InterpolatedFrame(new FrameHistory(frame), frame.tick) };
}

test("the game describes every enemy of the campaign that is more than a target", async () => {
  const undescribed = [];
  for (const mission of MISSIONS) {
    const scene = describeScene(await setUp(mission.scenario()));
    for (const [tank, info] of scene.tanks.entries()) {
      const kinds = [...GUNNER_KINDS, ...UNIT_KINDS].filter(({ fits }) => fits(info));
      const words = kinds.map(({ name }) => name.toLowerCase()).join(" ");
      const unknown = nameOf(info)
        .toLowerCase()
        .split(" ")
        .filter((word) => word !== "target" && !words.includes(word));
      if (isEnemy(scene, tank)) undescribed.push(...unknown.map((word) => `${mission.id}: ${word}`));
    }
  }
  expect(undescribed).toEqual([]);
});

test.each([
  ["Blocked by cover", { obstacles: [{ center: [0, 10, 40], size: [30, 20, 2] }] }],
  ["Blocked by cover that can break", { obstacles: [{ center: [0, 10, 40], size: [30, 20, 2], health: 50 }] }],
  [
    "Blocked by the ground",
    { terrain: { kind: "hills", size: 256, height: 0, ridges: [{ from: [-50, 40], to: [50, 40], height: 25 }] } },
  ],
])("the sight says %s", async (words, world) => {
  const { scene, snapshot } = await seen({ world, tanks: [PLAYER, red([0, 80])] }, { aim: { x: 0, z: 80 } });
  expect(blockedBy(scene, snapshot, snapshot.frame.player.sight.blockedAt)).toBe(words);
});

test("a casemate's wedge lies where its gun can turn, and fog hides an enemy's zone with it", async () => {
  const casemate = { heading: 90, gunner: { yawLimits: [0, 90], maxRange: 20 } };
  const { scene, snapshot } = await seen({
    world: { visibility: 50 },
    tanks: [
      PLAYER,
      red([0, 40], casemate),
      red([0, 120], casemate),
      red([30, 0], { gunner: { targets: ["shells"], maxRange: 25 } }),
    ],
  });
  const zones = zonesOf(scene, snapshot);
  expect([visibleTanks(snapshot), zones.map(({ kind, radius }) => `${kind} ${radius}`)]).toEqual([
    [0, 1, 3],
    ["arc 20", "defence 25"],
  ]);
  const border = borderOf(zones[0], 2);
  const span = (axis) => [Math.min, Math.max].map((end) => Math.round(end(...border.map((spot) => spot[axis]))) + 0);
  expect([span(0), span(1)]).toEqual([
    [0, 20],
    [20, 40],
  ]);
});

test("the sentries' screen groups enemies that come abreast, and tells a straight run from a lap", async () => {
  const run = (x, more) => red([x, 100], { driver: { kind: "patrol", waypoints: [[x, -100]] }, ...more });
  const { sim, scene } = await seen({
    tanks: [
      PLAYER,
      run(-100, { exit: [-100, -100], wave: 3 }),
      run(-92, { exit: [-92, -100] }),
      run(-84),
      run(90, { exit: [90, -100] }),
      red([40, 100], {
        driver: {
          kind: "convoy",
          waypoints: [
            [40, 50],
            [70, 50],
          ],
        },
      }),
    ],
  });
  const convoys = convoysOf(scene, sim.state.settings);
  expect(
    convoys.map(({ count, manner, waves, routes }) => `${count} ${manner}, waves ${waves}, lanes ${routes.length}`),
  ).toEqual([
    "2 carriers that drive straight on, waves 1,3, lanes 2",
    "1 targets that drive the same lap again and again, waves 1, lanes 1",
    "1 carriers that drive straight on, waves 1, lanes 1",
    "1 carriers that follow a road with corners, waves 1, lanes 1",
  ]);
});
