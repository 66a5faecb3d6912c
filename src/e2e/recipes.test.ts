import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { transform } from "sucrase";
import { Object3D, Vector3 } from "three";
import { afterAll, expect, test } from "vitest";

/** Inside the package, "deflection" resolves through its own exports. */
const FOLDER = "dist/recipes";
const DT = 1 / 60;
afterAll(() => rmSync(FOLDER, { recursive: true }));

/** The module under a heading of the page. */
function recipe(heading) {
  const [, code] = new RegExp(`## ${heading}\n.*?\`\`\`ts\n(.*?)\`\`\``, "s").exec(
    readFileSync("docs/recipes.md", "utf8"),
  );
  const file = resolve(FOLDER, `${heading.replace(/\W/g, "")}.js`);
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(file, transform(code, { transforms: ["typescript"] }).code);
  return import(pathToFileURL(file).href);
}

const v = ({ x, y, z = 0 }) => new Vector3(x, y, z);

/** Runs `frame(time, spawn)` for 20 s. Gives how near each shell came to any of the places that `placesAt(time)` lists. */
function missesOf(frame, placesAt, { gravity = 9.81, dt = DT } = {}) {
  const misses = [];
  for (let time = dt; time < 20; time += dt)
    frame(time, (start, velocity) => {
      let nearest = Infinity;
      for (let flown = 0; flown < 2; flown += 0.001) {
        const shell = v(start).addScaledVector(v(velocity), flown);
        shell.y -= (gravity * flown * flown) / 2;
        for (const place of placesAt(time + flown)) nearest = Math.min(nearest, shell.distanceTo(v(place)));
      }
      misses.push(nearest);
    });
  return misses;
}

const spawnAll = (shots, spawn) => shots.map(({ start, velocity }) => spawn(start, velocity));

function expectHits(misses, shots, radius) {
  expect(misses.length).toBeGreaterThanOrEqual(shots);
  expect(Math.max(...misses)).toBeLessThan(radius);
}

test("the tower defence shoots the first creep, round corners", async () => {
  const { build, onFrame } = await recipe("Tower defence");
  const road = (metres) => ({ x: metres - 20, y: 0.5, z: 12 + Math.abs((metres % 8) - 4) });
  const travelled = (id, time) => 2 * time - 3 * id;
  const creepsAt = (time) =>
    [2, 0, 1].map((id) => ({
      id,
      radius: 0.5,
      travelled: travelled(id, time),
      position: road(travelled(id, time)),
      path: (seconds) => road(travelled(id, time + seconds)),
    }));
  for (const x of [-3, 3]) build({ x, y: 2, z: 0 });
  const frame = (time, spawn) => onFrame(DT, creepsAt(time), spawn);
  expectHits(
    missesOf(frame, (time) => [road(travelled(0, time))]),
    54,
    0.5,
  );
});

test("the top-down turret hits a player who runs past, and its sprite faces the shot", async () => {
  const { onFrame } = await recipe("Top-down");
  const playerAt = (time) => ({ x: 40 * time, y: 500 - 5 * time });
  const frame = (time, spawn) => {
    let heading = null;
    const rotation = onFrame(DT, { x: 400, y: 300 }, playerAt(time), (at, velocity) => {
      spawn(at, velocity);
      heading = Math.atan2(velocity.y, velocity.x);
    });
    if (heading !== null) expect(rotation).toBeCloseTo(heading, 6);
  };
  expectHits(
    missesOf(frame, (time) => [playerAt(time)], { gravity: 0 }),
    62,
    16,
  );
});

test("the server's bot hits a player whose snapshots come late and unevenly", async () => {
  const { onTick } = await recipe("A server's bot");
  const playerAt = (time) => ({ x: 6 * time - 60, y: 1, z: 40 });
  const sent = Array.from({ length: 250 }, (_, index) => ({ takenAt: index / 12, delay: 0.1 + 0.02 * (index % 3) }));
  const frame = (now, spawn) => {
    const newest = sent.filter(({ takenAt, delay }) => takenAt + delay <= now).slice(-1);
    const snapshots = newest.map(({ takenAt }) => ({ id: "player", takenAt, position: playerAt(takenAt) }));
    spawnAll(onTick(0.05, now, { x: 0, y: 2, z: 0 }, snapshots), spawn);
  };
  expectHits(
    missesOf(frame, (time) => [playerAt(time)], { dt: 0.05 }),
    36,
    0.6,
  );
});

test("a shot from a moving ship at the lead pip hits", async () => {
  const { leadPip } = await recipe("A lead pip in space");
  const velocity = new Vector3(60, 10, 0);
  const enemyAt = (time) => ({ x: 50 * time, y: 30, z: 200 + 5 * time });
  let frames = 0;
  const frame = (time, spawn) => {
    const position = velocity.clone().multiplyScalar(time);
    const pip = leadPip(DT, { position, velocity }, { id: 1, position: enemyAt(time) });
    if (++frames % 30 === 0) spawn(position, v(pip).sub(position).setLength(300).add(velocity));
  };
  expectHits(
    missesOf(frame, (time) => [enemyAt(time)], { gravity: 0 }),
    39,
    0.3,
  );
});

test("on a wrapping map, the gun hits across the edge", async () => {
  const { onFrame } = await recipe("A wrapping map");
  const rockAt = (time) => ({ x: 700 + 15 * time, y: 200 });
  const frame = (time, spawn) =>
    spawnAll(onFrame(DT, { x: 780, y: 300 }, [{ id: 1, x: rockAt(time).x % 800, y: 200 }]), spawn);
  expectHits(
    missesOf(frame, (time) => [rockAt(time)], { gravity: 0 }),
    38,
    12,
  );
});

test("a gunner that is loaded fires when the saved one would have", async () => {
  const { save, load } = await recipe("Saving and loading");
  const frame = { position: { x: 0, y: 2, z: 0 }, targets: [{ id: 1, position: { x: -30, y: 1, z: -30 } }] };
  const first = load();
  for (let count = 0; count < 200; count++) first.update(DT, frame);
  const second = load(save(first));
  expect(second.aim.yaw).toBeCloseTo(-135, 6);
  const framesToFire = (gunner) => Array.from({ length: 200 }).findIndex(() => gunner.update(DT, frame).fire);
  const wait = framesToFire(first);
  expect(wait).toBeGreaterThan(60);
  expect(framesToFire(second)).toBe(wait);
});

test("in three.js, shells leave along the barrel and hit", async () => {
  const { onFrame } = await recipe("three.js");
  const [turret, barrel, enemy] = [new Object3D(), new Object3D(), new Object3D()];
  turret.add(barrel).position.set(5, 2, 0);
  const enemyAt = (time) => ({ x: 3 * time - 30, y: 9, z: -25 });
  const frame = (time, spawn) => {
    enemy.position.copy(enemyAt(time));
    const shots = onFrame(DT, turret, barrel, [enemy]);
    for (const { start } of shots)
      expect(barrel.localToWorld(new Vector3(0, 0, 2)).distanceTo(start)).toBeLessThan(1e-6);
    spawnAll(shots, spawn);
  };
  expectHits(
    missesOf(frame, (time) => [enemyAt(time)]),
    36,
    0.5,
  );
});
