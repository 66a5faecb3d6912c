import { norm } from "../../math/scalar.ts";
import { box, distanceToShape } from "../../math/shape.ts";
import { scale, subtract, type Vec3, vec3 } from "../../math/vec3.ts";
import { barriersOf } from "../state/cover.ts";
import type { SimContext } from "../systems/context.ts";
import type { Weapon } from "../weapons/weapon.ts";
import { addChunks, addTower } from "./debris.ts";
import { standingPart, tip, topples } from "./fragments.ts";

/** m/s at which the shell that breaks a wall throws its chunks. */
const THROW = 6;
/** Health, as a fraction, that is only single precision's rounding. */
const ROUNDING = 1e-5;

/** A shell as it ends. `section` is the one that it struck, or −1. */
type Burst = { point: Vec3; velocity: Vec3; section: number; damage: number; splash: Weapon["splash"]; by: number };

/** Does a shell's damage to the cover that it struck, and to that within its splash. */
export function damageCover(context: SimContext, burst: Burst): void {
  const { sections, sectionIndex } = context.state.cover;
  if (sections.length === 0) return;
  const { point, velocity, damage, splash, by } = burst;
  if (burst.section >= 0) wear(context, burst.section, damage, velocity, by);
  if (!splash) return;
  for (const section of sectionIndex.around(point, splash.radius)) {
    const { center, size } = sections[section];
    const offset = subtract(vec3(), point, center);
    const gap = distanceToShape(offset, box(size));
    if (section !== burst.section && gap < splash.radius)
      wear(context, section, damage * splash.fraction * (1 - gap / splash.radius), scale(offset, offset, -1), by);
  }
}

function wear(context: SimContext, section: number, damage: number, push: Vec3, by: number): void {
  const { cover } = context.state;
  if (cover.health[section] === 0 || damage === 0) return;
  const left = cover.health[section] - damage / (cover.sections[section].health as number);
  cover.health = cover.health.with(section, left > ROUNDING ? left : 0);
  if (left <= ROUNDING) collapse(context, section, push, by);
}

/** The gap is open at once, to shells, gunners and drivers alike. */
function collapse(context: SimContext, section: number, push: Vec3, by: number): void {
  const { state, physics, senses } = context;
  const { cover } = state;
  physics.scenery.removeSection(section);
  physics.hulls.removeSection(section);
  senses.setBarriers(barriersOf(cover));
  state.digest.add(section);
  state.events.push({ kind: "collapse", section, by });

  const level = norm(push.x, push.z);
  const away = level > 0 ? vec3(push.x / level, 0, push.z / level) : vec3(0, 0, 1);
  const whole = standingPart(cover.sections[section], state.terrain);
  const fall = { section, by, crushed: new Set<number>() };
  if (topples(cover.sections[section])) addTower(context, fall, tip(whole, away));
  else addChunks(context, fall, whole, scale(away, away, THROW));
}
