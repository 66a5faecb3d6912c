import { expect, test } from "vitest";
import { tryGunner } from "../../../runner/comparison.ts";
import { changed } from "../../../scenario/change.ts";
import { compileHavokInNode } from "../../../sim/physics/havok-node.ts";
import { isPlanted, LESSONS, planting, sceneFor } from "./lessons.ts";

const runOptions = { havok: await compileHavokInNode() };

test.each(LESSONS.map((lesson) => [lesson.name, lesson]))(
  "%s: its scene misses with it and hits without",
  async (_, lesson) => {
    const buggy = { ...sceneFor(lesson), duration: 24 };
    const fixed = changed(buggy, planting(0, lesson, false));
    expect([buggy, fixed].map((scene) => isPlanted(scene, 0, lesson))).toEqual([true, false]);
    const [bad, good] = [await tryGunner(buggy, 0, [], runOptions), await tryGunner(fixed, 0, [], runOptions)];
    const misses = bad.filter(({ hit }) => !hit);
    expect(misses.length).toBeGreaterThanOrEqual(bad.length / 2);
    expect(new Set(misses.map(({ cause }) => cause))).toEqual(new Set([lesson.cause]));
    expect([good.length > 4, good.filter(({ hit }) => !hit)]).toEqual([true, []]);
  },
);
