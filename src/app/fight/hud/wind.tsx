import type { JSX } from "preact";
import type { Scenario } from "../../../scenario/schema.ts";

/** Nothing where no shell feels the wind. `yaw` is the camera's, so the arrow points the way it blows on the screen. */
export function Wind({ scenario: { world, tanks }, yaw }: { scenario: Scenario; yaw: number }): JSX.Element | null {
  const [x, , z] = world.wind;
  const speed = Math.round(Math.hypot(x, z));
  if (speed === 0 || !world.drag) return null;
  const isAllowedFor = tanks.find(({ player }) => player)?.player?.correctsForWind !== false;
  return (
    <p class={isAllowedFor ? "panel wind" : "panel wind felt"}>
      <i style={{ rotate: `${Math.atan2(x, z) - yaw}rad` }} />
      <span>
        Wind <b>{speed} m/s</b>
        <small>{isAllowedFor ? "The gun allows for it" : "Aim against the arrow"}</small>
      </span>
    </p>
  );
}
