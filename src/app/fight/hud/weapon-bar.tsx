import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { TICK } from "../../../protocol/rules.ts";
import { Meter } from "../../../ui/meter.tsx";
import { WEAPON_USES } from "../../guide/weapons.ts";
import { pad } from "../../input/pad.ts";
import { ActionPrompt } from "../../input/prompt.tsx";
import type { Action, Settings } from "../../storage/format.ts";
import type { Playback } from "../../workers/playback.ts";

/** Seconds for which a weapon says what it is for, once it has been chosen. */
const EXPLAINS_FOR = 5;

type Props = { playback: Playback; chosen: number; settings: Settings };

export function WeaponBar({ playback: { scene, snapshot }, chosen, settings }: Props): JSX.Element {
  const chosenAt = useMemo(() => snapshot.time, [scene, chosen]);
  const { weapons } = scene.tanks[scene.player];
  const explains = weapons.length > 1 && (snapshot.time - chosenAt) * TICK < EXPLAINS_FOR;
  return (
    <div class="weapons">
      {explains && <p class="panel use">{WEAPON_USES[weapons[chosen].look]}</p>}
      {pad.inUse && weapons.length > 1 && (
        <p class="hint">
          <ActionPrompt settings={settings} action="previousWeapon" />
          <ActionPrompt settings={settings} action="nextWeapon" /> change
        </p>
      )}
      {snapshot.frame.player?.weapons.map(({ loaded, ammo }, index) => (
        <div key={index} class={index === chosen ? "panel weapon chosen" : "panel weapon"}>
          {pad.inUse ? (
            <kbd class="number">{index + 1}</kbd>
          ) : (
            <ActionPrompt settings={settings} action={`weapon${index + 1}` as Action} />
          )}{" "}
          {weapons[index].name} {ammo !== null && `×${ammo}`}
          <Meter fraction={loaded} colour={loaded < 1 ? "var(--quiet)" : undefined} />
        </div>
      ))}
    </div>
  );
}
