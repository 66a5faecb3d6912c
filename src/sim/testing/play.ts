import { NO_COMMAND } from "../../protocol/command.ts";
import { scenarioSchema } from "../../scenario/schema.ts";
import { compileHavokInNode } from "../physics/havok-node.ts";
import { Sim } from "../sim.ts";
import { positionOf } from "../state/motion.ts";

/** A real sim, in real Havok, from a scenario as a user would write it. */
export async function setUp(scenario) {
  return Sim.create(scenarioSchema.parse({ version: 1, ...scenario }), await compileHavokInNode());
}

/** Runs a scenario to its end, and gives its tally with all that happened. */
export async function play(scenario, afterTick = (_sim) => {}) {
  const sim = await setUp(scenario);
  const events = [];
  const holds = new Set();
  sim.runToEnd(() => {
    events.push(...sim.state.events.map((event) => ({ ...event, tick: sim.tick })));
    holds.add(sim.gunnery.gunners[0]?.control.hold);
    afterTick(sim);
  });
  const ofKind = (wanted) => events.filter(({ kind }) => kind === wanted);
  return {
    ...sim.state.tally,
    sim,
    hash: sim.hash,
    holds,
    launches: ofKind("launch"),
    impacts: ofKind("impact"),
    wrecks: ofKind("wreck"),
  };
}

export const shooter = (gunner = {}, more = {}) => ({ team: "blue", position: [0, 0], gunner, ...more });
export const target = (position, driver?, more = {}) => ({
  team: "red",
  position,
  invulnerable: true,
  driver,
  ...more,
});

/** A driver that holds one course, in degrees, for as long as any test runs. */
export function straight([x, z], course, speed) {
  const radians = (course * Math.PI) / 180;
  return { kind: "patrol", waypoints: [[x + 5000 * Math.sin(radians), z + 5000 * Math.cos(radians)]], speed };
}

export const crossing = (position, speed, course = 0) => target(position, straight(position, course, speed));
/** Puts a command in force from the next tick. */
export const command = (sim, given, more = {}) =>
  sim.submit({ tick: sim.tick + 1, seat: 0, command: { ...NO_COMMAND, ...given }, ...more });
export const healthOf = (sim, tank) => sim.state.units.health[tank];
export const controlOf = (sim, tank = 0) => sim.gunnery.gunners[tank].control;
export const placeOf = (sim, tank) => positionOf(sim.state.units, tank, { x: 0, y: 0, z: 0 });
