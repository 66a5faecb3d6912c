import { expect, test } from "vitest";
import { tryGunner } from "../../runner/comparison.ts";
import { changed } from "../../scenario/change.ts";
import { compileHavokInNode } from "../../sim/physics/havok-node.ts";
import { isPlanted, LESSONS, planting, sceneFor } from "./lessons.ts";

const runOptions = { havok: await compileHavokInNode() };

const each = (shots, holds) => {
  expect(shots.length).toBeGreaterThan(2);
  expect(shots.filter((shot, index) => !holds(shot, shots[index - 1]))).toEqual([]);
};
const between = (value, least, most) => value >= least && value <= most;

/** What each lesson's text says. A target that crosses has the gun on its left, so `right` is long. */
const PATTERNS = {
  "Aims from the pivot": (shots) =>
    each(
      shots.filter(({ range }) => range < 95),
      ({ right }) => between(right, 6.5, 7.5),
    ),
  "Stale velocity": (shots) => {
    // It turns back at about 6 s, and its velocity is read again at 16 s.
    each(
      shots.filter(({ time }) => time < 4),
      ({ hit }) => hit,
    );
    each(
      shots.filter(({ time }) => between(time, 11, 15)),
      ({ hit, ahead }) => !hit && ahead < -3,
    );
  },
  // 8 m/s for 0.8 s, and a little more or less where the shell comes in at a slant.
  "Firing delay": (shots) => each(shots, ({ ahead }) => between(ahead, -9, -5)),
  "Fires before it is laid": (shots) => each(shots, ({ hit, miss }, last) => !hit && (!last || miss < last.miss)),
  "Wrong gravity": (shots) =>
    each(shots, ({ right, miss, range }) => right > 20 && between(miss / range ** 2, 5e-4, 6e-4)),
  "Wrong shell speed": (shots) =>
    each(shots, ({ right, ahead, range }) => right < 0 && between(Math.hypot(right, ahead) / range, 0.2, 0.25)),
  // This target drives away from the gun, so behind it is short.
  "Unmodelled damping": (shots) => {
    each(
      shots.filter(({ range }) => range < 45),
      ({ hit }) => hit,
    );
    each(
      shots.filter(({ range }) => range > 70),
      ({ hit, ahead }, last) => !hit && ahead < (last?.ahead ?? 0),
    );
  },
  "The engine's step": (shots) => each(shots, ({ hit, right }) => !hit && right < -4),
  // The gun starts north and circles clockwise, as the target drives north.
  "Forgets its own velocity": (shots) =>
    each(
      shots,
      ({ time, ahead, right }) =>
        ahead * Math.cos(0.4 * time) + right * Math.sin(0.4 * time) > 0.9 * Math.hypot(ahead, right),
    ),
};

test.each(LESSONS.map((lesson) => [lesson.name, lesson]))(
  "%s: its scene misses as its text says, and hits from start to end without the bug",
  async (_, lesson) => {
    const buggy = sceneFor(lesson);
    const fixed = changed(buggy, planting(0, lesson, false));
    expect([buggy, fixed].map((scene) => isPlanted(scene, 0, lesson))).toEqual([true, false]);
    const [bad, good] = [await tryGunner(buggy, 0, [], runOptions), await tryGunner(fixed, 0, [], runOptions)];
    const misses = bad.filter(({ hit }) => !hit);
    expect(misses.length).toBeGreaterThanOrEqual(bad.length / 2);
    PATTERNS[lesson.name](bad);
    expect(new Set(misses.map(({ cause }) => cause))).toEqual(new Set([lesson.cause]));
    expect(good.length).toBeGreaterThan(4);
    expect(good.filter(({ hit }) => !hit)).toEqual([]);
  },
);
