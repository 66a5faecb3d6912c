import { headingOf, quat } from "../../../math/quat.ts";
import { distance, vec3 } from "../../../math/vec3.ts";
import type { Impact, Launch } from "../../../protocol/events.ts";
import { findShell, InterpolatedFrame } from "../../../protocol/interpolated-frame.ts";
import { TICKS_PER_SECOND } from "../../../protocol/rules.ts";
import type { Scene, WeaponLook } from "../../../protocol/scene.ts";
import { isEnemy } from "../../../protocol/scene.ts";
import { DANGER } from "../../../view/effects/colours.ts";
import type { SceneRenderer } from "../../../view/scene-renderer.ts";

/** Seconds that each cue stays, and that any shell in a mission can fly. */
export const CALL_LASTS = 1.7;
const GHOST_LASTS = 1.4;
const LONGEST_FLIGHT = 8;

/** Metres: a shot that misses by more was not meant for that tank. */
export const WILD = 40;

/** The tanks and wrecks on the field that the player's side can see. */
export function visibleTanks(snapshot: InterpolatedFrame): number[] {
  const hidden = new Set(snapshot.frame.player?.hidden);
  return snapshot.presentTanks().filter((tank) => !hidden.has(tank));
}

/** Where the player would have been, and facing which way, had the gunner been right. */
export function drawGhost(
  { particles, scene }: SceneRenderer,
  snapshot: InterpolatedFrame,
  { shot }: Launch,
  launchTick: number,
  alpha: number,
): void {
  const path =
    snapshot.frameHistory.at(launchTick).plans.find((plan) => plan.shot && distance(plan.shot.start, shot.start) === 0)
      ?.path ?? [];
  const [before, last] = path.slice(-2);
  const moves = last && distance(before, last) > 0.05;
  const heading = moves
    ? Math.atan2(last.x - before.x, last.z - before.z)
    : headingOf(new InterpolatedFrame(snapshot.frameHistory, launchTick).tankRotation(scene.player, quat()));
  particles.ghost(shot.point, heading, alpha);
}

/** Rings where enemy shells of some weapons will land, and afterwards a ghost where each gunner expected the player. */
function drawThreats(renderer: SceneRenderer, snapshot: InterpolatedFrame, foretold: WeaponLook[]): void {
  const { pen, scene } = renderer;
  snapshot.frameHistory.recall(snapshot.time, LONGEST_FLIGHT, (event, age, tick) => {
    if (event.kind !== "launch" || !isEnemy(scene, event.shooter)) return;
    const { shot, weapon, target, shell } = event;
    if (foretold.includes(weapon.look) && !scene.tanks[target]?.flying && findShell(snapshot.frame, shell, vec3())) {
      const radius = weapon.splash || 2;
      pen.use(DANGER).ring(shot.point, radius, 3.5);
      pen.ring(shot.point, radius * Math.max(0, 1 - age / shot.time), 2, 0.8);
    }
    const shown = (age - shot.time) / GHOST_LASTS;
    const leads = weapon.look === "cannon" || weapon.look === "mortar";
    if (!leads || target !== scene.player || shown < 0 || shown > 1) return;
    const dodged =
      distance(
        shot.point,
        new InterpolatedFrame(snapshot.frameHistory, tick + shot.time * TICKS_PER_SECOND).tankPosition(target),
      ) > 3.5;
    if (dodged) drawGhost(renderer, snapshot, event, tick, Math.min(1, 2.5 * (1 - shown)));
  });
}

/** A line from the player's latest shell, as it passed, to the hull that it missed. Its plate says by how much. */
function drawMiss({ pen, scene }: SceneRenderer, snapshot: InterpolatedFrame): void {
  let latest: Impact | undefined;
  snapshot.frameHistory.recall(snapshot.time, CALL_LASTS, (event) => {
    if (event.kind === "impact" && event.shooter === scene.player && event.weapon.look !== "autocannon")
      latest ??= event;
  });
  const miss = latest?.miss;
  if (miss && miss.distance <= WILD && visibleTanks(snapshot).includes(latest?.target ?? -1))
    pen.use("#ffffff").line([miss.shell, miss.hull], 2, 0.8);
}

function drawRoads({ pen, scene }: SceneRenderer, snapshot: InterpolatedFrame): void {
  const drawn = new Set<string>();
  for (const [tank, { hauls, route }] of scene.tanks.entries()) {
    const end = route[route.length - 1];
    if (!hauls || snapshot.health(tank) <= 0 || drawn.has(String(end))) continue;
    drawn.add(String(end));
    pen.use(isEnemy(scene, tank) ? DANGER : "#8fd0ff").ring(pen.onGround(...end), 7, 3);
  }
}

export function drawCues(renderer: SceneRenderer, snapshot: InterpolatedFrame, foretold: WeaponLook[]): void {
  drawRoads(renderer, snapshot);
  drawThreats(renderer, snapshot, foretold);
  drawMiss(renderer, snapshot);
}

/** Metres of camera shake: a nudge for the player's own gun, and a jolt for harm taken. */
export function shakeStrength({ player }: Scene, snapshot: InterpolatedFrame): number {
  let strength = 0;
  snapshot.frameHistory.recall(snapshot.time, 0.4, (event, age) => {
    const fade = (1 - age / 0.4) ** 2;
    if (event.kind === "launch" && event.shooter === player && event.weapon.look !== "autocannon")
      strength += 0.12 * fade;
    if (event.kind === "damage" && event.tank === player) strength += 0.03 * event.amount * fade;
  });
  return Math.min(strength, 0.6);
}
