import "./hud.css";
import type { JSX } from "preact";
import { hasCarriers } from "../../../game/campaign/goal.ts";
import { clockTime } from "../../../game/campaign/medals.ts";
import type { InterpolatedFrame } from "../../../protocol/interpolated-frame.ts";
import { ROUND_TIME } from "../../../protocol/rules.ts";
import { isEnemy } from "../../../protocol/scene.ts";
import type { MissionStatus } from "../../../protocol/status.ts";
import type { Scenario } from "../../../scenario/schema.ts";
import { Meter } from "../../../ui/meter.tsx";
import { Button } from "../../input/buttons.ts";
import { pad } from "../../input/pad.ts";
import { Prompt } from "../../input/prompt.tsx";
import { reducesMotion } from "../../storage/preferences.ts";
import type { Playback } from "../../workers/playback.ts";
import type { Fight } from "../fight.ts";
import type { FightView } from "../view/fight-view.ts";
import { Banner } from "./banner.tsx";
import { Markers } from "./markers.tsx";
import { Minimap } from "./minimap.tsx";
import { Reminders } from "./reminders.tsx";
import { Roster, type SeatNote } from "./roster.tsx";
import { WeaponBar } from "./weapon-bar.tsx";
import { Wind } from "./wind.tsx";

/** Seconds that the screen's edge glows after harm, that a hint stays, and below which the time left is shown. */
const HURT_FOR = 0.6;
const HINT_FOR = 11;
const HURRY = 60;

function objective(scenario: Scenario, { enemiesLeft, escaped, wave, score }: MissionStatus): string {
  const { mission, tanks } = scenario;
  const task = {
    survive: `Wave ${wave} · ${enemiesLeft} left · ${score} points`,
    duel: `Round ${wave} · first to ${mission?.rounds ?? 1}`,
    escort: "See a carrier to the end of its road",
    destroy: `${enemiesLeft} ${enemiesLeft === 1 ? "enemy" : "enemies"} left${tanks.some((tank) => tank.wave > wave) ? ", in waves" : ""}`,
  }[mission?.goal ?? "destroy"];
  return hasCarriers(scenario) ? `${task} · Carriers through: ${escaped} of ${mission?.escapes} allowed` : task;
}

function hurtGlow(snapshot: InterpolatedFrame, player: number): number {
  let glow = 0;
  snapshot.frameHistory.recall(snapshot.time, HURT_FOR, (event, age) => {
    if (event.kind === "damage" && event.tank === player)
      glow += Math.min(1, 0.2 + event.amount / 20) * (1 - age / HURT_FOR);
  });
  return Math.min(glow, 1);
}

type Props = { fight: Fight; playback: Playback; view: FightView; noteOf?: SeatNote };

/** Everything that is written over the fight. */
export function Hud({ fight, playback, view, noteOf }: Props): JSX.Element | null {
  const { scenario, host, input, phase } = fight;
  const { settings } = host.store.save;
  const { scene, snapshot } = playback;
  const { mission, player } = snapshot.frame;
  if (!mission || !player) return null;
  const health = snapshot.health(scene.player);
  // A mission that teaches keeps its hints up.
  const advises =
    !mission.outcome && mission.waveTime >= 0 && (mission.waveTime < HINT_FOR || scenario.mission?.leadMarker);
  const hint = advises && scenario.mission?.hints[mission.wave - 1];
  const isShared = scene.players.length > 1;
  const timeLeft = mission.duel ? ROUND_TIME - Math.max(0, mission.waveTime) : scene.duration - mission.time;
  const showsTimeLeft = mission.duel ? mission.duel.roundWinner === null : timeLeft < HURRY;
  return (
    <>
      <div class="hurt" style={{ opacity: hurtGlow(snapshot, scene.player) * (reducesMotion(settings) ? 0.4 : 1) }} />
      <Markers stage={host.stage} playback={playback} view={view} />
      {pad.inUse && phase === "playing" && (
        <i class="crosshair" style={{ left: `${100 * input.pointer.x}%`, top: `${100 * input.pointer.y}%` }} />
      )}
      <div class="hud">
        <div class="panel objective">
          <h3>
            {scene.name} · {showsTimeLeft ? `${clockTime(timeLeft)} left` : clockTime(mission.time)}
          </h3>
          <b data-wave={mission.wave}>{objective(scenario, mission)}</b>
          {isShared && (
            <Roster scene={scene} snapshot={snapshot} rounds={scenario.mission?.rounds ?? 1} noteOf={noteOf} />
          )}
        </div>
        {isShared && <Banner scene={scene} snapshot={snapshot} />}
        {hint && (
          <p key="advice" class="panel advice" role="status">
            {hint}
          </p>
        )}
        {phase === "playing" && (
          <button type="button" class="panel menu-button" onClick={() => fight.pause()}>
            {noteOf ? "Menu" : "Pause"} <Prompt keys="Esc" button={Button.start} />
          </button>
        )}
        <div class="panel armour">
          <Reminders
            settings={settings}
            canMark={scene.players.some((tank) => tank !== scene.player && !isEnemy(scene, tank))}
          />
          <h3>
            Armour <b>{Math.ceil(health * mission.fullHealth)}</b>
          </h3>
          <Meter fraction={health} colour={health > 0.35 ? "#8fd0ff" : "var(--bad)"} />
        </div>
        <WeaponBar playback={playback} chosen={input.keys.weapon} settings={settings} />
        <div class="compass">
          <Wind scenario={scenario} yaw={view.camera.yaw} />
          <Minimap playback={playback} yaw={view.camera.yaw} zones={view.zones} />
        </div>
      </div>
    </>
  );
}
