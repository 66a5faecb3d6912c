import type { JSX } from "preact";
import { headingOf, quat } from "../../../math/quat.ts";
import { clamp, toDegrees } from "../../../math/scalar.ts";
import { distance, lerp, type Vec3, vec3 } from "../../../math/vec3.ts";
import { TANK } from "../../../protocol/rules.ts";
import { isEnemy } from "../../../protocol/scene.ts";
import { Land } from "../../map/land.tsx";
import type { Playback } from "../../workers/playback.ts";
import { visibleTanks } from "../view/cues.ts";
import { marksOf } from "../view/marks.ts";
import { borderOf, type Zone } from "../view/zones.ts";

/** Metres from the player to the map's rim. A tank that is further off is shown on the rim. */
const REACH = 170;

const SIGNS = {
  player: "M0 14 9-9 0-4-9-9z",
  enemy: "M0 10 10 0 0-10-10 0z",
  ally: "M0 7A7 7 0 1 1 .01 7z",
  flyer: "M0 11 15-10 0 0-15-10z",
};

/** Centred on the player, and turned so that up is the way the camera looks. */
export function Minimap({ playback, yaw, zones }: { playback: Playback; yaw: number; zones: Zone[] }): JSX.Element {
  const { scene, snapshot } = playback;
  const here = snapshot.tankPosition(scene.player);
  const onRim = (there: Vec3): Vec3 => lerp(there, here, there, Math.min(1, (REACH - 10) / distance(here, there)));
  const routes = new Map<string, string>();
  const marks: JSX.Element[] = [];
  for (const tank of visibleTanks(snapshot)) {
    if (snapshot.health(tank) === 0) continue;
    const { flying, hauls, route, size } = scene.tanks[tank];
    const side = tank === scene.player ? "player" : isEnemy(scene, tank) ? "enemy" : "ally";
    if (hauls) routes.set(route.join(" "), side);
    const { x, z } = onRim(snapshot.tankPosition(tank));
    const heading = side === "player" || flying ? headingOf(snapshot.tankRotation(tank, quat())) : yaw;
    const scale = clamp(Math.sqrt(size.z / TANK.length), 0.8, 1.5);
    const transform = `translate(${x} ${z}) rotate(${-toDegrees(heading)}) scale(${scale})`;
    marks.push(<path key={tank} class={side} transform={transform} d={SIGNS[flying ? "flyer" : side]} />);
  }
  snapshot.eachShell((shell, _shooter, _weapon, { x, z }) => {
    marks.push(<circle key={`shell ${shell}`} class="shell" cx={x} cy={z} r="2.5" />);
  });
  for (const { tank, x, z } of marksOf(scene, snapshot)) {
    const at = onRim(vec3(x, here.y, z));
    marks.push(<circle key={`mark ${tank}`} class="mark" cx={at.x} cy={at.z} r="14" />);
  }
  return (
    <svg class="map minimap" viewBox={`${-REACH} ${-REACH} ${2 * REACH} ${2 * REACH}`} role="img" aria-label="Map">
      <g transform={`scale(1 -1) rotate(${toDegrees(yaw)}) translate(${-here.x} ${-here.z})`}>
        <Land scene={scene} sections={snapshot.frame.sections} />
        {[...routes].map(([points, side]) => (
          <polyline key={points} class={`route ${side}`} points={points} />
        ))}
        {zones.map((zone) => (
          <polygon key={zone.tank} class={`zone ${zone.kind}`} points={borderOf(zone, 15).join(" ")} />
        ))}
        {scene.visibility && <circle class="zone sight" cx={here.x} cy={here.z} r={scene.visibility} />}
        {marks}
      </g>
      <text x={-(REACH - 22) * Math.sin(yaw)} y={-(REACH - 22) * Math.cos(yaw)}>
        N
      </text>
    </svg>
  );
}
