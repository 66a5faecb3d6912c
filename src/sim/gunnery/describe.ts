import { cloneSolution } from "../../ballistics/shot.ts";
import type { Gunner } from "../../gunner/gunner.ts";
import { distance, type Vec3, vec3 } from "../../math/vec3.ts";
import type { Plan } from "../../protocol/plan.ts";
import { HULL_HALF } from "../../protocol/rules.ts";

const PATH_POINTS = 24;
/** Seconds of the predicted path to show when there is no intercept for it to end at. */
const UNSOLVED_PATH = 3;

/** What the overlay shows of a gunner's mind. It only reads, so watching a gunner never changes a result. */
export function describePlan({ context, engagement, hold }: Gunner): Plan {
  const { gun, settings, field } = context;
  const shot = engagement?.shot;
  const forecast = engagement?.forecast;
  const seconds = shot ? shot.delay + shot.time : UNSOLVED_PATH;
  const grounded = <Item extends { point: Vec3 }>(item: Item): Item => {
    const { x, z } = item.point;
    return { ...item, point: vec3(x, field.scenery.groundAt(x, z) + HULL_HALF.y, z) };
  };
  return {
    tank: gun.tank,
    target: engagement?.target ?? -1,
    predictor: settings.predictor,
    solver: settings.solver,
    hold,
    shot: shot ? cloneSolution(shot) : null,
    blockedAt: engagement?.blockedAt ?? null,
    nominalSpeed: settings.speed,
    muzzleSpeed: shot ? distance(shot.velocity, gun.inheritedVelocity) : 0,
    loaded: context.reloadState.status(field.tick).loaded,
    path: forecast
      ? Array.from({ length: PATH_POINTS }, (_, index) =>
          engagement.expected((seconds * index) / (PATH_POINTS - 1), vec3()),
        )
      : [],
    candidates: forecast?.candidates?.map(grounded) ?? [],
    confidence: forecast?.confidence ?? null,
    marks: forecast?.marks?.map(grounded) ?? [],
    lines: forecast?.lines ?? [],
  };
}
