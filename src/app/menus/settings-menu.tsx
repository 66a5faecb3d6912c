import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Menu } from "../../ui/menu.tsx";
import { Segments } from "../../ui/segments.tsx";
import type { Host } from "../host.ts";
import { ACTIONS, type Action, type Settings } from "../storage/format.ts";
import { keyName, qualityOf, rebind, reducesMotion } from "../storage/preferences.ts";

const ACTION_NAMES: Record<Action, string> = {
  forward: "Forward",
  back: "Reverse",
  left: "Turn left",
  right: "Turn right",
  fire: "Fire",
  weapon1: "Weapon 1",
  weapon2: "Weapon 2",
  weapon3: "Weapon 3",
  weapon4: "Weapon 4",
  lookLeft: "Look left",
  lookRight: "Look right",
  overhead: "Overhead view",
  overlay: "Debug overlay",
  retry: "Retry",
};

export function SettingsMenu({ host, onBack }: { host: Host; onBack(): void }): JSX.Element {
  const { store, stage } = host;
  const { settings } = store.save;
  const [listening, setListening] = useState<Action | undefined>(undefined);
  const change = (changes: Partial<Settings>): void =>
    store.update((save) => void Object.assign(save.settings, changes));

  const takeKey = (event: KeyboardEvent): void => {
    // Held with a driving key, these three would make one of the browser's shortcuts.
    if (!listening || event.repeat || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.code !== "Escape" && event.code !== "")
      store.update((save) => rebind(save.settings, listening, event.code));
    setListening(undefined);
  };

  return (
    <Menu name="Settings" onBack={onBack}>
      <h2>Settings</h2>
      <label class="field">
        <span>Volume</span>
        <input
          type="range"
          min="0"
          max="1"
          step="0.05"
          data-first
          value={settings.volume}
          onInput={({ currentTarget }) => change({ volume: currentTarget.valueAsNumber })}
        />
      </label>
      <div class="field">
        <span>Quality</span>
        <Segments
          label="Quality"
          values={["auto", "low", "medium", "high"] as const}
          value={settings.quality}
          onChange={(quality) => {
            change({ quality });
            stage.setQuality(qualityOf(host));
          }}
        />
      </div>
      <label class="field">
        <span>Reduced motion</span>
        <input
          type="checkbox"
          checked={reducesMotion(settings)}
          onInput={({ currentTarget }) => change({ reducedMotion: currentTarget.checked })}
        />
      </label>
      <div class="keys">
        {ACTIONS.map((action) => (
          <button
            key={action}
            type="button"
            aria-pressed={listening === action}
            onClick={() => setListening(action)}
            onKeyDown={takeKey}
            onBlur={() => setListening(undefined)}
          >
            {ACTION_NAMES[action]} <b>{listening === action ? "Press a key" : keyName(settings, action)}</b>
          </button>
        ))}
      </div>
      <div class="actions">
        <button type="button" class="primary" onClick={onBack}>
          Done
        </button>
        <button type="button" onClick={() => change({ keys: {} })}>
          Reset keys
        </button>
      </div>
    </Menu>
  );
}
