import type { MissionStatus } from "../../protocol/status.ts";
import type { Scenario } from "../../scenario/schema.ts";

export type WinFigures = { time: number; accuracy: number };
export type Medal = { name: string; sign: "star" | "target" | "clock"; earned: boolean };

export function figuresOf({ time, shots, hits }: MissionStatus): WinFigures {
  return { time, accuracy: shots > 0 ? hits / shots : 0 };
}

export function clockTime(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

/** A mission's three medals, for a win with these figures or for none. They are judged on the figures as shown. */
export function medalsFor({ mission }: Scenario, won: WinFigures | undefined): Medal[] {
  const { accuracy = 0, time = 0 } = mission?.medals ?? {};
  const percent = Math.round(100 * accuracy);
  return [
    { name: "Win", sign: "star", earned: won !== undefined },
    {
      name: `${percent}% accuracy`,
      sign: "target",
      earned: won !== undefined && Math.round(100 * won.accuracy) >= percent,
    },
    { name: `Within ${clockTime(time)}`, sign: "clock", earned: won !== undefined && Math.floor(won.time) <= time },
  ];
}
