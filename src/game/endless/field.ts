import type { Random } from "../../math/random.ts";
import { norm } from "../../math/scalar.ts";
import type { Landscape, ObstacleLook } from "../../protocol/scene.ts";
import type { ScenarioInput } from "../../scenario/schema.ts";

export type World = NonNullable<ScenarioInput["world"]>;
export type Spot = [number, number];
/** Metres along x, above the ground and along z. Without `health` it cannot break. */
export type Piece = { look: ObstacleLook; size: [number, number, number]; health?: number };

const SIZE = 260;
/** Metres from the centre: where drivers enter, and what is built inside that. */
export const GATE = 100;
const BUILT_UP = 84;
/** Metres from the centre to the middle of each row of lots, on both sides of both roads. */
const LOTS = [-72, -46, -20, 20, 46, 72];
const BUILT_FRACTION = 0.85;
/** Metres by which a box is sunk, so that no slope shows a gap under it. */
const FOOTING = 1;

/** Casemates fire down the roads from their ends. Hull-down guns stand behind banks to the north and the south. */
export const CASEMATE_POSTS: Spot[] = [
  [0, 121],
  [121, 0],
  [0, -121],
  [-121, 0],
];
export const HULL_DOWN_POSTS: Spot[] = [
  [-48, 121],
  [48, -121],
  [48, 121],
  [-48, -121],
];
const CORNERS: Spot[] = [
  [-1, -1],
  [-1, 1],
  [1, -1],
  [1, 1],
];

/** A village, a depot and a ruined fort. */
const PLACES: Record<Landscape, Piece[]> = {
  meadow: [
    { look: "house", size: [12, 7, 9], health: 120 },
    { look: "house", size: [9, 6, 9], health: 90 },
    { look: "wall", size: [18, 1.6, 1.5], health: 30 },
    { look: "silo", size: [7, 13, 7], health: 60 },
  ],
  desert: [
    { look: "container", size: [12, 5.2, 5] },
    { look: "container", size: [12, 2.6, 5] },
    { look: "crates", size: [12, 2.6, 3], health: 25 },
    { look: "silo", size: [10, 11, 10], health: 70 },
  ],
  snow: [
    { look: "tower", size: [6, 18, 6], health: 40 },
    { look: "wall", size: [18, 5, 2], health: 50 },
    { look: "wall", size: [12, 2.4, 2], health: 30 },
    { look: "rock", size: [10, 5, 8] },
  ],
};

export function build({ size: [width, height, length], ...rest }: Piece, [x, z]: Spot, isTurned = false) {
  const size: Piece["size"] = isTurned ? [length, height + FOOTING, width] : [width, height + FOOTING, length];
  return { ...rest, center: [x, (height - FOOTING) / 2, z] as Piece["size"], size, grounded: true };
}

/** A crossroads with something built round it, gun posts at its edges, and water or a crag in each corner. */
export function endlessField(landscape: Landscape, random: Random): World {
  const pieces = PLACES[landscape];
  const lots = LOTS.flatMap((x) => LOTS.map((z): Spot => [x, z])).filter(
    // The four at the crossroads stay open, so that there is room to drive at the start.
    ([x, z]) => norm(x, z) > 30 && norm(x, z) < BUILT_UP && random.between(0, 1) < BUILT_FRACTION,
  );
  const isFlooded = CORNERS.map(() => random.between(0, 1) < 0.6);
  const cheek: Piece = { look: "bunker", size: [5, 5, 10] };
  const edge = SIZE / 2;
  return {
    landscape,
    craters: true,
    terrain: { kind: "hills", size: SIZE, height: 1, wavelength: 130 },
    roads: [
      {
        points: [
          [0, -edge],
          [0, edge],
        ],
      },
      {
        points: [
          [-edge, 0],
          [edge, 0],
        ],
      },
    ],
    waters: CORNERS.filter((_, corner) => isFlooded[corner]).map(([x, z]) => ({
      center: [107 * x, 107 * z],
      size: [46, 46],
    })),
    obstacles: [
      ...lots.map(([x, z]) =>
        build(
          pieces[Math.floor(random.between(0, pieces.length))],
          [x + random.between(-3, 3), z + random.between(-3, 3)],
          random.between(0, 1) < 0.5,
        ),
      ),
      ...CORNERS.filter((_, corner) => !isFlooded[corner]).flatMap(([x, z]) => [
        build({ look: "rock", size: [28, 15, 26] }, [114 * x, 114 * z]),
        build({ look: "rock", size: [16, 8, 16] }, [96 * x, 118 * z]),
        build({ look: "rock", size: [14, 6, 16] }, [118 * x, 96 * z]),
      ]),
      ...CASEMATE_POSTS.flatMap(([x, z]) =>
        [-6.5, 6.5].map((aside) => build(cheek, x === 0 ? [aside, z] : [x, aside], x !== 0)),
      ),
      ...HULL_DOWN_POSTS.map(([x, z]) => build({ look: "bunker", size: [18, 3, 2] }, [0.94 * x, 0.93 * z])),
    ],
  };
}
