import { clamp } from "../../../../math/scalar.ts";
import { modulesFor } from "../../../../runner/custom/assign.ts";
import { evenlySpaced } from "../../../../runner/sweep.ts";
import type { SettingPath } from "../../../../scenario/change.ts";
import { fieldName } from "../../../../scenario/messages.ts";
import { tankName } from "../../../../scenario/names.ts";
import type { Scenario } from "../../../../scenario/schema.ts";
import { settingsNotOf } from "../../../../sim/gunnery/aiming.ts";
import type { StoredWork } from "../../../storage/work-format.ts";
import { labelOf, numbersUnder, schemaAt, solverAt, unitOf, valueInForce } from "../settings/outline.ts";
import type { SweepPlan } from "./jobs.ts";

/** Of a crowd's drivers, those whose settings are listed. */
const MOST_DRIVERS = 12;

/** Where a sweep ends for a setting that is now zero, if not at 2. */
const USUAL_ENDS: Record<string, number> = {
  drag: 0.01,
  minRange: 150,
  maxRange: 300,
  rangingError: 20,
  damping: 0.2,
  engineStep: 0.3,
  ammo: 20,
};

/** `setting` is its name for the command, and `label` for the page. */
export type Sweepable = { setting: string; label: string; unit: string | undefined; path: SettingPath };

/** The numbers of one gunner, of each driver and of the air. A driver's go by its tank, whichever is being shot at. */
export function sweepable(scenario: Scenario, gunner: number): Sweepable[] {
  const under = (path: SettingPath, owner = "", shortened = 0): Sweepable[] =>
    numbersUnder(scenario, path).map((found) => ({
      setting: fieldName(found.slice(shortened)),
      label: owner + labelOf(found[found.length - 1]).toLowerCase(),
      unit: unitOf(schemaAt(scenario, found)),
      path: found,
    }));
  const ignored = settingsNotOf(solverAt(scenario, gunner) ?? "compensated").map((name) => `gunner.${name}`);
  const drivers = [...scenario.tanks.keys()].filter((tank) => scenario.tanks[tank].driver).slice(0, MOST_DRIVERS);
  return [
    ...under(["tanks", gunner, "gunner"], "", 2).filter(({ setting }) => !ignored.includes(setting)),
    ...drivers.flatMap((tank) => under(["tanks", tank, "driver"], `${tankName(scenario, tank)}'s `)),
    ...under(["world", "gravity"]),
    ...under(["world", "drag"]),
  ];
}

function usualSpan(scenario: Scenario, path: SettingPath): number[] {
  const now = Number(valueInForce(scenario, path) ?? 0);
  const { minimum = 0, maximum = Infinity } = schemaAt(scenario, path);
  const span = now > 0 ? [now / 2, now * 3] : [0, USUAL_ENDS[String(path.at(-1))] ?? 2];
  return span.map((end) => clamp(Number(end.toPrecision(3)), minimum, maximum));
}

/** What the panel's settings come to in a scene. A range that was typed belongs to the setting that it was typed for. */
export function resolveSweep(scenario: Scenario, choices: Sweepable[], given: StoredWork["compare"]["sweep"]) {
  const asked = choices.find(({ setting }) => setting === given.setting);
  const swept = asked ?? choices[0];
  const usual = usualSpan(scenario, swept.path);
  const { from = usual[0], to = usual[1] } = asked ? given : {};
  const isWhole = schemaAt(scenario, swept.path).type === "integer";
  const values = evenlySpaced(from, to, given.steps).map((value) => (isWhole ? Math.round(value) : value));
  const seconds = given.seconds ?? scenario.duration;
  return { ...swept, from, to, seconds, values: [...new Set(values)].sort((a, b) => a - b) };
}

/** The command that gives the same figures. `source` is a preset's name or a file's. */
export function commandFor(plan: SweepPlan, source: string): string {
  const { scenario, tank, seconds, setting, values, invulnerable, own } = plan;
  const assignment = `${setting}=${values.join()}`;
  return [
    `deflection sweep ${source} --set ${setting.includes("[") ? `"${assignment}"` : assignment}`,
    ...(scenario.tanks.filter(({ gunner }) => gunner).length > 1 ? [`--tank ${tank + 1}`] : []),
    ...(seconds === scenario.duration ? [] : [`--duration ${seconds}`]),
    ...(invulnerable ? ["--invulnerable"] : []),
    ...Object.entries(modulesFor(scenario, own)).map(([kind, module]) => `--${kind} ./${module?.name}`),
  ].join(" ");
}
