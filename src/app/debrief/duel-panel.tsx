import "./debrief.css";
import "./duel.css";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { duelDebriefOf, type SeatDebrief } from "../../game/debrief/duel.ts";
import { HABITS } from "../../game/debrief/habits.ts";
import type { Likeness, Style } from "../../game/debrief/likeness.ts";
import { tankLabel } from "../../game/debrief/naming.ts";
import { LEAST_SHOTS } from "../../game/debrief/predictability.ts";
import { counted } from "../../io/plural.ts";
import type { ReplayFrames } from "../../replay/replay-frames.ts";
import { teamColours } from "../../view/colour.ts";
import { HabitMap } from "./habit-map.tsx";
import { PredictorBars } from "./predictor-bars.tsx";

const MANNERS: Record<Style, string> = {
  direct: "Aims where the target is.",
  linear: "Leads as if it will drive straight on.",
  turn: "Leads round its curve.",
  learned: "Aims where it went before.",
};

/** A finding in large type, beside the bars that it rests on, and a line that explains both. */
function Finding(props: { title: string; verdict: string; bars?: JSX.Element; note: string }): JSX.Element {
  return (
    <div class="finding">
      <h3>{props.title}</h3>
      <b class={props.verdict.endsWith("%") ? "figure" : undefined}>{props.verdict}</b>
      <div>{props.bars}</div>
      <small class="quiet">{props.note}</small>
    </div>
  );
}

function Predictability({ predictors }: Pick<SeatDebrief, "predictors">): JSX.Element {
  if (!predictors) return <Finding title="Predictable" verdict="Can't tell" note="There was too little driving." />;
  const { hits, shots, isReal } = predictors;
  const most = Math.max(...Object.values(hits));
  return (
    <Finding
      title="Predictable"
      verdict={`${Math.round((100 * most) / shots)}%`}
      bars={<PredictorBars counts={hits} of={shots} />}
      note={`Our gunners' hits ${isReal ? `in ${shots} shots at this tank` : "when firing once a second"}.`}
    />
  );
}

function aimNote({ shots, telling, like }: Likeness): string {
  if (shots < LEAST_SHOTS)
    return `${shots === 0 ? "No shots" : `Only ${counted(shots, "shot")}`} could have been dodged.`;
  if (telling < LEAST_SHOTS)
    return "The target hardly crossed the line of fire, so every gunner would have aimed alike.";
  if (like.length === 1) return `${MANNERS[like[0]]} From ${telling} shots.`;
  return like.length === 0
    ? `No gunner fits these ${telling} shots well.`
    : `${telling} shots cannot tell the two apart.`;
}

function Aim({ aim }: Pick<SeatDebrief, "aim">): JSX.Element {
  const { telling, matches, like } = aim;
  if (telling < LEAST_SHOTS) return <Finding title="Aims like" verdict="Can't tell" note={aimNote(aim)} />;
  const [[nearest, most]] = Object.entries(matches).sort(([, a], [, b]) => b - a);
  const loosely = most > Math.min(...Object.values(matches)) ? `${nearest.toUpperCase()}, loosely` : "None of ours";
  return (
    <Finding
      title="Aims like"
      verdict={like.map((style) => style.toUpperCase()).join(" or ") || loosely}
      bars={<PredictorBars counts={matches} of={telling} chosen={like} />}
      note={aimNote(aim)}
    />
  );
}

function Exploited({ frames, seat }: { frames: ReplayFrames; seat: SeatDebrief }): JSX.Element {
  const { scene } = frames;
  const { tank, drives, habit, exploit } = seat;
  const cost =
    exploit &&
    `${tankLabel(scene, exploit.by)} hit with ${exploit.hits} of ${counted(exploit.shots, "shot")} meanwhile.`;
  return (
    <div>
      <h3>{exploit || !habit ? "Habit exploited" : "Habit to exploit"}</h3>
      <HabitMap frames={frames} drives={drives} habit={habit} />
      {habit ? (
        <p>
          <b>{HABITS[habit.kind].name}.</b> {cost ?? "Nobody made use of it."}
          {tank === scene.player && <span class="remedy">{HABITS[habit.kind].advice}</span>}
        </p>
      ) : (
        <p>None that let a shell hit.</p>
      )}
    </div>
  );
}

/** A card for each player, the viewer's first. They lie in a row if there is room. */
export function DuelDebriefPanel({ frames }: { frames: ReplayFrames }): JSX.Element {
  // The screens that show it are redrawn many times a second, and it never changes.
  return useMemo(() => {
    const { scene } = frames;
    const colours = teamColours(scene.teams);
    const seats = duelDebriefOf(frames).sort(
      (a, b) => Number(b.tank === scene.player) - Number(a.tank === scene.player),
    );
    return (
      <div class="duel-debrief">
        {seats.map((seat) => {
          const name = tankLabel(scene, seat.tank);
          return (
            <section
              key={seat.tank}
              class="debrief"
              aria-label={name}
              style={{ "--team": colours[scene.tanks[seat.tank].team] }}
            >
              <header>
                <b>{name}</b>
                {seat.isBot && <small class="quiet">played by a bot</small>}
              </header>
              <Predictability predictors={seat.predictors} />
              <Aim aim={seat.aim} />
              <Exploited frames={frames} seat={seat} />
            </section>
          );
        })}
        <small class="quiet key">
          DIRECT aims where a tank is. LINEAR leads it straight on, and TURN round its curve. LEARNED aims where it went
          before. AUTO uses whichever has been right.
        </small>
      </div>
    );
  }, [frames]);
}
