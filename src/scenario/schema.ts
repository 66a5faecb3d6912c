import * as z from "zod";
import { simSettings } from "../sim/settings.ts";

export const FORMAT_VERSION = 1;

export const scenarioSchema = z
  .strictObject({ $schema: z.string().optional(), version: z.literal(FORMAT_VERSION), ...simSettings.shape })
  .superRefine(({ tanks, world }, context) => {
    const edge = world.terrain.size / 2;
    for (const [index, { position }] of tanks.entries()) {
      if (position.every((metres) => Math.abs(metres) <= edge)) continue;
      const message = `is off the map, which reaches ${edge} m each way; raise world.terrain.size or move the tank`;
      context.addIssue({ code: "custom", path: ["tanks", index, "position"], message });
    }
  });

/** A scenario as it may be written, and with every default filled in. */
export type ScenarioInput = z.input<typeof scenarioSchema>;
export type Scenario = z.output<typeof scenarioSchema>;
