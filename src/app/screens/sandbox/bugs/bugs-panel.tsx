import "./bugs.css";
import type { JSX } from "preact";
import { InlineCheckbox } from "../../../../ui/checkbox.tsx";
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
              <InlineCheckbox
                label={lesson.name}
                title={lesson.pattern}
                checked={on}
                disabled={!hasGunner}
                onChange={(plant) => state.change(planting(viewer.gunner, lesson, plant))}
              />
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
      <Pattern state={state} />
    </>
  );
}
