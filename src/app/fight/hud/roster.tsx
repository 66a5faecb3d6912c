import type { JSX } from "preact";
import type { InterpolatedFrame } from "../../../protocol/interpolated-frame.ts";
import type { Scene } from "../../../protocol/scene.ts";
import { Meter } from "../../../ui/meter.tsx";
import { teamColours } from "../../../view/colour.ts";
import { seatName } from "./banner.tsx";

/** A word on how a seat is connected. */
export type SeatNote = (seat: number) => string | undefined;

/** `rounds` is how many win a duel. */
type Props = { scene: Scene; snapshot: InterpolatedFrame; rounds: number; noteOf?: SeatNote };

/** Each player's armour and, in a duel, the rounds that their side has won. */
export function Roster({ scene, snapshot, rounds, noteOf }: Props): JSX.Element {
  const colours = teamColours(scene.teams);
  const { seats, mission } = snapshot.frame;
  return (
    <ul class="roster" aria-label="Players">
      {scene.players.map((tank, seat) => {
        const { team } = scene.tanks[tank];
        const name = seatName(scene, seat);
        const health = Math.max(0, snapshot.health(tank));
        const wins = mission?.duel?.wins[team];
        return (
          <li key={seat} class={health > 0 ? "" : "out"} aria-current={tank === scene.player}>
            <b>{name}</b>
            <small class="quiet">{seats[seat].isBot ? !/^Bot \d+$/.test(name) && "bot" : noteOf?.(seat)}</small>
            {wins !== undefined && <Pips count={wins} of={rounds} />}
            <Meter fraction={health} colour={colours[team]} />
          </li>
        );
      })}
    </ul>
  );
}

function Pips({ count, of }: { count: number; of: number }): JSX.Element {
  return (
    <span class="pips" role="img" aria-label={`${count} of ${of} rounds`}>
      {Array.from({ length: of }, (_, round) => (
        <i key={round} class={round < count ? "won" : ""} />
      ))}
    </span>
  );
}
