import type { Quat } from "../math/quat.ts";
import type { Vec3 } from "../math/vec3.ts";
import { DEBRIS_STRIDE, DebrisField } from "../protocol/cover.ts";
import { type Frame, SHELL_STRIDE, ShellField, TANK_STRIDE, TankField } from "../protocol/frame.ts";
import { lastingEvents } from "../protocol/lasting-events.ts";
import { WEAPON_LOOKS } from "../protocol/scene.ts";
import { NO_SIGHT } from "../sim/gunnery/sight.ts";
import { type Flight, positionOn, type ReplayFrames, rotationOn } from "./replay-frames.ts";

const xyz = ({ x, y, z }: Vec3): number[] => [x, y, z];
const xyzw = ({ x, y, z, w }: Quat): number[] => [x, y, z, w];

function tankRows(frames: ReplayFrames, tick: number): Frame["tanks"] {
  const rows = new Float32Array(frames.tanks.length * TANK_STRIDE);
  for (const [tank, path] of frames.tanks.entries()) {
    const at = tank * TANK_STRIDE;
    rows[at + TankField.health] = path ? frames.healthOf(tank, tick) : -1;
    rows[at + TankField.rotation + 3] = 1;
    if (!path) continue;
    rows.set(xyz(positionOn(path, tick)), at + TankField.position);
    rows.set(xyzw(rotationOn(path, tick)), at + TankField.rotation);
    rows[at + TankField.turretYaw] = path.at(tick, "turretYaw");
    rows[at + TankField.elevation] = path.at(tick, "elevation");
    rows[at + TankField.speed] = path.at(tick, "speed");
  }
  return rows;
}

function shellRows(flights: Flight[], tick: number): Pick<Frame, "shells" | "shellIds"> {
  const flying = flights.flatMap(({ launch, path }) =>
    path && path.from <= tick && tick <= path.to ? { launch, path } : [],
  );
  const shells = new Float32Array(flying.length * SHELL_STRIDE);
  for (const [row, { launch, path }] of flying.entries()) {
    const at = row * SHELL_STRIDE;
    shells[at + ShellField.shooter] = launch.shooter;
    shells[at + ShellField.weapon] = Math.max(0, WEAPON_LOOKS.indexOf(launch.weapon.look));
    shells.set(xyz(positionOn(path, tick)), at + ShellField.position);
  }
  return { shells, shellIds: Float64Array.from(flying, ({ launch }) => launch.shell) };
}

function debrisRows(paths: ReplayFrames["debris"], tick: number): Frame["debris"] {
  const present = paths.filter(({ from, to }) => from <= tick && tick <= to);
  const rows = new Float32Array(present.length * DEBRIS_STRIDE);
  for (const [row, path] of present.entries()) {
    const at = row * DEBRIS_STRIDE;
    rows[at + DebrisField.id] = path.id;
    rows[at + DebrisField.section] = path.at(tick, "section");
    rows.set([path.at(tick, "width"), path.at(tick, "height"), path.at(tick, "length")], at + DebrisField.size);
    rows.set(xyz(positionOn(path, tick)), at + DebrisField.position);
    rows.set(xyzw(rotationOn(path, tick)), at + DebrisField.rotation);
    rows[at + DebrisField.timeLeft] = path.at(tick, "timeLeft");
  }
  return rows;
}

/**
 * The frames of a stretch of a replay, both ends included, as the view wants them. They hold no gunner's plan, no
 * sight and no reloading, and they hide no tank.
 */
export function framesOf(frames: ReplayFrames, from: number, to: number): Frame[] {
  const overlaps = (path?: { from: number; to: number }): boolean => !!path && path.from <= to && path.to >= from;
  const flights = [...frames.flights.values()].filter(({ path }) => overlaps(path));
  const debris = frames.debris.filter(overlaps);
  const events = frames.events.filter(({ tick }) => tick >= from && tick <= to);
  const { tanks, players, player } = frames.scene;
  const weapons = tanks[player]?.weapons.map(() => ({ loaded: 1, ammo: null })) ?? [];
  let sections = new Float32Array(frames.scene.sections.length);
  return Array.from({ length: to - from + 1 }, (_, index): Frame => {
    const tick = from + index;
    const { seats, mission } = frames.statusAt(tick);
    const weapon = seats[players.indexOf(player)]?.weapon;
    const health = sections.map((_, section) => frames.sectionHealth(section, tick));
    if (health.some((value, section) => value !== sections[section])) sections = health;
    return {
      tick,
      tanks: tankRows(frames, tick),
      ...shellRows(flights, tick),
      sections,
      debris: debrisRows(debris, tick),
      events: events.filter((each) => each.tick === tick).map(({ event }) => event),
      plans: [],
      tally: frames.tally,
      seats,
      player: weapon === undefined ? null : { weapon, weapons, sight: NO_SIGHT, hidden: [] },
      mission,
      hash: tick === frames.ticks ? frames.hash : null,
    };
  });
}

/** A frame to start watching from. It carries what lasts of all that came before it, such as craters. */
export function openingFrame(frames: ReplayFrames, tick: number): Frame {
  const [frame] = framesOf(frames, tick, tick);
  const earlier = frames.events.filter((each) => each.tick < tick).map(({ event }) => event);
  return { ...frame, events: [...lastingEvents(earlier), ...frame.events] };
}
