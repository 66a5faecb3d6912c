import { headingOf, quat } from "../../math/quat.ts";
import { clamp, wrapAngle } from "../../math/scalar.ts";
import { TankField } from "../../protocol/frame.ts";
import { FrameHistory } from "../../protocol/frame-history.ts";
import { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import { captureFrame, describeScene } from "../../sim/frames.ts";
import { createRandom } from "../../sim/random.ts";
import { command, healthOf, setUp } from "../../sim/testing/play.ts";

/** A person's limits: ticks of delay, metres of pointer jitter across and along the line of fire, and lead error. */
const DELAY = 15;
const JITTER = { across: 1.2, along: 4 };
const LEAD_ERROR = 0.15;

/** Plays a mission through the player's commands. `player` sees only the frame of 250 ms ago. */
export async function playMission(scenario, createPlayer) {
  const sim = await setUp(scenario);
  const player = createPlayer(describeScene(sim), scenario);
  const frameHistory = new FrameHistory(captureFrame(sim));
  const impacts = [];
  sim.runToEnd(() => {
    frameHistory.add([captureFrame(sim)], Infinity);
    impacts.push(...sim.state.events.filter(({ kind }) => kind === "impact"));
    command(sim, player(new InterpolatedFrame(frameHistory, Math.max(0, sim.tick - DELAY))));
  });
  return { ...captureFrame(sim).mission, health: healthOf(sim, sim.state.player), impacts, hash: sim.hash };
}

function motionOf(snapshot, tank) {
  const heading = headingOf(snapshot.tankRotation(tank, quat()));
  return { tank, ...snapshot.tankPosition(tank), heading, speed: snapshot.tankValue(tank, TankField.speed) };
}

const apart = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);
const bearing = (from, to) => Math.atan2(to.x - from.x, to.z - from.z);
const ahead = ({ x, z }, heading, metres) => ({ x: x + Math.sin(heading) * metres, z: z + Math.cos(heading) * metres });

function enemiesOf(scene, snapshot) {
  const isEnemy = (tank) => snapshot.health(tank) > 0 && scene.tanks[tank].team !== scene.tanks[scene.player].team;
  return snapshot
    .presentTanks()
    .filter(isEnemy)
    .map((tank) => motionOf(snapshot, tank));
}

/** Points and fires: at carriers first, else at the nearest. It lobs when the cannon is blocked, and uses nothing else. */
function aiming(scene, seed) {
  const random = createRandom(seed, "bot aim");
  const mortar = scene.tanks[scene.player].weapons.findIndex(({ name }) => name === "mortar");
  let [weapon, error, target, settled] = [0, null, -1, 0];
  return (snapshot) => {
    const me = motionOf(snapshot, scene.player);
    const urgency = (enemy) =>
      apart(me, enemy) - (scene.tanks[enemy.tank].hauls ? 40 : 0) - (enemy.tank === target ? 35 : 0);
    const [enemy] = enemiesOf(scene, snapshot).sort((a, b) => urgency(a) - urgency(b));
    if (!enemy) return { enemy };
    const { sight, weapons } = snapshot.frame.player;
    const justFired = snapshot.frame.events.some((event) => event.kind === "launch" && event.shooter === scene.player);
    if (justFired || enemy.tank !== target) {
      error = {
        lead: 1 + LEAD_ERROR * random.normal(),
        across: JITTER.across * random.normal(),
        along: JITTER.along * random.normal(),
      };
      [weapon, settled] = [0, snapshot.time + 40];
    }
    target = enemy.tank;
    if (mortar >= 0 && weapon === 0 && sight.fault === "blocked" && snapshot.time > settled)
      [weapon, settled] = [mortar, snapshot.time + 40];
    const flight = (sight.shot?.time ?? 2) + DELAY / 60;
    const led = ahead(enemy, enemy.heading, enemy.speed * flight * error.lead);
    const aim = ahead(ahead(led, bearing(me, led), error.along), bearing(me, led) + Math.PI / 2, error.across);
    return { enemy, aim, weapon, fire: snapshot.time > settled && !sight.fault && weapons[weapon].loaded === 1 };
  };
}

/** Circles its enemy at fighting range, swerving and braking at random, and steers clear of walls and the map's edge. */
export function bot(seed) {
  return (scene) => {
    const random = createRandom(seed, "bot driving");
    const aim = aiming(scene, seed);
    const ward = scene.tanks.findIndex(({ hauls, team }) => hauls && team === scene.tanks[scene.player].team);
    const isFree = ({ x, z }) =>
      Math.max(Math.abs(x), Math.abs(z)) < scene.terrain.size / 2 - 6 &&
      scene.obstacles.every(
        ({ center, size }) => Math.abs(x - center.x) > size.x / 2 + 3 || Math.abs(z - center.z) > size.z / 2 + 3,
      );
    let [side, swerve, throttle, until, stalled] = [1, 0, 1, 0, 0];
    return (snapshot) => {
      const { enemy, ...gun } = aim(snapshot);
      const me = motionOf(snapshot, scene.player);
      if (snapshot.time > until) {
        [swerve, throttle, until] = [
          random.between(-1.1, 1.1),
          random.between(0, 1) < 0.15 ? -0.3 : 1,
          snapshot.time + random.between(50, 120),
        ];
        if (random.between(0, 1) < 0.15) side = -side;
      }
      const focus = enemy ?? (ward >= 0 && snapshot.health(ward) > 0 ? motionOf(snapshot, ward) : { x: 0, z: 0 });
      const blind = snapshot.frame.player.sight.fault === "blocked";
      const inward = clamp((apart(me, focus) - (enemy && !blind ? 85 : 30)) / 25, -1, 1.4);
      const wanted = bearing(me, focus) + side * (Math.PI / 2 - inward) + swerve;
      const course = [0, 0.6, -0.6, 1.3, -1.3, 2.2, -2.2]
        .map((turn) => wanted + turn)
        .find((heading) => [7, 14, 21].every((metres) => isFree(ahead(me, heading, metres))));
      stalled = Math.abs(me.speed) < 0.7 || stalled > 70 ? (stalled + 1) % 140 : 0;
      return {
        ...gun,
        throttle: stalled > 70 ? -1 : throttle,
        steer: clamp(2 * wrapAngle((course ?? wanted + Math.PI) - me.heading), -1, 1),
      };
    };
  };
}

/** Drives by the clock: `controls` maps seconds to throttle and steer. With a seed it also shoots, as the bot does. */
export function routine(controls, seed?) {
  return (scene) => {
    const aim = seed === undefined ? () => ({}) : aiming(scene, seed);
    return (snapshot) => ({ ...aim(snapshot), ...controls(snapshot.time / 60) });
  };
}
