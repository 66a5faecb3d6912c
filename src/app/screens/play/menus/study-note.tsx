import "../../../debrief/debrief.css";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { HABITS } from "../../../../game/debrief/habits.ts";
import { compareWith, type Finding } from "../../../../game/debrief/study.ts";
import type { Trace } from "../../../../game/debrief/trace.ts";
import { HabitSketch } from "../../../debrief/habit-sketch.tsx";
import type { Attempt } from "../../../fight/attempt.ts";

const VERDICTS = { broken: "You broke the habit", weakened: "You did it less", kept: "You kept the habit" };

const percent = (fraction: number): string => `${Math.round(100 * fraction)}%`;

function Found({ finding, heading, text }: { finding: Finding; heading: string; text: string }): JSX.Element {
  return (
    <section class="study" aria-label="Its study of you">
      <HabitSketch finding={finding} name={HABITS[finding.kind].name} />
      <p>
        <b>{heading}.</b> {text}
      </p>
    </section>
  );
}

/** For the briefing of a mission whose enemy has studied the player: what it found. */
export function StudyNote({ attempt }: { attempt: Attempt | undefined }): JSX.Element | null {
  if (!attempt?.study) return null;
  const { missions, past, finding } = attempt.study;
  const studied =
    ["your last attempt at this mission", "your last mission"][missions] ?? `your last ${missions} missions`;
  if (!finding) {
    return (
      <p class="study">
        {past.length > 0
          ? `It has studied ${studied}, and found no habit. It will go on looking as you fight.`
          : "It has no record of your earlier driving, so it starts from nothing and studies you as you fight. It will remember an attempt that you finish."}
      </p>
    );
  }
  const { name, advice } = HABITS[finding.kind];
  const text = `That was ${percent(finding.fraction)} of your driving in ${studied}. ${advice}`;
  return <Found finding={finding} heading={`It found your habit: ${name.toLowerCase()}`} text={text} />;
}

/** For the results: whether the player broke the habit that was found. */
export function StudyResult({ finding, drive }: { finding: Finding; drive: Trace }): JSX.Element | null {
  const now = useMemo(() => compareWith(finding, drive), [finding, drive]);
  if (!now) return null;
  const text = `${HABITS[finding.kind].name} took ${percent(finding.fraction)} of your time before, and ${percent(now.fraction)} in this fight.`;
  return <Found finding={finding} heading={VERDICTS[now.verdict]} text={text} />;
}
