import type { Scenario } from "../../scenario/schema.ts";
import type { TankSettings } from "../../sim/settings.ts";
import { startBeside } from "./starts.ts";

/** Seconds after its model at which a twin enters, from the same place. The sim holds it back until that is clear. */
const TWIN_DELAY = 2;
const MOST_HEALTH = 1e6;

const intercepts = ({ gunner }: TankSettings): boolean => gunner?.targets.includes("shells") ?? false;

/** Whether two of it make the same fight. Not so for one with a post or a route, a part in a battery, or a job of its own. */
function isRankAndFile(tank: TankSettings): boolean {
  const { driver, gunner, spotter, exit } = tank;
  return driver?.kind === "skirmisher" && !!gunner && !(gunner.coveringFire || intercepts(tank) || spotter || exit);
}

/** It lasts `factor` times as long, and fires that much more. Point defence keeps the reload that two shells beat. */
function toughened(tank: TankSettings, factor: number): TankSettings {
  const { health, gunner } = tank;
  const tough = { ...tank, health: Math.min(MOST_HEALTH, health * factor) };
  if (!gunner || intercepts(tank)) return tough;
  const ammo = gunner.ammo && Math.round(gunner.ammo * factor);
  return { ...tough, gunner: { ...gunner, reload: gunner.reload / factor, ammo } };
}

/**
 * A mission for more players than it has. Every other tank, friend or foe, grows in strength with their number, so each
 * player has as much to destroy and is fired at as often. Plain enemies come in pairs, and the rest is toughness.
 */
export function withPlayers(scenario: Scenario, count: number): Scenario {
  const players = scenario.tanks.filter(({ player }) => player);
  const [leader] = players;
  const strength = count / players.length;
  const enemies = scenario.tanks.filter(({ team }) => team !== leader.team);
  // A wave of one is a lesson or a champion, and its hint speaks of one.
  const hasCompany = (tank: TankSettings): boolean =>
    tank.team !== leader.team && enemies.some((other) => other !== tank && other.wave === tank.wave);
  const tanks = scenario.tanks.flatMap((tank) => {
    if (tank.player) return tank;
    if (!(strength >= 2 && isRankAndFile(tank) && hasCompany(tank))) return toughened(tank, strength);
    const model = toughened(tank, strength / 2);
    return [model, { ...model, delay: tank.delay + TWIN_DELAY, seed: undefined }];
  });
  const joined = { ...scenario, tanks };
  for (let seat = players.length; seat < count; seat++) {
    const player = leader.player && { ...leader.player, past: undefined };
    tanks.push({ ...leader, position: startBeside(joined, leader), player, seed: undefined });
  }
  return joined;
}
