import "./bugs.css";
import type { JSX } from "preact";
import { isPlanted, LESSONS, planting, presetNameOf, sceneFor } from "../../../work/lessons.ts";
import { Pattern } from "../shots/pattern.tsx";
import type { SandboxState } from "../state.ts";

export function BugsPanel({ state }: { state: SandboxState }): JSX.Element {
  const { scenario, viewer } = state;
  const hasGunner = viewer.gunner >= 0;
  return (
    <>
      <h2>Why does my turret miss?</h2>
      <p class="quiet">Switch on a bug in this gunner, or open a scene that makes it plain.</p>
      {LESSONS.map((lesson) => {
        const on = hasGunner && isPlanted(scenario, viewer.gunner, lesson);
        return (
          <div key={lesson.name} class={on ? "lesson on" : "lesson"}>
            <div class="row">
              <label title={lesson.pattern}>
                <input
                  type="checkbox"
                  checked={on}
                  disabled={!hasGunner}
                  onInput={() => state.change(planting(viewer.gunner, lesson, !on))}
                />
                {lesson.name}
              </label>
              <button
                type="button"
                aria-label={`Show: ${lesson.name}`}
                onClick={() => state.open(sceneFor(lesson), presetNameOf(lesson))}
              >
                Show
              </button>
            </div>
            {on && (
              <>
                <p>{lesson.pattern}</p>
                <p>
                  <b>Fix.</b> {lesson.fix}
                </p>
              </>
            )}
          </div>
        );
      })}
      <Pattern shots={state.shots} scenario={state.scenario} />
    </>
  );
}
