import "./settings.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Checkbox } from "../../ui/checkbox.tsx";
import { Menu } from "../../ui/menu.tsx";
import { Segments } from "../../ui/segments.tsx";
import { Slider } from "../../ui/slider.tsx";
import type { Host } from "../host.ts";
import { MenuPrompts } from "../input/menu-prompts.tsx";
import { pad } from "../input/pad.ts";
import { DEFAULT_MOUSE, SAVE, type Settings } from "../storage/format.ts";
import { qualityOf, reducesMotion } from "../storage/preferences.ts";
import { KeyBindings, PadBindings } from "./bindings.tsx";
import { PadOptions } from "./pad-options.tsx";

const DEVICES = ["Keyboard and mouse", "Gamepad"] as const;

export function SettingsMenu({ host, onBack }: { host: Host; onBack(): void }): JSX.Element {
  const { store, stage } = host;
  const { settings } = store.save;
  const [device, setDevice] = useState<string>(DEVICES[Number(pad.inUse)]);
  const isPad = device === "Gamepad";
  const change = (changes: Partial<Settings>): void =>
    store.update((save) => void Object.assign(save.settings, changes));
  const reset = (): void =>
    change(
      isPad
        ? { pad: SAVE.schema.parse({ version: SAVE.version }).settings.pad }
        : { keys: {}, mouse: { ...DEFAULT_MOUSE } },
    );

  return (
    <Menu name="Settings" wide onBack={onBack}>
      <h2>Settings</h2>
      <div class="columns settings">
        <div>
          <Slider label="Sound" isFirst value={settings.volume} onChange={(volume) => change({ volume })} />
          <Slider label="Music" value={settings.musicVolume} onChange={(musicVolume) => change({ musicVolume })} />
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
          <Checkbox
            label="Reduced motion"
            checked={reducesMotion(settings)}
            onChange={(reducedMotion) => change({ reducedMotion })}
          />
          {isPad && <PadOptions store={store} />}
        </div>
        <div>
          <Segments label="Controls" values={DEVICES} value={device} onChange={(device) => setDevice(device)} />
          {isPad ? <PadBindings store={store} /> : <KeyBindings store={store} />}
        </div>
      </div>
      <div class="actions">
        <button type="button" class="primary" onClick={onBack}>
          Done
        </button>
        <button type="button" onClick={reset}>
          {isPad ? "Reset the gamepad" : "Reset keys"}
        </button>
        <MenuPrompts />
      </div>
    </Menu>
  );
}
