import { headingOf, quat } from "../../../math/quat.ts";
import { toDegrees } from "../../../math/scalar.ts";
import { NO_COMMAND } from "../../../protocol/command.ts";
import { FrameHistory } from "../../../protocol/frame-history.ts";
import { InterpolatedFrame } from "../../../protocol/interpolated-frame.ts";
import { Recorder } from "../../../replay/recorder.ts";
import { captureFrame, describeScene } from "../../../sim/frames.ts";
import { command, healthOf, setUp } from "../../../sim/testing/play.ts";
import { aiming, DELAY } from "./aiming.ts";
import { driving } from "./driving.ts";
import { BotMap } from "./map.ts";
import { look } from "./senses.ts";

/** Ticks between the samples of `player.past`. */
const PAST_INTERVAL = 12;

/**
 * Plays a mission through the player's commands. `player` sees only the frame of 250 ms ago. With `records`, it gives a
 * `replay` that holds what a debrief needs, but not enough to be verified.
 */
export async function playMission(scenario, createPlayer, records = false) {
  const sim = await setUp(scenario);
  // No player reads the gunners' plans, and describing them takes a third of the time.
  sim.watched = [];
  const scene = describeScene(sim);
  const player = createPlayer(scene);
  const frameHistory = new FrameHistory(captureFrame(sim), 2 * DELAY);
  const recorder = records ? new Recorder(scenario, scene, frameHistory.latest) : undefined;
  const [events, past] = [[], []];
  sim.runToEnd(() => {
    frameHistory.add([captureFrame(sim)], Infinity);
    events.push(...sim.state.events);
    const snapshot = new InterpolatedFrame(frameHistory, Math.max(0, sim.tick - DELAY));
    const given = player(snapshot);
    command(sim, given);
    recorder?.addFrame(frameHistory.latest);
    recorder?.addCommand({ tick: sim.tick + 1, seat: 0, command: { ...NO_COMMAND, throttle: given.throttle ?? 0 } });
    if (sim.tick < DELAY || sim.tick % PAST_INTERVAL !== 0) return;
    const { x, z } = snapshot.tankPosition(scene.player);
    past.push([x, z, toDegrees(headingOf(snapshot.tankRotation(scene.player, quat())))]);
  });
  const hurts = events.filter(({ kind, tank }) => kind === "damage" && tank === scene.player);
  return {
    ...captureFrame(sim).mission,
    health: healthOf(sim, scene.player),
    damageTaken: hurts.reduce((sum, { amount }) => sum + amount, 0),
    events,
    impacts: events.filter(({ kind }) => kind === "impact"),
    past,
    hash: sim.hash,
    replay: recorder?.replay(),
  };
}

/** A player with a person's limits. It can be told to ignore one of the things that the later missions teach. */
export function bot(
  seed,
  ignores?: "cover" | "flak" | "arcs" | "wind" | "point defence" | "spotters" | "habit" | "aces",
) {
  return (scene) => {
    const map = new BotMap(scene);
    const [aim, drive] = [aiming(scene, map, seed, ignores), driving(scene, map, seed, ignores)];
    return (snapshot) => {
      map.update(snapshot.frame);
      const seen = look(scene, snapshot, ignores);
      const { enemy, ...gun } = aim(seen);
      return { ...gun, ...drive(seen, enemy), upgrade: snapshot.frame.mission.offer[0] };
    };
  };
}

/** Drives by the clock: `controls` maps seconds to throttle and steer. With a seed it also shoots, as the bot does. */
export function routine(controls, seed?) {
  return (scene) => {
    if (seed === undefined) return (snapshot) => controls(snapshot.time / 60);
    const player = bot(seed)(scene);
    return (snapshot) => ({ ...player(snapshot), throttle: 0, steer: 0, ...controls(snapshot.time / 60) });
  };
}
