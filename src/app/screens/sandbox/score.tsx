import type { JSX } from "preact";
import { WATCHED_GUNNERS } from "../../../protocol/frame.ts";
import { isHit } from "../../../protocol/shot-record.ts";
import { wholePercent } from "../../../runner/range/format.ts";
import { Choice } from "../../../ui/choice.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { gunnerName } from "./names.ts";
import type { SandboxState } from "./state.ts";

/** Which gunner the panels are about, and how it is doing. */
export function Score({ state }: { state: SandboxState }): JSX.Element {
  const { scenario, gunners, viewer } = state;
  const landed = state.shots;
  const hits = landed.filter(isHit).length;
  const options = gunners.map((tank) => ({ value: String(tank), name: gunnerName(scenario, tank) }));
  if (options.length === 0)
    return <p class="quiet following">No tank has a gunner. Add one from the bar at the top.</p>;
  return (
    <div class="row following">
      {options.length > 1 ? (
        <Choice
          label="Follow"
          hideLabel
          value={String(viewer.gunner)}
          options={options}
          onChange={(tank) => state.editor.select({ kind: "tank", index: Number(tank) })}
        />
      ) : (
        <span class="quiet">{options[0].name}</span>
      )}
      {gunners.length === WATCHED_GUNNERS && (
        <TextField
          label="Follow the tank with this number"
          numeric
          value={viewer.gunner + 1}
          onCommit={(number) => {
            const index = Number(number) - 1;
            if (scenario.tanks[index]?.gunner) state.editor.select({ kind: "tank", index });
            else state.refuse("That tank cannot be followed", `There is no gunner in tank ${number}.`);
            return Boolean(scenario.tanks[index]?.gunner);
          }}
        />
      )}
      <output aria-label="Hit rate" aria-live="off" data-hits={hits} data-landed={landed.length}>
        {landed.length > 0 && <b>{wholePercent(hits / landed.length)}%</b>} {hits} of {landed.length}
      </output>
    </div>
  );
}
