import type { Landscape } from "../../protocol/scene.ts";
import { type Rgb, rgb } from "../colour.ts";

const HEX = {
  meadow: {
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
    road: "#cdb183",
    rock: "#a39c8e",
    rockTop: "#86ac52",
    shore: "#d9c796",
    shallows: "#62b8b4",
    deeps: "#2c7ca6",
  },
  desert: {
    low: "#e2a868",
    high: "#f6d392",
    patch: "#d08a58",
    steep: "#bd8a58",
    mountain: "#c7744b",
    peak: "#e7a06b",
    stone: "#e6c49a",
    stoneTop: "#f6dfba",
    tuft: "#a89a52",
    bush: "#93a05a",
    flower: "#c4704a",
    dust: "#f6dcae",
    soil: "#96583a",
    road: "#b08468",
    rock: "#cc7a4c",
    rockTop: "#e6ad74",
    shore: "#b4a66a",
    shallows: "#66cbbd",
    deeps: "#238fa5",
  },
  snow: {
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
    road: "#a9a7b4",
    rock: "#7c8498",
    rockTop: "#f6f9ff",
    shore: "#c4e0f0",
    shallows: "#7fb9d4",
    deeps: "#2d5782",
  },
} satisfies Record<Landscape, Record<string, string>>;

export type Palette = Record<keyof typeof HEX.meadow, Rgb>;

export function paletteOf(landscape: Landscape): Palette {
  return Object.fromEntries(Object.entries(HEX[landscape]).map(([name, hex]) => [name, rgb(hex)])) as Palette;
}
