import * as z from "zod";
import { simSettings } from "../sim/settings.ts";
import { checkBody } from "./body-faults.ts";
import { conflictsIn, fromVersion1 } from "./conflicts.ts";

export const FORMAT_VERSION = 2;

export const scenarioSchema = z
  .strictObject({
    $schema: z.string().optional(),
    version: z.literal([1, FORMAT_VERSION]).describe("2. A file of version 1 still opens"),
    ...simSettings.shape,
  })
  .superRefine(({ version, tanks, world, mission }, context) => {
    const refuse = (message: string, ...path: PropertyKey[]): void =>
      context.addIssue({ code: "custom", path, message });
    const settings = version === FORMAT_VERSION ? { world, tanks } : fromVersion1({ world, tanks });
    for (const { path, message } of conflictsIn(settings)) refuse(message, ...path);
    const edge = world.terrain.size / 2;
    const firstPlayer = tanks.findIndex(({ player }) => player);
    for (const [index, tank] of tanks.entries()) {
      const { player, driver, gunner, wave, delay } = tank;
      checkBody(tank, edge, (message, ...path) => refuse(message, "tanks", index, ...path));
      if (player && index > firstPlayer) refuse("cannot be given to a second tank", "tanks", index, "player");
      if (player && (driver || gunner || wave > 1 || delay > 0))
        refuse("cannot go with a driver, gunner, wave or delay", "tanks", index, "player");
      if (wave > 1 && !mission) refuse('needs the scenario to have a "mission"', "tanks", index, "wave");
    }
    if (mission && firstPlayer < 0) refuse('needs a tank with "player": {}', "mission");
    const isWard = ({ team, driver }: (typeof tanks)[number]): boolean =>
      team === tanks[firstPlayer]?.team && driver?.kind === "convoy";
    if (mission?.goal === "escort" && !tanks.some(isWard))
      refuse("needs a tank of the player's team with a convoy driver", "mission", "goal");
  })
  .overwrite((read) => (read.version === 1 ? { ...read, ...fromVersion1(read), version: FORMAT_VERSION } : read));

/** A scenario as it may be written, and with its defaults filled in, but for those that `aimingOf` gives and the world's drag. */
export type ScenarioInput = z.input<typeof scenarioSchema>;
export type Scenario = z.output<typeof scenarioSchema>;
