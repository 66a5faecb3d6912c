import { expect, test } from "vitest";
import { command } from "../../sim/testing/play.ts";
import { runFor } from "../testing/run.ts";
import { cuesBetween } from "./cues.ts";
import { moodOf } from "./mood.ts";
import { VOICES } from "./voices.ts";

const player = (weapon = "cannon") => ({ team: "blue", position: [0, 0], player: { weapons: [weapon] } });

/** How often each voice is heard after one shot at a spot 50 m ahead, in steps of uneven frames. */
async function hearShot(world, weapon?) {
  const { scene, at } = await runFor(400, { world, tanks: [player(weapon)] }, (sim) =>
    command(sim, { aim: { x: 0, z: 50 }, fire: sim.tick === 60 }),
  );
  const cues = [];
  for (let time = 0; time < 390; time += 2.5) cues.push(...cuesBetween(scene, at(time), at(time + 2.5), 0));
  return (name) => cues.filter(({ voice }) => voice.includes(VOICES[name].at(-1))).length;
}

test("a shell in water splashes, and one on land bursts", async () => {
  const [wet, dry] = [await hearShot({ waters: [{ center: [0, 60], size: [60, 60] }] }), await hearShot({})];
  expect([wet("splash"), wet("burst"), dry("splash"), dry("burst")]).toEqual([1, 0, 0, 1]);
});

test("a wall is heard to fall once, and a tower again as it lands", async () => {
  const fell = (look, size) => hearShot({ obstacles: [{ look, center: [0, size[1] / 2, 50], size, health: 5 }] });
  const [wall, tower] = [await fell("wall", [6, 5, 2]), await fell("tower", [5, 18, 5])];
  expect([wall("masonry"), wall("collapse"), tower("collapse")]).toEqual([1, 1, 2]);
});

test("the mood is calm with no gun about, tense before a fight, at its height near the end, and then the outcome", async () => {
  const fight = (gunner) =>
    runFor(900, { mission: {}, duration: 60, tanks: [player(), { team: "red", position: [0, 70], gunner }] });
  const quiet = await fight(undefined);
  expect(moodOf(quiet.scene, quiet.at(500), 0)).toBe(0);
  const { scene, at, tickOf } = await fight({ reload: 1, damage: 20, readyAfter: 1 });
  const death = tickOf(({ kind }) => kind === "wreck");
  const [before, last, after] = [10, death - 1, death + 2].map((tick) => moodOf(scene, at(tick), 0));
  expect(before).toBeGreaterThanOrEqual(0.3);
  expect(before).toBeLessThan(0.5);
  expect(last).toBeGreaterThan(0.7);
  expect(after).toBe("defeat");
});
