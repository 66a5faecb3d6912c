import type { JSX } from "preact";
import { clamp } from "../../math/scalar.ts";
import { distance } from "../../math/vec3.ts";
import type { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import { Meter } from "../../ui/meter.tsx";
import { type Box, stack } from "../../view/stacking.ts";
import type { Stage } from "../../view/stage.ts";
import type { Playback } from "../playback.ts";
import { isEnemy } from "./cues.ts";
import { nameOf } from "./wording.ts";

/** Metres above a hull's centre at which its plate stands. */
const PLATE_HEIGHT = 5.5;
/** The fraction of the screen, from its centre, within which a plate is in view, and at which one out of view is held. */
const IN_VIEW = { x: 0.465, y: 0.46 };
const RIM = { x: 0.44, y: 0.33 };
/** Seconds that a plate flashes after its tank fires. */
const FIRED_FOR = 0.7;

function recentShooters(snapshot: InterpolatedFrame): Set<number> {
  const shooters = new Set<number>();
  snapshot.frameHistory.recall(
    snapshot.time,
    FIRED_FOR,
    (event) => void (event.kind === "launch" && shooters.add(event.shooter)),
  );
  return shooters;
}

/** A plate over every other tank. For one out of view it stands at the rim, with an arrow. */
export function Markers({ stage, playback: { scene, snapshot } }: { stage: Stage; playback: Playback }): JSX.Element {
  const here = snapshot.tankPosition(scene.player);
  const shooters = recentShooters(snapshot);
  const yaw = -Math.PI / 2 - (stage.renderer?.camera.alpha ?? 0);
  const { width, height, labels } = stage;
  const placed: Box[] = [];
  const plates = snapshot
    .presentTanks()
    .filter((tank) => tank !== scene.player && snapshot.health(tank) > 0)
    .map((tank) => {
      const there = snapshot.tankPosition(tank);
      const seen = stage.project({ ...there, y: there.y + PLATE_HEIGHT });
      const inView = seen.inFront && Math.abs(seen.x - 0.5) < IN_VIEW.x && Math.abs(seen.y - 0.5) < IN_VIEW.y;
      const bearing = Math.atan2(there.x - here.x, there.z - here.z) - yaw;
      const outward = 1 / Math.max(Math.abs(Math.sin(bearing)), Math.abs(Math.cos(bearing)));
      const x = inView ? seen.x : 0.5 + RIM.x * outward * Math.sin(bearing);
      const y = inView ? seen.y : 0.5 - RIM.y * outward * Math.cos(bearing);
      const confidence = snapshot.frame.plans.find((plan) => plan.tank === tank)?.confidence ?? null;
      const enemy = isEnemy(scene, tank);
      const name = nameOf(scene.tanks[tank]) + (inView ? "" : ` ${Math.round(distance(here, there))} m`);
      // Its size is reckoned from its text, since measuring it would force a layout for every frame.
      const wide = labels.em * (0.52 * Math.max(name.length, confidence === null ? 0 : 13) + 2);
      const tall = labels.em * (1.8 + (confidence === null ? 0 : 1.15) + (inView ? 0 : 2.2));
      const box = stack(
        placed,
        { x: clamp(x * width, wide / 2, width - wide / 2), y: y * height - tall / 2, width: wide, height: tall },
        y < 0.3 && !inView ? 1 : -1,
      );
      return (
        <div
          key={tank}
          class={`plate ${enemy ? "enemy" : "ally"} ${shooters.has(tank) ? "fired" : ""}`}
          data-in-view={inView}
          style={{ transform: `translate(${box.x}px, ${box.y}px) translate(-50%, -50%)` }}
        >
          {!inView && <i style={{ rotate: `${bearing}rad` }} />}
          <b>{name}</b>
          {confidence !== null && <small>{Math.round(100 * confidence)}% sure of you</small>}
          <Meter fraction={snapshot.health(tank)} colour="var(--side)" />
        </div>
      );
    });
  return <div aria-hidden="true">{plates}</div>;
}
