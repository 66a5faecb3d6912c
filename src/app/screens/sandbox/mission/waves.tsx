import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { tankName } from "../../../../scenario/names.ts";
import type { Scenario } from "../../../../scenario/schema.ts";
import { Choice, named } from "../../../../ui/choice.tsx";
import { IconButton } from "../../../../ui/icon-button.tsx";
import { TextField } from "../../../../ui/text-field.tsx";
import type { SandboxState } from "../state.ts";
import { ENEMIES, type EnemyPreset, removingWave, settingHint, wavesOf } from "./edits.ts";

/** Any others can still be clicked in the scene. */
const MOST_LISTED = { waves: 30, tanks: 24 };

function summary(scenario: Scenario, tank: number): string {
  const { gunner, flying } = scenario.tanks[tank];
  return `${tankName(scenario, tank)}: ${flying ? "drone" : (gunner?.weapon ?? "unarmed")}`;
}

function AddEnemy({ state: { editor }, wave, name }: { state: SandboxState; wave: number; name: string }): JSX.Element {
  const isPlacing = editor.tool === "enemy" && editor.enemy.wave === wave;
  const toggle = (): void => {
    editor.enemy = { ...editor.enemy, wave };
    editor.tool = isPlacing ? undefined : "enemy";
  };
  return (
    <button
      type="button"
      aria-label={name === "+ Enemy" ? `Add enemies to wave ${wave}` : name}
      aria-pressed={isPlacing}
      onClick={toggle}
    >
      {name}
    </button>
  );
}

function Wave({ state, wave, tanks }: { state: SandboxState; wave: number; tanks: number[] }): JSX.Element {
  const { scenario, editor } = state;
  const remove = (): void => {
    if (state.attempt(...removingWave(scenario, wave))) editor.reset();
  };
  return (
    <section class="wave" aria-label={`Wave ${wave}`}>
      <header class="row">
        <b>Wave {wave}</b>
        <AddEnemy state={state} wave={wave} name="+ Enemy" />
        <IconButton icon="remove" name={`Remove wave ${wave}`} onClick={remove} />
      </header>
      <div class="row members">
        {tanks.length === 0 && <span class="quiet">No enemies yet</span>}
        {tanks.slice(0, MOST_LISTED.tanks).map((index) => (
          <button
            key={index}
            type="button"
            title="Open its settings"
            aria-current={editor.selectedTank === index}
            onClick={() => {
              editor.select({ kind: "tank", index });
              state.tab = "settings";
            }}
          >
            {summary(scenario, index)}
          </button>
        ))}
        {tanks.length > MOST_LISTED.tanks && <span class="quiet">and {tanks.length - MOST_LISTED.tanks} more</span>}
      </div>
      <TextField
        label={`Hint for wave ${wave}`}
        placeholder="A hint as it begins"
        value={scenario.mission?.hints[wave - 1] ?? ""}
        onCommit={(hint) => state.attempt(settingHint(scenario, wave, String(hint)))}
      />
    </section>
  );
}

/** Each wave enters when the one before it is gone. */
export function Waves({ state }: { state: SandboxState }): JSX.Element {
  const { scenario, editor } = state;
  const waves = useMemo(() => wavesOf(scenario), [scenario]);
  return (
    <>
      <h3>Waves</h3>
      <Choice
        label="Enemy to add"
        value={editor.enemy.kind}
        options={named(Object.keys(ENEMIES) as EnemyPreset[])}
        onChange={(kind) => Object.assign(editor, { enemy: { ...editor.enemy, kind } })}
      />
      {waves.slice(0, MOST_LISTED.waves).map((tanks, index) => (
        <Wave key={index} state={state} wave={index + 1} tanks={tanks} />
      ))}
      {waves.length > MOST_LISTED.waves && <p class="quiet">…and {waves.length - MOST_LISTED.waves} more waves</p>}
      {waves[waves.length - 1].length > 0 && <AddEnemy state={state} wave={waves.length + 1} name="+ Wave" />}
    </>
  );
}
