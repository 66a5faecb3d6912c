import "./debrief.css";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Debrief } from "../../game/debrief/debrief.ts";
import { type Dodges, dodgeAdvice } from "../../game/debrief/dodges.ts";
import { HABITS } from "../../game/debrief/habits.ts";
import { type Lead, leadAdvice } from "../../game/debrief/lead.ts";
import type { Habit } from "../../game/debrief/predictability.ts";
import { clamp } from "../../math/scalar.ts";
import { TANK } from "../../protocol/rules.ts";
import type { ReplayFrames } from "../../replay/replay-frames.ts";
import { DodgeChart } from "./dodge-chart.tsx";
import { HabitMap } from "./habit-map.tsx";
import { PredictorBars } from "./predictor-bars.tsx";

/** Metres ahead and behind that the lead's strip shows, and the most shots that it marks. */
const LEAD_REACH = 24;
const MOST_DOTS = 60;

function Predictors({ predictors: { hits, shots, isReal } }: Required<Pick<Debrief, "predictors">>): JSX.Element {
  return (
    <section aria-label="Predictors">
      <h3>Who would have hit you</h3>
      <PredictorBars counts={hits} of={shots} />
      <small class="quiet">
        {isReal
          ? `How many of the ${shots} shots at you each kind of gunner would have hit with`
          : "How often each kind of gunner would have hit you, with a cannon"}
      </small>
    </section>
  );
}

function DodgePattern({ dodges }: { dodges: Dodges }): JSX.Element {
  return (
    <section aria-label="Dodges">
      <header>
        <h3>Your dodges</h3>
        <small class="key hit">hurt</small>
        <small class="key">missed</small>
      </header>
      <DodgeChart dodges={dodges} />
      <p>{dodgeAdvice(dodges)}</p>
    </section>
  );
}

function HabitWords({ habit }: { habit: Habit | undefined }): JSX.Element {
  if (!habit) return <p>None: nothing that you did let a gunner hit you.</p>;
  const { kind, damage, stretches } = habit;
  const hits = stretches.length === 1 ? "1 hit" : `${stretches.length} hits`;
  return (
    <p>
      <b>{HABITS[kind].name}</b>{" "}
      {damage > 0
        ? `cost you ${Math.max(1, Math.floor(damage))} armour, in ${hits}.`
        : "cost nothing this time, but left you open."}{" "}
      {HABITS[kind].advice}
    </p>
  );
}

/** A target that drives to the right, and where along its path each shot was aimed. */
function LeadStrip({ lead: { errors } }: { lead: Lead }): JSX.Element {
  const [half, side] = [TANK.length / 2, TANK.width / 2];
  return (
    <svg
      class="lead"
      viewBox={`${-LEAD_REACH - 1} -2.6 ${2 * LEAD_REACH + 2} 5.2`}
      role="img"
      aria-label="Your shots round their target"
    >
      <path d={`M${-half} ${-side}H${half - 1}L${half} 0L${half - 1} ${side}H${-half}z`} />
      <text x={-LEAD_REACH}>behind</text>
      <text x={LEAD_REACH} text-anchor="end">
        ahead
      </text>
      {errors.slice(-MOST_DOTS).map((metres, index) => (
        <circle key={index} cx={clamp(metres, -LEAD_REACH + 7, LEAD_REACH - 7)} cy={((index % 5) - 2) * 0.6} r="0.42" />
      ))}
    </svg>
  );
}

/** Why the mission was lost and what cures that or, after a win, what would have made it better. */
export function Advice({ debrief: { defeat, flaw } }: { debrief: Debrief }): JSX.Element | null {
  if (!defeat && !flaw) return null;
  return (
    <p>
      {defeat?.cause} {flaw?.finding} <span class="remedy">{flaw?.advice ?? defeat?.advice}</span>
    </p>
  );
}

type Props = { frames: ReplayFrames; debrief: Debrief; withAdvice?: boolean };

export function DebriefSections({ frames, debrief, withAdvice }: Props): JSX.Element {
  // The screens that show it are redrawn many times a second, and it never changes.
  return useMemo(() => {
    const { predictors, dodges, habit, lead } = debrief;
    return (
      <div class="debrief">
        {withAdvice && <Advice debrief={debrief} />}
        {predictors && <Predictors predictors={predictors} />}
        {dodges && <DodgePattern dodges={dodges} />}
        <section aria-label="Habit">
          <h3>Your costliest habit</h3>
          <HabitMap frames={frames} drives={debrief.drives} habit={habit} />
          <HabitWords habit={habit} />
        </section>
        <section aria-label="Lead">
          <h3>Your lead</h3>
          {lead && <LeadStrip lead={lead} />}
          <p>{lead ? leadAdvice(lead) : "Too few shots at moving targets to tell."}</p>
        </section>
      </div>
    );
  }, [debrief]);
}
