import "./fight.css";
import type { ComponentChildren, JSX } from "preact";
import { useRenderLoop } from "../use-render-loop.ts";
import { useControls } from "./controls/use-controls.ts";
import type { Fight } from "./fight.ts";
import { Hud } from "./hud/hud.tsx";
import type { SeatNote } from "./hud/roster.tsx";
import { useMenuGuard } from "./use-menu-guard.ts";

/** `menus` and `noteOf` are asked in every frame. */
type Props = { fight: Fight; menus(): ComponentChildren; noteOf?: SeatNote };

/** Draws a fight, takes its input, and shows its display under the screen's own menus. */
export function FightScreen({ fight, menus, noteOf }: Props): JSX.Element {
  // Markers follow the tanks, so the text is redrawn with every frame.
  useRenderLoop(fight.host, fight, 0);
  useControls(fight);
  const isGuarded = useMenuGuard(fight);
  const { phase, playback, view } = fight;
  const isFighting = phase === "playing" || phase === "paused" || phase === "choosing";
  return (
    <div class={isGuarded ? "game guarded" : "game"} data-phase={phase} data-tick={playback?.snapshot.frame.tick}>
      {isFighting && playback && view && <Hud fight={fight} playback={playback} view={view} noteOf={noteOf} />}
      {menus()}
    </div>
  );
}
