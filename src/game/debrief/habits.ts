import type { Conduct } from "./threats.ts";

/** Each habit's name, how to say that you did it once, and what to do instead. */
export const HABITS: Record<Conduct, { name: string; did: string; advice: string }> = {
  parked: { name: "Standing still", did: "you stood still", advice: "Keep moving: every gunner hits a parked tank." },
  straight: { name: "Driving straight", did: "you drove straight on", advice: "Turn or brake after a gun fires." },
  "circle-left": {
    name: "Circling left",
    did: "you kept circling left",
    advice: "Straighten out, or swing right, after a gun fires.",
  },
  "circle-right": {
    name: "Circling right",
    did: "you kept circling right",
    advice: "Straighten out, or swing left, after a gun fires.",
  },
  "swerve-left": {
    name: "Swerving left",
    did: "you swerved left",
    advice: "Swerve harder, and not always left: go right or brake as often.",
  },
  "swerve-right": {
    name: "Swerving right",
    did: "you swerved right",
    advice: "Swerve harder, and not always right: go left or brake as often.",
  },
  weave: {
    name: "Weaving",
    did: "you weaved along one line",
    advice: "A weave brings you back to its line. Hold a turn for longer, and vary how long.",
  },
  brake: {
    name: "Braking",
    did: "you braked",
    advice: "Braking alone takes you only a little way off. Steer as well.",
  },
  "pull-away": {
    name: "Stopping and starting",
    did: "you were only just pulling away",
    advice: "Keep your speed up: from rest, a tank is slow to get clear.",
  },
  reverse: {
    name: "Going back and forth",
    did: "you went back and forth",
    advice: "Reversing brings you back over the same ground. Steer away instead.",
  },
  arc: {
    name: "Crossing a casemate's arc",
    did: "you were in its arc",
    advice:
      "A casemate's shells are too fast to dodge. Keep out of its red wedge, and come at it from the side or the rear.",
  },
  exposed: {
    name: "Staying in a fast gun's sight",
    did: "you were in its sight",
    advice: "Keep cover between you and a fast gun, or destroy it first.",
  },
  close: {
    name: "Fighting too close",
    did: "you were too close to dodge",
    advice: "Keep your distance from fast guns, or keep cover between you.",
  },
};

/** The items of the kind that weighs most in all, or nothing if none weighs anything. */
export function heaviestKind<Item, Kind>(
  items: Item[],
  kindOf: (item: Item) => Kind,
  weightOf: (item: Item) => number,
): { kind: Kind; items: Item[]; weight: number } | undefined {
  const groups = [...new Set(items.map(kindOf))].map((kind) => {
    const ofKind = items.filter((item) => kindOf(item) === kind);
    return { kind, items: ofKind, weight: ofKind.reduce((sum, item) => sum + weightOf(item), 0) };
  });
  return groups.filter(({ weight }) => weight > 0).sort((a, b) => b.weight - a.weight)[0];
}
