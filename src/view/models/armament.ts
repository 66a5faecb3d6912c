import type { WeaponLook } from "../../protocol/scene.ts";
import { WHITE } from "../colour.ts";
import { MeshBuilder } from "./mesh-builder.ts";
import { QUARTERS } from "./specialists.ts";
import { PANEL, SHADOWED, VENT } from "./tank.ts";

// A turret's shape tells how its gunner aims, and the barrel what it fires.

function ring(): MeshBuilder {
  return new MeshBuilder().loft(VENT, 8, [
    [-0.5, 1.9, 1.9],
    [-0.36, 1.9, 1.9],
  ]);
}

function standard(): MeshBuilder {
  return ring()
    .loft(WHITE, 8, [
      [-0.38, 2.3, 2.7, -0.15],
      [-0.1, 2.6, 3.1, -0.2],
      [0.48, 1.9, 2.3, -0.35],
    ])
    .loft(
      PANEL,
      8,
      [
        [0.48, 0.85, 0.85],
        [0.72, 0.75, 0.75],
        [0.8, 0.4, 0.4],
      ],
      [0.38, 0, -0.6],
    )
    .box(SHADOWED, [1.5, 0.45, 0.5], [0, 0.05, -1.7])
    .box(VENT, [0.05, 1.9, 0.05], [-0.7, 1.3, -1.1], [-0.12, 0, 0]);
}

/** A bare dome. */
function dome(): MeshBuilder {
  return ring().loft(WHITE, 8, [
    [-0.38, 2.3, 2.3],
    [0.3, 2.2, 2.2],
    [0.9, 1.5, 1.5],
    [1.15, 0.5, 0.5],
  ]);
}

/** A wedge with a rangefinder's wide arms. */
function rangefinder(): MeshBuilder {
  const builder = ring()
    .loft(WHITE, 4, [
      [-0.38, 2.4, 3, -0.2],
      [0.75, 1.5, 1.5, -0.8],
    ])
    .box(VENT, [4.6, 0.3, 0.3], [0, 0.95, -0.8]);
  for (const side of [-1, 1]) builder.box(PANEL, [0.6, 0.75, 0.9], [side * 2.3, 0.95, -0.75]);
  return builder;
}

/** A tall box under a dish. */
function radar(): MeshBuilder {
  return ring()
    .loft(WHITE, 6, [
      [-0.38, 2.7, 3, -0.2],
      [0.8, 2.3, 2.5, -0.3],
    ])
    .box(VENT, [0.3, 1.4, 0.3], [0, 1.4, -0.9])
    .loft(
      [1.5, 1.5, 1.5],
      8,
      [
        [0, 0.5, 0.5],
        [0.55, 2.7, 2.7],
      ],
      [0, 2.2, -1],
      [1.2, 0, 0],
    );
}

/** A carrier has a load of crates and drums in place of a turret. */
function cargo(): MeshBuilder {
  const builder = new MeshBuilder()
    .box(PANEL, [2.2, 1.2, 1.2], [0, 0.1, 1.2])
    .box(VENT, [1.9, 0.45, 0.1], [0, 0.3, 1.8]);
  return builder.loft(
    [1.25, 1.25, 1.25],
    4,
    [
      [-0.5, 2.7, 3.3],
      [0.8, 2.7, 3.3],
      [1.35, 1.7, 3.3],
    ],
    [0, 0, -1.15],
  );
}

export const TURRETS: Record<string, () => MeshBuilder> = {
  standard,
  direct: dome,
  turn: rangefinder,
  learned: radar,
  auto: radar,
  cargo,
};

function cannon(): MeshBuilder {
  return new MeshBuilder()
    .tube(PANEL, [
      [0.6, 0.85],
      [1.4, 0.7],
      [1.55, 0.42],
    ])
    .tube(PANEL, [
      [1.4, 0.36],
      [2.4, 0.32],
      [2.45, 0.42],
      [2.85, 0.42],
      [2.9, 0.3],
      [3.6, 0.28],
    ])
    .tube(VENT, [
      [3.55, 0.46],
      [4, 0.46],
    ]);
}

export const BARRELS: Record<WeaponLook, () => MeshBuilder> = {
  shell: cannon,
  flak: () => {
    const builder = new MeshBuilder().box(PANEL, [2.1, 1.5, 0.25], [0, 0.2, 1.3]);
    for (const [x, y] of QUARTERS) {
      const profile: [number, number][] = [
        [0.8, 0.34],
        [2, 0.3],
        [2, 0.18],
        [3.4, 0.18],
        [4, 0.44],
      ];
      builder.tube(VENT, profile, [0.5 * x, 0.3 * y, 0]);
    }
    return builder;
  },
  cannon,
  mortar: () =>
    new MeshBuilder()
      .tube(PANEL, [
        [0.2, 1.3],
        [2.5, 1.05],
      ])
      .tube(VENT, [
        [2.5, 1.3],
        [3.1, 1.3],
      ]),
  autocannon: () => {
    const builder = new MeshBuilder().box(PANEL, [1.3, 0.7, 1.2], [0, 0, 1.2]);
    for (const side of [-0.4, 0.4])
      builder.tube(
        VENT,
        [
          [1.6, 0.24],
          [3.5, 0.16],
          [3.5, 0.28],
          [3.9, 0.28],
        ],
        [side, 0, 0],
      );
    return builder;
  },
  missile: () => {
    const builder = new MeshBuilder();
    for (const side of [-1.35, 1.35]) {
      builder.box(PANEL, [0.95, 0.95, 3], [side, 0.6, 0.5]).tube(
        [1.6, 1.6, 1.6],
        [
          [2, 0.65],
          [2.4, 0.6],
          [3, 0.05],
        ],
        [side, 0.6, 0],
      );
    }
    return builder;
  },
};
