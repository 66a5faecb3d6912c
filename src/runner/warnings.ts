import { toRadians } from "../math/scalar.ts";
import { settledIn } from "../scenario/conflicts.ts";
import { fieldName } from "../scenario/messages.ts";
import { tankName } from "../scenario/names.ts";
import type { Scenario } from "../scenario/schema.ts";
import { createTerrain } from "../sim/landscape.ts";
import { heightOf, spotOf } from "../sim/place.ts";
import { heightAt, type Terrain } from "../terrain/terrain.ts";
import { missionWarnings } from "./mission-warnings.ts";

/** Something that a scenario allows, but that can hardly be meant. */
type Warning = { tank?: number; message: string };

/** The search ends once it has this many. */
const MOST_WARNINGS = 10;
/** Metres by which two things may overlap, and still only touch. */
const TOUCHING = 0.3;
/** Metres along the side of a cell of the grid that finds neighbours. */
const CELL = 16;

/** A box that is turned about the vertical. Its `y` is measured from the ground if it is `grounded`. */
type Body = { x: number; y: number; z: number; half: number[]; yaw: number; grounded: boolean };

function bodyOf({ position, size, heading, driver, flying }: Scenario["tanks"][number]): Body {
  const first = driver?.kind === "recording" ? driver.samples[0] : undefined;
  const spot = first ? { x: first[1], z: first[3] } : spotOf(position);
  const y = flying ? (first?.[2] ?? heightOf(position) ?? 0) : size[1] / 2;
  return { ...spot, y, half: size.map((side) => side / 2), yaw: toRadians(heading), grounded: !flying };
}

const reachOf = ({ half }: Body): number => Math.hypot(half[0], half[2]);

/** Seen from above, by the separating axes of the two. */
function coversSameGround(a: Body, b: Body): boolean {
  const [x, z] = [a.x - b.x, a.z - b.z];
  const most = a.half[0] + a.half[2] + b.half[0] + b.half[2];
  if (Math.abs(x) > most || Math.abs(z) > most) return false;
  return [a.yaw, a.yaw + Math.PI / 2, b.yaw, b.yaw + Math.PI / 2].every((axis) => {
    const extent = ({ half, yaw }: Body): number =>
      half[2] * Math.abs(Math.cos(yaw - axis)) + half[0] * Math.abs(Math.sin(yaw - axis));
    const both = extent(a) + extent(b);
    return Math.abs(x * Math.sin(axis) + z * Math.cos(axis)) < Math.max(both - TOUCHING, both / 2);
  });
}

function overlapTest({ world, seed }: Scenario): (a: Body, b: Body) => boolean {
  // Hills are slow to make, and seldom needed.
  let terrain: Terrain | undefined;
  const groundUnder = ({ x, z }: Body): number => {
    terrain ??= createTerrain(world.terrain, seed, false);
    return heightAt(terrain, x, z);
  };
  return (a, b) => {
    if (!coversSameGround(a, b)) return false;
    const level = (body: Body): number => body.y + (body.grounded && a.grounded !== b.grounded ? groundUnder(body) : 0);
    const both = a.half[1] + b.half[1];
    return Math.abs(level(a) - level(b)) < Math.max(both - TOUCHING, both / 2);
  };
}

function* misplaced(scenario: Scenario, bodies: Body[]): Generator<Warning> {
  const { obstacles, waters } = scenario.world;
  const overlap = overlapTest(scenario);
  const boxes = obstacles.map(({ center: [x, y, z], size, grounded }) => ({
    x,
    y,
    z,
    half: size.map((side) => side / 2),
    yaw: 0,
    grounded,
  }));
  for (const [tank, body] of bodies.entries()) {
    const name = tankName(scenario, tank);
    const box = boxes.findIndex((each) => overlap(body, each));
    if (box >= 0) yield { tank, message: `${name} starts inside obstacle ${box + 1}` };
    const isWet = waters.some(
      ({ center, size }) => Math.abs(body.x - center[0]) < size[0] / 2 && Math.abs(body.z - center[1]) < size[1] / 2,
    );
    if (isWet && body.grounded) yield { tank, message: `${name} starts in water` };
  }
}

/** Only those of the very start: one that enters later waits until its place is clear. */
function* crowded(scenario: Scenario, bodies: Body[]): Generator<Warning> {
  const overlap = overlapTest(scenario);
  const starters = [...bodies.keys()].filter(
    (tank) => scenario.tanks[tank].wave === 1 && scenario.tanks[tank].delay === 0,
  );
  // Largest first, so that each need look only as far as twice its own reach, at those that are left.
  starters.sort((a, b) => reachOf(bodies[b]) - reachOf(bodies[a]) || a - b);
  const cellOf = (metres: number): number => Math.floor(metres / CELL);
  const cells = new Map<string, Set<number>>();
  const around = (column: number, row: number): Set<number> | undefined => cells.get(`${column} ${row}`);
  for (const tank of starters) {
    const [column, row] = [cellOf(bodies[tank].x), cellOf(bodies[tank].z)];
    cells.set(`${column} ${row}`, (around(column, row) ?? new Set<number>()).add(tank));
  }
  for (const tank of starters) {
    const body = bodies[tank];
    const reach = 2 * reachOf(body);
    around(cellOf(body.x), cellOf(body.z))?.delete(tank);
    for (let column = cellOf(body.x - reach); column <= cellOf(body.x + reach); column++)
      for (let row = cellOf(body.z - reach); row <= cellOf(body.z + reach); row++)
        for (const other of around(column, row) ?? [])
          if (overlap(body, bodies[other]))
            yield {
              tank: other,
              message: `${tankName(scenario, tank)} and ${tankName(scenario, other)} start on the same spot`,
            };
  }
}

function* strayWaypoints(scenario: Scenario): Generator<Warning> {
  const edge = scenario.world.terrain.size / 2;
  for (const [tank, { driver }] of scenario.tanks.entries()) {
    const route = driver && "waypoints" in driver ? driver.waypoints.map(spotOf) : [];
    const stray = route.findIndex(({ x, z }) => Math.abs(x) > edge || Math.abs(z) > edge);
    if (stray >= 0)
      yield {
        tank,
        message: `waypoint ${stray + 1} of ${tankName(scenario, tank)} is off the map, which reaches ${edge} m each way`,
      };
  }
}

function* lookalikeTeams({ tanks }: Scenario): Generator<Warning> {
  const seen = new Set<string>();
  const byLook = new Map<string, string>();
  for (const [tank, { team }] of tanks.entries()) {
    if (seen.has(team)) continue;
    seen.add(team);
    const look = team
      .normalize("NFKC")
      .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
      .toUpperCase()
      .toLowerCase();
    const twin = byLook.get(look);
    byLook.set(look, twin ?? team);
    if (twin === undefined) continue;
    const difference = twin.toLowerCase() === team.toLowerCase() ? "letter case" : "Unicode form";
    yield { tank, message: `the teams "${twin}" and "${team}" differ only in ${difference}, but are enemies` };
  }
}

/** What a file of version 1 asked for in vain. */
export function* ignoredSettings(scenario: Scenario): Generator<Warning> {
  for (const { path, message } of settledIn(scenario)) {
    const tank = path[0] === "tanks" ? Number(path[1]) : undefined;
    yield { tank, message: `${fieldName(path)} ${message}. As this is version 1, it runs as it always did` };
  }
}

/** The first of a scenario's impossible starts and likely slips. None of them keeps it from running. */
export function warningsOf(scenario: Scenario): Warning[] {
  const bodies = scenario.tanks.map(bodyOf);
  const found: Warning[] = [];
  for (const search of [
    ignoredSettings(scenario),
    lookalikeTeams(scenario),
    missionWarnings(scenario),
    strayWaypoints(scenario),
    misplaced(scenario, bodies),
    crowded(scenario, bodies),
  ])
    for (const warning of search) if (found.push(warning) === MOST_WARNINGS) return found;
  return found;
}
