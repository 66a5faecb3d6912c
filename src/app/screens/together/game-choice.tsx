import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { DIFFICULTY_NAMES } from "../../../game/difficulty.ts";
import { ARENAS } from "../../../game/together/arenas.ts";
import { readHostedScenario } from "../../../game/together/hosted.ts";
import { coOpMissions } from "../../../game/together/scenario.ts";
import { FIRST_GAME, type Game } from "../../../game/together/setup.ts";
import type { Scenario } from "../../../scenario/schema.ts";
import { writeScenario } from "../../../scenario/write.ts";
import { Choice } from "../../../ui/choice.tsx";
import { FileButton } from "../../../ui/file-button.tsx";
import { FaultText } from "../../../ui/notice.tsx";
import { Segments } from "../../../ui/segments.tsx";
import { readGivenFiles } from "../../files/read-files.ts";
import { currentWork } from "../../work/work.ts";

const MODES = { duel: "Duel", "co-op": "Co-op", hosted: "Own mission" };
const ROUNDS = [1, 2, 3, 4, 5];
const SIDES = ["Free-for-all", "Teams"];

const optionsOf = (places: { id: string; name: string }[]) => places.map(({ id, name }) => ({ value: id, name }));

function Field({ label, children }: { label: string; children: JSX.Element }): JSX.Element {
  return (
    <div class="field">
      <span>{label}</span>
      {children}
    </div>
  );
}

/** Takes a mission from a file or from the sandbox, and gives its text. */
function OwnMission({ onChoose }: { onChoose(text: string): void }): JSX.Element {
  const [fault, setFault] = useState<string>();
  const choose = (scenario: Scenario, source: string): void => {
    const text = writeScenario(scenario);
    try {
      readHostedScenario(text, source);
      setFault(undefined);
      onChoose(text);
    } catch (error) {
      setFault((error as Error).message);
    }
  };
  const open = async ([file]: File[]): Promise<void> => {
    const { scenario, refusals } = await readGivenFiles([file], "scenario");
    if (scenario) choose(scenario, file.name);
    else setFault(refusals[0] ?? `${file.name} is not a mission.`);
  };
  const edited = currentWork().scenario;
  return (
    <>
      <Field label="Mission">
        <div class="row">
          <FileButton onFiles={open}>Open a file</FileButton>
          {edited.mission && (
            <button type="button" onClick={() => choose(edited, edited.name)}>
              From the sandbox
            </button>
          )}
        </div>
      </Field>
      <FaultText text={fault} />
    </>
  );
}

/** What the room will play. Without `onChange`, it is only shown. */
export function GameChoice({ game, onChange }: { game: Game; onChange?(game: Game): void }): JSX.Element {
  // The room's game changes only once there is a mission to host.
  const [wantsOwn, setWantsOwn] = useState(false);
  const mode = wantsOwn && onChange ? "hosted" : game.mode;
  const difficulty = game.mode === "duel" ? "normal" : game.difficulty;
  const chooseMode = (chosen: Game["mode"]): void => {
    setWantsOwn(chosen === "hosted");
    if (chosen === "hosted" || chosen === game.mode) return;
    onChange?.(chosen === "duel" ? FIRST_GAME : { mode: chosen, mission: coOpMissions()[0].id, difficulty });
  };
  return (
    <fieldset class="game-choice" aria-label="The game" disabled={!onChange}>
      <Field label="Mode">
        <Segments
          label="Mode"
          values={Object.keys(MODES) as Game["mode"][]}
          value={mode}
          name={(each) => MODES[each]}
          onChange={chooseMode}
        />
      </Field>
      {mode === "duel" && game.mode === mode && (
        <>
          <Choice
            label="Arena"
            value={game.arena}
            options={optionsOf(ARENAS)}
            onChange={(arena) => onChange?.({ ...game, arena })}
          />
          <Field label="Sides">
            <Segments
              label="Sides"
              values={SIDES}
              value={SIDES[Number(game.inTeams)]}
              onChange={(sides) => onChange?.({ ...game, inTeams: sides === SIDES[1] })}
            />
          </Field>
          <Field label="Rounds to win">
            <Segments
              label="Rounds to win"
              values={ROUNDS}
              value={game.rounds}
              onChange={(rounds) => onChange?.({ ...game, rounds })}
            />
          </Field>
        </>
      )}
      {mode === "co-op" && game.mode === mode && (
        <Choice
          label="Mission"
          value={game.mission}
          options={optionsOf(coOpMissions())}
          onChange={(mission) => onChange?.({ ...game, mission })}
        />
      )}
      {mode === "hosted" && onChange && (
        <OwnMission onChoose={(scenario) => onChange({ mode, scenario, difficulty })} />
      )}
      {game.mode !== "duel" && game.mode === mode && (
        <Field label="Difficulty">
          <Segments
            label="Difficulty"
            values={DIFFICULTY_NAMES}
            value={game.difficulty}
            onChange={(chosen) => onChange?.({ ...game, difficulty: chosen })}
          />
        </Field>
      )}
    </fieldset>
  );
}
