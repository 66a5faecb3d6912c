import { tankLabel } from "../../../game/debrief/naming.ts";
import { addScaled, vec3 } from "../../../math/vec3.ts";
import type { InterpolatedFrame } from "../../../protocol/interpolated-frame.ts";
import type { ReplayFrames } from "../../../replay/replay-frames.ts";
import { DANGER } from "../../../view/effects/colours.ts";
import { arcLayer } from "../../../view/overlay/aim.ts";
import { drawOverlay } from "../../../view/overlay/layers.ts";
import type { Pen } from "../../../view/overlay/pen.ts";
import { pathLayer } from "../../../view/overlay/prediction.ts";

const FLIGHT_LAYERS = new Set(["miss"]);
/** More would bury the scene. */
const MOST_NAMED = 12;
const MOST_ARCS = 12;

/** Names the tanks, and draws how each shell in the air that `tank` fired or is the target of was aimed. */
export function annotate(pen: Pen, frames: ReplayFrames, snapshot: InterpolatedFrame, tank: number): void {
  const { scene } = frames;
  const living = snapshot.presentTanks().filter((each) => snapshot.health(each) > 0);
  for (const each of living.length > MOST_NAMED ? living.filter((one) => one === tank) : living) {
    const above = addScaled(vec3(), snapshot.tankPosition(each), vec3(0, 1, 0), scene.tanks[each].size.y + 2);
    const health = snapshot.health(each) < 1 ? ` · ${Math.round(100 * snapshot.health(each))}%` : "";
    pen.use(each === tank ? "#ffffff" : "#b9c2cc").label(above, tankLabel(scene, each) + health);
  }
  let arcs = 0;
  snapshot.eachShell((shell) => {
    const { launch, aim } = frames.flights.get(shell) ?? {};
    if (!launch?.opensBurst || (tank >= 0 && launch.shooter !== tank && launch.target !== tank)) return;
    if (arcs++ >= MOST_ARCS) return;
    pen.use(tank >= 0 && launch.target === tank ? DANGER : arcLayer.colour).arc(launch.shot, 2, 0.8);
    if (launch.target >= 0) pen.ring(launch.shot.point, 3.6, 2);
    if (aim) pen.use(pathLayer.colour).line(aim.predicted, 3);
  });
  drawOverlay(pen, { scene, snapshot, gunner: tank }, FLIGHT_LAYERS);
}
