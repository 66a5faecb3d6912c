// @module-tag slow
// However gunners are run, and whatever the order of the lists, they fire the same shots.
import fc from "fast-check";
import { expect, test } from "vitest";
import { runs } from "../../ballistics/testing/support.ts";
import { createRandom } from "../../math/random.ts";
import { vec3 } from "../../math/vec3.ts";
import { createGunner, createSquad } from "../index.ts";

const between = (min, max) => fc.integer({ min: 10 * min, max: 10 * max }).map((tenths) => tenths / 10);
const maybe = (value) => fc.option(value, { nil: undefined, freq: 2 });

const guns = fc
  .record({
    position: fc.record({ x: between(-40, 40), y: between(2, 5), z: between(-40, 40) }),
    speed: between(25, 60),
    reload: between(0.2, 1.5),
    turnRate: between(60, 400),
    maxRange: maybe(between(20, 60)),
    arc: fc.constantFrom("low", "low", "auto", "high"),
    predictor: fc.constantFrom("linear", "turn", "auto"),
    priority: fc.constantFrom(undefined, "nearest", "weakest", "strongest", "crowded", (creep) => creep.rank),
    damage: maybe(between(10, 100)),
    dispersion: maybe(between(0, 1)),
    sensorNoise: fc.constantFrom(0, 0, 0, 0.05),
    reaction: fc.constantFrom(0, 0, 0.3),
  })
  .map((gun) => ({ ...gun, splashRadius: gun.priority === "crowded" ? 3 : 0 }));

const SURE_TO_FIRE = { position: vec3(0, 30, 0), speed: 60 };

const battles = fc.record({
  guns: fc.array(guns, { minLength: 2, maxLength: 6 }).map((some) => [...some, SURE_TO_FIRE]),
  // Both a few targets, which are all tracked, and a crowd.
  creeps: fc.constantFrom(3, 20, 150),
  allies: fc.constantFrom(0, 4),
  knownPaths: fc.constantFrom(0, 0.5, 1),
  hasWall: fc.boolean(),
  hasHills: fc.boolean(),
  isUneven: fc.boolean(),
  seed: fc.nat(),
});

const hills = (x, z) => Math.sin(x / 9) * Math.cos(z / 7);

/** Creeps zig-zag, come and go. Some stand on top of each other, and many have the same rank and health. */
function worldAt(time, { creeps, allies, knownPaths, hasWall, hasHills }) {
  const placeOf = (id, t) => {
    const lane = id >> 1;
    const x = ((lane * 37) % 100) - 50 + (2 + (lane % 3)) * t;
    const z = ((lane * 53) % 90) - 45 + 6 * Math.abs(((t / 1.5 + lane / 7) % 2) - 1);
    return vec3(x, 1 + (hasHills ? hills(x, z) : 0), z);
  };
  const targets = Array.from({ length: creeps }, (_, id) => ({
    id,
    position: placeOf(id, time),
    rank: id % 5,
    health: id % 11 === 3 && time > 2 ? 0 : 40 + 20 * (id % 3),
    ...(id < knownPaths * creeps && { path: (seconds) => placeOf(id, time + seconds) }),
  }));
  return {
    targets: targets.filter(({ id }) => (time + id) % 7 > 0.8),
    allies: Array.from({ length: allies }, (_, id) => ({ id, position: placeOf(2 * id + 501, time), radius: 2 })),
    blocked: hasWall ? (from, to) => from.x < 5 !== to.x < 5 && Math.min(from.y, to.y) < 6 : undefined,
    groundHeight: hasHills ? hills : undefined,
  };
}

/** `runFrame` gives each gunner's aim. */
function fight(battle, isPlaced, runFrame) {
  const squad = createSquad();
  const gunners = battle.guns.map(({ position, ...gun }) =>
    createGunner({ ...gun, squad, ...(isPlaced && { position }) }),
  );
  const frameTimes = createRandom(battle.seed);
  const frames = [];
  for (let time = 0; time < 5; ) {
    const dt = battle.isUneven ? frameTimes.between(0.01, 0.06) : 1 / 30;
    time += dt;
    frames.push(runFrame(squad, gunners, dt, worldAt(time, battle)));
  }
  return frames;
}

const shotsIn = (frames) => frames.map((aims) => aims.map(({ fire, yaw, elevation }) => ({ fire, yaw, elevation })));

test.each(fc.sample(battles, runs(14)))(
  "battle %#: the squad fires as its gunners do one by one, in any order",
  (battle) => {
    const bySquad = (squad, gunners, dt, world) => {
      const shots = squad.update(dt, world);
      const aims = gunners.map(({ aim }) => aim);
      expect(shots).toEqual(aims.flatMap(({ fire }, index) => (fire ? [{ ...fire, gunner: gunners[index] }] : [])));
      return aims;
    };
    const random = createRandom(battle.seed, "order");
    const shuffled = (list) =>
      list
        .map((unit) => [random.between(), unit])
        .sort(([a], [b]) => a - b)
        .map(([, unit]) => unit);
    const reordered = (world) => ({ ...world, targets: shuffled(world.targets), allies: shuffled(world.allies) });

    // Nobody looks at these gunners' plans, and `update` looks at every one.
    const unwatched = shotsIn(fight(battle, true, bySquad));
    const oneByOne = fight(battle, false, (squad, gunners, dt, world) => {
      squad.update(dt);
      return gunners.map((gunner, index) =>
        gunner.update(dt, { ...reordered(world), position: battle.guns[index].position }),
      );
    });
    const watched = fight(battle, true, (squad, gunners, dt, world) => {
      squad.update(dt, reordered(world));
      return gunners.map(({ aim }) => ({ ...aim }));
    });
    expect(unwatched.flat().filter(({ fire }) => fire).length).toBeGreaterThan(0);
    expect(shotsIn(oneByOne)).toEqual(unwatched);
    expect(shotsIn(watched)).toEqual(unwatched);
    // A plan is renewed in every frame from the one after it is first read.
    expect(watched.slice(10)).toEqual(oneByOne.slice(10));
  },
);
