import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Menu } from "../../ui/menu.tsx";
import type { Host } from "../host.ts";
import { SettingsMenu } from "../menus/settings-menu.tsx";
import type { Battle } from "./battle.ts";

export function PauseMenu({ host, battle }: { host: Host; battle: Battle }): JSX.Element {
  const [inSettings, setInSettings] = useState(false);
  if (inSettings) return <SettingsMenu host={host} onBack={() => setInSettings(false)} />;
  const hint = battle.scenario.mission?.hints[(battle.playback?.snapshot.frame.mission?.wave ?? 1) - 1];
  const fault = battle.playback?.fault;
  if (fault)
    return (
      <Menu name="Stopped">
        <h2>This go cannot continue</h2>
        <p role="alert">{fault.message} Your progress and your score so far are kept.</p>
        <div class="actions">
          <button type="button" class="primary" data-first onClick={() => battle.retry()}>
            Retry
          </button>
          <a href="#/play">Missions</a>
        </div>
      </Menu>
    );
  return (
    <Menu name="Paused" onBack={() => battle.play()}>
      <h2>Paused</h2>
      <p class="quiet">{hint ?? battle.scenario.description}</p>
      <div class="actions">
        <button type="button" class="primary" data-first onClick={() => battle.play()}>
          Resume
        </button>
        <button type="button" onClick={() => battle.retry()}>
          Retry
        </button>
        <button type="button" onClick={() => setInSettings(true)}>
          Settings
        </button>
        <a href="#/play">Missions</a>
      </div>
    </Menu>
  );
}
