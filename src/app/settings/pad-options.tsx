import type { JSX } from "preact";
import { Checkbox } from "../../ui/checkbox.tsx";
import { Segments } from "../../ui/segments.tsx";
import { Slider } from "../../ui/slider.tsx";
import { pad } from "../input/pad.ts";
import { type Stick, tiltOf } from "../input/stick.ts";
import type { PadSettings, SaveStore } from "../storage/format.ts";

const DRIVING = { towards: "Where it points", tank: "Like a tank" };

/** Lit while a stick is outside its dead zone, so that drift can be seen. */
function StickLight({ stick }: { stick: Stick }): JSX.Element {
  return (
    <svg class={tiltOf(stick) > 0 ? "stick moved" : "stick"} viewBox="-1.5 -1.5 3 3" aria-hidden="true">
      <circle r="1.35" />
      <circle cx={stick.x} cy={stick.y} r="0.45" />
    </svg>
  );
}

export function PadOptions({ store }: { store: SaveStore }): JSX.Element {
  const { driving, deadZones, aimSpeed, invertsAim, swapsSticks, rumble } = store.save.settings.pad;
  const change = (changes: Partial<PadSettings>): void =>
    store.update(({ settings }) => void Object.assign(settings.pad, changes));
  return (
    <>
      {pad.isGuessed && (
        <small class="quiet" role="status">
          The browser does not know this pad, so its layout is a guess. Change any button that is wrong.
        </small>
      )}
      <div class="field">
        <span>The stick drives</span>
        <Segments
          label="The stick drives"
          values={["towards", "tank"] as const}
          name={(way) => DRIVING[way]}
          value={driving}
          onChange={(driving) => change({ driving })}
        />
      </div>
      <Slider label="Aiming speed" min={0.4} max={2} value={aimSpeed} onChange={(aimSpeed) => change({ aimSpeed })} />
      {(["left", "right"] as const).map((side) => (
        <Slider
          key={side}
          label={side === "left" ? "Left dead zone" : "Right dead zone"}
          max={0.6}
          value={deadZones[side]}
          onChange={(size) => change({ deadZones: { ...deadZones, [side]: size } })}
        >
          <StickLight stick={pad[side]} />
        </Slider>
      ))}
      <Slider
        label="Rumble"
        value={rumble}
        onChange={(rumble) => {
          change({ rumble });
          pad.rumble(rumble, rumble, 0.2);
        }}
      />
      <Checkbox label="Invert up and down" checked={invertsAim} onChange={(invertsAim) => change({ invertsAim })} />
      <Checkbox label="Swap the sticks" checked={swapsSticks} onChange={(swapsSticks) => change({ swapsSticks })} />
    </>
  );
}
