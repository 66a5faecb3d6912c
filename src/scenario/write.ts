import stringify from "json-stringify-pretty-compact";
import { FLYING_GUNNER } from "../sim/settings.ts";
import { armedGunnerSettings } from "../sim/weapons/registry.ts";
import { FORMAT_VERSION, type Scenario, scenarioSchema } from "./schema.ts";

type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields => typeof value === "object" && !Array.isArray(value) && !!value;

/** Only what differs from `usual`. Anything with a `kind` goes whole, since its other fields depend on that. */
export function differences(given: Fields, usual: Fields): Fields {
  return Object.fromEntries(
    Object.entries(given)
      .filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(usual[name]))
      .map(([name, value]) => {
        const standard = usual[name];
        return [name, isFields(value) && isFields(standard) && !value.kind ? differences(value, standard) : value];
      }),
  );
}

/** A scenario as a file's text, without what the reader would fill in anyway. */
export function writeScenario({ $schema, tanks, ...rest }: Scenario): string {
  const usual = scenarioSchema.parse({ version: FORMAT_VERSION, tanks: [{ team: "any", position: [0, 0] }] });
  const written = tanks.map(({ team, position, gunner, ...others }) => ({
    team,
    position,
    ...differences(others, usual.tanks[0]),
    gunner:
      gunner &&
      differences(gunner, {
        ...armedGunnerSettings.parse({ weapon: gunner.weapon }),
        ...(others.flying && FLYING_GUNNER),
        weapon: "shell",
      }),
  }));
  const file = { $schema, version: FORMAT_VERSION, ...differences(rest, usual), tanks: written };
  return stringify(file, { maxLength: 120 });
}
