import { expect, test } from "vitest";
import * as library from "../../ballistics/index.ts";
import { distance } from "../../math/vec3.ts";
import { simulate } from "../../runner/run.ts";
import { scenarioSchema } from "../../scenario/schema.ts";
import { ShotLog } from "../../sim/inspection/shot-log.ts";
import { compileHavokInNode } from "../../sim/physics/havok-node.ts";
import { libraryCall } from "./library-call.ts";

const havok = await compileHavokInNode();
const GUNNERS = [
  {},
  { solver: "exact", arc: "high" },
  { solver: "apex", maxApex: 3 },
  { solver: "timed" },
  { solver: "drag" },
  { sensorDelay: 0.4, rangingError: 9 },
];

test.each(["flat", "hills"].flatMap((kind) => ["linear", "auto"].map((predictor) => [predictor, kind])))(
  "the copied call gives the gunner's own answer, for %s on %s ground",
  async (predictor, kind) => {
    const gun = (gunner, index) => ({
      team: "blue",
      position: [0, 60 * index - 150],
      driver: { kind: "circle", radius: 15, speed: 4 },
      gunner: { predictor, speed: 70, checks: { scenery: false }, ...gunner },
    });
    const scenario = scenarioSchema.parse({
      version: 1,
      duration: 9,
      world: { drag: 0.001, wind: [4, 0, 2], terrain: { kind } },
      tanks: [
        ...GUNNERS.map(gun),
        { team: "red", position: [140, 0], invulnerable: true, driver: { kind: "circle", speed: 6 } },
      ],
    });
    const records = [];
    await simulate(scenario, { havok }, (sim) => {
      const log = new ShotLog(sim);
      return () => records.push(...log.observe());
    });
    expect(new Set(records.map(({ impact }) => impact.shooter)).size).toBe(GUNNERS.length);
    for (const record of records) {
      const code = libraryCall(record);
      const shot = new Function(
        "library",
        `${code.replace(/import (.*) from "deflection"/, "const $1 = library")}\nreturn shot;`,
      )(library);
      expect(distance(shot.velocity, record.plan.velocity), code).toBeLessThan(0.002);
    }
  },
);
