import { callMiss } from "../../../game/wording.ts";
import { headingOf, quat } from "../../../math/quat.ts";
import type { Impact } from "../../../protocol/events.ts";
import { TankField } from "../../../protocol/frame.ts";
import type { FrameHistory } from "../../../protocol/frame-history.ts";
import { InterpolatedFrame } from "../../../protocol/interpolated-frame.ts";
import { TICKS_PER_SECOND } from "../../../protocol/rules.ts";
import type { Scene } from "../../../protocol/scene.ts";
import { isEnemy } from "../../../protocol/scene.ts";
import { CALL_LASTS, WILD } from "../view/cues.ts";

export type Call = { text: string; kind: "hit" | "miss" | "friendly" };

function missText(history: FrameHistory, impact: Impact, tick: number): string | undefined {
  const { miss, shooter, target, flightTime, struck } = impact;
  if (struck === "shell") return "Shell shot down";
  // How far short it fell would send the player's aim higher, when the answer may be to fire again.
  if (struck === "obstacle" && miss) return "Hit cover";
  const then = new InterpolatedFrame(history, tick);
  if (!miss || miss.distance > WILD) return undefined;
  const gun = new InterpolatedFrame(history, tick - flightTime * TICKS_PER_SECOND).tankPosition(shooter);
  return callMiss(miss, gun, headingOf(then.tankRotation(target, quat())), then.tankValue(target, TankField.speed));
}

/** What the player's shots have just done to each tank: the damage, summed, or else how the latest missed. */
export function callsOf(scene: Scene, snapshot: InterpolatedFrame): Map<number, Call> {
  const calls = new Map<number, Call>();
  const damage = new Map<number, number>();
  snapshot.frameHistory.recall(snapshot.time, CALL_LASTS, (event, _, tick) => {
    if (event.kind === "damage" && event.by === scene.player && event.tank !== scene.player)
      damage.set(event.tank, (damage.get(event.tank) ?? 0) + event.amount);
    if (event.kind !== "impact" || event.shooter !== scene.player || event.weapon.look === "autocannon") return;
    if (event.target < 0 || calls.has(event.target) || snapshot.health(event.target) <= 0) return;
    const text = missText(snapshot.frameHistory, event, tick);
    if (text) calls.set(event.target, { text, kind: "miss" });
  });
  for (const [tank, amount] of damage) {
    const text = snapshot.health(tank) === 0 ? "Destroyed" : `−${Math.max(1, Math.round(amount))}`;
    calls.set(tank, isEnemy(scene, tank) ? { text, kind: "hit" } : { text: `Friendly ${text}`, kind: "friendly" });
  }
  return calls;
}
