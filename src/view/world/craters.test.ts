import { NullEngine } from "@babylonjs/core/Engines/nullEngine";
import { Scene } from "@babylonjs/core/scene";
import { expect, test, vi } from "vitest";
import { FrameHistory } from "../../protocol/frame-history.ts";
import { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import { digCrater } from "../../terrain/craters.ts";
import { sampleTerrain } from "../../terrain/terrain.ts";
import { CraterTracker } from "./crater-tracker.ts";
import { GroundMesh } from "./ground.ts";
import { paletteOf } from "./palettes.ts";
import { scatterProps } from "./props.ts";

const hills = () => sampleTerrain(80, 32, (x, z) => 3 * Math.sin(x / 9) * Math.cos(z / 13));
/** Many overlap, and some cross the map's edge. */
const craterAt = (tick, run) => ({
  kind: "crater",
  x: 40 * Math.sin(tick * 12.9 + run),
  z: 40 * Math.sin(tick * 7.3),
  radius: 6.5,
  depth: 1.1,
});

/** A crater every third tick. Runs differ from tick 60 on. */
const eventsAt = (tick, run) => (tick % 3 === 1 ? [craterAt(tick, tick < 60 ? 0 : run)] : []);

function historyOf(run, mostFrames) {
  const rows = new Float32Array();
  const frame = (tick) => ({ tick, tanks: rows, shells: rows, plans: [], events: eventsAt(tick, run) });
  const history = new FrameHistory(frame(0), mostFrames);
  for (let tick = 1; tick <= 150; tick++) history.add([frame(tick)], tick);
  return history;
}

/** A ground with its props, whose batches only note what stands. */
function landscape(terrain) {
  const scene = { terrain, seed: 1, tanks: [], obstacles: [], roads: [], waters: [], landscape: "meadow" };
  const palette = paletteOf("meadow");
  const ground = new GroundMesh(new Scene(new NullEngine()), scene, palette);
  const batches = [];
  const instances = () => {
    let placed = [];
    const batch = {
      mesh: {},
      place: ({ x, z }) => placed.push(x, z),
      commit() {
        batch.standing = placed;
        placed = [];
      },
    };
    batches.push(batch);
    return batch;
  };
  const replant = scatterProps({ instances }, scene, ground, palette, { x: 0, z: 0, halfX: 10, halfZ: 10 }, 0.3);
  const drawn = () => ({
    heights: terrain.heights.join(),
    positions: ground.mesh.getVerticesData("position").join(),
    colours: ground.mesh.getVerticesData("color").join(),
    props: batches.map(({ standing }) => standing.join()),
  });
  return { ground, replant, drawn };
}

/** What is drawn by a view that was built on the ground of that tick, and never dug or filled. */
function drawnAfresh(tick, run) {
  const terrain = hills();
  const { lowest } = terrain;
  for (let past = 0; past <= tick; past++) for (const crater of eventsAt(past, run)) digCrater(terrain, crater);
  return landscape({ ...terrain, lowest }).drawn();
}

test("heights, mesh, colours and props follow from the craters so far, whatever was shown before", () => {
  const runs = [historyOf(0, 1000), historyOf(1, 1000), historyOf(2, 20)];
  const { ground, replant, drawn } = landscape(hills());
  const tracker = new CraterTracker(ground);
  const untouched = drawn();
  // Each is a run, a time, and the tick whose craters it has.
  for (const [run, time, tick] of [
    [0, 150, 150],
    [0, 99.9, 99],
    [0, 100, 100],
    [1, 100, 100],
    [2, 140, 140],
    [2, 5, 131],
    [1, 900, 150],
    [0, 40, 40],
  ]) {
    if (tracker.update(new InterpolatedFrame(runs[run], time))) replant();
    const [now, expected] = [drawn(), drawnAfresh(tick, run)];
    const parts = Object.keys(now);
    expect(
      parts.filter((part) => String(now[part]) !== String(expected[part])),
      `${run} at ${time}`,
    ).toEqual([]);
    expect(parts.filter((part) => String(now[part]) === String(untouched[part]))).toEqual([]);
  }
  if (tracker.update(new InterpolatedFrame(runs[0], 0))) replant();
  expect(drawn()).toEqual(untouched);
});

test("only the craters that differ are dug or filled", () => {
  const ground = { dig: vi.fn(), fill: vi.fn() };
  const tracker = new CraterTracker(ground);
  const [first, second] = [historyOf(0, 1000), historyOf(1, 1000)];
  const changes = [
    [first, 62],
    [first, 63.5],
    [first, 64],
    [first, 62],
    [second, 62],
  ].map(([history, time]) => tracker.update(new InterpolatedFrame(history, time)));
  const counts = ({ mock }) => mock.calls.map(([craters]) => craters.length);
  expect(changes).toEqual([true, false, true, true, true]);
  expect([counts(ground.dig), counts(ground.fill)]).toEqual([
    [21, 1, 1],
    [1, 1],
  ]);
});
