import type { JSX } from "preact";
import type { InterpolatedFrame } from "../../../protocol/interpolated-frame.ts";
import type { Scene } from "../../../protocol/scene.ts";

export function seatName({ tanks, players }: Scene, seat: number): string {
  return tanks[players[seat]].name ?? `Player ${seat + 1}`;
}

/** As in "You take", "Ada takes" or "Ada and Bo take". */
export function teamDoes(scene: Scene, team: number, verb: string): string {
  const { tanks, players, player } = scene;
  const names = players.flatMap((tank, seat) => (tanks[tank].team === team ? seatName(scene, seat) : []));
  if (team === tanks[player].team) return names.length > 1 ? `Your team ${verb}s` : `You ${verb}`;
  return `${new Intl.ListFormat("en-GB").format(names)} ${verb}${names.length > 1 ? "" : "s"}`;
}

function newsOf(scene: Scene, snapshot: InterpolatedFrame): [headline: string, detail?: string] | undefined {
  const { mission } = snapshot.frame;
  if (!mission || mission.outcome) return undefined;
  const { duel, wave, waveTime } = mission;
  const winner = duel?.roundWinner ?? null;
  if (winner !== null) return [winner < 0 ? "A draw" : `${teamDoes(scene, winner, "take")} the round`];
  if (duel && waveTime < 0) return [`Round ${wave}`, `Guns are free in ${Math.ceil(-waveTime)}`];
  if (snapshot.health(scene.player) > 0) return undefined;
  const hasMoreWaves = scene.tanks.some((_, tank) => snapshot.health(tank) < 0);
  return ["Knocked out", duel ? "The round goes on" : hasMoreWaves ? "You return with the next wave" : undefined];
}

/** What several players must be told in the middle of the screen: a round's start and end, and being out of it. */
export function Banner({ scene, snapshot }: { scene: Scene; snapshot: InterpolatedFrame }): JSX.Element | null {
  const [headline, detail] = newsOf(scene, snapshot) ?? [];
  if (!headline) return null;
  return (
    <p class="panel banner" role="status">
      <b>{headline}</b> {detail}
    </p>
  );
}
