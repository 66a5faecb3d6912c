import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { headingOf, quat } from "../../math/quat.ts";
import { toDegrees } from "../../math/scalar.ts";
import { distance, lerp, vec3 } from "../../math/vec3.ts";
import type { Scene } from "../../protocol/scene.ts";
import type { Playback } from "../playback.ts";
import { isEnemy } from "./cues.ts";

/** Metres from the player to the map's rim. A tank that is further off is shown on the rim. */
const REACH = 170;

/** What never moves. The map's own axes are x and z, in metres. */
function Land({ terrain: { size }, obstacles, tanks }: Scene): JSX.Element {
  const roads = new Set(tanks.filter(({ hauls }) => hauls).map(({ route }) => route.join(" ")));
  return (
    <g>
      <rect class="field" x={-size / 2} y={-size / 2} width={size} height={size} />
      {[...roads].map((points) => (
        <polyline key={points} points={points} />
      ))}
      {obstacles.map(({ center, size }) => (
        <rect
          key={`${center.x} ${center.z}`}
          class="cover"
          x={center.x - size.x / 2 - 1}
          y={center.z - size.z / 2 - 1}
          width={size.x + 2}
          height={size.z + 2}
        />
      ))}
    </g>
  );
}

/** Centred on the player, and turned so that up is the way the camera looks. */
export function Minimap({ playback: { scene, snapshot }, yaw }: { playback: Playback; yaw: number }): JSX.Element {
  const land = useMemo(() => Land(scene), [scene]);
  const here = snapshot.tankPosition(scene.player);
  const marks: JSX.Element[] = [];
  for (const tank of snapshot.presentTanks()) {
    if (snapshot.health(tank) === 0) continue;
    const there = snapshot.tankPosition(tank);
    const { x, z } = lerp(there, here, there, Math.min(1, (REACH - 10) / distance(here, there)));
    const transform = `translate(${x} ${z}) rotate(${-toDegrees(tank === scene.player ? headingOf(snapshot.tankRotation(tank, quat())) : yaw)})`;
    if (tank === scene.player)
      marks.push(<path key={tank} class="player" transform={transform} d="M0 14 9-9 0-4-9-9z" />);
    else if (isEnemy(scene, tank))
      marks.push(<path key={tank} class="enemy" transform={transform} d="M0 10 10 0 0-10-10 0z" />);
    else marks.push(<circle key={tank} class="ally" transform={transform} r="7" />);
  }
  snapshot.eachShell((shell) => {
    const { x, z } = snapshot.shellPosition(shell, vec3()) ?? here;
    marks.push(<circle key={`shell ${shell}`} class="shell" cx={x} cy={z} r="2.5" />);
  });
  const turned = `scale(1 -1) rotate(${toDegrees(yaw)})`;
  const windSpeed = Math.hypot(scene.wind.x, scene.wind.z);
  return (
    <div class="minimap">
      {windSpeed > 0 && (
        <p class="hint">
          <i style={{ rotate: `${Math.atan2(scene.wind.x, scene.wind.z) - yaw}rad` }} /> Wind {Math.round(windSpeed)}{" "}
          m/s
        </p>
      )}
      <svg viewBox={`${-REACH} ${-REACH} ${2 * REACH} ${2 * REACH}`} role="img" aria-label="Map">
        <g transform={`${turned} translate(${-here.x} ${-here.z})`}>
          {land}
          {marks}
        </g>
        <text x={-(REACH - 22) * Math.sin(yaw)} y={-(REACH - 22) * Math.cos(yaw)}>
          N
        </text>
      </svg>
    </div>
  );
}
