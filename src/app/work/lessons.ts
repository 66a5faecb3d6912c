import type { Cause } from "../../protocol/shot-record.ts";
import { type Change, changed, valueAt } from "../../scenario/change.ts";
import { type Scenario, type ScenarioInput, scenarioSchema } from "../../scenario/schema.ts";
import { armedGunnerSettings } from "../../sim/weapons/registry.ts";

type Tank = ScenarioInput["tanks"][number];

/** One of the usual bugs in a turret's code. */
export type Lesson = {
  name: string;
  /** The gunner's setting that plants it, and the value. */
  setting: [string, string];
  planted: number | boolean;
  pattern: string;
  fix: string;
  /** What the inspector will blame. */
  cause: Cause;
  /** How its own scene differs from a parked gun and a tank that crosses slowly. */
  duration?: number;
  gunner?: Record<string, number | string>;
  gun?: Partial<Tank>;
  target?: Partial<Tank>;
};

type Point = [number, number];

/** Seconds. A scene with slow shells ends before its target turns back, since a sound gunner would miss there too. */
const DURATION = 32;

const shuttling = (position: Point, to: Point, back: Point, speed: number): Partial<Tank> => ({
  position,
  driver: { kind: "patrol", waypoints: [to, back], speed },
});
const crossing = (speed: number): Partial<Tank> => shuttling([90, -110], [90, 130], [90, -130], speed);
const circling: Partial<Tank> = { position: [-25, 0], heading: 0, driver: { kind: "circle", radius: 25, speed: 10 } };

export const LESSONS: Lesson[] = [
  {
    name: "Aims from the pivot",
    setting: ["bugs", "aimsFromPivot"],
    planted: true,
    pattern:
      "Always long, since the muzzle is further on and higher than the pivot: about 7 m for this lob at 90 m. A flat shot hides it.",
    fix: "The shell starts at the muzzle. Pass barrelLength, with the pivot as origin.",
    cause: "laying",
    gunner: { speed: 24 },
  },
  {
    name: "Stale velocity",
    setting: ["bugs", "staleVelocity"],
    planted: 16,
    pattern: "Hits while the target holds its course, and goes on leading the old way after it turns.",
    fix: "Read the target's velocity for every shot, not once when it is sighted.",
    cause: "prediction",
    gunner: { speed: 150, reload: 1 },
    target: shuttling([70, -25], [70, 25], [70, -45], 10),
  },
  {
    name: "Firing delay",
    setting: ["bugs", "firingDelay"],
    planted: 0.8,
    pattern: "Always behind, by the distance that the target covers in the delay. Parked targets are hit.",
    fix: "Solve as the shell leaves, or move the target on by the delay first.",
    cause: "laying",
    duration: 24,
    target: crossing(8),
  },
  {
    name: "Fires before it is laid",
    setting: ["checks", "laid"],
    planted: false,
    pattern: "Wide to one side whenever the turret has far to turn, and closer with each shot.",
    fix: "Hold fire until the barrel is on its aim. solveTurning allows for the time that the turn takes.",
    cause: "laying",
    duration: 24,
    gunner: { turnRate: 8, reload: 1 },
    gun: { heading: -80 },
  },
  {
    name: "Wrong gravity",
    setting: ["bugs", "assumedGravity"],
    planted: 1.3,
    pattern: "Always over, or always short, and worse with the square of the flight time.",
    fix: "Pass the gravity that the shell really has: the world's, times the body's own factor.",
    cause: "flight",
  },
  {
    name: "Wrong shell speed",
    setting: ["bugs", "assumedSpeed"],
    planted: 1.2,
    pattern:
      "Always short, by the same fraction of the range: the shell is slower than the solver thinks, so it comes down sooner.",
    fix: "Launch with shot.velocity itself. An impulse is divided by mass, and compensated is faster than its nominal speed.",
    cause: "flight",
  },
  {
    name: "Unmodelled damping",
    setting: ["bugs", "damping"],
    planted: 0.15,
    pattern: "Right at close range, then shorter and shorter. The trail sinks away from the arc.",
    fix: "Many engines damp every body by default. Set the shell's to 0; for air, use solveDrag and apply the same drag.",
    cause: "flight",
    target: shuttling([25, 0], [190, 0], [25, 0], 4),
  },
  {
    name: "The engine's step",
    setting: ["bugs", "engineStep"],
    planted: 0.25,
    pattern: "Low by g·t·h/2 for a step h. Here h is 0.25 s; at 60 Hz it is 8 cm for each second of flight.",
    fix: "Pass the engine's substep as integratorStep.",
    cause: "flight",
  },
  {
    name: "Forgets its own velocity",
    setting: ["bugs", "forgetsOwnVelocity"],
    planted: true,
    pattern: "Perfect when parked. On the move, off in the direction that the gun is driving.",
    fix: "Pass the gun's velocity as inheritedVelocity.",
    cause: "flight",
    gun: circling,
  },
];

export function isPlanted(scenario: Scenario, tank: number, { setting }: Lesson): boolean {
  return valueAt(scenario.tanks[tank].gunner, setting) !== valueAt(armedGunnerSettings.parse({}), setting);
}

export function planting(tank: number, { setting, planted }: Lesson, on: boolean): Change {
  return [["tanks", tank, "gunner", ...setting], on ? planted : undefined];
}

/** A scene in which the gunner hits without the bug and misses with it. The bug is planted. */
export function sceneFor(lesson: Lesson): Scenario {
  const { name, pattern, duration = DURATION, gunner, gun, target } = lesson;
  const healthy = scenarioSchema.parse({
    version: 1,
    name: `Bug: ${name.toLowerCase()}`,
    description: pattern,
    duration,
    tanks: [
      { team: "blue", position: [0, 0], heading: 90, gunner: { speed: 45, ...gunner }, ...gun },
      { team: "red", invulnerable: true, ...crossing(4), position: [90, -50], ...target },
    ],
  });
  return changed(healthy, planting(0, lesson, true));
}

export function presetNameOf({ setting }: Lesson): string {
  return setting.join("-");
}

let scenes: Map<string, Scenario> | undefined;

/** Each lesson's scene, with its bug and without, by the name that it is stored under. */
export function lessonScenes(): Map<string, Scenario> {
  scenes ??= new Map(
    LESSONS.flatMap((lesson): [string, Scenario][] => [
      [presetNameOf(lesson), sceneFor(lesson)],
      [`${presetNameOf(lesson)}-fixed`, changed(sceneFor(lesson), planting(0, lesson, false))],
    ]),
  );
  return scenes;
}
