import * as z from "zod";
import { MOST_SEATS } from "../protocol/rules.ts";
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
    const isDuel = mission?.goal === "duel";
    const edge = world.terrain.size / 2;
    const players = [...tanks.keys()].filter((index) => tanks[index].player);
    const [firstPlayer = -1] = players;
    for (const [index, tank] of tanks.entries()) {
      const { player, driver, gunner, wave, delay } = tank;
      checkBody(tank, edge, (message, ...path) => refuse(message, "tanks", index, ...path));
      if (index === players[MOST_SEATS])
        refuse(`cannot be given to more than ${MOST_SEATS} tanks`, "tanks", index, "player");
      if (player && (driver || gunner || wave > 1 || delay > 0))
        refuse("cannot go with a driver, gunner, wave or delay", "tanks", index, "player");
      if (wave > 1 && !mission) refuse('needs the scenario to have a "mission"', "tanks", index, "wave");
      if (wave > 1 && isDuel) refuse("cannot go with a duel, which has rounds instead", "tanks", index, "wave");
    }
    const rival = players.find((index) => tanks[index].team !== tanks[firstPlayer].team);
    if (isDuel && rival === undefined) refuse("needs players on two teams or more", "mission", "goal");
    if (mission && !isDuel && rival !== undefined)
      refuse(`must be the first player's, unless the mission's goal is "duel"`, "tanks", rival, "team");
    if (mission?.rounds !== undefined && !isDuel) refuse('needs the goal "duel"', "mission", "rounds");
    for (const name of ["upgrades", "repair", "escapes"] as const)
      if (isDuel && mission[name]) refuse("cannot go with a duel", "mission", name);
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
