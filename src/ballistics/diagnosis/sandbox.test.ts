// @module-tag slow
import { expect, test } from "vitest";
import { LESSONS } from "../../app/work/lessons.ts";
import { createRandom } from "../../math/random.ts";
import { TICK } from "../../protocol/rules.ts";
import { flyingShells, shellAge, shellPosition } from "../../sim/state/shells.ts";
import { placeOf, play, shooter, target } from "../../sim/testing/play.ts";
import { diagnose } from "../index.ts";
import { plus, v } from "../testing/support.ts";

const CAUSES = {
  aimsFromPivot: "origin",
  staleVelocity: "prediction",
  firingDelay: "delay",
  assumedGravity: "gravity",
  assumedSpeed: "speed",
  damping: "damping",
  engineStep: "gravity",
  forgetsOwnVelocity: "inherited-velocity",
};
const lessons = LESSONS.filter(({ setting }) => setting[0] === "bugs").map((lesson) => [lesson.setting[1], lesson]);

/** Plays a lesson in real Havok, and diagnoses each shell that has landed from samples with 2 cm of noise. */
async function diagnoseShells(lesson, bugs, withTarget) {
  const random = createRandom(1, lesson.name);
  const noisy = (position) => plus(position, v(random.normal(), random.normal(), random.normal()), 0.02);
  const tanks = [shooter({ ...lesson.gunner, bugs }, lesson.gun), target([90, 0], undefined, lesson.target)];
  const flights = new Map();
  const track = [];
  const { sim } = await play({ duration: 16, tanks }, (sim) => {
    const { shells } = sim.state;
    track.push(noisy(placeOf(sim, 1)));
    for (const shell of flyingShells(shells)) {
      const ticks = shellAge(shells, shell) + Math.round((bugs.firingDelay ?? 0) / TICK);
      if (!flights.has(shell)) flights.set(shell, { firedAt: track.length - 1 - ticks, samples: [] });
      flights.get(shell).samples.push({ time: ticks * TICK, position: noisy(shellPosition(shells, shell)) });
    }
  });
  for (const shell of flyingShells(sim.state.shells)) flights.delete(shell);
  return [...flights].map(([{ plan }, { firedAt, samples }]) => {
    const targetSamples = track.slice(firedAt).map((position, ticks) => ({ time: ticks * TICK, position }));
    return diagnose(plan, samples, withTarget ? targetSamples : undefined);
  });
}

test.each(lessons)("the sandbox's bug %s is named in real Havok, and nothing is without it", async (bug, lesson) => {
  const planted = await diagnoseShells(lesson, { [bug]: lesson.planted }, true);
  const sound = await diagnoseShells(lesson, {}, false);
  if (process.env.FIGURES) console.log(bug, planted.map(({ cause }) => cause).join(), planted.at(-1), sound.length);
  const causes = new Set(planted.map(({ cause }) => cause));
  // A stale velocity is right until the target turns.
  if (bug === "staleVelocity") causes.delete("none");
  expect([...causes]).toEqual([CAUSES[bug]]);
  expect([...new Set(sound.map(({ cause }) => cause))]).toEqual(["none"]);
});
