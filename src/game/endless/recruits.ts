import { CASEMATE_POSTS, HULL_DOWN_POSTS } from "./field.ts";

/** A kind of enemy. `tank`, `driver` and `gunner` are settings as in a file, with the damage of the first wave. */
export type Recruit = {
  /** What the player is told when it first comes. */
  hint: string;
  /** It is spent from a wave's budget. */
  cost: number;
  /** Whether a wave has at most one. */
  isAlone?: boolean;
  /** How many come together, for that cost. One by default. */
  count?: number;
  /** Where it stands, if it does not drive. */
  posts?: [number, number][];
  tank?: { health?: number; size?: number[]; flying?: boolean; spotter?: number };
  driver?: object;
  gunner?: { damage: number; [setting: string]: unknown };
};

const DRONE = { health: 30, size: [3.6, 1.2, 3.6], flying: true };

const keeping = (range: number): object => ({ kind: "skirmisher", range });
const ace = (kind: string): object => ({ kind, range: 75, speed: 10 });
const cannon = (predictor: string, damage: number) => ({ weapon: "cannon", predictor, damage });

/** In the order of their first waves. A spotter comes only in a mist. */
export const RECRUITS: Recruit[] = [
  {
    hint: "DIRECT gunners fire at where you are. Keep moving.",
    cost: 2,
    driver: keeping(85),
    gunner: cannon("direct", 14),
  },
  { hint: "New: LINEAR gunners. Turn after they fire.", cost: 3, driver: keeping(90), gunner: cannon("linear", 16) },
  {
    hint: "New: drones. Take the flak gun (weapon 4).",
    cost: 2,
    tank: DRONE,
    driver: { ...keeping(75), speed: 13, pause: 0.5 },
    gunner: cannon("linear", 12),
  },
  {
    hint: "New: mortars. Drive out of the red rings.",
    cost: 3,
    driver: keeping(100),
    gunner: { weapon: "mortar", predictor: "linear", damage: 22 },
  },
  {
    hint: "New: an ace, which reverses at random. Close to 45 m before you fire.",
    cost: 3,
    isAlone: true,
    driver: ace("orbiter"),
    gunner: cannon("direct", 14),
  },
  {
    hint: "New: a casemate, firing down one of the roads. Stay out of its arc.",
    cost: 3,
    isAlone: true,
    posts: CASEMATE_POSTS,
    gunner: { ...cannon("linear", 14), speed: 180, reload: 2.6, reaction: 3.5, yawLimits: [-24, 24], maxRange: 170 },
  },
  {
    hint: "New: TURN gunners, which also shell your cover. Break your rhythm.",
    cost: 4,
    driver: keeping(90),
    gunner: { ...cannon("turn", 16), breach: true },
  },
  {
    hint: "New: a battery, whose guns each cover a different dodge. Destroy one to open a gap.",
    cost: 7,
    count: 3,
    isAlone: true,
    tank: { health: 34 },
    driver: keeping(95),
    gunner: { ...cannon("auto", 9), reload: 4.5, coveringFire: true, maxHitRate: 0.3 },
  },
  {
    hint: "New: point defence. Get within 50 m, or send a lob and a cannon shell together.",
    cost: 3,
    isAlone: true,
    driver: keeping(75),
    gunner: {
      weapon: "autocannon",
      predictor: "turn",
      damage: 0,
      targets: ["shells"],
      reaction: 0,
      reload: 1.5,
      burst: 1,
      dispersion: 0,
      turnRate: 360,
      elevationLimits: [3, 89],
      maxRange: 45,
    },
  },
  {
    hint: "New: an ace that learns where you aim. Close in, or catch it running at a wall.",
    cost: 5,
    isAlone: true,
    driver: ace("surfer"),
    gunner: cannon("linear", 14),
  },
  {
    hint: "New: autocannons, which need no lead. Kill them before they close.",
    cost: 2,
    tank: { health: 34 },
    driver: keeping(62),
    gunner: { weapon: "autocannon", predictor: "linear", damage: 1.5 },
  },
  {
    hint: "New: missiles. Hold your course, then turn hard.",
    cost: 4,
    driver: keeping(100),
    gunner: { weapon: "missile", predictor: "linear", damage: 28 },
  },
  {
    hint: "New: a gunner that LEARNS. Never repeat yourself.",
    cost: 5,
    driver: keeping(90),
    gunner: cannon("learned", 18),
  },
  {
    hint: "New: a hull-down gun, behind a bank at the field's edge. Lob at it, or get beside it.",
    cost: 3,
    isAlone: true,
    posts: HULL_DOWN_POSTS,
    tank: { size: [3.4, 1.4, 6] },
    gunner: cannon("turn", 16),
  },
  {
    hint: "New: a spotter. While it sees you, they all do.",
    cost: 2,
    isAlone: true,
    tank: { ...DRONE, spotter: 80 },
    driver: { ...keeping(45), speed: 12 },
  },
];
