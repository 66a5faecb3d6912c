import { copy, vec3 } from "../../math/vec3.ts";
import { findShell, InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import { rgb } from "../colour.ts";
import type { Detail } from "../crowd/detail.ts";
import { hash01 } from "../hash.ts";
import { BLASTS } from "./blasts.ts";
import { GUNSMOKE } from "./colours.ts";
import { type Particles, swell } from "./particles.ts";

const TRACER = rgb("#ffc45c");
const HOSTILE_TRACER = rgb("#ff4a2e");
const TRACER_CORE = rgb("#fff7dc");
/** Ticks of flight that a cannon's tracer covers, and its pieces. */
const TRACER_TICKS = 12;
const TRACER_PIECES = 4;
/** Ticks that a missile's smoke lasts, and between its puffs. */
const SMOKE_TICKS = 54;
const TICKS_PER_PUFF = 2;

const at = vec3();
const head = vec3();

function drawSmoke(particles: Particles, { frameHistory, time }: InterpolatedFrame, shell: number): void {
  for (
    let tick = Math.floor(time / TICKS_PER_PUFF) * TICKS_PER_PUFF - TICKS_PER_PUFF;
    tick > time - SMOKE_TICKS;
    tick -= TICKS_PER_PUFF
  ) {
    if (!findShell(frameHistory.at(tick), shell, at)) return;
    const life = (time - tick) / SMOKE_TICKS;
    at.y += life * hash01(tick, shell);
    particles.puffs.place(at, swell(life) * (0.9 + 0.7 * hash01(shell, tick)), GUNSMOKE, tick, life);
  }
}

export function drawShells(particles: Particles, snapshot: InterpolatedFrame, detail: Detail): void {
  const { tanks, player } = particles.scene;
  const earlier = Array.from(
    { length: TRACER_PIECES },
    (_, piece) =>
      new InterpolatedFrame(snapshot.frameHistory, snapshot.time - ((piece + 1) * TRACER_TICKS) / TRACER_PIECES),
  );
  snapshot.eachShell((number, shooter, weapon, position) => {
    if (!detail.isNear(position)) return particles.glows.spark(position, TRACER);
    const { shell: size, smokes } = BLASTS[weapon];
    const colour = player >= 0 && tanks[shooter].team !== tanks[player].team ? HOSTILE_TRACER : TRACER;
    copy(head, position);
    particles.flames.place(head, 0.6 * size, TRACER_CORE);
    particles.glows.glow(head, head, 2 * size, colour, 1.3);
    if (smokes) drawSmoke(particles, snapshot, number);
    for (const [piece, then] of earlier.entries()) {
      if (piece > TRACER_PIECES * size - 1 || !then.shellPosition(number, at)) return;
      particles.glows.glow(at, head, (0.7 - piece * 0.1) * size, colour, 2 * (1 - piece / TRACER_PIECES));
      copy(head, at);
    }
  });
}
