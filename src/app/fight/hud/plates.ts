import { friendsName, nameOf } from "../../../game/wording.ts";
import { distance } from "../../../math/vec3.ts";
import type { InterpolatedFrame } from "../../../protocol/interpolated-frame.ts";
import type { Scene } from "../../../protocol/scene.ts";
import { isEnemy } from "../../../protocol/scene.ts";
import type { ScreenBox } from "../../../view/stacking.ts";
import type { Stage } from "../../../view/stage.ts";
import { visibleTanks } from "../view/cues.ts";
import { type Call, callsOf } from "./calls.ts";
import { cornersOf, outlineOf } from "./outlines.ts";

/** Only the nearest tanks have plates: more could not be read. */
const MOST_PLATES = 16;
/** Fractions of the screen, from its centre, at which the arrow to a tank out of view is held. The panels are below. */
const RIM = { side: 0.475, top: 0.36, bottom: 0.14 };
const ARROW_EMS = 1.8;
/** Seconds that a plate flashes after its tank fires. */
const FIRED_FOR = 0.7;

/** All that is said of one tank. `anchor` is its outline or, with `arrow` (radians from up), a place at the rim. */
export type Plate = {
  tank: number;
  name: string;
  side: "enemy" | "ally";
  isAce: boolean;
  health: number;
  hasFired: boolean;
  note: Call | { text: string; kind: "sure" } | undefined;
  anchor: ScreenBox;
  arrow: number | undefined;
};

function recentShooters(snapshot: InterpolatedFrame): Set<number> {
  const shooters = new Set<number>();
  snapshot.frameHistory.recall(snapshot.time, FIRED_FOR, (event) => {
    if (event.kind === "launch" && event.target >= 0) shooters.add(event.shooter);
  });
  return shooters;
}

function atRim({ width, height, labels }: Stage, arrow: number): ScreenBox {
  const [across, up] = [Math.sin(arrow), Math.cos(arrow)];
  const outward = 1 / Math.max(Math.abs(across) / (RIM.side * width), Math.abs(up) / (RIM.top * height));
  const x = width / 2 + outward * across;
  const isOverPanels = Math.abs(x - width / 2) > width / 2 - 27 * labels.em;
  const y = height / 2 - Math.max(outward * up, isOverPanels ? -RIM.bottom * height : -Infinity);
  return { x, y, width: ARROW_EMS * labels.em, height: ARROW_EMS * labels.em };
}

function surenessOf(scene: Scene, snapshot: InterpolatedFrame, tank: number): Plate["note"] {
  const confidence = snapshot.frame.plans.find(
    (plan) => plan.tank === tank && plan.target === scene.player,
  )?.confidence;
  return typeof confidence === "number"
    ? { text: `${Math.round(100 * confidence)}% sure of you`, kind: "sure" }
    : undefined;
}

/** One for each tank that the player's side can see, nearest first. `yaw` is the camera's. */
export function platesOf(stage: Stage, scene: Scene, snapshot: InterpolatedFrame, yaw: number): Plate[] {
  const here = snapshot.tankPosition(scene.player);
  const shooters = recentShooters(snapshot);
  const calls = callsOf(scene, snapshot);
  return visibleTanks(snapshot)
    .filter((tank) => tank !== scene.player && (snapshot.health(tank) > 0 || calls.has(tank)))
    .map((tank) => ({ tank, there: snapshot.tankPosition(tank) }))
    .sort((a, b) => distance(here, a.there) - distance(here, b.there))
    .slice(0, MOST_PLATES)
    .map(({ tank, there }) => {
      const outline = outlineOf(stage, cornersOf(scene.tanks[tank], snapshot, tank));
      const [right, up] = outline ? [outline.x - stage.width / 2, stage.height / 2 - outline.y] : [0, 0];
      const inView = outline !== undefined && Math.abs(right) < stage.width / 2 && Math.abs(up) < stage.height / 2;
      const bearing = outline ? Math.atan2(right, up) : Math.atan2(there.x - here.x, there.z - here.z) - yaw;
      return {
        tank,
        name:
          (isEnemy(scene, tank) ? nameOf(scene.tanks[tank]) : friendsName(scene.tanks[tank])) +
          (inView ? "" : ` · ${Math.round(distance(here, there))} m`),
        side: isEnemy(scene, tank) ? "enemy" : "ally",
        isAce: scene.tanks[tank].ace,
        health: snapshot.health(tank),
        hasFired: shooters.has(tank),
        note: calls.get(tank) ?? surenessOf(scene, snapshot, tank),
        anchor: inView ? outline : atRim(stage, bearing),
        arrow: inView ? undefined : bearing,
      };
    });
}
