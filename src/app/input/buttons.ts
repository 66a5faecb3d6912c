/** A button's place in the Gamepad API's standard layout. */
export const Button = {
  south: 0,
  east: 1,
  west: 2,
  north: 3,
  leftBumper: 4,
  rightBumper: 5,
  leftTrigger: 6,
  rightTrigger: 7,
  select: 8,
  start: 9,
  leftStick: 10,
  rightStick: 11,
  up: 12,
  down: 13,
  left: 14,
  right: 15,
} as const;

const D_PAD = ["D-pad up", "D-pad down", "D-pad left", "D-pad right"];

const PRINTED = {
  xbox: ["A", "B", "X", "Y", "LB", "RB", "LT", "RT", "View", "Menu", "LS", "RS", ...D_PAD],
  playStation: [
    "Cross",
    "Circle",
    "Square",
    "Triangle",
    "L1",
    "R1",
    "L2",
    "R2",
    "Share",
    "Options",
    "L3",
    "R3",
    ...D_PAD,
  ],
  nintendo: ["B", "A", "Y", "X", "L", "R", "ZL", "ZR", "Minus", "Plus", "LS", "RS", ...D_PAD],
};

/** What is printed on a button of the pad with this `Gamepad.id`, which holds its name or its maker's USB number. */
export function buttonName(button: number, id: string): string {
  const isSony = /(^|vendor: )0?54c|dualshock|dualsense/i.test(id);
  const isNintendo = /(^|vendor: )0?57e|joy-con|^pro controller/i.test(id);
  return PRINTED[isSony ? "playStation" : isNintendo ? "nintendo" : "xbox"][button] ?? `Button ${button + 1}`;
}
