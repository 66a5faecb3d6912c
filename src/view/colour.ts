import { Color3 } from "@babylonjs/core/Maths/math.color";

/** Red, green and blue, 0 to 1, as they reach the screen. */
export type Rgb = readonly [number, number, number];

/** How a face takes its instance's colour and the light. It is kept in the alpha of its vertices. */
export const Finish = { tinted: 1, bare: 0.5, lamp: 0 } as const;

export type Paint = readonly [red: number, green: number, blue: number, finish?: number];

/** A colour that a team's paint does not cover. */
export const bare = (hex: string): Paint => [...rgb(hex), Finish.bare];
/** A colour that gives its own light. */
export const lamp = (hex: string): Paint => [...rgb(hex), Finish.lamp];

export const WHITE: Rgb = [1, 1, 1];

export function rgb(hex: string): Rgb {
  const value = Number.parseInt(hex.slice(1), 16);
  return [(value >> 16) / 255, ((value >> 8) & 255) / 255, (value & 255) / 255];
}

export function mix(a: Rgb, b: Rgb, fraction: number): Rgb {
  const part = Math.min(Math.max(fraction, 0), 1);
  return [a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part, a[2] + (b[2] - a[2]) * part];
}

export function shade(colour: Rgb, brightness: number): Rgb {
  return [colour[0] * brightness, colour[1] * brightness, colour[2] * brightness];
}

export function toColor3(colour: Rgb): Color3 {
  return new Color3(...colour);
}

const NAMED_TEAMS: Record<string, string> = {
  blue: "#3f8fe8",
  red: "#e2503c",
  green: "#2fa37a",
  yellow: "#eec23f",
  purple: "#9a6ae0",
  orange: "#f08a2c",
  white: "#e8e8e2",
};

/** A team named for a colour wears it; the others take the colours that are left, in turn. */
export function teamColours(teams: string[]): string[] {
  const names = teams.map((team) => team.toLowerCase());
  const free = Object.keys(NAMED_TEAMS).filter((colour) => !names.includes(colour));
  let taken = 0;
  return names.map(
    (name) => NAMED_TEAMS[Object.hasOwn(NAMED_TEAMS, name) ? name : (free[taken++ % free.length] ?? "white")],
  );
}
