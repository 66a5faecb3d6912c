import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Scenario } from "../../scenario/schema.ts";
import { Choice } from "../../ui/choice.tsx";
import { PRESETS } from "../presets.ts";
import type { SandboxState } from "./state.ts";

export function ScenePanel({ state }: { state: SandboxState }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const options = [...PRESETS].map(([value, { name }]) => ({ value, name }));
  if (state.preset === "") options.push({ value: "", name: state.scenario.name });
  return (
    <header class="panel scene">
      <h1>
        <a href="#/" title="Back to the title">
          ‹ Deflection
        </a>
      </h1>
      <div class="row">
        <Choice
          label="Scene"
          hideLabel
          value={state.preset}
          options={options}
          onChange={(preset) => state.open(PRESETS.get(preset) as Scenario, preset)}
        />
        <button
          type="button"
          title="Open a scenario file, or drop one on the page"
          onClick={() => picker.current?.click()}
        >
          Open…
        </button>
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ currentTarget }) => {
            const file = currentTarget.files?.[0];
            // Cleared, so that the same file can be chosen again once it is mended.
            if (file)
              state.openFile(file).then(() => {
                currentTarget.value = "";
              });
          }}
        />
      </div>
      {state.scenario.description && <p>{state.scenario.description}</p>}
    </header>
  );
}
