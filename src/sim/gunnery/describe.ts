import { cloneSolution } from "../../ballistics/shot.ts";
import type { Engagement } from "../../gunner/engagement.ts";
import { distance, type Vec3, vec3 } from "../../math/vec3.ts";
import type { Plan } from "../../protocol/plan.ts";
import type { TankGunner } from "./gunnery.ts";
import type { GunneryState } from "./state.ts";

const PATH_POINTS = 24;
const CROWD = 200;
/** Seconds of the predicted path to show when there is no intercept for it to end at. */
const UNSOLVED_PATH = 3;

/** What a sleeping gunner would plan if it woke now. */
function preview({ context, engagement }: TankGunner["control"], sweeps: boolean): Engagement | undefined {
  if (!engagement || context.field.side(engagement.target) !== "enemy") return undefined;
  if (!engagement.expectation.forecaster) return engagement;
  const twin = engagement.preview(sweeps);
  // In a crowd, sweeping the watched arcs on every tick would cost as much as all the real gunners do.
  if (sweeps) twin.clear();
  else if (engagement.fault) Object.assign(twin, { fault: engagement.fault, blockedAt: engagement.blockedAt });
  return twin;
}

/** What the overlay shows of a gunner's mind. */
export function describePlan(gunner: TankGunner, { tick, units }: GunneryState): Plan {
  const { tank, settings, awakeTick, control } = gunner;
  const { field, mount, reloadState } = control.context;
  field.readMount(mount);
  const isAwake = awakeTick === tick;
  const engagement = isAwake ? control.engagement : preview(control, units.count < CROWD);
  const shot = (engagement?.fault === null && control.turretControl.rendezvous?.shot) || engagement?.shot;
  const forecast = engagement?.expectation.forecast;
  const seconds = shot ? shot.delay + shot.time : UNSOLVED_PATH;
  const grounded = <Item extends { point: Vec3 }>(item: Item): Item => {
    const { x, z } = item.point;
    const target = engagement?.target ?? tank;
    if (!units.grounded[target]) return item;
    return { ...item, point: vec3(x, (field.ground?.groundAt(x, z) ?? 0) + units.shapes[target].half.y, z) };
  };
  const isStopped = control.hold === "cease-fire" || control.hold === "no-ammo";
  return {
    tank,
    target: engagement && engagement.target < units.count ? engagement.target : -1,
    predictor: settings.predictor,
    solver: control.context.solverInput.solver,
    hold: isAwake || isStopped ? control.hold : (engagement?.fault ?? control.hold ?? "reloading"),
    shot: shot ? cloneSolution(shot) : null,
    blockedAt: engagement?.blockedAt ?? null,
    nominalSpeed: control.context.solverInput.speed / settings.bugs.assumedSpeed,
    muzzleSpeed: shot ? distance(shot.velocity, mount.velocity) : 0,
    loaded: reloadState.fractionLoaded(field.time),
    path: forecast
      ? Array.from({ length: PATH_POINTS }, (_, index) =>
          engagement.expectation.centreAt((seconds * index) / (PATH_POINTS - 1), vec3()),
        )
      : [],
    candidates: forecast?.candidates?.map(grounded) ?? [],
    hitChance: engagement?.shot ? engagement.hitChance : null,
    confidence: forecast?.confidence ?? null,
    marks: [...(engagement?.expectation.spread?.marks ?? []), ...(forecast?.marks ?? [])].map(grounded),
    lines: forecast?.lines ?? [],
  };
}
