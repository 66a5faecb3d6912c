import type { ModuleKind } from "../../../runner/custom/fault.ts";
import type { Viewpoint } from "../../../view/orbit.ts";
import { currentWork, type Work } from "../../work/work.ts";
import type { Editor } from "./code/editor.ts";
import { Experiments } from "./compare/experiments.ts";
import type { SceneItem } from "./editing/edits.ts";
import { Evaluator } from "./evaluate/evaluator.ts";

export const TABS = ["gunner", "shots", "bugs", "settings", "mission", "compare", "evaluate", "code"] as const;
export type Tab = (typeof TABS)[number];

/** How the sandbox looked when it was left, with the scene that it showed. */
type Left = { scenario: object; tab: Tab; view?: Viewpoint; selected?: SceneItem; gunner: number; isPaused: boolean };

/** What outlasts the sandbox's screen, so that the user can play a mission and come back to their undo history and view. */
type Session = {
  work: Work;
  experiments: Experiments;
  evaluator: Evaluator;
  codeEditors: Partial<Record<ModuleKind, Editor>>;
  left?: Left;
};

let session: Session | undefined;

export function sandboxSession(): Session {
  const work = currentWork();
  session ??= {
    work,
    experiments: new Experiments(work.store),
    evaluator: new Evaluator(work.drafts.predictor),
    codeEditors: {},
  };
  return session;
}
