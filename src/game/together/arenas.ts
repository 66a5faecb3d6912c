import { cos, sin } from "../../math/elementary.ts";
import { TAU } from "../../math/scalar.ts";
import type { WeaponName } from "../../sim/weapons/registry.ts";
import { build, type Piece, type Spot, type World } from "../endless/field.ts";

// Each arena looks the same after a quarter turn, and keeps clear the ring on which the tanks start.

export type Arena = {
  id: string;
  name: string;
  description: string;
  /** Metres from the centre to each start. */
  ring: number;
  /** Each tank's, in a duel of two. */
  health: number;
  weapons: WeaponName[];
  world: World;
};

/** What `make` gives for each quarter turn. `at` turns a spot by that much. */
function inQuarters<Part>(make: (at: (x: number, z: number) => Spot, isTurned: boolean) => Part[]): Part[] {
  return [
    ...make((x, z) => [x, z], false),
    ...make((x, z) => [z, 0 - x], true),
    ...make((x, z) => [0 - x, 0 - z], false),
    ...make((x, z) => [0 - z, x], true),
  ];
}

const cover = (...pieces: [piece: Piece, x: number, z: number][]) =>
  inQuarters((at, isTurned) => pieces.map(([piece, x, z]) => build(piece, at(x, z), isTurned)));

function ringRoad(radius: number, width: number) {
  const bearings = Array.from({ length: 33 }, (_, step) => (TAU * step) / 32);
  return { points: bearings.map((bearing): Spot => [radius * sin(bearing), radius * cos(bearing)]), width };
}

const quarry: Arena = {
  id: "quarry",
  name: "The quarry",
  description:
    "An open pit in the desert sun, with a few blocks to duck behind. Cannons only: lead, and do not be led.",
  ring: 50,
  health: 300,
  weapons: ["cannon"],
  world: {
    landscape: "desert",
    terrain: {
      kind: "hills",
      size: 240,
      height: 0.4,
      wavelength: 120,
      ridges: inQuarters((at) => [{ from: at(-84, 122), to: at(84, 122), height: 15, width: 40 }]),
    },
    roads: [ringRoad(50, 9), ...inQuarters((at) => [{ points: [at(35, 35), at(74, 82), at(120, 120)], width: 8 }])],
    obstacles: cover(
      [{ look: "rock", size: [8, 4.5, 7] }, 14, 27],
      [{ look: "crates", size: [12, 2.6, 3], health: 25 }, -20, 66],
      [{ look: "container", size: [12, 2.6, 5] }, 30, 74],
      [{ look: "silo", size: [8, 12, 8], health: 70 }, -62, 84],
      [{ look: "rock", size: [22, 11, 12] }, -26, 103],
      [{ look: "rock", size: [14, 7, 10] }, -8, 101],
      [{ look: "rock", size: [18, 9, 12] }, 52, 103],
    ),
  },
};

const millpond: Arena = {
  id: "millpond",
  name: "The millpond",
  description:
    "A village at dawn, round a pond that keeps you apart. Its houses fall, and you have two missiles a round.",
  ring: 52,
  health: 340,
  weapons: ["cannon", "missile"],
  world: {
    landscape: "meadow",
    timeOfDay: "dawn",
    terrain: { kind: "hills", size: 240, height: 0.6, wavelength: 130 },
    waters: [
      { center: [0, 0], size: [60, 36] },
      { center: [0, 0], size: [36, 60] },
    ],
    roads: [ringRoad(52, 6), ...inQuarters((at) => [{ points: [at(0, 52), at(0, 120)] }])],
    obstacles: cover(
      [{ look: "wall", size: [12, 1.6, 1.5], health: 30 }, 0, 38],
      [{ look: "house", size: [9, 6, 9], health: 60 }, 14, 70],
      [{ look: "house", size: [12, 7, 9], health: 90 }, -16, 88],
      [{ look: "house", size: [9, 6, 12], health: 90 }, 15, 98],
      [{ look: "silo", size: [7, 13, 7], health: 60 }, 54, 54],
      [{ look: "wall", size: [24, 1.6, 1.5], health: 30 }, -46, 80],
      [{ look: "house", size: [14, 8, 10], health: 120 }, 72, 92],
    ),
  },
};

const beacon: Arena = {
  id: "beacon",
  name: "Beacon hill",
  description: "A ruined fort in blowing snow at dusk. The hill hides you from cannons, but not from mortars.",
  ring: 48,
  health: 280,
  weapons: ["cannon", "mortar"],
  world: {
    landscape: "snow",
    timeOfDay: "dusk",
    craters: true,
    drag: 0.0008,
    wind: [9, 0, 4],
    terrain: {
      kind: "hills",
      size: 240,
      height: 0.6,
      wavelength: 110,
      ridges: [
        { from: [0, 0], to: [0, 0], height: 8, width: 60 },
        ...inQuarters((at) => [{ from: at(96, 120), to: at(120, 96), height: 16, width: 64 }]),
      ],
    },
    roads: inQuarters((at) => [{ points: [at(0, 20), at(0, 120)], width: 5 }]),
    obstacles: [
      build({ look: "tower", size: [7, 18, 7] }, [0, 0]),
      ...cover(
        [{ look: "wall", size: [18, 4, 2], health: 50 }, 20, 70],
        [{ look: "wall", size: [12, 2.4, 2], health: 30 }, -17, 70],
        [{ look: "tower", size: [6, 14, 6], health: 40 }, 62, 62],
        [{ look: "rock", size: [10, 5, 8] }, -40, 100],
      ),
    ],
  },
};

export const ARENAS: Arena[] = [quarry, millpond, beacon];
