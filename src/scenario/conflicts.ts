import { type Conflict, conflictIn } from "../ballistics/solvers/choice.ts";
import { vec3 } from "../math/vec3.ts";
import { conflictOf, fittedTo } from "../sim/gunnery/aiming.ts";
import { AIMING_DEFAULTS } from "../sim/gunnery/settings.ts";
import type { SimSettings } from "../sim/settings.ts";
import { type ArmedGunnerSettings, WEAPONS } from "../sim/weapons/registry.ts";

// Settings that cannot be obeyed. Version 2 refuses them. Version 1 ignored them, and differs in nothing else.

type Finding = { path: (string | number)[]; message: string };
type Settings = Pick<SimSettings, "world" | "tanks">;

function findingOf(conflict: Conflict, ...owner: Finding["path"]): Finding {
  const [setting, ...words] = conflict.split(" ");
  return { path: [...owner, setting], message: words.join(" ") };
}

export function* conflictsIn({ world: { drag, wind }, tanks }: Settings): Generator<Finding> {
  const inAir = conflictIn({ drag, wind: vec3(...wind) });
  if (inAir) yield findingOf(inAir, "world");
  for (const [index, { gunner }] of tanks.entries()) {
    const conflict = gunner && conflictOf(gunner, drag);
    if (conflict) yield findingOf(conflict, "tanks", index, "gunner");
  }
}

/** By the list of tanks that the migration made, so that the first edit forgets them. */
const settled = new WeakMap<Settings["tanks"], Finding[]>();

/** The conflicts that a scenario had as it was read, if it was of version 1. */
export function settledIn({ tanks }: Settings): Finding[] {
  return settled.get(tanks) ?? [];
}

function gunnerFromVersion1(given: ArmedGunnerSettings, drag: number | undefined): ArmedGunnerSettings {
  const gunner = given.rangingKept === undefined ? given : { ...given, rangingError: given.rangingError ?? 0 };
  const solver = gunner.solver ?? WEAPONS[gunner.weapon].gunner.solver ?? AIMING_DEFAULTS.solver;
  return conflictOf(gunner, drag) ? fittedTo(gunner, solver) : gunner;
}

/** Keeps what the file did. Settings that their solver ignored are dropped, and one that lacks its partner gets that as 0. */
export function fromVersion1(old: Settings): Settings {
  const conflicts = [...conflictsIn(old)];
  const { world } = old;
  const tanks = old.tanks.map((tank) =>
    tank.gunner ? { ...tank, gunner: gunnerFromVersion1(tank.gunner, world.drag) } : tank,
  );
  settled.set(tanks, conflicts);
  return { world: conflicts[0]?.path[0] === "world" ? { ...world, drag: 0 } : world, tanks };
}
