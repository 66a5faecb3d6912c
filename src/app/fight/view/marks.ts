import { vec3 } from "../../../math/vec3.ts";
import type { InterpolatedFrame } from "../../../protocol/interpolated-frame.ts";
import { isEnemy, type Scene } from "../../../protocol/scene.ts";
import type { SceneRenderer } from "../../../view/scene-renderer.ts";

/** Seconds. */
const MARK_LASTS = 6;
const COLOUR = "#7ef0ff";

/** `age` is in seconds. */
type Mark = { tank: number; x: number; z: number; age: number };

/** The latest spot that each of the player's team has marked, while it lasts. */
export function marksOf(scene: Scene, snapshot: InterpolatedFrame): Mark[] {
  const marks = new Map<number, Mark>();
  snapshot.frameHistory.recall(snapshot.time, MARK_LASTS, (event, age) => {
    if (event.kind === "mark" && !isEnemy(scene, event.tank) && !marks.has(event.tank))
      marks.set(event.tank, { ...event, age });
  });
  return [...marks.values()];
}

export function drawMarks({ topPen: pen, scene, reducedMotion }: SceneRenderer, snapshot: InterpolatedFrame): void {
  for (const { tank, x, z, age } of marksOf(scene, snapshot)) {
    const foot = pen.onGround(x, z);
    const top = vec3(x, foot.y + 12, z);
    const alpha = Math.min(1, MARK_LASTS - age);
    pen.use(COLOUR).ring(foot, 4, 4, alpha);
    if (!reducedMotion) pen.ring(foot, 4 + 8 * (age % 1), 2.5, alpha * (1 - (age % 1)));
    pen.line([foot, top], 3, alpha);
    pen.label(top, tank === scene.player ? "Your mark" : `${scene.tanks[tank].name ?? "A friend"}: here`);
  }
}
