import type { TankInfo, WeaponLook } from "../../protocol/scene.ts";

/** One thing that an enemy can be, and what to do about it. A tank may be several. */
export type EnemyKind = { name: string; text: string; fits(tank: TankInfo): boolean };

const aiming = (predictor: string, text: string): EnemyKind => ({
  name: predictor.toUpperCase(),
  text,
  fits: (tank) => tank.predictor === predictor && !tank.intercepts,
});

const armed = (look: WeaponLook, name: string, text: string): EnemyKind => ({
  name,
  text,
  fits: ({ weapons, intercepts }) => weapons[0]?.look === look && !intercepts,
});

export const GUNNER_KINDS: EnemyKind[] = [
  aiming("direct", "Fires at where you are now. Keep moving."),
  aiming("linear", "Expects you to drive straight on. Turn after it fires."),
  aiming("turn", "Follows any steady curve. Reverse your turn, or brake."),
  aiming("learned", "Expects you to do what you did before. Never repeat yourself."),
  aiming("auto", "Uses whichever guess has lately been right. Keep changing."),
];

export const UNIT_KINDS: EnemyKind[] = [
  armed("mortar", "Mortar", "Lobs over cover. Drive out of the red ring."),
  armed("autocannon", "Autocannon", "Too fast to dodge. Stay out of its short reach, or behind cover."),
  armed("missile", "Missile", "Steers after you. Turn hard in its last second, or get behind cover."),
  { name: "Carrier", text: "Unarmed. Stop it before the ring at the end of its road.", fits: ({ hauls }) => hauls },
  {
    name: "Drone",
    text: "Flies a pattern. Lead it in height too, with flak if you have it.",
    fits: ({ flying }) => flying,
  },
  {
    name: "Casemate",
    text: "Its gun covers only the red wedge. Go round it.",
    fits: ({ yawLimits, intercepts }) => yawLimits !== null && !intercepts,
  },
  {
    name: "Point defence",
    text: "Shoots down high shells in its orange ring. Fire low from close by, or two weapons at once.",
    fits: ({ intercepts }) => intercepts,
  },
  {
    name: "Spotter",
    text: "Sees through fog for its whole side. Destroy theirs, and guard yours.",
    fits: ({ spots }) => spots > 0,
  },
  {
    name: "Ace",
    text: "Dodges your lead. Close to 45 m, or catch it running at a wall and aim where it must stop.",
    fits: ({ ace }) => ace,
  },
  {
    name: "Battery",
    text: "Each gun covers a different dodge. Destroy one to open a gap.",
    fits: ({ covers }) => covers,
  },
];
