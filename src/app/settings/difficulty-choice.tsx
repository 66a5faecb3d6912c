import type { JSX } from "preact";
import { DIFFICULTY_NAMES, type Difficulty } from "../../game/difficulty.ts";
import { Segments } from "../../ui/segments.tsx";
import type { SaveStore } from "../storage/format.ts";

const MEANINGS: Record<Difficulty, string> = {
  easy: "Shows where to aim and where cannon shells will land.",
  normal: "Shows the enemy's path. The lead is yours to judge.",
  hard: "No help, and enemies are quicker and hit harder.",
};

export function DifficultyChoice({ store, onChange }: { store: SaveStore; onChange?(): void }): JSX.Element {
  const { difficulty } = store.save.settings;
  const choose = (chosen: Difficulty): void => {
    store.update(({ settings }) => {
      settings.difficulty = chosen;
    });
    onChange?.();
  };
  return (
    <div class="difficulty">
      <Segments label="Difficulty" values={DIFFICULTY_NAMES} value={difficulty} onChange={choose} />
      <span class="quiet">{MEANINGS[difficulty]}</span>
    </div>
  );
}
