import type { Landscape } from "../../protocol/scene.ts";
import { type Rgb, rgb } from "../colour.ts";

const HEX = {
  meadow: {
    zenith: "#4f93dc",
    haze: "#e9e6d6",
    sun: "#ffdfae",
    skyLight: "#8196b8",
    bounce: "#6a6a4c",
    low: "#7fb04c",
    high: "#bcc95e",
    patch: "#dcc072",
    steep: "#a08a62",
    mountain: "#6d8aa0",
    peak: "#e9ebe6",
    stone: "#d9ccb2",
    stoneTop: "#e8dec6",
    tuft: "#6da242",
    bush: "#5c9a45",
    flower: "#fff4cf",
    dust: "#e3d2a4",
    soil: "#7d5f3f",
    road: "#d8b87e",
  },
  desert: {
    zenith: "#5f9fd0",
    haze: "#fbdcb2",
    sun: "#ffd7a0",
    skyLight: "#96889f",
    bounce: "#8f6a48",
    low: "#e2a868",
    high: "#f6d392",
    patch: "#d08a58",
    steep: "#b8693f",
    mountain: "#c7744b",
    peak: "#e7a06b",
    stone: "#d4875a",
    stoneTop: "#f0bd86",
    tuft: "#a89a52",
    bush: "#93a05a",
    flower: "#c4704a",
    dust: "#f6dcae",
    soil: "#96583a",
    road: "#b9805a",
  },
  snow: {
    zenith: "#5a86cf",
    haze: "#ece0e6",
    sun: "#ffdcb0",
    skyLight: "#94a8d6",
    bounce: "#8b93ad",
    low: "#dde9f7",
    high: "#fbfcff",
    patch: "#bcd6ea",
    steep: "#aab6cf",
    mountain: "#7e8cab",
    peak: "#ffffff",
    stone: "#8f95a3",
    stoneTop: "#ffffff",
    tuft: "#b9a984",
    bush: "#f2f6ff",
    flower: "#9aa3b5",
    dust: "#ffffff",
    soil: "#6b6670",
    road: "#b3b4c2",
  },
} satisfies Record<Landscape, Record<string, string>>;

export type Palette = Record<keyof typeof HEX.meadow, Rgb>;

export function paletteOf(landscape: Landscape): Palette {
  return Object.fromEntries(Object.entries(HEX[landscape]).map(([name, hex]) => [name, rgb(hex)])) as Palette;
}
