import { NO_COMMAND } from "../../protocol/command.ts";
import { scenarioSchema } from "../../scenario/schema.ts";
import { compileHavokInNode } from "../../sim/physics/havok-node.ts";
import { Sim } from "../../sim/sim.ts";
import { recordSim } from "../record-run.ts";
import { ReplayFrames } from "../replay-frames.ts";

/**
 * Records a real run, as `seat` sees it, and gives it up after `seconds`. `player` gives a command for each frame and
 * each seat.
 */
export async function record(written, player = (_frame, _seat) => ({}), seconds = Infinity, seat = 0) {
  const scenario = scenarioSchema.parse({ version: 1, ...written });
  const sim = await Sim.create(scenario, await compileHavokInNode());
  sim.seat = seat;
  const { recorder, afterTick } = recordSim(scenario, sim);
  while (sim.hash === null && sim.tick < 60 * seconds) {
    for (const seat of sim.state.commands.keys()) {
      const command = { ...NO_COMMAND, ...player(recorder.latest, seat) };
      sim.submit(recorder.addCommand({ tick: sim.tick + 1, seat, command }));
    }
    sim.step();
    afterTick();
  }
  const replay = recorder.replay();
  return { sim, replay, frames: new ReplayFrames(replay) };
}

/** A short mission with some of everything that a replay must hold: hills, craters, falling cover, waves and wrecks. */
export const SKIRMISH = {
  name: "Skirmish",
  duration: 12,
  world: {
    craters: true,
    terrain: { kind: "hills", size: 240, height: 2, wavelength: 120 },
    obstacles: [{ center: [30, 5, 30], size: [5, 12, 5], grounded: true, look: "tower", health: 20 }],
  },
  mission: {},
  tanks: [
    { team: "blue", position: [0, -40], health: 400, player: { weapons: ["cannon", "mortar", "autocannon"] } },
    { team: "red", position: [-10, 30], health: 30, gunner: { weapon: "mortar" } },
    {
      team: "red",
      position: [-50, 40],
      delay: 1,
      driver: { kind: "skirmisher", range: 70 },
      gunner: { weapon: "cannon", predictor: "turn", reload: 2 },
    },
  ],
};

/** Drives a curve, shells the tower, lobs at the mortar, and then sprays. */
export function skirmisher({ tick }) {
  const [weapon, aim] = tick < 150 ? [0, { x: 30, z: 30 }] : [tick < 500 ? 1 : 2, { x: -10, z: 30 }];
  return { throttle: 0.7, steer: 0.4 * Math.sin(tick / 70), aim, weapon, fire: true };
}

/** Two short rounds. Ada, in the first seat, stands and fires; Bo marks a spot, and is then played by a bot. */
export const DUEL = {
  name: "Duel",
  mission: { goal: "duel", rounds: 2 },
  world: { terrain: { size: 200 } },
  tanks: [
    { team: "blue", position: [0, -30], health: 30, player: { name: "Ada" } },
    { team: "red", position: [0, 30], heading: 180, player: { name: "<b>Bo</b>", weapons: ["cannon", "mortar"] } },
  ],
};

export function duellist({ tick }, seat) {
  if (seat === 0) return { aim: { x: 0, z: 30 }, fire: true };
  return tick < 60 ? { weapon: 1, ...(tick === 30 && { mark: { x: 4, z: 5 } }) } : { autopilot: true };
}
