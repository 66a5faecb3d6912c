import type { JSX } from "preact";
import type { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import type { MissionStatus } from "../../protocol/status.ts";
import type { Scenario } from "../../scenario/schema.ts";
import { Meter } from "../../ui/meter.tsx";
import type { Playback } from "../playback.ts";
import type { Action, Settings } from "../storage/format.ts";
import { keyName, reducesMotion } from "../storage/preferences.ts";
import type { Battle } from "./battle.ts";
import { clockTime } from "./campaign.ts";
import { Minimap } from "./minimap.tsx";

/** Seconds that the screen's edge glows after harm, that a hint stays, and below which the time left is shown. */
const HURT_FOR = 0.6;
const HINT_FOR = 11;
const HURRY = 60;

function objective({ mission, tanks }: Scenario, { enemiesLeft, escaped, wave, score }: MissionStatus): string {
  if (mission?.goal === "survive") return `Wave ${wave} · ${enemiesLeft} left · ${score} points`;
  if (mission?.goal === "escort") return "See a carrier to the end of its road";
  const left = `${enemiesLeft} ${enemiesLeft === 1 ? "enemy" : "enemies"} left`;
  return tanks.some(({ driver }) => driver?.kind === "convoy")
    ? `${left} · ${escaped} through, of ${mission?.escapes} allowed`
    : left;
}

function hurtGlow(snapshot: InterpolatedFrame, player: number): number {
  let glow = 0;
  snapshot.frameHistory.recall(snapshot.time, HURT_FOR, (event, age) => {
    if (event.kind === "damage" && event.tank === player)
      glow += Math.min(1, 0.2 + event.amount / 20) * (1 - age / HURT_FOR);
  });
  return Math.min(glow, 1);
}

export function Hud({
  battle,
  playback,
  settings,
}: {
  battle: Battle;
  playback: Playback;
  settings: Settings;
}): JSX.Element | null {
  const { scene, snapshot } = playback;
  const { mission, player } = snapshot.frame;
  if (!mission || !player) return null;
  const key = (action: Action): JSX.Element => <kbd>{keyName(settings, action)}</kbd>;
  const health = snapshot.health(scene.player);
  // A mission that teaches keeps its hints up.
  const advises =
    !mission.outcome && mission.waveTime >= 0 && (mission.waveTime < HINT_FOR || battle.scenario.mission?.leadMarker);
  const hint = advises && battle.scenario.mission?.hints[mission.wave - 1];
  const timeLeft = scene.duration - mission.time;
  return (
    <>
      <div class="hurt" style={{ opacity: hurtGlow(snapshot, scene.player) * (reducesMotion(settings) ? 0.4 : 1) }} />
      <div class="panel objective">
        <h3>
          {scene.name} · {timeLeft < HURRY ? `${clockTime(timeLeft)} left` : clockTime(mission.time)}
        </h3>
        <b data-wave={mission.wave}>{objective(battle.scenario, mission)}</b>
      </div>
      {hint && (
        <p class="panel advice" role="status">
          {hint}
        </p>
      )}
      <button type="button" class="panel menu-button" onClick={() => battle.pause()}>
        Pause <kbd>Esc</kbd>
      </button>
      <div class="armour">
        <p class="hint">
          {key("forward")}
          {key("left")}
          {key("back")}
          {key("right")} drive {key("lookLeft")}
          {key("lookRight")} look {key("overhead")} overhead
        </p>
        <div class="panel">
          <h3>
            Armour <b>{Math.ceil(health * battle.scenario.tanks[scene.player].health)}</b>
          </h3>
          <Meter fraction={health} colour={health > 0.35 ? "#8fd0ff" : "var(--bad)"} />
        </div>
      </div>
      <div class="weapons">
        {player.weapons.map(({ loaded, ammo }, index) => (
          <div key={index} class={index === battle.input.weapon ? "panel chosen" : "panel"}>
            {key(`weapon${index + 1}` as Action)} {scene.tanks[scene.player].weapons[index].name}{" "}
            {ammo !== null && `×${ammo}`}
            <Meter fraction={loaded} colour={loaded < 1 ? "var(--quiet)" : undefined} />
          </div>
        ))}
      </div>
      <Minimap playback={playback} yaw={battle.camera.yaw} />
    </>
  );
}
