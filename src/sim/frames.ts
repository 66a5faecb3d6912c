import { scale, vec3 } from "../math/vec3.ts";
import { type Frame, SHELL_STRIDE, ShellField, TANK_STRIDE, TankField, WATCHED_GUNNERS } from "../protocol/frame.ts";
import { TICK } from "../protocol/rules.ts";
import type { Scene, TankInfo } from "../protocol/scene.ts";
import { debrisRows } from "./cover/debris.ts";
import type { Driver } from "./drivers/driver.ts";
import { describePlan } from "./gunnery/describe.ts";
import { isAtExit } from "./mission/exit.ts";
import { missionStatus } from "./mission/status.ts";
import { heightOf, spotOf } from "./place.ts";
import type { TankSettings } from "./settings.ts";
import type { Sim } from "./sim.ts";
import { speedOf } from "./state/motion.ts";
import { SHELL_ROW_STRIDE, ShellRow, type Shells } from "./state/shells.ts";
import type { SimState } from "./state/state.ts";
import { isAlive, isPresent, MOTION_STRIDE } from "./state/units.ts";
import { controlsInForce } from "./systems/steer.ts";
import { WEAPON_INFO } from "./weapons/registry.ts";

/** A row of motion and a frame's row both begin with the position and the rotation. */
const POSE = 7;

/** By slot: a shell's place in launch order. */
let places = new Int32Array(0);

function tankRows({ units, turrets, tick }: SimState): Frame["tanks"] {
  const { count, now, health, fullHealth } = units;
  const rows = new Float32Array(count * TANK_STRIDE);
  for (let unit = 0; unit < count; unit++) {
    const at = unit * TANK_STRIDE;
    for (let part = 0; part < POSE; part++) rows[at + part] = now[unit * MOTION_STRIDE + part];
    rows[at + TankField.turretYaw] = turrets.yawAt(unit, tick * TICK);
    rows[at + TankField.elevation] = turrets.elevationAt(unit, tick * TICK);
    rows[at + TankField.health] = isPresent(units, unit) ? health[unit] / fullHealth[unit] : -1;
    rows[at + TankField.speed] = speedOf(units, unit);
  }
  return rows;
}

function shellRows({ flying, rows, ids, isFlying, records }: Shells): Pick<Frame, "shells" | "shellIds"> {
  const shells = new Float32Array(flying.length * SHELL_STRIDE);
  const shellIds = new Float64Array(flying.length);
  // Reading in the order of the slots and scattering the writes is the faster way round.
  if (places.length < records.length) places = new Int32Array(isFlying.length);
  for (let place = 0; place < flying.length; place++) places[flying[place]] = place;
  for (let slot = 0; slot < records.length; slot++) {
    if (isFlying[slot] === 0) continue;
    const from = slot * SHELL_ROW_STRIDE;
    const at = places[slot] * SHELL_STRIDE;
    shellIds[places[slot]] = ids[slot];
    shells[at + ShellField.shooter] = rows[from + ShellRow.shooter];
    shells[at + ShellField.weapon] = rows[from + ShellRow.look];
    shells[at + ShellField.position] = rows[from + ShellRow.position];
    shells[at + ShellField.position + 1] = rows[from + ShellRow.position + 1];
    shells[at + ShellField.position + 2] = rows[from + ShellRow.position + 2];
  }
  return { shells, shellIds };
}

/** A copy of the sim's present state that shares nothing which will change. */
export function captureFrame({ state, gunnery, watched, seat }: Sim): Frame {
  const { tick, hash, events, tally, units, mission } = state;
  return {
    tick,
    tanks: tankRows(state),
    ...shellRows(state.shells),
    sections: state.cover.health,
    debris: debrisRows(state),
    events,
    plans: watched
      .flatMap((unit) => (isAlive(units, unit) && gunnery.gunners[unit]) || [])
      .slice(0, WATCHED_GUNNERS)
      .map((gunner) => describePlan(gunner, state)),
    tally: { ...tally },
    steering: state.takenOver === undefined ? undefined : controlsInForce(state.drive, state.takenOver),
    seats: gunnery.players.map(({ weapon, weapons }, each) => ({
      weapon: weapons.indexOf(weapon),
      isBot: state.commands[each].autopilot === true,
    })),
    player: gunnery.players[seat]?.status ?? null,
    mission: mission ? missionStatus(mission, state, seat) : null,
    hash,
  };
}

function routeOf(driver: Driver, { flying, position, exit }: TankSettings): Pick<TankInfo, "route" | "routeHeights"> {
  const whole = driver.route?.() ?? [];
  const leaves = whole.map(spotOf).findIndex(({ x, z }) => isAtExit(exit, x, z));
  const places = leaves < 0 ? whole : whole.slice(0, leaves + 1);
  return {
    route: places.map(spotOf).map(({ x, z }) => [x, z]),
    routeHeights: flying ? places.map((place) => heightOf(place) ?? position[1]) : [],
  };
}

/** What holds for the whole run. */
export function describeScene({ state, drivers, seat }: Sim): Scene {
  const { settings, air, terrain, obstacles, units, players } = state;
  const { name, description, seed, duration } = settings;
  return {
    name,
    description,
    seed,
    duration,
    wind: air.wind,
    landscape: settings.world.landscape,
    timeOfDay: settings.world.timeOfDay,
    visibility: settings.world.visibility ?? null,
    terrain,
    obstacles,
    sections: state.cover.sections,
    waters: settings.world.waters,
    roads: settings.world.roads,
    teams: units.teamNames,
    players,
    player: players[seat] ?? -1,
    tanks: settings.tanks.map(({ driver, gunner, player, exit, sentry, spotter }, unit) => ({
      ...(player?.name && { name: player.name }),
      roams: (driver ?? player) !== undefined && !drivers[unit].route,
      team: units.teams[unit],
      size: scale(vec3(), units.shapes[unit].half, 2),
      flying: settings.tanks[unit].flying,
      intercepts: gunner?.targets.includes("shells") ?? false,
      maxRange: gunner?.maxRange ?? null,
      correctsForWind: (player ?? gunner)?.correctsForWind ?? true,
      yawLimits: gunner?.yawLimits ?? null,
      spots: spotter ?? 0,
      sentry,
      predictor: gunner?.predictor ?? null,
      weapons: (player?.weapons ?? (gunner ? [gunner.weapon] : [])).map((weapon) => WEAPON_INFO[weapon]),
      hauls: (driver?.kind === "convoy" || exit !== undefined) && !gunner,
      ace: driver?.kind === "surfer" || driver?.kind === "orbiter",
      covers: gunner?.coveringFire === true,
      ...routeOf(drivers[unit], settings.tanks[unit]),
    })),
  };
}
