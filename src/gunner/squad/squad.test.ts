import { describe, expect, test } from "vitest";
import { pathAlong, positionAt } from "../../ballistics/index.ts";
import { Contestant } from "../../bench/squad/contest.ts";
import { byHand, bySquad } from "../../bench/squad/defences.ts";
import { standing } from "../../math/quat.ts";
import { distance, vec3 } from "../../math/vec3.ts";
import { createGunner, createSquad } from "../index.ts";
import { apex, auto, createGunner as createLean, direct, drag, exact, learned, linear, turn } from "../lean.ts";
import { creep, FAR_CROWD, targetsOf, tower } from "../testing/battery.ts";
import { following, hitRate, PIVOT, runGunner } from "../testing/duel.ts";
import { ROUTES } from "../testing/routes.ts";

const behind = () => ({ targets: [creep(1, 0, -30)] });
const gapsOf = (shots) =>
  shots.slice(1).map(({ firedAt }, index) => Number((firedAt - shots[index].firedAt).toFixed(2)));

describe("in a tower defence of 50 towers and 625 creeps", () => {
  function play(givesPaths, defence, warmUp) {
    const contestant = new Contestant(1, givesPaths, defence);
    contestant.play(warmUp, false);
    contestant.play(600);
    return contestant;
  }

  test("with paths, it fires as many shots as a hand-written turret, and all hit", () => {
    const [hand, squad] = [byHand, (field) => bySquad(field, "linear")].map((defence) => play(true, defence, 60));
    for (const kind of ["guns", "mortars"]) {
      expect(squad[kind].shots).toBeGreaterThanOrEqual(0.98 * hand[kind].shots);
      expect(squad[kind].hits).toBe(squad[kind].shots);
    }
  });

  test("without, auto learns the corners from the creeps that went before", { tags: ["slow"] }, () => {
    const [straight, learning] = ["linear", "auto"].map((name) => play(false, (field) => bySquad(field, name), 1200));
    expect(straight.mortars.hits / straight.mortars.shots).toBeLessThan(0.5);
    expect(learning.mortars.hits / learning.mortars.shots).toBeGreaterThan(0.85);
    expect(learning.guns.hits / learning.guns.shots).toBeGreaterThan(0.96);
  });
});

describe("it does only the work that is needed", () => {
  test("of a crowd, only what a gunner aims at is tracked, and a module is told which", () => {
    const met = [];
    const predictor = (sighting) => {
      met.push(sighting.id);
      return { forecast: () => ({ path: () => sighting.position }) };
    };
    const shots = tower({ predictor, maxRange: 50 }).play(3, () => ({ targets: [...FAR_CROWD, creep("near", 0, 30)] }));
    expect([met, shots.length]).toEqual([["near"], 6]);
  });

  test("a gunner sleeps while it reloads, and its turret follows the target smoothly all the same", () => {
    const placeAt = (time) => vec3(-20 + 5 * time, 1, 30);
    const { gunner, play } = tower({ reload: 2, turnRate: 90 });
    const busyFrames = new Set();
    const worldAt = (time) => {
      const path = (seconds) => busyFrames.add(time) && placeAt(time + seconds);
      return { targets: [{ id: 1, position: placeAt(time), path }] };
    };
    play(1, worldAt);
    busyFrames.clear();
    const yaws = Array.from({ length: 360 }, () => play(1 / 60, worldAt) && gunner.aim.yaw);
    const steps = yaws.slice(1).map((yaw, frame) => yaw - yaws[frame]);
    expect(busyFrames.size).toBeLessThanOrEqual(12);
    expect(Math.min(...steps)).toBeGreaterThan(0.1);
    expect(Math.max(...steps)).toBeLessThan(0.2);
  });

  test("an idle gunner fires in the frame in which a creep comes within range", () => {
    const worldAt = (time) => ({ targets: [...FAR_CROWD, creep(1, 0, 40.05 - 10 * time)] });
    const [first] = tower({ maxRange: 27, turnRate: Infinity }).play(2, worldAt);
    expect(first.firedAt).toBeCloseTo(79 / 60, 6);
  });

  test("a creep that is parked far away, teleports or comes back is found where it is", () => {
    const worldAt = (time) => ({
      targets: [
        ...FAR_CROWD,
        creep("pooled", 1e9, -1e9),
        ...(time % 2 < 1.5 ? [creep(1, 0, time < 1 ? 5000 : 20)] : []),
      ],
    });
    const shots = tower({ maxRange: 30 }).play(4, worldAt);
    expect(shots.map(({ firedAt }) => Math.floor(2 * firedAt) / 2)).toEqual([1, 2, 2.5, 3]);
  });
});

describe("what the game knows", () => {
  const road = pathAlong({
    waypoints: [0, 1, 2, 3, 4, 5, 6].map((n) => vec3(-20 + 7 * n, 1, n % 2 ? 32 : 20)),
    speed: 6,
  });
  const onRoad = (time) => road(time, vec3());

  test.each([{}, { arc: "high", speed: 25 }])(
    "a path is hit from the first shot, by %j, and nothing is tracked",
    (gun) => {
      const predictor = () => expect.unreachable();
      const shots = tower({ ...gun, predictor }).play(8, (time) => ({
        targets: [{ id: 1, position: onRoad(time), radius: 0.9, path: (seconds) => onRoad(time + seconds) }],
      }));
      expect([shots.length, hitRate(shots, onRoad), shots[0].hitChance]).toEqual([16, 1, 1]);
    },
  );

  test("a path that changes, ends or spoils is not shot at as it was", () => {
    const placeAt = (time) => vec3(time < 1.2 ? 5 * time : 6, 1, 30);
    const shots = tower({}).play(4, (time) => {
      const path = (seconds) =>
        time < 1.2 ? vec3(5 * (time + seconds), 1, 30) : time < 2 ? placeAt(time) : vec3(Number.NaN);
      return { targets: [{ id: 1, position: placeAt(time), path: time < 3 ? path : undefined }] };
    });
    const later = shots.filter(({ firedAt }) => firedAt > 1.2);
    expect(later.map(({ firedAt }) => Math.floor(firedAt))).toEqual([1, 3, 3]);
    expect(hitRate(later, placeAt)).toBe(1);
  });

  const groundHeight = (x) => 3 * Math.sin(x / 5) - 3;

  test.each([[[]], [FAR_CROWD]])("a target on the ground is hit over the hills that it will cross", (others) => {
    const route = (time) => vec3(-25 + 5 * time, groundHeight(-25 + 5 * time) + 0.9, 50);
    const rate = (world) => {
      const { play } = tower({ position: vec3(0, 20, 0), speed: 25 });
      return hitRate(
        play(8, (time) => ({ targets: [...others, ...following(route)(time).targets], ...world })),
        route,
      );
    };
    expect(rate({})).toBeLessThan(0.5);
    expect(rate({ groundHeight })).toBe(1);
  });

  test("a diver is not aimed at under the ground, and a flyer is not pulled down to it", () => {
    const firstShotAt = (route) =>
      tower({ turnRate: Infinity }).play(0.2, (time) => ({ ...following(route)(time), groundHeight: () => 0 }))[0];
    expect(firstShotAt((time) => vec3(0, 10 - 20 * time, 60)).point.y).toBeCloseTo(0.9, 6);
    expect(firstShotAt((time) => vec3(9 * time, 10, 60)).point.y).toBeCloseTo(10, 6);
  });

  test("a hill stops a shell, so the gunner lobs or holds its fire", () => {
    const world = () => ({ targets: [creep(1, 0, 60)], groundHeight: (_, z) => (Math.abs(z - 30) < 2 ? 12 : 0) });
    const low = tower({ solver: "exact" });
    expect([low.play(2, world), low.gunner.aim.hold]).toEqual([[], "arc-blocked"]);
    expect(tower({ arc: "auto" }).play(2, world)[0].time).toBeGreaterThan(7);
  });
});

describe("configure", () => {
  test("an upgrade keeps the turret where it is, and the reload under way", () => {
    const { gunner, play } = tower({ reload: 1, turnRate: 90 });
    const before = play(4.3, behind);
    gunner.configure({ reload: 0.5, speed: 60 });
    expect(Math.abs(gunner.aim.yaw)).toBe(180);
    const after = play(1.5, behind);
    expect(gapsOf([...before, ...after])).toEqual([1, 1, 0.5, 0.5, 0.5]);
    expect(after[0].time).toBeCloseTo(0.5, 2);
  });

  test("keeps what was learned", () => {
    const route = ROUTES["zig-zag there and back"];
    const { gunner, play } = tower({ predictor: "auto", solver: "exact" });
    play(30, following(route));
    gunner.configure({ reload: 0.3, turnRate: 500 });
    expect(hitRate(play(3, following(route)), route)).toBe(1);
  });

  test("takes effect at once, even in the middle of a plan", () => {
    const { gunner, play } = tower({});
    play(2, behind);
    gunner.configure({ yawLimits: [-90, 90] });
    expect([play(2, behind), Math.abs(gunner.aim.yaw), gunner.aim.hold]).toEqual([[], 90, "outside-arc"]);
    gunner.configure({ yawLimits: undefined, speed: undefined, time: 3, ammo: 2 });
    expect(play(3, behind).map(({ time }) => time)).toEqual([3, 3]);
    gunner.configure({ reload: 0.1 });
    expect([play(1, behind), gunner.aim.hold]).toEqual([[], "no-ammo"]);
  });

  test.each([
    [{ reload: 0.1, burst: 0 }, /^burst must be/],
    [{ relaod: 0.1 }, /^relaod is not an option/],
    [{ time: 2 }, /cannot go with/],
    [{ holdFire: "yes" }, /^holdFire must be/],
    [{ position: 3 }, /^position must be/],
    [{ squad: createSquad() }, /^squad must be/],
  ])("refuses %j, and changes nothing", (changes, message) => {
    const { gunner, play } = tower({});
    expect(() => gunner.configure(changes)).toThrow(message);
    expect(gapsOf(play(2, behind))).toEqual([0.5, 0.5]);
  });

  test("moves a gun that its squad runs, as frames do one that the game runs", () => {
    const poseAt = (time) => ({
      position: vec3(-10 * Math.cos(time / 2), 2, 10 * Math.sin(time / 2)),
      velocity: vec3(5 * Math.sin(time / 2), 0, 5 * Math.cos(time / 2)),
      rotation: standing(time / 2, vec3(0, 1, 0)),
    });
    const { gunner, play } = tower({});
    const shots = play(4, (time) => gunner.configure(poseAt(time)) ?? behind());
    const alone = runGunner({ speed: 40, reload: 0.5, turnRate: 360 }, 3.999, (time) => ({
      ...poseAt(time),
      ...behind(),
    }));
    expect(shots.map(({ velocity }) => velocity.x.toFixed(6))).toEqual(
      alone.shots.map(({ velocity }) => velocity.x.toFixed(6)),
    );
    expect([shots.length, hitRate(shots, () => vec3(0, 1, -30))]).toEqual([8, 1]);
  });
});

test("a saved game is restored by yaw, elevation, readyAfter and ammo", () => {
  const { gunner, play } = tower({ yaw: 170, elevation: 20, turnRate: 30, readyAfter: 1.5, ammo: 1 });
  expect(gunner.aim).toMatchObject({ yaw: 170, elevation: 20, hold: "no-target", plan: null });
  expect(play(5, behind).map(({ firedAt }) => firedAt)).toEqual([1.5]);
});

test("a gunner that holds its fire aims all the same, and fires as soon as it may", () => {
  const { gunner, play } = tower({ holdFire: true });
  expect([play(3, behind), gunner.aim.hold, Math.abs(gunner.aim.yaw)]).toEqual([[], "cease-fire", 180]);
  gunner.configure({ holdFire: false });
  expect(play(1 / 60, behind)).toHaveLength(1);
});

test("a gunner that is disposed of fires no more, and leaves its seat to another", () => {
  const { squad, gunner, play } = tower({});
  play(1, behind);
  gunner.dispose();
  gunner.dispose();
  const next = createGunner({ squad, position: PIVOT, speed: 40, yaw: 10 });
  expect([next.aim.yaw, Math.abs(gunner.aim.yaw), gunner.aim.target]).toEqual([10, 180, null]);
  expect(play(3, behind).map((shot) => shot.gunner === next)).toEqual([true]);
  expect(() => gunner.configure({ reload: 1 })).toThrow(/disposed/);
});

test("a forgotten id is a new target, whatever is in the air", () => {
  const { squad, play } = tower({ damage: 100, speed: 10, reload: 0.2 });
  const world = () => ({ targets: [creep(1, 0, 30, { health: 100 })] });
  expect(play(1, world)).toHaveLength(1);
  squad.forget(1);
  expect([squad.tracked, play(0.5, world).length]).toEqual([0, 1]);
});

test("when the origin is shifted, shots are the same but for the shift", () => {
  const route = ROUTES["figure of eight"];
  const offset = vec3(1024, 0, -512);
  const fire = (shifts) => {
    const { squad, play } = tower({ predictor: "auto", solver: "exact" });
    play(30, following(route));
    const less = ({ x, y, z }) => (shifts ? vec3(x - offset.x, y, z - offset.z) : vec3(x, y, z));
    if (shifts) squad.shiftOrigin(offset);
    const blocked = (from) => distance(from, less(PIVOT)) > 200;
    const shots = play(3, (time) => ({ ...following((t) => less(route(t)))(time), blocked }));
    return shots.map((shot) => Math.round(100 * distance(positionAt(shot, 1), less(vec3()))));
  };
  expect(fire(true)).toEqual(fire(false));
  expect(fire(true)).toHaveLength(6);
});

test("the game's objects are not touched once the frame is over", () => {
  const { squad, gunner } = tower({ priority: ({ rank }) => rank, dispersion: 1 });
  for (let frame = 0; frame < 90; frame++) {
    const unit = Proxy.revocable(creep(1, 0, 30, { rank: 1, path: () => vec3(0, 1, 30) }), {});
    const world = Proxy.revocable({ targets: [unit.proxy], blocked: () => false, groundHeight: () => 0 }, {});
    squad.update(1 / 60, world.proxy);
    for (const { revoke } of [unit, world]) revoke();
    if (frame % 9 === 8) expect(gunner.aim.plan.hitChance).toBeGreaterThan(0.5);
  }
});

test.each([
  [{ targets: 3 }, /^targets must be a list/],
  [{ targets: [creep(1, 0, 9), { position: vec3() }] }, /^targets\[1\].id must be/],
  [{ targets: [creep(1, 0, 9), creep(1, 5, 9)] }, /^targets\[1\].id must be different/],
  [{ targets: [null] }, /^targets\[0\].position must be/],
  [{ targets: [creep(1, 0, 9, { radius: "1" })] }, /^targets\[0\].radius must be/],
  [{ targets: [creep(1, 0, 9, { path: [] })] }, /path must be a function/],
  [{ targets: [creep(1, 0, 9, { path: () => undefined })] }, /path returns must be a vector/],
  [{ targets: [], groundHeight: 0.5 }, /^groundHeight must be a function/],
])("the world %j is refused, and the next one is fought as usual", (world, message) => {
  const { play } = tower({});
  expect(() => play(1, () => world)).toThrow(message);
  expect(targetsOf(play(1, () => ({ targets: new Set([creep(2, 0, 9)]) })))).toEqual([2]);
});

describe("the lean entry", () => {
  const shotsBy = (create, options) => {
    const gunner = create({ speed: 40, reload: 0.5, ...options });
    return Array.from(
      { length: 300 },
      (_, frame) => gunner.update(1 / 30, { position: PIVOT, ...following(ROUTES.circle)(frame / 30) }).fire,
    ).filter(Boolean);
  };

  test.each([
    [{}, {}],
    ...Object.entries({ direct, linear, turn, learned, auto }).map(([name, predictor]) => [
      { predictor: name },
      { predictor },
    ]),
    ...[exact, apex, drag].map((solver) => [{ solver: solver.name }, { solver }]),
  ])("fires as the full one does with %j", (byName, byValue) => {
    const shots = shotsBy(createLean, byValue);
    expect(shots.length).toBeGreaterThan(15);
    expect(shots).toEqual(shotsBy(createGunner, byName));
    expect(shots).toEqual(shotsBy(createGunner, byValue));
  });

  test.each([
    [{ predictor: "auto" }, 'predictor needs a value here: import auto from "deflection/lean"'],
    [{ arc: "high" }, "import exact from"],
    [{ predictor: () => ({}) }, "fromModule"],
  ])("says what to import for %j", (options, message) => {
    expect(() => createLean({ speed: 40, ...options })).toThrow(message);
  });
});

test.each([0.1, 0.25, 0.5])(
  "naps cost a gun with a reload of %d s few shots at a target that it can barely follow",
  (reload) => {
    const world = (time) => ({ targets: [creep(1, 7.5 * Math.sin(2 * time), 19)] });
    const count = (isKeptAwake) => {
      const { squad, gunner, play } = tower({ speed: 31, turnRate: 90, reload });
      return play(20, (time) => (isKeptAwake && squad.schedule.alert(gunner.seat)) || world(time)).length;
    };
    expect(count(false)).toBeGreaterThan(0.95 * count(true));
  },
);
