import "./mission.css";
import type { JSX } from "preact";
import { carrierRule } from "../../../../game/campaign/goal.ts";
import { Choice } from "../../../../ui/choice.tsx";
import { Group } from "../settings/group.tsx";
import { Setting } from "../settings/setting.tsx";
import type { SandboxState } from "../state.ts";
import { BLANK_MISSION, endingMission, type Goal, playerOf, settingGoal, startingMission } from "./edits.ts";
import { Waves } from "./waves.tsx";

const GOALS: Record<Goal, { name: string; rule: string }> = {
  destroy: { name: "Destroy every enemy", rule: "It is won when the last wave is gone." },
  escort: {
    name: "Escort a convoy",
    rule: "It is won when your convoy reaches its last waypoint, which you can drag.",
  },
  survive: { name: "Survive for a score", rule: "Each enemy destroyed scores, and later waves score more." },
  duel: { name: "Duel", rule: "The last team with a player left takes each round. Bots play the other seats." },
};

function NoMission({ state }: { state: SandboxState }): JSX.Element {
  const { editor, scenario } = state;
  const hasPlayer = playerOf(scenario) >= 0;
  const start = (): void => {
    if (hasPlayer) state.attempt(startingMission(scenario));
    else editor.toggleTool("player");
  };
  return (
    <>
      <h2>Make your own mission</h2>
      <p class="quiet">
        A mission is a scene with a player, a goal and waves of enemies. You can play it from here, and share it as a
        file or a link.
      </p>
      <div class="row buttons">
        <button type="button" class="primary" aria-pressed={editor.tool === "player"} onClick={start}>
          {hasPlayer ? "Give this scene a goal" : "Add a player to this scene"}
        </button>
        <button type="button" onClick={() => state.open(BLANK_MISSION)}>
          Start afresh
        </button>
      </div>
    </>
  );
}

export function MissionPanel({ state }: { state: SandboxState }): JSX.Element {
  const { scenario, editor } = state;
  if (!scenario.mission) return <NoMission state={state} />;
  const { goal } = scenario.mission;
  const player = ["tanks", playerOf(scenario)];
  return (
    <>
      <Setting state={state} path={["name"]} />
      <Setting state={state} path={["description"]} label="Briefing" />
      <Choice
        label="Goal"
        value={goal}
        options={Object.entries(GOALS)
          .filter(([value]) => (value === "duel") === (goal === "duel"))
          .map(([value, { name }]) => ({ value: value as Goal, name }))}
        onChange={(chosen) => state.attempt(...settingGoal(scenario, chosen))}
      />
      <p class="quiet rule">
        {GOALS[goal].rule} {carrierRule(scenario)}
      </p>
      <Setting state={state} path={["duration"]} label="Time limit" />
      <Waves state={state} />
      <details open>
        <summary>The player</summary>
        <Setting state={state} path={[...player, "health"]} />
        <Group state={state} path={[...player, "player"]} />
      </details>
      <details>
        <summary>Rules and medals</summary>
        <Group state={state} path={["mission"]} />
      </details>
      <hr />
      <button
        type="button"
        title="Removes the player, and puts every enemy on the field at once. The mission is kept in the Gallery"
        onClick={() => state.attempt(endingMission(scenario, state.work.plain)) && editor.reset()}
      >
        Make it a plain scene
      </button>
    </>
  );
}
